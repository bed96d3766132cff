# The lesson of explain. `$at` begins a sentence; `$played`, `$bad` and `$good` are moves.

lesson-game-heading = The game
lesson-question = We are { $mover }, and it is our move. What do we { $verb ->
    [take] take
   *[play] play
}? And can we be sure to win?
lesson-quoted = “{ $text }”
lesson-long = { $head }…{ $tail } ({ $n } digits)
lesson-at-heap = { $about ->
    [number] At { $n }
   *[heaps] With { $n } left
}
lesson-at-position = At { $heaps }
lesson-note-turn = { $mover } to move
lesson-note-opening = first move
lesson-note-prev = after “{ $last }”
lesson-note-pass = after a pass
lesson-note-no-amount = after a move with no amount
lesson-note-nothing-barred = nothing is barred
lesson-note-no-repeat = “{ $last }” is barred
lesson-note-unspent = { $n-count ->
    [one] one-time move unused
   *[other] one-time moves unused
}
lesson-note-spent = one-time move used
lesson-note-spent-some = one-time moves used: no. { $numbers }
lesson-note-barred = { $n-count ->
    [one] heap
   *[other] heaps
} { $heaps } barred
lesson-remember = To remember: { $motto }.
lesson-so-wins = So { $mover } wins.
lesson-so-loses = So { $mover } loses.

## A game that is over, or was not solved

lesson-over-heading = Nothing is left to play
lesson-over-condition = The start already meets a condition that ends the game. That counts as if { $other } has just moved there.
lesson-over-stuck = { $mover } has no legal move. That counts as if { $other } has just made the last one.
lesson-over-winner = So by the rules { $winner } wins.
lesson-over-draw = So by the rules it is a draw.
lesson-unknown-heading = What is not known
lesson-unknown = The work stopped before it found a sure win for either player, or showed that there is none. That does not make the game a draw, and there is no strategy to give.
lesson-unknown-growth = These rules let a heap grow, so there may be no end to the positions to check.
lesson-no-argument-heading = The argument is missing
lesson-no-argument = The result is proved, but a limit was reached before the argument was written out.

## The five steps on a small tree

lesson-step-grow = Step 1. Grow the tree, one move at a time
lesson-grow = Let us write down everything that can happen, without asking yet which moves are good.
lesson-grow-merged = Moves that leave the same heaps, even in another order, count as one.
lesson-grow-move = Move { $n }:
lesson-grow-only = { $mover } has only one move, which leaves { $left }.
lesson-grow-choice = { $mover } can leave { $left }.
lesson-grow-each = { $mover } has { $n } replies on each open branch, and can leave { $left }.
lesson-grow-all = { $mover } has { $n } moves on all the branches together, and can leave { $left }.
lesson-grow-won = { $n-count ->
    [one] One game ends here, and { $mover } wins it.
   *[other] Here { $n } games end, and { $mover } wins each of them.
}
lesson-grow-lost = { $n-count ->
    [one] One game ends here, and { $mover } loses it.
   *[other] Here { $n } games end, and { $mover } loses each of them.
}
lesson-grow-drawn = { $n-count ->
    [one] One game ends here in a draw.
   *[other] Here { $n } games end in a draw.
}
lesson-grow-mixed = Here { $n } games end, with different results.

lesson-step-count = Step 2. Count the endings
lesson-count = The full tree has { $positions } positions and { $games } complete games.
lesson-count-wins = { $mover } wins { $a } of these games, and { $other } wins { $b }.
lesson-count-draws = { $n-count ->
    [one] The remaining game is a draw.
   *[other] The remaining { $n } are draws.
}
lesson-count-alike = They all have the same result, so this time no choice can change it.
lesson-count-even = So counting endings says nothing about who wins. The players do not move at random: they choose.
lesson-count-uneven = But counting endings does not tell us who wins. The players do not move at random: they choose.

lesson-step-back = Step 3. Go back up from the bottom
lesson-back = At the end of a branch we know who wins. One move higher, the player sees where each move leads and picks the best, so we know it there too. In this way we climb towards the start.
lesson-back-draws = A player who cannot win picks a draw, if there is one.
lesson-needless = Look at move { $ply }. There { $mover } loses { $all } games, but { $n } of these losses { $n-count ->
    [one] is
   *[other] are
} needless.
lesson-needless-all = Look at move { $ply }. There { $mover } loses { $n-count ->
    [one] one game, and that loss is needless.
   *[other] { $n } games, and each of these losses is needless.
}
lesson-needless-example = { $at }, { $bad } loses at once, while { $good } wins.
lesson-mistake = A move that throws a win away is a mistake.
lesson-forced = A move is forced when it is the only one that wins:
lesson-forced-item = { $at }, { $played }.

lesson-step-hopeless = Step 4. Find the hopeless positions
lesson-hopeless = A position is hopeless when every move from it lets the opponent win. The choice there is free, as nothing can save the game:
lesson-hopeless-none = A position is hopeless when every move from it lets the opponent win. In this tree nobody ever has to move in such a position.
lesson-hopeless-item = { $at }, { $n-count ->
    [1] the only move loses: it leaves
    [2] both moves lose: they leave
   *[other] all { $n } moves lose: they leave
} { $left }.
lesson-turn = Here is the turning point of the whole game. { $at }, { $loser } is to move. Let us try every move:
lesson-turn-item = { $played } leaves { $left }, and { $winner } answers { $reply }.
lesson-turn-item-over = { $played } loses at once.
lesson-turn-moral = Whatever { $loser } does, { $winner } wins. Whoever is left with { $heaps } has already lost!
lesson-trap = { $at }, { $other } has a sure win, so { $mover } must not begin with { $bad }.
lesson-trap-draw = { $at }, it is only a draw, so { $mover } must not begin with { $bad }.

## The strategy

lesson-step-strategy = Step 5. State the strategy
lesson-strategy-heading = The strategy
lesson-begin = { $mover } begins with { $played }, which leaves { $left }.
lesson-begin-bare = { $mover } begins with { $played }.
lesson-begin-ends = That wins the game at once.
lesson-begin-only = Leaving anything else throws the win away.
lesson-begin-only-heaps = Leaving anything else, apart from the order of the heaps, throws the win away.
lesson-begin-others = Beginning with { $others } wins too.
lesson-begin-slower = Beginning with { $others } also wins, but takes longer.
lesson-win-no-move = { $mover } has a winning move, but a limit was reached before it was found.
lesson-lost = { $mover } can only hope for a mistake, as { $other } has an answer to everything.
lesson-lost-bare = { $other } has an answer to everything.
lesson-cannot-err = { $winner } cannot go wrong, as no move throws the win away.
lesson-cannot-err-later = After that { $winner } cannot go wrong, as no later move throws the win away.
lesson-second = Whoever moves second can only hope for a mistake.
lesson-speed = { $winner } wins { $n-count ->
    [1] with their first move.
    [2] by their second move at the latest, and cannot force it sooner.
    [3] by their third move at the latest, and cannot force it sooner.
   *[other] by their own move number { $n } at the latest, and cannot force it sooner.
}
lesson-speed-waiting = To win, { $winner } needs { $n-count ->
    [one] just one move.
   *[other] at most { $n } moves.
}
lesson-replies-whole = Here is the answer to every move, to the end of the game.
lesson-replies-round = Here is the answer to each move that can come next. After each answer the opponent is in a lost position again.
lesson-replies-some = The opponent has many moves, so here are the answers to a few.
lesson-replies-arrow = An arrow shows what a move leaves.
lesson-draw = To keep the draw, never make a move after which the opponent can force a win.
lesson-draw-hold = { $mover } keeps the draw with { $played }.
lesson-draw-endless = If nobody makes a mistake, the game goes on for ever, and that counts as a draw.
lesson-column-position = Position
lesson-column-plays = { $player } plays
lesson-column-answers = { $player } answers
lesson-column-result = With best play
lesson-column-mover = The player to move
lesson-column-because = Why
lesson-cell-step = { $played } → { $left }
lesson-cell-and-wins = { $step }, and wins
lesson-cell-already-won = (has already won)
lesson-cell-wins = { $player } wins
lesson-cell-draw = a draw
lesson-cell-unknown = unknown
lesson-cell-result = { $outcome ->
    [win] wins
    [loss] loses
   *[draw] draws
}
lesson-cell-over = the game is over
lesson-cell-at-once = one move wins at once
lesson-cell-leaves = can only leave { $left }

## Search

lesson-search-heading = Work back from the end
lesson-search = The rules say how a finished game comes out. From there we work back towards the start, judging each position for the player who is to move:
lesson-search-won = It is won if some move leaves the opponent a lost position.
lesson-search-lost = It is lost if every move leaves the opponent a won position.
lesson-search-drawn = It is a draw if these two rules never settle it.
lesson-back-rule = Begin with the positions nearest to the end. The player to move wins if some move leaves the opponent a losing position, and loses if every move leaves a winning one.
lesson-first-losses = In this way we find the first losing positions: { $positions }.
lesson-sizes = { $about ->
    [number] Here is the result for every number that can come up while the game goes on:
   *[heaps] Here is the result for every size that the heap can have while the game goes on:
}
lesson-sizes-at-once = Won in one move: { $sizes }
lesson-sizes-later = Won, but not in one move: { $sizes }
lesson-sizes-lost = Lost: { $sizes }
lesson-sizes-drawn = Drawn: { $sizes }
lesson-options = This is where each first move leads:
lesson-options-some = This is where some of the first moves lead:

## One heap

lesson-pattern-heading = The general pattern
lesson-length-heading = Count the moves
lesson-sieve-heading = Go on, one { noun-size } at a time
lesson-motto-second = let the opponent begin
lesson-sieve = No pattern has been proved here, so each { noun-size } must be settled from the smaller ones.
lesson-sieve-sizes = Up to { $top }, the losing { noun-sizes } are { $sizes }.
lesson-size-lost = Our start, { $n }, is a losing { noun-size }, so { $mover } loses.
lesson-size-won = Our start, { $n }, is a winning { noun-size }, so { $mover } wins.
lesson-motto-rounds = { $first }, then make each round up to { $n }
lesson-motto-detour = { $motto }. But answer { $amount } with { $answer }, and after the next move get back to a multiple of { $n }
lesson-motto-by = { $aim }. To do so, { $advice }
lesson-motto-moves = { $turns ->
    [named] { $advice }
   *[each] on each turn, { $advice }
}
lesson-motto-through = { $motto }. You will leave { $sizes }
lesson-motto-positions = leave the opponent a lost position. From our start you need only { $n-count ->
    [1] { $positions }
   *[other] these: { $positions }
}
lesson-motto-any-order = { $motto }, with the heaps in any order
lesson-motto-sieve = work out the losing sizes one by one, from the smallest up, and always leave one of them
lesson-motto-hold = to keep the draw, { $advice }
lesson-motto-search = before each move, look at what it leaves. Choose one after which you have a winning answer to every reply
lesson-motto-nearest = work back from the end, and note how long the game lasts from each lost position. Always leave the lost position that is nearest to the end
lesson-motto-draw = before each move, look at what it leaves. Never choose one after which the opponent can force a win

## Several heaps

lesson-values-heading = Give each heap a value
lesson-values = Each heap gets a number, its Grundy value. A heap with no move has value 0. For any other, list the values that one move can leave, and take the first of 0, 1, 2, … that is missing.
lesson-values-splits = If a move leaves several heaps, their value is the nim-sum, explained below.
lesson-values-remainder = In this game the value is the remainder when the size is divided by { $cycle }.
lesson-values-quotient = In this game the value is the size divided by { $width }, rounded down.
lesson-values-steps = In this game there is a short cut: take the remainder when the size is divided by { $cycle }, divide it by { $width }, and round down.
lesson-values-lasker = In Lasker's Nim the value is the size, except that 3 and 4 swap values, and so do 7 and 8, 11 and 12, and so on.
lesson-values-periodic = From size { $from } on, the values are proved to repeat with period { $period }.
lesson-values-computed = The values were worked out one by one in this way.
lesson-values-own = Here each heap has moves of its own, so each is valued by its own game.
lesson-column-heap = Heap
lesson-column-game = Its game
lesson-values-found = The values of small heaps follow a pattern, which was then proved to obey this definition at every size that our game can reach.
lesson-values-here = { $n-count ->
    [one] Our heap of { $heaps } has value { $values }.
   *[other] Our heaps of { $heaps } have values { $values }.
}
lesson-row-size = Size
lesson-row-value = Value
lesson-columns-heading = Write the values in binary columns
lesson-binary = Any number can be made from 1, 2, 4, 8, …, using each at most once. Write 1 under those that are used and 0 under the rest, and count the ones in each column.
lesson-nim-sum = The columns with an odd count add up to a number called the nim-sum.
lesson-row-places = column
lesson-row-heap = heap of { $heap }, value { $value }
lesson-row-ones = ones
lesson-row-sum = nim-sum { $sum }
lesson-row-rest = remainder by { $modulus }
lesson-sum-wide = These numbers have too many columns to show. Their nim-sum is { $sum }.
lesson-sum-why = When the nim-sum is 0, every move spoils it, because it changes the number in exactly one row. When it is not 0, some move makes it 0: find the leftmost odd column, pick a row with a 1 there, and lower that row so that every column is even.
lesson-sum-end = A finished game has nim-sum 0, so whoever keeps leaving 0 makes the last move.
lesson-sum-zero = Here the nim-sum is 0, so { $mover } loses.
lesson-sum-not-zero = Here the nim-sum is not 0, so { $mover } wins.
lesson-sum-after = After { $played } the columns look like this:
lesson-endgame-heading = The endgame is different
lesson-endgame = Call a heap big if its value is 2 or more. While there is a big heap, the player to move loses exactly when the nim-sum is 0. With no big heap it is the other way round, because the last move loses: the player to move loses exactly when the number of heaps of value 1 is odd.
lesson-endgame-switch = So the moment to change plan is when just one big heap is left. Bring its value down to 0 or 1, whichever leaves an odd number of heaps of value 1.
lesson-endgame-odd = Here no heap is big, and the number of heaps of value 1 is { $n }. That is odd, so { $mover } loses.
lesson-endgame-even = Here no heap is big, and the number of heaps of value 1 is { $n }. That is even, so { $mover } wins.
lesson-endgame-now = Here just one heap is big, so that moment is now, and { $mover } wins.
lesson-endgame-later = We have { $n } big heaps, so the endgame has not begun.
lesson-motto-equal = make the two heaps equal, and then copy each move on the other heap
lesson-motto-sum = write each heap's value in binary, and always leave an even number of ones in every column, which is a nim-sum of 0
lesson-motto-equal-values = always leave two heaps of the same value
lesson-motto-misere = leave a nim-sum of 0 as long as a big heap stays; after that, leave an odd number of heaps of value 1

## Copying. `$played` and `$copy` in an example are a move with what it leaves.

lesson-mirror-heading = Copy the opponent
lesson-mirror-opening = After { $played } the heaps are { $left }, and each has a twin of the same size.
lesson-mirror-paired = Here every heap has a twin of the same size.
lesson-mirror-why = Whatever the opponent does to one heap, { $copier } can do to its twin, and then all have twins again. So { $copier } always has an answer, and makes the last move.
lesson-mirror-example = For example, if { $mover } plays { $played }, then { $copier } answers { $copy }.
lesson-motto-halves = split the heap evenly, into two equal heaps, and then mirror each move on the other one
lesson-motto-pairs = leave the heaps in equal pairs, and then copy each move on the twin heap
lesson-motto-copy = let the opponent begin, and copy each move on the twin heap

## Nim itself

lesson-nim-heading = Keep the balance
lesson-nim-groups = Split each heap into groups of 1, 2, 4, 8, …, always making the largest group that you can. Then count the groups of each size. The position is in balance if every count is even. Mathematicians say that its nim-sum is 0.
lesson-nim-balanced = Our start is in balance.
lesson-nim-unbalanced = Our start is not in balance: its nim-sum is { $sum }.
lesson-nim-opening = The move { $played } leaves { $left }, which is in balance.
lesson-nim-why = Every move breaks the balance, because it changes the groups of just one heap. And one move can always restore it: find the largest size whose count is odd, pick a heap that has such a group, and take from it until every count is even.
lesson-nim-example = For example, { $mover } breaks the balance with { $played }, and { $other } restores it with { $reply }.
lesson-nim-end = An empty table is in balance too. So whoever restores the balance each time takes the last { noun-one }.
lesson-nim-endgame = Here the last { noun-one } loses, so near the end the plan must change. Call a heap big if it has 2 or more. When just one big heap is left, forget the balance. Take all of that heap, or all but one { noun-one }, so as to leave an odd number of single { noun-many }. After that every move takes just one, and the last falls to the opponent.
lesson-nim-arrival = Suppose that play goes { $line }.
lesson-nim-finish = Now { $mover } plays { $played }. That leaves { $n-count ->
    [one] one { noun-one }, and { $other } must take it.
   *[other] { $n } single { noun-many }, and { $other } must take the last.
}
lesson-nim-singles = Here no heap is big, and the number of single { noun-many } is { $n }.
lesson-nim-endgame-reached = A position with just one big heap is never in balance, so that moment always comes to the player who keeps restoring it.
lesson-motto-nim = split each heap into groups of 1, 2, 4, …, and always leave an even number of groups of each size
lesson-motto-nim-misere = split each heap into groups of 1, 2, 4, …, and always leave an even number of groups of each size. But when only one heap has more than one { noun-one }, leave an odd number of single { noun-many }
lesson-motto-singles = leave an odd number of single { noun-many }, and nothing else

## Misère play: tame heaps and quotients

lesson-tame = Now work the values out again, but give 1 to a position with no move, because the last move loses. A heap is firm if its value stays the same, and fickle if 0 turns into 1 or 1 into 0.
lesson-tame-here = Our heaps, and all that can come from them, are of these two kinds. Such heaps are called tame.
lesson-column-kind = Kind
lesson-cell-firm = firm
lesson-cell-fickle = fickle
lesson-cell-number = { $n }
lesson-first-heaps = The table shows the first { $shown } of the { $all } heaps.
lesson-tame-endgame = While some heap is firm, the player to move loses exactly when the nim-sum is 0, just as if the last move won. The endgame begins when every heap is fickle: then the player to move loses exactly when the nim-sum is 1.
lesson-tame-firm = Here there is a firm heap, and the nim-sum is { $sum }.
lesson-tame-fickle = Here every heap is fickle, and the nim-sum is { $sum }.
lesson-tame-after-firm = After { $played } there is a firm heap, and the nim-sum is { $sum }.
lesson-tame-after-fickle = After { $played } no heap is firm, and the nim-sum is { $sum }.
lesson-motto-tame = leave a nim-sum of 0 with a firm heap, or a nim-sum of 1 with none
lesson-classes-heading = Give each heap a class
lesson-classes = When the last move loses, nim-sums can mislead, so we sort positions into classes. Two positions are in the same class if they have the same winner, and still do when the same heaps are added to both.
lesson-classes-product = The class of two positions put together depends only on their two classes, and is called their product. Classes are named with letters, and are multiplied as in algebra. The class 1 is that of the empty position. All this together is the game's misère quotient.
lesson-classes-sizes = These are the classes of single heaps:
lesson-classes-sizes-cut = These are the classes of single heaps up to { $last }:
lesson-classes-relations = Products are simplified by these rules: { $relations }.
lesson-classes-more =
    { FRONT() ->
        [json] The lists are cut short here.
       *[other] The lists are cut short here; `{ QUESTION("quotient") }` gives them whole.
    }
lesson-classes-ours = Now we multiply the classes of our heaps:
lesson-classes-whole = The whole quotient of this game is proved, and it has { $n } { $n-count ->
    [one] class
   *[other] classes
}.
lesson-classes-period = From size { $from } on, the classes of single heaps repeat with period { $period }.
lesson-classes-partial = The quotient used here is proved for heaps of up to { $last }, which is enough for our position. It has { $n } { $n-count ->
    [one] class
   *[other] classes
}; larger heaps may need more.
lesson-classes-losing = { $n-count ->
    [0] The player to move loses in no class.
    [one] The player to move loses only in class { $classes }.
   *[other] The player to move loses in { $n } classes: { $classes }.
}
lesson-column-class = Class
lesson-column-product = Product so far
lesson-classes-lost = The product for all our heaps is class { $class }, which is a losing class.
lesson-classes-won = The product for all our heaps is class { $class }, which is not a losing class.
lesson-classes-after = The move { $played } turns the product from class { $from } into class { $to }, a losing class for the opponent.
lesson-motto-classes = multiply the classes of the heaps, and always leave one of these products: { $classes }
lesson-motto-losing-class = multiply the classes of the heaps, and always leave a product that is a losing class
lesson-normal-heading = If the last move won
lesson-normal-lost-too = Under “last wins” the result is the same: { $mover } loses.
lesson-normal-lost = Under “last wins” the result is the opposite: the nim-sum is 0, so { $mover } loses.
lesson-normal-won = Under “last wins” the move { $played } would win. Here it loses, as every move does.
lesson-normal-wrong = Under “last wins” the move { $played } would win. Here it is a mistake.
lesson-normal-class = It leaves class { $class }, from which the opponent wins.
lesson-normal-same = The move { $played } wins both here and under “last wins”.

## Games with a theorem of their own

lesson-opening-heading = After the opening move
lesson-opening-later = Once the opening move has been made, the game is “{ $rules }”. A theorem tells who wins that game from any position that we meet here.
lesson-opening-moves = So it is enough to go through the opening moves. The player to move wins if one of them leaves a position that is lost in that game.
lesson-opening-over = Our position comes after the opening move, so the theorem applies to it as it stands.
lesson-motto-opening = always leave a position that is lost in the game after the opening move

lesson-wythoff-heading = Wythoff's losing pairs
lesson-wythoff = The player to move loses exactly at the pairs (0, 0), (1, 2), (3, 5), (4, 7), (6, 10), … Each pair starts with the smallest number not yet used, and the differences go 0, 1, 2, 3, …
lesson-wythoff-golden = Wythoff proved a short cut: the smaller number is the difference times the golden ratio 1.618…, rounded down.
lesson-wythoff-why = No move leads from one such pair to another. Taking from one heap keeps the other heap, taking from both keeps the difference, and no two pairs share a number or a difference. From any other position, one move reaches a pair.
lesson-wythoff-here = Here the difference is { $difference }, and the losing pair with that difference is { $pair }.
lesson-wythoff-same = That is our position.
lesson-wythoff-other = That is not our position.
lesson-motto-wythoff = always leave one of the losing pairs

lesson-fibonacci-heading = Split the heap into Fibonacci numbers
lesson-fibonacci = The Fibonacci numbers are 1, 2, 3, 5, 8, 13, …: each is the sum of the two before it. Split the heap into such parts, always using the largest that fits. The player to move wins exactly when the rules allow taking the smallest part.
lesson-fibonacci-why = Why? Each part is more than twice the next smaller one. So after you take the smallest part, the opponent cannot take a whole part. And whatever the opponent takes instead, the new smallest part is within your reach.
lesson-fibonacci-whole = Here { $n } is itself a Fibonacci number, so it is the only part.
lesson-fibonacci-sum = Here { $n } = { $parts }.
lesson-fibonacci-here = The smallest part is { $least }, and the most that may be taken now is { $quota }.
lesson-motto-fibonacci = split the heap into Fibonacci numbers, and take the smallest part

lesson-moore-heading = Moore's binary columns
lesson-moore = Moore proved that the player to move loses exactly when every count is a multiple of { $modulus }.
lesson-moore-why = Why? In the leftmost column that a move changes, it removes at least one 1 and at most { $most }, so that count cannot stay a multiple of { $modulus }. From any other position, one move can mend all the columns, working from left to right.
lesson-moore-balanced = Here every count is a multiple of { $modulus }.
lesson-moore-unbalanced = Here { $n-count ->
    [one] one count is not a multiple
   *[other] { $n } counts are not multiples
} of { $modulus }.
lesson-motto-moore = always leave a multiple of { $modulus } ones in every column

lesson-staircase-heading = Only every other step counts
lesson-staircase = Think of the heaps as stairs, with heap number { $bottom } as the floor. Only the first, third, fifth, … steps above the floor count. Their heap numbers are: { $numbers }.
lesson-staircase-why = Why? If the opponent moves { noun-many } onto a step that counts, you can move the same { noun-many } one step further down, and nothing that counts has changed. Moving { noun-many } off such a step is just like taking them away. So these steps play as Nim.
lesson-motto-staircase = always leave a nim-sum of 0 on the steps that count

lesson-euclid-heading = Compare with the golden ratio
lesson-euclid = Divide the larger heap by the smaller. While both have { noun-many }, the player to move loses exactly when the result is above 1 but below the golden ratio 1.618…
lesson-euclid-why = Why? Such close heaps allow only one move, and it leaves a result above the golden ratio. From there, or from equal heaps, you can always empty a heap or leave close heaps again.
lesson-euclid-equal = Here the heaps are equal, and one move empties one of them.
lesson-euclid-below = Here { $larger } ÷ { $smaller } is above 1 and below the golden ratio.
lesson-euclid-above = Here { $larger } ÷ { $smaller } is above the golden ratio.
lesson-motto-euclid = empty a heap if you can; otherwise leave unequal heaps whose ratio is below the golden ratio

method-schwenk = writing the heap as a sum of Schwenk's numbers
moves-schwenk = The first move takes any number of { noun-many } from a heap, but not all of them. Each later move takes at most { $factor-count ->
    [1] as many
   *[other] { $factor } times as many
} as the move before it.
lesson-schwenk-heading = Split the heap into Schwenk's numbers
lesson-schwenk = Build a list of numbers, starting from 1. To get the next one, add to the last one the smallest listed number that, multiplied by { $factor }, is at least as large as the last one. These are Schwenk's numbers: all from 1 to { $last }, and then { $more }, … Split the heap into such parts, always using the largest that fits. The player to move wins exactly when the rules allow taking the smallest part.
lesson-schwenk-why = Why? The list is built so that each part is larger than the next smaller part multiplied by { $factor }. So after you take the smallest part, the opponent cannot take a whole part. And whatever the opponent takes instead, the new smallest part is within your reach.
lesson-schwenk-whole = Here { $n } is itself on the list, so it is the only part.
lesson-motto-schwenk = split the heap into Schwenk's numbers, and take the smallest part

lesson-share = In this game there is a short cut, found by Levine. If the size is a multiple of { $divisor }, the value is the size divided by { $divisor }. If not, imagine taking one { noun-one } more than the rules allow: the heap that is left has the same value. Repeat this until you reach a multiple of { $divisor }.
lesson-share-example = For example, a heap of { $twice } has value 2. From a heap of { $next } you may take up to 2, so imagine taking 3: it has the same value as a heap of { $left }.
lesson-share-why = Why? A heap and the sizes that it can reach have all the values from 0 to the largest take, once each. Add a { noun-one }. Usually the smallest of those sizes goes out of reach, so its value is the missing one. At a multiple of { $divisor } the largest take grows instead, so nothing goes out of reach and a new value is needed.

method-gaps = the nim-sum of every other gap between neighbours
moves-gaps = On your turn, take any number of { noun-many } from one heap, but leave at least as many as its neighbour on the left has. The first heap never changes.
lesson-gaps-heading = Look at the gaps between neighbours
lesson-gaps = No heap is smaller than the one on its left, and no move can change that. Call the difference between two neighbours a gap. From left to right, our gaps are: { $gaps }. Only the last gap counts, and every second one going left from it. From left to right, these are: { $counted }.
lesson-gaps-why = Why? Taking from a heap narrows the gap on its left, and widens the gap on its right, if there is one, by the same amount. If the opponent widens a gap that counts, take as many { noun-many } from the next heap to the right, and that gap is as it was. Any other move narrows a gap that counts, just as if it were a heap of { noun-many }. So these gaps play as Nim.
lesson-motto-gaps = always leave a nim-sum of 0 in the gaps that count

lesson-rule-between = { $about ->
    [number] This is for numbers from { $low } to { $high }.
   *[heaps] This is for heaps from { $low } to { $high }.
}
lesson-rule-from = { $about ->
    [number] This is for numbers of { $low } or more.
   *[heaps] This is for heaps of { $low } or more.
}
lesson-rule-for = Suppose that { $mover } is to move.
lesson-rule-examples = The losing { noun-sizes } are { $sizes }.
lesson-rule-starts = That is for a game that begins as ours does. Later on, it also matters { $what ->
    [turn] whose turn it is.
   *[moves] which moves were made before.
}
lesson-rule-fits = Our start, { $heaps }, fits the rule, so { $mover } loses.
lesson-rule-breaks = Our start, { $heaps }, does not fit the rule, so { $mover } wins.
lesson-rule-drawn = Our start, { $heaps }, is one of the draws.
lesson-rule-long = Our game has far too many positions to go through. But their outcomes follow a pattern, which was found on small heaps and then proved to obey these two rules at every size that our game can reach. No short description of it was found.
