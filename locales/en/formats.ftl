# Styles of a tree's picture, and a table as a picture.

blank-tree = Fill in the positions. Then work back from the ends, and mark who wins in each.
blank-cut = Fill in the positions that these moves leave.
blank-minimax = Work back from the ends, and write the value of each position.
blank-alphabeta = Search from the left with alpha-beta. Write the values and the bounds, and cross out what is cut off.
minimax-best = a move that keeps a win or a draw
minimax-wins = { $player } wins
alphabeta-bounds = the bounds as the search leaves the position
alphabeta-cut-off = cut off, as α ≥ β
alphabeta-pruned = never looked at
alphabeta-note = The search tries moves in the order shown. Each value is for { $player }, and [α, β] are the bounds as the search leaves the position. It cuts off where α ≥ β.

chart-title = Who wins: { $starts }
chart-fresh = Each is the start of a game, with no move made yet.
chart-circumstances = At each of these starts: { $notes }.
table-written = Wrote { $path }.

error-chart-shape = A picture of a table needs one or two heaps that vary.
hint-chart-shape = Give one range, such as 0..40, or two, such as 0..20 0..20.
error-chart-size = Too many starts to draw: a line holds { $line }, and a grid { $side } by { $side }.
hint-chart-size = Choose a smaller range, or write a .csv file.
error-picture-option = { OPTION($option) } does not apply to a picture of a table.
error-needs-picture = { OPTION($option) } applies only to a picture.
hint-needs-picture = Add a file for it, such as -o tree.svg.
error-minimax-graph = This style needs a tree: in the graph, a position can belong to both players.
hint-minimax-graph = Use { OPTION("view") } full or { OPTION("view") } strategy.
