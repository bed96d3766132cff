# PNG and PDF files, and the illustrated lesson.

error-unprintable = The picture could not be converted: { $cause }.
error-not-built = This build cannot write { $format }: it lacks the Cargo feature `render`.
error-png-size = The picture is { $width } × { $height } pixels, which is too large for PNG.
hint-png-size = Write it as .svg or .pdf, or draw less of the game.

handout-written = Wrote the lesson to { $path }.
handout-title = Who wins, and how?
handout-title-open = Can anyone force a win?
handout-too-large = The full tree is too large to read on a page, so it is not drawn.
handout-climb = Here we have climbed as far as move { $n }. That move and all later ones are judged, and the earlier ones not yet.
handout-graph = In this graph each position is drawn only once, however it is reached.
handout-strategy = The strategy tree keeps only what is needed: { $player } makes one best move each time, and every move of the opponent is shown.
handout-strategy-cut = To fit the page, it stops after move { $n }.
handout-no-strategy-tree = The strategy tree does not fit a page, so we use words and tables.
handout-other-starts = Other starts
handout-line = Here is the result for the player to move, for each heap from { $low } to { $high }.
handout-grid = Here is the result for the player to move, for each pair of heaps from { $low } to { $high }.

## The exam answer

exam-answer-heading = The answer and the strategy
exam-sooner-heading = Why no sooner
exam-sooner = The table has every first move, with the best reply to it. The winner hurries, and the loser holds out as long as possible.
exam-cell-wins = { $player } wins by own move { $n }
exam-no-faster = In no row does { $winner } win in fewer than { $n } moves, so no faster win can be forced.
exam-delays = So { $loser } can begin in such a way that { $winner } needs { $n } moves, and no faster win can be forced.
