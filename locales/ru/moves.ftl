# Слова, общие для всех тем: игроки, списки и ходы в том виде, в каком их печатают и вводят.

player = Игрок { $n }
list-and = { $rest } и { $last }
list-or = { $rest } или { $last }
stones = { $n } { $n-count ->
    [one] камень
    [few] камня
   *[many] камней
}
heaps-abridged = { $first }, … (всего куч: { $n })

move-take = взять { $k }
move-take-from = взять { $k } из кучи { $heap }
move-add = добавить { $k }
move-add-to = добавить { $k } в кучу { $heap }
move-multiply = умножить на { $k }
move-multiply-in = умножить на { $k } кучу { $heap }
move-divide = разделить на { $k }
move-divide-in = разделить на { $k } кучу { $heap }
move-split = разбить на { $parts }
move-split-heap = разбить кучу { $heap } на { $parts }
move-take-leaving = { $take }, оставив { $parts }
move-take-both = взять по { $k } из обеих куч
move-take-many = взять { $takes }
move-take-many-part = { $k } из кучи { $heap }
move-shift = переложить { $k } из кучи { $from } в кучу { $to }
move-share = empty heap { $emptied } and share out heap { $shared } as { $parts }
move-merge = объединить кучи { $heaps }
move-pass = пас
move-leave = оставить { $heaps }
move-once = однократно: { $played }
move-once-number = однократно { $n }: { $played }
verbatim = { $text }
