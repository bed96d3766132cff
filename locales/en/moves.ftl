# Words that every topic uses: players, lists, and moves as they are printed and typed.

player = Player { $n }
list-and = { $rest } and { $last }
list-or = { $rest } or { $last }
stones = { $n } { $n-count ->
    [one] stone
   *[other] stones
}
heaps-abridged = { $first }, … ({ $n } heaps)

move-take = take { $k }
move-take-from = take { $k } from { $heap }
move-add = add { $k }
move-add-to = add { $k } to { $heap }
move-multiply = multiply by { $k }
move-multiply-in = multiply by { $k } in { $heap }
move-divide = divide by { $k }
move-divide-in = divide by { $k } in { $heap }
move-split = split into { $parts }
move-split-heap = split heap { $heap } into { $parts }
move-take-leaving = { $take } leaving { $parts }
move-take-both = take { $k } from both
move-take-many = take { $takes }
move-take-many-part = { $k } from { $heap }
move-shift = move { $k } from { $from } to { $to }
move-merge = merge { $heaps }
move-pass = pass
move-leave = leave { $heaps }
move-once = once: { $played }
move-once-number = once { $n }: { $played }
verbatim = { $text }
