# Strategies in words. Each advice-… and amount-… is part of a sentence, with no full stop.

advice-lead = Strategy: { $advice }
advice-as-rules = Strategy as a rule text: { $text }
advice-any = any move will do
advice-count = any move will do, so just count the moves
advice-finish = first look for a move that wins at once
advice-or-finish = win at once if you can; otherwise { $advice }
advice-careful = { $advice }. But never make a move that ends the game without a win
advice-leave = always move so that afterwards { $when }
advice-leave-multiple = always leave a multiple of { $modulus }
advice-leave-parity = always leave an { $parity ->
    [even] even
   *[odd] odd
} number{ $about ->
    [number] { "" }
   *[heaps] { " " }of { noun-many }
}
advice-leave-sizes = always leave one of these { noun-sizes }: { $sizes }
advice-leave-size = leave { $n }
advice-mirror = make the two heaps equal, then mirror each of your opponent's moves
advice-even-and-repeat = make { $n-count ->
    [2] both
   *[other] all the
} heaps even, then repeat your opponent's move
advice-repeat = move so that { $when }, then repeat your opponent's move

advice-operation = { $op ->
    [add] add
    [multiply] multiply by
    [divide] divide by
   *[take] take
} { $amount }
advice-on = { $form ->
    [short] { advice-operation } { $place }
    [long] { $op ->
        [add] add
       *[take] take
    } { $place } { $amount }
   *[scale] { $place }, { advice-operation }
}
advice-both = { $op ->
    [add] add { $amount } to
   *[take] take { $amount } from
} both heaps
advice-equalise = { $op ->
    [add] add to the smaller heap
   *[take] take from the larger heap
} to make the two equal
advice-match = take from the heap with the larger remainder on division by { $modulus }, to make the two remainders equal
advice-equal-to = { $place }, { $op ->
    [add] add
   *[take] take
} just enough to make it equal to heap { $name }
advice-share = empty { $emptied } and share out { $shared } as { $parts }
advice-go-to = leave { $size }
advice-replace = replace { $heaps } by { $parts }
advice-pass = pass
advice-where = { $action }, with k = { $value }
advice-if = { $action } if { $when }
advice-stage = { $stage ->
    [first] on the first move
   *[later] later on
}, { $action }
advice-side = as { $player }, { $action }
advice-or = ; or
advice-no-repeat = Leave out a move that would be a repeat.

amount-remainder = the remainder on division by { $modulus }
amount-to-remainder = just enough to { $op ->
    [add] reach
   *[take] leave
} { $rest-count ->
    [0] a multiple of { $modulus }
   *[other] remainder { $rest } on division by { $modulus }
}
amount-matching = just enough for both heaps to leave the same remainder on division by { $modulus }
amount-total = just enough for the total to { $rest-count ->
    [0] be a multiple of { $modulus }
   *[other] leave remainder { $rest } on division by { $modulus }
}
amount-leaving = { $op ->
    [add] just enough to reach { $n }
   *[take] { $n-count ->
        [0] everything
       *[other] all but { $n }
    }
}
amount-leaving-formula = just enough to { $op ->
    [add] reach
   *[take] leave
} { $formula }
amount-completing = what makes your opponent's move up to { $n }
amount-same = as many as your opponent has just done
amount-and-the-rest = { $n } and the rest

## A heap in a move: by its number, by a letter, as the one that the player chooses, or as the other.

heap-from = from { heap-object }
heap-to = to { heap-object }
heap-in = in { heap-object }
heap-object = { $how ->
    [chosen] one heap
    [other] the other heap
   *[named] heap { $name }
}
said-heap-named = { $how ->
    [chosen] that heap
    [other] the other heap
   *[letter] heap { $name }
}
said-prev = your opponent's last amount
said-amount = that amount
rule-legend-any-order = Here { $names } are the heaps, in whichever order you need.

## Checking a strategy

error-check-what = Give one thing to check: a claim about the losing starts or the Grundy values, another game, or a strategy.
hint-check-what = For example: { OPTION("loses") } "n%3 == 0", { OPTION("grundy") } "n%3", { OPTION("same") } "take 1,2,4" or { OPTION("strategy") } "take n%3".
error-strategy-where = A strategy is checked from all the starts in the ranges, so { OPTION("where") } cannot go with it.
check-strategy = Strategy: { $text }
check-strategy-proved = The strategy is right for every start in the ranges, however large. That is a proof.
check-strategy-holds = The strategy is right for every start in the range ({ $n } checked). That proves nothing beyond the range.
check-strategy-open = No fault was found from the starts that were played out ({ $n }), but the others are unknown.
check-strategy-fails = The strategy is wrong. { $which ->
    [smallest] The smallest position in which it fails is
   *[some] One position in which it fails is
} { $heaps }, where the player to move can { $had ->
    [draw] hold a draw
   *[win] win
}.
check-strategy-no-move = It offers no move there.
check-strategy-illegal = It offers “{ $played }”, which the rules do not allow.
check-strategy-mistake = It offers “{ $played }”. That leaves { $left }, from which the opponent { $result ->
    [draw] holds a draw
   *[win] wins
}.
check-strategy-endless = It never gives the win away, but it need never get it: play can go round in a circle.
check-strategy-better = A right move is “{ $played }”, which leaves { $left }.
check-strategy-line = A game from { $start } that shows it:
check-strategy-move = • { $who ->
    [strategy] Strategy
   *[opponent] Opponent
}: { $played } → { $left }
