# The answers of solve, table, check and games.

welcome = laststone solves, draws, explains and plays Nim and its family. Try:
welcome-more = `laststone --help` lists the commands, and `laststone games` the named games.

start-heap = { $about ->
    [number] The number is { $n }.
   *[heaps] The heap has { $stones }.
}
start-heaps = The heaps are { $heaps }.
starts-heap = { $about ->
    [number] The number is S, where { $bounds }.
   *[heaps] The heap has S { noun-many }, where { $bounds }.
}
starts-heaps = The heaps are ({ $heaps }), where { $bounds }.

verdict-over = The game is already over: { $winner } wins.
verdict-win = { $mover } is to move, and wins.
verdict-loss = { $mover } is to move, and loses: { $other } wins against every move.
verdict-draw = { $mover } is to move, and it is a draw: neither player can force a win.
verdict-unknown = Who wins is unknown: a limit was reached before it was proved.

solution-length = With best play the game lasts { $n } { $n-count ->
    [one] move
   *[other] moves
} (class { $class }).
solution-only-move = The only winning move:
solution-moves = The winning moves:
solution-merged-moves = The winning moves (those that leave the same heaps, in any order, are listed once):
solution-some-moves = Winning moves (there may be more):
solution-no-move = No winning move is listed: a limit was reached first.
solution-heap-numbers = A move names a heap by its number, counting from 1 on the left.
solution-blunder = Some move lets the opponent win at once.
solution-no-blunder = No move lets the opponent win at once.
solution-grundy = Grundy value: { $value }.
solution-method = Proved by { $method }.

method-grundy = the nim-sum of the heaps' Grundy values
method-misere-subtraction = the misère rule for a fixed set of amounts
method-tame = the misère rule for tame heaps
method-quotient = the game's misère quotient
method-sieve = a sieve of the losing heap sizes
method-wythoff = Wythoff's golden-ratio pairs
method-fibonacci = writing the heap as a sum of Fibonacci numbers
method-moore = Moore's binary columns
method-staircase = the nim-sum of every other step
method-euclid = comparing the heaps' ratio with the golden ratio
method-stretches = stretches of sizes whose outcomes repeat, each checked against the rules
method-sandwich = two simpler games with the same outcomes, one with fewer moves than this one and one with more
method-automaton = an automaton that reads the heaps' digits, checked against the rules at every size
method-heap-automaton = an automaton that reads the heaps one by one, checked against the rules for any number of heaps of any size
method-count-by-count = a check of the formula for each of these numbers of heaps
method-opening = a look at each opening move, and a theorem for the rest of the game
method-search = search, working back from the ends of the game

outcome-win = win
outcome-loss = loss
outcome-draw = draw
outcome-unknown = unknown
answer-yes = yes
answer-no = no
column-heap = heap
column-heap-number = heap { $n }
column-outcome = outcome
column-plies = plies
column-class = class
column-blunder = blunder
column-grundy = grundy

table-losing = Losing starts for the player to move: { $starts }
table-winning = Winning starts for the player to move: { $starts }
table-drawn = Drawn starts: { $starts }
table-unknown = Unknown starts: { $starts }
table-class = { $class }, { $winner ->
    [mover] the player to move
   *[other] the opponent
} wins with { $n } { $n-count ->
    [one] move
   *[other] moves and no fewer
}: { $starts }
table-blunders = Blunder starts, where a bad move lets the opponent win at once: { $starts }
table-none = none
table-none-known = unknown
table-perhaps-more = { $starts }, and perhaps others
table-more = { $starts }, … ({ $n } in all)
table-choices = { $outcome ->
    [win] The player to move wins with
    [loss] The player to move loses with
    [draw] The game is a draw with
   *[unknown] The outcome is unknown with
} { $values }
table-varying = The lists give the size of heap { $heap }.
table-counts = Of all { $total }: { $counts }.
table-count = { $outcome } { $n }
table-matched = Starts that pass the filter: { $n }.
table-counts-where = Of the { $total } with { $condition }: { $counts }.
table-finite = It is proved that there are no other rows, however large the heaps. Only these starts are counted.
table-sum = The sum of { $term } over the rows: { $sum }.
table-sum-unknown = The sum of { $term } is unknown, as some starts are.
table-sum-undefined = There is no sum, as { $term } is undefined in some row.
table-grid = Heap { $down } runs down and heap { $across } across. L is a loss for the player to move, · a win, D a draw and ? unknown.

pattern-proved = Pattern (proved for every size): { $pattern }
pattern-observed = Pattern (only observed in this range, not proved): { $pattern }
pattern-from = from { $from } on, { $pattern }
pattern-losing = the player to move loses exactly when the heap leaves remainder { $remainders } on division by { $period }.
pattern-never-loses = the player to move never loses.
pattern-always-loses = the player to move always loses.
pattern-drawn = It is a draw when the remainder on division by { $period } is { $remainders }.

check-claim = Claim: the player to move loses exactly when { $condition }.
check-claim-grundy = Claim: the Grundy value is { $value }.
check-claim-same = Claim: the player to move loses from the same starts as in this game: { $rules }.
check-claim-where = { $claim } Only the starts with { $condition } count.
check-holds = The claim holds for every start in the range ({ $n } checked). That proves nothing beyond the range.
check-proved = The claim holds for every start in the ranges, however large. That is a proof.
check-open = No counterexample was found among the starts that were solved ({ $n }), but the others are unknown.
check-fails = The claim is false. The smallest counterexample is { $heaps }.
check-fails-somewhere = The claim is false. One counterexample is { $heaps }; a limit was reached before all smaller starts were checked.
check-fails-at = The claim is false. One counterexample is { $heaps }.
check-many-proved = It holds for every start in the ranges, however many its heaps and however large. That is a proof.
check-many-open = It is proved for the starts with at most { $n } { $n-count ->
    [one] heap
   *[other] heaps
}. With more heaps no counterexample was found, but nothing is proved.
check-wins = The claim says that the player to move loses, but they win: { $played }, which leaves { $to }.
check-wins-over = The claim says that the player to move loses, but the game is over and they have won.
check-draws = The claim says that the player to move loses, but they hold a draw: { $played }, which leaves { $to }.
check-draws-over = The claim says that the player to move loses, but the game has ended in a draw.
check-no-move = The claim says that the player to move loses, but they do not. A limit was reached before the move that saves them was found.
check-loses = The claim says that the player to move does not lose, but they do: no move saves them.
check-no-value = The formula has no value there.
check-other-value = The claim gives { $claimed }, but the Grundy value is { $value }.
check-not-value = The claim gives { $claimed }, which is not the least number that no move leaves.
check-differs = In this game the player to move { $here ->
    [win] wins
    [loss] loses
   *[draw] draws
}, but in the other one the player to move { $there ->
    [win] wins
    [loss] loses
   *[draw] draws
}.
check-family-holds = The claim holds for every game ({ $n }).
check-family-fails = The claim is false, first for { $game }.
check-family-open = No counterexample was found, but the claim is not proved for every game.

game-moore = On your turn, take any numbers of stones from at least one and at most K heaps. Whoever takes the last stone wins.
game-race = On your turn, add from 1 to 10. Whoever first reaches N or more wins.
game-start = A usual start: { $heaps }.
progress-positions = positions:
