# The answers of solve, table, check and games.

welcome = laststone solves, draws, explains and plays Nim and its family. Try:
welcome-more = `laststone --help` lists the commands, and `laststone games` the named games.

start-heap = The heap has { $stones }.
start-heaps = The heaps are { $heaps }.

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
solution-some-moves = Winning moves (there may be more):
solution-heap-numbers = A move names a heap by its number, counting from 1 on the left.
solution-grundy = Grundy value: { $value }.
solution-method = Proved by { $method }.

method-grundy = the nim-sum of the heaps' Grundy values
method-misere-subtraction = the misère rule for a fixed set of amounts
method-sieve = a sieve of the losing heap sizes
method-wythoff = Wythoff's golden-ratio pairs
method-fibonacci = writing the heap as a sum of Fibonacci numbers
method-moore = Moore's binary columns
method-staircase = the nim-sum of every other step
method-euclid = comparing the heaps' ratio with the golden ratio
method-search = search, working back from the ends of the game
