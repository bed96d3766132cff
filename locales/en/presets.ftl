# The games in the page's list.

preset-name = { $game ->
    [five-stones] Five stones
    [fort-boyard] Fort Boyard
    [race] Race to 100
    [marienbad] Marienbad
    [exam] An exam task
    [take-and-keep] Take and keep
    [coins] Coins in a row
    [even-wins] Even Wins
    [nim] Nim
    [kayles] Kayles
    [dawson-kayles] Dawson's Kayles
    [dawson-chess] Dawson's chess
    [officers] Officers
    [grundy] Grundy's game
    [lasker] Lasker's Nim
    [wythoff] Wythoff's game
    [fibonacci] Fibonacci Nim
    [euclid] Euclid's game
    [staircase] Staircase Nim
    [bachet] Bachet's game
   *[moore] Moore's Nim
}

preset-description = { $game ->
    [five-stones] Take one or two. The smallest game worth a lesson.
    [fort-boyard] The duel from the television show: do not take the last stick.
    [race] Add up to 10 in turn, and be the first to reach 100.
    [marienbad] The rows of matches from the film: the last match loses.
    [exam] Add one or double, up to 29. The table shows which starts win in one move or two.
    [take-and-keep] Take 2 or 3 and keep them. Whoever has more at the end wins.
    [coins] Take the coin at either end. The larger sum wins.
    [even-wins] Take up to 4 and keep them. Whoever ends with an even number wins.
    [nim] The classic: take as many as you like from one heap.
    [kayles] Skittles in a row: knock down one, or two neighbours.
    [dawson-kayles] Skittles in a row: always knock down two neighbours.
    [dawson-chess] Take one from a row, and its neighbours go with it.
    [officers] Take one from anywhere in a row, but never one that stands alone.
    [grundy] Nothing is taken: split a heap into two unequal ones.
    [lasker] Nim in which you may split a heap instead of taking.
    [wythoff] Take from one heap, or equally from both. The golden ratio decides it.
    [fibonacci] Take up to twice as many as your opponent just took.
    [euclid] Euclid's algorithm for two players.
    [staircase] Move stones a step down, until all lie at the bottom.
    [bachet] Take one, two or three. A remainder decides it.
   *[moore] Nim in which a move may take from two heaps.
}
