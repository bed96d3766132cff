# Words that every topic uses: players, lists, and moves as they are printed and typed.

player = Player { $n }
list-and = { $rest } and { $last }
list-or = { $rest } or { $last }
stones = { $n } { $n-count ->
    [one] { noun-one }
   *[other] { noun-many }
}
heaps-abridged = { $first }, … ({ $n } heaps)

move-take = take { $k }
move-take-from = take { $k } from heap { $heap }
move-add = add { $k }
move-add-to = add { $k } to heap { $heap }
move-multiply = multiply by { $k }
move-multiply-in = { $k-count ->
    [2] double heap { $heap }
    [3] triple heap { $heap }
   *[other] multiply heap { $heap } by { $k }
}
move-divide = divide by { $k }
move-divide-in = divide heap { $heap } by { $k }
move-split = split into { $parts }
move-split-heap = split heap { $heap } into { $parts }
move-take-leaving = { $take }, leaving { $parts }
move-take-both = take { $k } from both heaps
move-take-many = take { $takes }
move-take-many-part = { $k } from heap { $heap }
move-shift = move { $k } from heap { $from } to heap { $to }
move-share = empty heap { $emptied } and share out heap { $shared } as { $parts }
move-merge = merge heaps { $heaps }
move-replace = replace { $n-count ->
    [1] heap
   *[other] heaps
} { $heaps } by { $parts }
move-pass = pass
move-leave = leave { $heaps }
move-once = once: { $played }
move-once-number = once { $n }: { $played }
verbatim = { $text }

## Every message is given `$pieces`. A language has whichever noun-… messages its grammar needs.

noun-one = { $pieces ->
    [sticks] stick
    [matches] match
    [coins] coin
   *[stones] stone
}
noun-many = { $pieces }
