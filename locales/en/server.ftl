# The server, and the requests that it refuses.

serve-started = Open this address in a browser. Ctrl-C stops the server.
serve-started-on-several = Open the first address in a browser, or another if that one does not answer. Ctrl-C stops the server.
serve-no-network = No network was found, so this address works only on this computer.
board-hint = { $mark }; the game ends in { $n } { $n-count ->
    [one] move
   *[other] moves
}
board-forced = the only move that wins
board-winning = wins
board-free = loses, like every move here
board-mistake = loses (a mistake)
board-mistake-draws = only draws, though another move wins
board-holding = draws
error-listen = Cannot listen on { $address }: { $cause }. Try another --port.
error-request-json =
    { FRONT() ->
        [python] Bad value for { $cause }.
       *[other] The request is not the JSON object that was expected: { $cause }.
    }
error-request-file = A request cannot name a file. Send the rules themselves.
error-request-heaps = This position is too large. There may be up to { $most } heaps of moderate size.
error-request-rows = A table here has at most { $most } rows, one for each start. Narrow the ranges.
error-request-answer = The answer would be larger than { $most } MiB. Ask for less.
error-only-amounts = Only amounts belong here.
error-not-plain = These rules say too much for that field. Change their text instead.
error-request-body = The request is larger than { $most } MiB.
error-request-slow = The request did not arrive in time.
error-request-over = The game is over, so there is no move to make.
error-request-route = There is nothing here. Questions are sent by POST to /api/solve and the like.
error-request-foreign = This server answers only its own page, at the address that it printed.
error-request-busy = The server is busy. Try again in a moment.
