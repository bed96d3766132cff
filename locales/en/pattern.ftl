# A game's rule for every size. Each rule-… that is a theorem's, and each said-… that has a verb, is a
# clause that follows "exactly when".

rule-loses = The player to move loses exactly when { $when }.
rule-always = The player to move always loses.
rule-never = The player to move never loses.
rule-draws = It is a draw exactly when { $when }.
rule-always-drawn = Every start is a draw.
rule-some-drawn = Some starts are draws.
rule-first-losses = The first losing starts are { $starts }.
rule-stretches = { $about ->
    [number] The player to move loses exactly at these numbers:
   *[heaps] The player to move loses exactly at these sizes of the heap:
}
rule-stretches-of = The player to move loses exactly at these sizes of heap { $heap }:
rule-sizes = from { $from } to { $to }
rule-sizes-on = from { $from } on
rule-stretch-all = { $sizes }, all of them
rule-stretch-even = { $sizes }, the even ones
rule-stretch-odd = { $sizes }, the odd ones
rule-stretch = { $sizes }, those that leave remainder { $rests } on division by { $period }
rule-legend-one = { $about ->
    [number] Here n is the current number.
   *[heaps] Here n is the number of { noun-many }.
}
rule-legend = Here { $names } are the heaps, from the left.
rule-within = This is for the starts that you gave, and may fail for others.
rule-no-formula = Who wins is proved for all these starts, but no short formula for it was found.
rule-observed = This is only observed, not proved: it holds for all starts up to { $seen }.
rule-none-seen = No rule was proved, and no short formula fits the starts up to { $seen }.
rule-none = No rule was proved, and too few starts were solved to suggest one.
rule-formula = Losing starts as a formula: { $text }
rule-formula-draws = Drawn starts as a formula: { $text }
many-proved = This is proved for any number of heaps.
many-no-formula = Who wins is proved for { $counts ->
    [any] any number of heaps
   *[some] all these starts
}, but no short formula for it was found.
many-proved-to = This is proved only for the starts with at most { $n } { $n-count ->
    [one] heap
   *[other] heaps
}, of all the sizes in the range.
many-unproved = This is not proved.
many-observed = It is observed to hold for all starts with at most { $heaps } heaps of size at most { $size }.
many-draws-observed = What is said of draws is only observed.
many-none-seen = No rule was proved, and no short formula was found that fits all the small starts.
many-table = This table says who wins. Begin in state 0, and read the heaps from the left. For each heap, go to the state that stands in the column of its size. The state after the last heap gives the answer.
many-state = state
many-at-the-end = after the last heap
many-mover = the player to move { $result ->
    [win] wins
    [loss] loses
   *[draw] draws
}
many-start-state = Our start, { $heaps }, ends in state { $state }, so { $mover } { $result ->
    [win] wins
    [loss] loses
   *[draw] can hold a draw
}.
many-motto-table = always leave heaps that end in a state where the player to move loses
many-guess = A guess, by a rule that fits the small starts but is not proved: { $mover } { $result ->
    [loss] loses
   *[win] wins
}.

rule-values = the nim-sum of the heaps' Grundy values is 0
rule-values-of = the nim-sum is 0 for the values of { $value }, where n is each heap in turn
rule-misere-nim = some heap has more than one { noun-one } and the nim-sum of the heaps is 0, or none has and the number of { noun-many } is odd
rule-misere-values = some heap has a Grundy value above 1 and the nim-sum of the values is 0, or none has and it is 1
rule-quotient = the heaps' classes multiply to a losing one, among the { $order } classes of the game's misère quotient
rule-wythoff = the smaller heap is the difference of the heaps times the golden ratio 1.618…, rounded down
rule-as-wythoff = the heaps are a losing pair of Wythoff's game: { rule-wythoff }
rule-wythoff-shifted = the heaps are { $lower } and { $upper }, in either order, for a losing pair x ≤ y of Wythoff's game
rule-but-not = { $rule }, but not at { $pairs }, in either order
rule-and-also = { $rule }; and also at { $pairs }, in either order
rule-euclid = a heap is empty, or the larger heap divided by the smaller is above 1 but below the golden ratio 1.618…
rule-fibonacci = the heap is empty or a Fibonacci number: 1, 2, 3, 5, 8, 13, …
rule-schwenk = the heap is empty or one of Schwenk's numbers: the first is 1, and the next is the last plus the least of them that, times { $factor }, is no smaller than the last
rule-moore = every column has a multiple of { $modulus } ones, with the heaps written in binary one under another
rule-staircase = the nim-sum is 0 for the heaps with these numbers: { $numbers }
rule-gaps = the nim-sum is 0 for the last gap between neighbours and every second gap before it

said-heap = { $about ->
    [number] the number
   *[heaps] the heap
}
noun-amount = { $about ->
    [number] the number
   *[heaps] the heap's size
}
said-heap-number = heap { $n }
said-total = the total number of { noun-many }
said-largest = the largest heap
said-smallest = the smallest heap
said-nim-sum = the nim-sum of the heaps
said-heaps = the number of heaps
said-count = the number of heaps { $size }
said-of-size = of size { $how ->
    [equal] { $n }
    [unequal] other than { $n }
    [less] below { $n }
    [most] at most { $n }
    [greater] above { $n }
   *[least] at least { $n }
}
said-of-remainder = with remainder { $n } on division by { $modulus }
said-no-heap = { $kind ->
    [empty] no heap is empty
    [single] no heap is a single { noun-one }
    [filled] all heaps are empty
    [above] no heap is larger than { $n }
    [up-to] every heap is larger than { $n }
    [even] all heaps are odd
    [odd] all heaps are even
   *[other] there is no heap { $size }
}
said-some-heap = { $kind ->
    [empty] some heap is empty
    [single] some heap is a single { noun-one }
    [filled] some heap is not empty
    [above] some heap is larger than { $n }
    [even] some heap is even
    [odd] some heap is odd
   *[other] there is a heap { $size }
}
said-nim-sum-of = the nim-sum of { $parts }
said-twos = the number of times that 2 divides { $size }
said-popcount = the number of ones of { $size } in binary
said-bits = the number of digits of { $size } in binary
said-remainder = the remainder of { $size } on division by { $modulus }
said-own-remainder = the remainder on division by { $modulus }
said-quotient = the whole part of { $size } ÷ { $divisor }
said-plus = { $size } plus { $n }
said-value = { $text }

said-and = and
said-or = , or
said-even = { $subject } is even
said-odd = { $subject } is odd
said-all-parity = { $which ->
    [both] both
   *[all] all
} heaps are { $parity ->
    [even] even
   *[odd] odd
}
said-all-equal = the heaps are equal
said-multiple = { $subject } { $truth ->
    [yes] is
   *[no] is not
} a multiple of { $modulus }
said-leaves = { $subject } { $truth ->
    [yes] leaves
   *[no] does not leave
} remainder { $numbers } on division by { $modulus }
said-among = { $subject } { $truth ->
    [yes] is
   *[no] is not
} { $numbers }
said-between = { $subject } is from { $low } to { $high }
said-power = { $subject } { $truth ->
    [yes] is
   *[no] is not
} { $side ->
    [at] a power
    [below] { $n-count ->
        [one] one
       *[other] { $n }
    } less than a power
   *[above] { $n-count ->
        [one] one
       *[other] { $n }
    } more than a power
} of { $base }
said-bound = { $subject } is { $how ->
    [equal] { $n }
    [unequal] not { $n }
    [less] less than { $n }
    [most] at most { $n }
    [greater] more than { $n }
   *[least] at least { $n }
}
said-versus = { $subject } is { $how ->
    [equal] equal to
    [unequal] not equal to
    [less] less than
    [most] no more than
    [greater] more than
   *[least] no less than
} { $other }
said-remainders = { $subject } and { $other } leave { $how ->
    [equal] the same remainder
   *[unequal] different remainders
} on division by { $modulus }
said-differ = the heaps differ by { $by }
said-two-differ = heaps { $a } and { $b } differ by { $by }
said-by = { $how ->
    [equal] exactly
    [unequal] anything but
    [less] less than
    [most] at most
    [greater] more than
   *[least] at least
} { $n }
