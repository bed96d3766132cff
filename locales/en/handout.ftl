# PNG and PDF files, and the illustrated lesson.

error-unprintable = The picture could not be converted: { $cause }.
error-not-built = This build cannot write { $format }: it lacks the Cargo feature `render`.
error-png-size = The picture is { $width } × { $height } pixels, which is too large for PNG.
hint-png-size = Write it as .svg or .pdf, or draw less of the game.
error-tex-size = The grid has too many marks for TeX to hold.
hint-tex-size = Write it as .pdf or .png and include that, or choose smaller ranges.

handout-written = Wrote the lesson to { $path }.
handout-title = Who wins, and how?
handout-title-open = Can anyone force a win?
handout-title-starts = Who wins from which start?
error-slides-format = Slides are made only as PDF.
hint-slides-format = { FRONT() ->
    [cli] Add -o slides.pdf.
   *[other] Ask for the format pdf.
}
hint-needs-handout = Add a file for it, such as -o lesson.pdf.

## The captions under a lesson's pictures. They name no colour, as the page may be black and white.

figure-caption = Picture { $n }. { $caption }
figure-grown = { $n-count ->
    [1] Each arrow is a move that { $mover } can make, and each card shows what is left.
    [2] Under every card we add the moves that { $mover } has there.
   *[other] The tree after move { $n }. We go on until every branch ends.
}
figure-endings = The full tree. Each star is the end of one game, and shows who wins it.
figure-endings-cut = The full tree does not fit a page. This is the tree up to move { $n }.
figure-climb = The bottom of the tree, from move { $n }. A heavy arrow is forced, and a dashed one is a mistake.
figure-finished = The finished tree. The dark cards are lost for whoever is to move there.
figure-graph = The finished tree, with each position drawn once. The dark cards are lost for whoever is to move there.
figure-strategy = The strategy: one best move for { $player } each time, and every move of the opponent.
figure-strategy-cut = The strategy up to move { $n }: one best move for { $player } each time, and every move of the opponent.
figure-line = The dark { noun-sizes } are those to leave to the opponent.
figure-runs = Each cell is a run of { noun-sizes }. The dark ones are those to leave to the opponent.
figure-any-game = One way to begin. Any other would do just as well.
figure-grid = Each pair of heaps. The dark ones are those to leave to the opponent.
figure-starts = Other starts of the game. In the dark ones, whoever begins loses.
figure-lines = The same heap can be won or lost, so each case has a line of its own.
figure-line-start = As in our start{ $notes }:
figure-line-later = Later in the game:
figure-line-when = Later in the game ({ $notes }):
figure-ranges = Each start. In the dark ones { $mover } loses.
figure-start = The start
figure-played = { $player }: { $played }
figure-mirror = After each copy, the heaps are in equal pairs again.
figure-groups = Each row is a heap, split into groups. Under the line the groups of each size are counted.
figure-balanced = In balance
figure-restore = The move makes some counts odd, which are marked. The reply makes them all even again.
figure-one-big = One big heap is left
figure-endgame = An odd number of single { noun-many } is left, so the opponent takes the last.
