# The reasons for a game's rule. "You" are the player who wins.

argued-why = Why? { $reason }
argued-by-machine = No short reason for this was found, so the proof is by machine.

## Fixed length

argued-steps = Every move { $way ->
    [up] raises
   *[down] lowers
} { $what ->
    [each] one heap
    [smallest] the smallest heap
   *[total] { said-all }
} by exactly { $step }, and { $what ->
    [each] a heap is finished
   *[other] the game ends
} when that is { $bound ->
    [up] { $end } or more
    [down] { $end } or less
   *[exact] { $end }
}.
argued-parity-to = Every move changes { said-all } by an odd amount, so it turns from even to odd or from odd to even. The game ends at { $end }.
argued-parity = Every move changes { said-all } by an odd amount, so it turns from even to odd or from odd to even. When the game ends, it is { argued-parity-word }.
argued-splits = Every move makes one more heap, and the game ends when each heap is a single { noun-one }.
argued-merges = Every move leaves one heap fewer, and the game ends when there is just one.
argued-length = So no choice can change { $what ->
    [parity] whether the number of moves is even or odd.
   *[number] the number of moves.
}
argued-length-wins = Whoever begins wins exactly when that number is { argued-parity-word }.
argued-parity-word = { $parity ->
    [even] even
   *[odd] odd
}
argued-count = From { $heaps }, every game lasts { argued-moves }.
argued-count-sum = Here every game lasts { $terms } = { argued-moves }.
argued-count-splits = Here the number of heaps goes from { $from } to { $to }, so every game lasts { $to } − { $from } = { argued-moves }.
argued-count-parity = Here { $total } is { $now ->
    [even] even
   *[odd] odd
}, so the number of moves is { argued-parity-word }, whatever anyone does.
argued-moves = { $n } { $n-count ->
    [one] move
   *[other] moves
}
argued-last-move = So { $player } makes the last move, and { $result ->
    [lose] loses
   *[win] wins
}.

## Intervals

argued-stages = Begin at the end, and ask each time how the player to move fares:
stage-and-up = { $low } and up
stage-wins-at-once = From { $sizes }, one move wins at once.
stage-wins = { $sizes } { $n-count ->
    [one] wins: from it
   *[other] win: from each
}, some move leaves a losing { noun-size } ({ $left }).
stage-loses = { $sizes } { $n-count ->
    [one] loses
   *[other] lose
}: every move leaves a winning { noun-size } ({ $left }).
stage-loses-variously = { $sizes } { $n-count ->
    [one] loses
   *[other] lose
}: every move leaves one of the winning { noun-sizes } above, or loses at once.
stage-loses-at-once = From { $sizes }, every move loses at once.
argued-recurrence = It goes on in the same way. If m loses, the next losing { noun-size } is { $next }{ $how ->
    [rounded] , rounded down
   *[exact] { "" }
}. Every move from there leaves a { noun-size } from m + 1 to { $high }, and from each of those some move leaves m.
argued-gives-losses = That gives the losing { noun-sizes } { $sizes }.
argued-next-loss = { $n } loses: every move leaves a { noun-size } from { $low } to { $high }, and from each of those some move leaves { $before }, the losing { noun-size } before it.

## Keeping to a rule

argued-restore = From any other position, { $advice }. That { $ending ->
    [may-win] makes the rule hold, or wins at once.
   *[fits] makes the rule hold.
}
argued-restore-by = From any other position, { $what ->
    [table] the move in the table
    [strategy] the strategy
   *[some] some move
} makes the rule hold{ $ending ->
    [may-win] , or wins at once.
   *[fits] .
}
argued-restore-rounds = From any other position, the nearest one where the rule holds is less than a round away, so one move gets there{ $ending ->
    [may-win] , or wins at once.
   *[fits] .
}
argued-allowed = The amount is then { $amounts }, which the rules allow.
argued-last-digit = The remainder is the last digit, so the rules allow that.
argued-end-at = A move that wins the game leaves { $ends }, where the rule holds. So a player who restores the rule each time cannot lose, and as the game must end, that player wins.
argued-end-fitting = A move that wins the game always leaves a position where the rule holds. So a player who restores the rule each time cannot lose, and as the game must end, that player wins.
argued-end-target = A move can win at once only from { $sizes }, and a player who restores the rule each time never leaves that. As the game must end, that player wins.
argued-end-theirs = Whoever ends the game loses, and a move that restores the rule in this way never ends it. As the game must end, the other player has to do so.
argued-end-copy = So you are never without a move. As the game must end, it is your opponent who runs out.

argued-repeat-even = Suppose that you have just left such a position. A move changes each heap that it touches by 1, so it makes that heap odd. An odd heap is not empty, so you can make the same move again, and all the heaps are even once more.
argued-repeat = Suppose that you have just left such a position. Whatever your opponent does, you can do the same again on the same heaps, and the rule holds once more.
argued-mirror = Suppose that you have just left such a position. While the heaps are equal, whatever your opponent does to one of them you can do to the other, and they are equal once more.

argued-rounds = Suppose that you have just left such a position. Call your opponent's move and your answer a round. You can make a round { $op ->
    [add] add
   *[take] take
} exactly { $n }: answer { $pairs }.
argued-pair = { $amount } with { $answer }
argued-and-so-on = { $pairs }, and so on up to { $last }
argued-detour = Only { $amount } cannot be answered in that way, as you may not repeat it. Answer it with { $answer }. Your opponent may not repeat that, and then you answer { $pairs }, which makes the four moves a multiple of { $n }.
argued-never-repeats = As { $n } is odd, an answer never repeats the move before it.
argued-rounds-keep = So the remainder on division by { $n } comes back to what you left.
argued-last-round-wins = In the end you leave { $ends }, and win.
argued-last-round-theirs = In the end you leave { $sizes }, and your opponent must make the losing move.
argued-last-round-target = In the end you leave { $sizes }. From there your opponent cannot win at once, and you then can.

argued-difference = Every move changes the first heap minus the second by at least { $least }, one way or the other.
argued-difference-multiple = Every move changes the first heap minus the second by a multiple of { $step }, and never by 0.
argued-apart = So if the heaps { $bound-count ->
    [0] are equal
   *[other] differ by at most { $bound }
}, then after any move they differ by at least { $after }.
argued-near-multiple = But any other difference is within { $bound } of a multiple of { $step }, and a move can remove that multiple.

argued-odd-divisors = An odd number has only odd divisors.
argued-odd-amounts = Every amount is odd.
argued-odd-split = An odd heap splits into an odd and an even one. So from two odd heaps, every move leaves an even one.
argued-no-multiple = { $kind ->
    [power] No power of { $base } is
    [prime] No prime is
    [prime-power] No power of a prime is
    [square] No square is
    [odd] No odd number is
    [even] No even number is
    [digit] A digit is from 1 to 9, so it is not
   *[divisor] No divisor of such a number is
} a multiple of { $modulus }.
argued-no-amount = No amount that the rules allow is a multiple of { $modulus }.
argued-none-of = { $modulus-count ->
    [2] { $n-count ->
        [one] The amount { $numbers } is odd.
       *[other] The amounts { $numbers } are odd.
    }
   *[other] { $place ->
        [later] Nor { $n-count ->
            [one] is
           *[other] are
        } { $numbers }.
       *[first] { $n-count ->
            [one] The amount { $numbers } is not
           *[other] None of the amounts { $numbers } is
        } a multiple of { $modulus }.
    }
}
argued-changes = So every move from such a position changes { $what ->
    [parity] { $heaps ->
        [one] { said-heap } from odd to even or from even to odd
       *[several] one heap from odd to even or from even to odd
    }
   *[remainder] { $heaps ->
        [one] the remainder
       *[several] the remainder of one heap
    } on division by { $modulus }
}, and breaks the rule.
argued-leaves = On division by { $modulus }, { $kind ->
    [power] a power of { $base }
    [prime] a prime
    [prime-power] a power of a prime
    [square] a square
    [odd] an odd number
    [even] an even number
    [digit] a digit
   *[divisor] a divisor of such a number
} leaves remainder { $rests }.
argued-table = The table shows what a move can do to the { $of ->
    [heaps] remainders of the heaps
    [total] remainder of the total
    [difference] remainder of the first heap minus the second
   *[heap] remainder
} on division by { $modulus }. None leads from a losing remainder to a losing one.
argued-column-before = Remainder
argued-column-move = Move
argued-column-after = Remainder after it
argued-cell-any = any move

said-all = { $about ->
    [number] the number
   *[heaps] the number of { noun-many }
}
noun-size = { $about ->
    [number] number
   *[heaps] size
}
noun-sizes = { noun-size }s
