# Games for points.

## Errors and warnings

error-score-last = The points come last in a clause, after its condition.
error-nothing-to-keep = “{ $found }” needs a move that takes something, or a score of its own.
error-one-goal = The rules can name only one way to decide a game that has no move left, and it is the same for both players: most points, fewest points, or the last move.
error-points-in-ending = “{ $found }” can only be used in a condition that ends the game.
error-no-scores = “{ $found }” is about points, but no move gives any.
error-whose-points = In a game with scores, “{ $found }” could be about a player's points or about the heaps.
hint-mine = Write `mine` for the points of the player who has just moved, as in `win if mine >= 10`, `theirs` for the other's, or `total` for the heaps.
error-points-unscored = Points were given, but no move of these rules scores any.
error-no-margins = These rules have no margins. Those need scores, and no ending but the comparison of the points.
error-margin-filter = A game that points decide has no classes and no blunders. Its rows can be picked by outcome.
error-score-one-number = A move scores one whole number of points, and “{ $found }” looks like a choice, a range or a fraction.
error-pieces-or-points = “{ $found }” counts the pieces, but the points of these moves are something else.
error-coins-or-stones = “{ $found }” does not say whether each number is the value of one coin, or a heap from which some are taken.
hint-coins-or-stones = For coins with values, write `take the coin at either end`. For heaps, write `most stones wins`.
error-empty-coin = A coin cannot be worth 0, as an empty heap is passed over without a move.
hint-empty-coin = Leave out the coins that are already taken. For coins that are worth 0, add 1 to each and write `leftmost: take all score k-1; rightmost: take all score k-1`.
start-coins = The coins are worth { $coins }.
margin-with-lead = The points so far give the player to move a lead of { $lead }. With the { $to_come } that is to come, that makes { $all }.
minimax-best-margin = a best move
play-not-at-an-end = Only a whole coin at one end of the row can be taken. Type left or right.
play-condition-missed = The rules first ask whether { $condition }, and that is not so.
warning-idle-points = The points decide nothing here: no ending compares them, or reads `mine` or `theirs`.
warning-empty-coin = A heap of 0 is no coin: it is passed over without a move. For a coin that is worth nothing, add 1 to every heap and write `score k-1`.
verdict-endless = Who wins is unknown.
limit-endless = Play can go on for ever from here, so the points may have no final count. A margin needs a game that always ends.
no-values-scored = There are no Grundy values, as this is a game for points.
proof-scored = It has no way to speak of points.

## The rules, said back

moves-coins = The numbers are the values of coins in a row. On your turn, take the coin at either end, and score its value.
action-score-taken = { $action }, and score a point for each { noun-one } taken
action-score = { $action }, and score { $points }{ $heaps ->
    [each] { " " }for each of those heaps
   *[one] { "" }
}
points-gained = { $n } { $n-count ->
    [one] point
   *[other] points
}
points-formula = { $formula } points
term-mine = "mine" is the number of your points
term-theirs = "theirs" is the number of your opponent's points
subject-mine = your score
subject-theirs = your opponent's score
end-condition-points = { $order ->
    [later] Otherwise, if
   *[first] If
} { $condition } after your move, the game ends.
end-stuck-points = { $order ->
    [later] If no move is left before that, the game ends.
   *[first] The game ends when no move is left.
}
end-goal = Whoever then has { $goal ->
    [fewest] fewer
   *[most] more
} points wins, and equal points are a draw.

## Answers

points-so-far = Points – { $first }, { $second }.
margin-level = With best play both finish with the same number of points.
margin-ahead = With best play { $player } finishes with { $n } { $n-count ->
    [one] point
   *[other] points
} { $goal ->
    [fewest] fewer
   *[most] more
} than the opponent.
solution-best-moves = { $n-count ->
    [one] The only move that keeps this margin:
   *[other] The moves that keep this margin:
}
solution-some-best-moves = Moves that keep this margin (there may be more):
method-margin-stretches = stretches of sizes whose margins follow a pattern, each checked against the rules
column-margin = margin
table-grid-margins = Heap { $down } runs down and heap { $across } across. A cell says by how many points the player to move finishes ahead, or ? if that is unknown.
margins-always = At every size,
margins-from = From a heap of { $n } on,
margins-up-to = Up to a heap of { $n },
margins-constant = { $sizes } the margin of the player to move is { $margin }.
margins-line = { $sizes } the margin of the player to move is { $formula }, where n is the size.
margins-repeat = { $sizes } the margins of the player to move repeat with a period of { $period }.
margins-rise = { $sizes } the margins of the player to move change by the same amounts in each period of { $period }.
margins-by-remainder = Divide the size by { $period }, and look up the remainder:
margins-by-quotient = Divide the size by { $period }, call the quotient q, and look up the remainder:
margins-remainder = remainder

## Trees

tree-note-points = A position shows the points so far, as { $first } : { $second }.
tree-note-margins = A position shows the points so far, as { $first } : { $second }. In brackets is its margin: by how many the player to move finishes ahead, with best play.
tree-note-minimax-margins = A position shows the points so far. Its value is by how many { $player } finishes ahead.

## Playing

play-words-score = score
play-board-numbers = Heap:
play-board-coins = Coins:
play-stuck-points = No move is left, and whoever has { $goal ->
    [fewest] fewer
   *[most] more
} points wins.
play-condition-points = Now { $condition }, so whoever has { $goal ->
    [fewest] fewer
   *[most] more
} points wins.
play-review-level = Best play from the start ends level.
play-review-margin = Best play from the start ends with a lead of { $n } { $n-count ->
    [one] point
   *[other] points
} ({ $side }).
play-hint-margin-idea = Hint: weigh what a move scores against what your opponent can gain after it.
play-hint-margin = Hint: “{ $best }” is best. With best play you then finish with a margin of { $margin }.
play-why-keeps-margin = No move was better: it keeps a margin of { $margin }.
play-why-loses-margin = That leads to a margin of { $margin }, where “{ $better }” would have kept { $had }.
board-hint-margin = { $mark }; margin { $margin }

## Lessons and worksheets

lesson-note-points = points { $points }
lesson-margins = Points that are already scored cannot be taken back, so they do not change which move is best. All that matters in a position is how much { $goal ->
    [fewest] less
   *[most] more
} than the opponent the player to move can score from there on. Call that its margin. A negative margin means falling behind.
lesson-margins-end = Where the game is over, the margin is 0.
lesson-margins-step = After our move it is the opponent who has the margin of what we leave. So a move is worth its points{ $goal ->
    [fewest] , with a minus sign,
   *[most] { "" }
} less that margin, and the margin of our position is the most that any move is worth.
lesson-margins-all = Here is each position, from the end of the game back to our start.
lesson-margins-first = Here are the smallest heaps. Going on in the same way, we come to the last row, which is our start.
lesson-margins-start = The game has too many positions to list here. Working through them all in this way gives, for our start:
lesson-column-sums = Each move: its points − the margin that it leaves
lesson-column-margin = Margin
lesson-others-no-better = { $sums }; no other is better
lesson-no-coins = no coins
move-coins = take { $coins }{ $end ->
    [left] { " " }on the left
    [right] { " " }on the right
   *[only] { "" }
}
lesson-margin-rule-heading = The pattern
lesson-margin-rule-proved = A computer has checked this pattern against the rules, for all those sizes at once.
lesson-greed-heading = Why not score the { $goal ->
    [fewest] least
   *[most] most
} at once?
lesson-greed-right = In this game we may. In every position that can arise from our start, a move that scores the { $goal ->
    [fewest] least
   *[most] most
} at once is also a best move.
lesson-greed-wrong = It is tempting always to score as { $goal ->
    [fewest] little
   *[most] much
} as we can, but look at the position { $position }.
lesson-greed-move = “{ $played }”, which leaves { $left } and a margin of { $theirs } to the opponent: { $sum }
lesson-greed-greedy = The greedy move is { $played }.
lesson-greed-best = Better is { $played }.
lesson-best-play-heading = Best play
lesson-best-game = Here is a game in which both make a best move each time.
lesson-best-opening = Here is how a game begins in which both make a best move each time.
lesson-column-player = Player
lesson-column-move = Move
lesson-column-left = What is left
lesson-column-points = Points
lesson-panel-start = The start
lesson-panel-scored = { $player }: { $played } ({ $points })
figure-best-play = Best play, with the points after each move.
figure-scored-tree = The whole game. Each position has the points so far. In brackets is by how many the player to move finishes ahead: the lead so far, plus the margin.
lesson-motto-margins = choose the move that is worth the most once the margin that it leaves to your opponent is taken off
lesson-motto-points = judge a position by the heaps and the points together, and leave your opponent a lost one whenever you can
lesson-recall-remainders = A position is more than the heaps here, as the rules ask about points. But they only ask what remainder each player's points leave on division by { $period }, so that is all we need to remember.
lesson-recall-lead = A position is more than the heaps here, as the points can decide the game. But only the difference between the players' points matters.
lesson-recall-exact = A position is more than the heaps here: it has both players' points too, as the rules ask about them.
lesson-by-remainders = Divide each player's points by { $period }, and look up the two remainders.
lesson-column-mover-points = The player to move
lesson-column-other-points = The opponent
lesson-column-loses-when = The player to move loses exactly when
worksheet-points = Square brackets give the points so far: the first player's, then the second's.
worksheet-ask-margin = { $start } Who wins, and by how many points? Or is it a draw?
worksheet-why-margin = Work back from the end. A move is worth what it gains, less the lead that the opponent can gain after it: { $sums }.
