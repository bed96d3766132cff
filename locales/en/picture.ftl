# The game tree, as a picture and as text.

tree-title-full = Game tree: { $start }
tree-title-strategy = Strategy: { $start }
tree-title-graph = Game graph: { $start }
tree-move-number = move { $n }
tree-over = game over
tree-over-won = game over: { $winner } wins
tree-over-drawn = game over: a draw

tag-draw = draw
tag-last-wins = last move wins
tag-last-loses = last move loses
tag-turn = { $player } to move

mark-forced = forced
mark-winning = winning
mark-free = free
mark-holding = holding
mark-mistake = mistake
mark-unknown = unknown

legend-forced = the only move that wins
legend-forced-merged = the only branch that wins; it may stand for several moves
legend-winning = one of the moves that win
legend-winning-alone = a move that wins; others may too
legend-free = every move here loses
legend-holding = keeps the draw
legend-mistake = throws away a win
legend-mistake-with-draws = throws away a win or a draw
legend-unknown-move = not proved good or bad
legend-label = a heap before and after the move
legend-win = the player to move wins
legend-loss = the player to move loses
legend-start = our start
legend-first-move = after the first move
legend-over = the game is over
legend-draw = a draw with best play
legend-unknown = who wins is unknown
legend-unjudged = not judged yet
legend-barred = barred here: it may not be repeated
legend-cut = more moves, not shown
legend-repeat = the position has come round again

tree-note-strategy = { $player } makes one best move each time, and every reply is shown.
tree-note-strategy-cut = { $player } makes one best move each time.
tree-note-guess = { $player } makes one move each time, which is not proved to be the best.
tree-note-digits = Long numbers are shown by their first and last digits. The longest has { $n } digits.
tree-note-graph = Equal positions are shown once, however they are reached.
tree-note-merged = Moves that leave the same heaps, in any order, are merged into one branch.
tree-note-fitted = The full tree could not be read on one page, so this picture shows less.
tree-note-cut = The tree is cut short: { $n } { $n-count ->
    [one] position is
   *[other] positions are
} shown.
tree-count = The full tree has { $n } { $n-count ->
    [one] position
   *[other] positions
} and { $games } complete { $games-count ->
    [one] game
   *[other] games
}: { $shares }.
tree-count-merged = Moves that leave the same heaps, in any order, are counted as one.
tree-wins = { $player } wins { $n }
tree-draws = { $n } { $n-count ->
    [one] is
   *[other] are
} drawn
tree-written = Wrote { $path }, with { $n } { $n-count ->
    [one] position
   *[other] positions
}.
tree-hint-cut = Not every move fits. Raise { OPTION("max_nodes") } for more, or choose a smaller view with { OPTION("view") }.
tree-hint-fitted = The picture shows what fits a page. To choose yourself, use { OPTION("view") }, { OPTION("depth") } or { OPTION("max_nodes") }.
warning-mermaid = Mermaid draws at most 500 moves and 50,000 characters, so the file has only the first positions: { $n }. DOT has no such limit.
rows-title = The heaps, row by row
