# The rules, said back in words.

rules-ordered = The heaps stand in a row.
rules-turn = On your turn, { $actions }.
rules-opening = On the first move of the game, { $actions }.
rules-later-turn = On every later turn, { $actions }.
rules-side = Only { $player }: { $turn }
rules-choice = do one of these: { $actions }
rules-no-repeat = { $op ->
    [take] You may not take the same number that your opponent has just taken.
    [add] You may not add the same number that your opponent has just added.
   *[several] You may not repeat the operation and amount that your opponent has just used.
}
rules-no-repeat-own = { $op ->
    [take] You may not take the same number that you took last time.
    [add] You may not add the same number that you added last time.
   *[several] You may not repeat the operation and amount of your own last move.
}
rules-no-repeat-heap = You may not use the heap that your opponent has just used.
rules-parts = The parts of a heap keep the moves of that heap.
rules-glossary = Here { $terms }.

moves-wythoff = On your turn, take any number of { noun-many } from one heap, or the same number from each of two heaps.
moves-lasker = On your turn, take any number of { noun-many } from one heap, or split a heap in two.
moves-grundy = On your turn, split one heap into two heaps of different sizes.
moves-share-out = On your turn, empty one heap, and share out another between the two, so that neither is empty.
moves-euclid = On your turn, take from one heap a multiple of another heap's size.
moves-fibonacci = The first move takes any number of { noun-many } from a heap, but not all of them. Each later move takes at most twice as many as the move before it.
moves-staircase-left = On your turn, move any number of { noun-many } from one heap to its neighbour on the left.
moves-staircase-right = On your turn, move any number of { noun-many } from one heap to its neighbour on the right.

action-take = { $about ->
    [number] take away { $stones }
   *[heaps] take { $stones }{ $heaps ->
        [one] { "" }
       *[several] { " " }from one heap
    }
}
action-add = { $about ->
    [number] add { $stones }
   *[heaps] add { $stones }{ $heaps ->
        [one] { "" }
       *[several] { " " }to one heap
    }
}
action-multiply = { $about ->
    [number] multiply by { $by }
   *[heaps] { $k-count ->
        [2] double
        [3] triple
       *[other] multiply
    } { $heaps ->
        [one] the heap
       *[several] one heap
    }{ $k-count ->
        [2] { "" }
        [3] { "" }
       *[other] { " " }by { $by }
    }
}
action-divide = { $about ->
    [number] divide by { $by }, rounding down
   *[heaps] divide { $heaps ->
        [one] the heap
       *[several] one heap
    } by { $by }, rounding down
}
action-moore = take any numbers of { noun-many } from at least one and at most { $n } { $n-count ->
    [one] heap
   *[other] heaps
}
action-several = choose one or more heaps, and take { $stones } from each
action-split = split a heap in two
action-split-three = split a heap in three
action-split-into = split a heap of { $name } into { $parts }
action-merge = merge two heaps into one
action-each = { $op ->
    [add] add { $stones } to
   *[take] take { $stones } from
} each of two heaps
action-change = { $op ->
    [add] add { $stones } to
   *[take] take { $stones } from
} { $which ->
    [one] one heap
    [another] another
   *[named] a heap of { $name }
}
action-hexadecimal = take { $stones } from a heap and split the rest in three
action-skip = pass
action-on-heap = in heap { $heap }, { $action }
action-first-heap = { $action }, with heap { $heap } as { $name }
action-at-end = in the { $end ->
    [left] leftmost
   *[right] rightmost
} heap that is not empty, { $action }
action-first-at-end = { $action }, with the { $end ->
    [left] leftmost
   *[right] rightmost
} heap that is not empty as { $name }
action-once = { $action } (at most once in the whole game)
action-octal = { $digit-count ->
    [1] take a whole heap of exactly { $stones }
    [2] take { $stones } from a heap, without emptying it
    [3] take { $stones } from a heap
    [4] take { $stones } from a heap and split the rest in two
    [5] take { $stones } from a heap and, if any are left, split the rest in two
    [6] take { $stones } from a heap, without emptying it, and if you like split the rest in two
   *[7] take { $stones } from a heap, and if you like split the rest in two
}
action-pass = pass, leaving a heap of { $name } as it is
action-replace = replace { $from } by { $to }
action-choosing = { $action }, where { $choices }
action-choice = { $name } is { $numbers }
action-if = { $action }, but only if { $condition }
heaps-one = a heap of { $sizes }
heaps-several = heaps of { $sizes }
heaps-neighbours = neighbouring heaps of { $sizes }

amount-list = { $list } { $last-count ->
    [one] { noun-one }
   *[other] { noun-many }
}
amount-formula = { $formula } { noun-many }
amount-range = from { $low } to { $high } { noun-many }
amount-any = any number of { noun-many }
amount-all = all the { noun-many }
amount-odd = any odd number of { noun-many }
amount-even = any even number of { noun-many }
amount-divisor = any number of { noun-many } that divides the size of the heap
amount-proper-divisor = any number of { noun-many } that divides the size of the heap, but not the whole heap
amount-except = { $kept }, but not { $barred }
amount-family = as many { noun-many } as { $number }

number-range = any number from { $low } to { $high }
number-any = any number from 1 to { noun-amount }
number-odd = any odd number
number-even = any even number
number-square = any square (1, 4, 9, …)
number-prime = any prime (2, 3, 5, …)
number-power = any power of { $base } (1 included)
number-divisor = any divisor of { noun-amount }
number-proper-divisor = any divisor of { noun-amount } other than itself
number-odd-divisor = any odd divisor of { noun-amount }
number-prime-power = any power of a prime (2, 3, 4, 5, 7, 8, 9, …)
number-fibonacci = any Fibonacci number (1, 2, 3, 5, 8, …)
number-digit = any digit of { noun-amount } other than 0
number-all = { $about ->
    [number] the number itself
   *[heaps] the size of the heap
}

term-n = { $about ->
    [number] n is the current number
   *[heaps] n is the size of the heap
}
term-k = k is the amount in the move
term-letters = { $n-count ->
    [one] { $letters } is the size of the first heap
   *[other] { $letters } are the sizes of the heaps from the left
}
term-index = "index" is the number of the heap, from 1
term-product = "product" is the sizes of all the heaps multiplied
term-total = { $about ->
    [number] "total" is the current number
   *[heaps] "total" is the number of all the { noun-many }
}
term-largest = "largest" is the size of the largest heap
term-smallest = "smallest" is the size of the smallest heap
term-heaps = "heaps" is the number of heaps, empty ones included
term-nimsum = "nimsum" is the XOR of all the heaps
term-count = "count" is the number of heaps whose size n passes the test in its brackets
term-sum = "sum" adds up its formula for the size n of each heap
term-prev = "prev" is the amount in the move before
term-ceil = “ceil” rounds its division up
term-division = a division is rounded down
term-remainder = x%m is the remainder of x on division by m
term-xor = “xor” is the nim-sum
term-bits = “bits” is the number of digits in binary

end-last-stone = { $about ->
    [number] Whoever reaches 0 { $result ->
        [lose] loses
       *[win] wins
    }.
   *[heaps] Whoever takes the last { noun-one } { $result ->
        [lose] loses
       *[win] wins
    }.
}
end-last-move = Whoever makes the last move { $result ->
    [lose] loses
   *[win] wins
}.
end-last-move-not-stone = Whoever makes the last move { $result ->
    [lose] loses
   *[win] wins
}, even if { noun-many } are left over.
end-last-move-hint = (It is the last move that counts; `{ $result } if total == 0` would mean the last { noun-one }.)
end-condition = { $order ->
    [later] Otherwise, if
   *[first] If
} { $condition } after your move, { $result ->
    [lose] you lose
    [draw] the game is a draw
   *[win] you win
}.
end-stuck = If no move is left before that, whoever made the last move { $result ->
    [lose] loses
   *[win] wins
}.

subject-total = { $about ->
    [number] the number
   *[heaps] the total number of { noun-many }
}
subject-heap = { $about ->
    [number] the number
   *[heaps] the heap
}
subject-heap-number = heap { $n }
subject-product = the product of the heaps
subject-largest = the largest heap
subject-smallest = the smallest heap
subject-heaps = the number of heaps (empty ones included)
subject-count = the number of { $kind ->
    [empty] empty
    [filled] non-empty
    [even] even
    [odd] odd
    [largest] largest
   *[smallest] smallest
} heaps
condition-empty = { $about ->
    [number] the number is 0
   *[heaps] no { noun-one } is left
}
condition-equal = { $subject } is exactly { $n }
condition-unequal = { $subject } is not { $n }
condition-less = { $subject } is less than { $n }
condition-at-most = { $subject } is at most { $n }
condition-greater = { $subject } is more than { $n }
condition-at-least = { $subject } is at least { $n }
