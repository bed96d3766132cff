# Playing a game.

## The words that can be typed, separated by spaces. They must cover those of moves.ftl.
## A word may stand in several lists, and a list that a language does not need is empty.

play-words-hint = hint
play-words-why = why
play-words-undo = undo back u
play-words-moves = moves
play-words-help = help h
play-words-quit = quit exit q
play-words-take = take remove subtract
play-words-add = add
play-words-multiply = multiply times x
play-words-double = double
play-words-triple = triple
play-words-divide = divide
play-words-split = split share
play-words-empty = empty
play-words-shift = move
play-words-merge = merge join
play-words-replace = replace
play-words-pass = pass
play-words-once = once
play-words-both = both
play-words-each = each every all
play-words-apiece = { "" }
play-words-into = into as
play-words-by = by
play-words-from = from off
play-words-to = to onto
play-words-in = in on
play-words-of = of
play-words-out = out away
play-words-with = with having containing size
play-words-and = and
play-words-heap = heap heaps pile piles row rows
play-words-left = left leftmost
play-words-right = right rightmost
play-words-end = end side
play-words-stones = stone stones stick sticks match matches coin coins
play-words-number = number
play-words-turn = turn
play-words-article = the
play-words-ordinal-mark = st nd rd th
play-words-leave = leave leaving
# For heaps 1, 2, 3 and so on. A slash parts the forms of one.
play-words-ordinals = first second third fourth fifth

## The start, the board and the commands

play-you = You
play-computer = Computer
play-quoted = “{ $text }”
play-against-perfect = You play against the computer, at its best.
play-against-easy = You play against the computer, which will make mistakes.
play-against-human = Two people play, taking turns.
play-sides = You: { $you }. Computer: { $computer }.
play-commands = Besides a move, you can type hint, why, undo, moves, help or quit.
play-example = Type a move, such as “{ $example }”.
play-example-heaps = Type a move, such as “{ $example }”. A heap is named by its number, not its size.
play-help-short = An amount alone will do where it can mean only one thing. “2 3” is the amount 2 in heap 3. “leave 3,4,1” gives the heaps after your move.
play-help-commands =
    hint   gives the idea; asked again, the heap, and then the move
    why    gives the reason for the last moves
    undo   takes your last move back
    moves  lists the legal moves
    help   shows this text
    quit   leaves the game
play-board-only-heap = { $about ->
    [number] Number:
   *[heaps] Heap:
}
play-board-heap = Heap { $n }:
play-board-cut = … ({ $n } heaps in all)
play-all-moves = The legal moves, each result once:
play-some-moves = Some of the legal moves (there are more):
play-hint-win = Hint: “{ $best }” leads to a win.
play-hint-draw = Hint: “{ $best }” holds the draw. No move forces a win.
play-hint-loss = Hint: every move loses against best play. Try “{ $best }”, and hope for a mistake.
play-hint-unknown = Hint: the best move is unknown, as a limit was reached. You could try “{ $best }”.
play-hint-idea = Hint: you can win. The idea: { $idea }.
play-hint-more = Type hint again for more.
play-hint-heaps = Hint: look at { $n-count ->
    [one] heap
   *[other] heaps
} { $heaps }.
play-idea-search = work back from the end, and leave a position from which every move loses
play-why-nothing = No move has been made yet.
play-why-move = { $side }: { $played }, from { $from } to { $to }.
play-why-wins = That keeps the win.
play-why-hopeless = No move was any better.
play-why-holds = That holds the draw, and no move could win.
play-why-mistake = That was a mistake, which gave away the { $had ->
    [draw] draw
   *[win] win
}.
play-why-better = The move was “{ $played }”, which leaves { $left }.
play-why-unknown = Whether that was good is unknown, as a limit was reached.
play-why-searched = At { $heaps } the player to move loses, as every move has a winning answer.
play-undo-nothing = There is no move of yours to take back.
play-undo-one = The last move is taken back.
play-undo-both = Your last move and the reply are taken back.
play-guess = The computer reached a limit before it had solved this position, so its moves may not be the best.

## Why a line is refused

play-unreadable = That is not a move or a command.
play-unknown-word = The word “{ $found }” is not part of a move or a command.
play-misspelt = The word “{ $found }” is unknown. Did you mean “{ $near }”?
play-bad-number = “{ $found }” is not a whole number of at most 10,000 digits.
play-negative = A number in a move cannot be negative.
play-grouped = Write a number with no space or comma between its digits.
play-bare-list = These numbers do not make it clear which move you mean. If they are the heaps after it, type “{ $leave }”.
play-bad-arrow = Only the heaps that the move leaves can follow the arrow.
play-wrong-arrow = That move does not leave the heaps that follow the arrow.
play-not-two = “Both” needs exactly two heaps. Name each heap by its number.
play-no-such-size = No heap has exactly { $stones }.
play-shared-size = Several heaps have { $stones }. Name one of them by its number.
play-line-too-long = a line of the input is too long to be a move
play-zero = 0 is no move: the amount must be at least 1.
play-no-change = That would leave the heap as it is, so it is no move.
play-only-one-heap = There is only one heap, so leave out the heap's number.
play-no-such-heap = There is no such heap. Name a heap by its number, from 1 to { $n }, not by its size.
play-heap-twice = Heap { $heap } is named twice.
play-empty-heap = Heap { $heap } is empty.
play-too-many = That is too many: the heap has only { $stones }.
play-too-many-in = That is too many: heap { $heap } has only { $stones }.
play-too-many-anywhere = That is too many: the largest heap has only { $stones }.
play-wrong-sum = The parts must add up to { $rest }, but these add up to { $sum }.
play-repeat = Your opponent has just made that move with { $k }, and it may not be repeated.
play-repeat-own = You made that move with { $k } last time, and you may not repeat it.
play-repeat-heap = Your opponent has just used heap { $heap }, so you must use another.
play-spent = That move may be made only once in a game, and it has been made.
play-not-once = That is no move of a `once:` rule that is still unused.
play-not-yours = Only the other player has that move.
play-opening-only = That is allowed only as the first move of the game.
play-not-in-opening = That is not allowed as the first move of the game.
play-condition-fails = That move needs { $condition }, which does not hold here. The rule is: { $rule }
play-not-in-set = The amount { $k } is not allowed here. The rules allow: { $rules }
play-too-many-heaps = A move may change { $n-count ->
    [one] only one heap
   *[other] at most { $n } heaps
}.
play-not-neighbours = Those heaps are not neighbours.
play-not-at-the-end = A move must be made at the end of the row. The heaps that you may use now: { $heaps }.
play-no-such-move = There is no such move here. The rules allow: { $rules }
play-ambiguous = That could mean more than one move, such as { $moves }. Type the whole move.
play-unchecked = That move could not be checked. { $cause }

## The end

play-unfinished = The game is left unfinished.
play-stuck-loses = No move is left, and whoever made the last move wins.
play-stuck-wins = No move is left, and whoever made the last move loses.
play-condition-wins = Now { $condition }, so whoever made the last move wins.
play-condition-loses = Now { $condition }, so whoever made the last move loses.
play-condition-draws = Now { $condition }, which ends the game.
play-you-win = You win!
play-computer-wins = The computer wins.
play-wins = { $winner } wins!
play-draw = It is a draw.
play-over-at-start = The game was over before it began, as if the player who is not to move had just moved.
play-review-lost = The loser threw nothing away: the game was lost from the start, and the winner made no mistake.
play-review-drawn = Neither player threw anything away: with best play this game is a draw.
play-review-unknown = Where the game was decided is unknown: a limit was reached first.
play-review-win-thrown = The win was thrown away at move { $n }:
play-review-draw-thrown = The draw was thrown away at move { $n }:
play-review-keeps-win = This would have kept the win
play-review-keeps-draw = This would have kept the draw
