# Слова, общие для всех тем: игроки, списки и ходы в том виде, в каком их печатают и вводят.
# Ход назван инфинитивом: он может стоять после «нужно» и «нельзя».

player = Игрок { $n }
list-and = { $rest } и { $last }
list-or = { $rest } или { $last }
stones = { $n } { $n-count ->
    [one] { noun-nom }
    [few] { noun-gen }
   *[many] { noun-many }
}
heaps-abridged = { $first }, … (всего куч: { $n })

move-take = { $about ->
    [number] вычесть { $k }
   *[heaps] взять { $k }
}
move-take-from = взять { $k } из { noun-heap-gen }
move-add = { $about ->
    [number] прибавить { $k }
   *[heaps] добавить { $k }
}
move-add-to = добавить { $k } { $heap-count ->
    [2] во
   *[other] в
} { noun-heap-acc }
move-multiply = умножить на { $k }
move-multiply-in = { $k-count ->
    [2] удвоить { noun-heap-acc }
    [3] утроить { noun-heap-acc }
   *[other] умножить { noun-heap-acc } на { $k }
}
move-divide = разделить на { $k }
move-divide-in = разделить { noun-heap-acc } на { $k }
move-split = разбить на { $parts }
move-split-heap = разбить { noun-heap-acc } на { $parts }
move-take-leaving = { $take }, оставив { $parts }
move-take-both = взять по { $k } из обеих куч
move-take-many = взять { $takes }
move-take-many-part = { $k } из { noun-heap-gen }
move-shift = переложить { $k } из { $from-count ->
    [1] первой кучи
    [2] второй кучи
    [3] третьей кучи
    [4] четвёртой кучи
    [5] пятой кучи
   *[other] кучи № { $from }
} { $to-count ->
    [1] в первую
    [2] во вторую
    [3] в третью
    [4] в четвёртую
    [5] в пятую
   *[other] в кучу № { $to }
}
move-share = выбросить { $emptied-count ->
    [1] первую кучу
    [2] вторую кучу
    [3] третью кучу
    [4] четвёртую кучу
    [5] пятую кучу
   *[other] кучу № { $emptied }
} и разбить { $shared-count ->
    [1] первую
    [2] вторую
    [3] третью
    [4] четвёртую
    [5] пятую
   *[other] кучу № { $shared }
} на { $parts }
move-merge = объединить кучи № { $heaps }
move-replace = заменить { $n-count ->
    [1] кучу
   *[other] кучи
} № { $heaps } на { $parts }
move-pass = пропустить ход
move-leave = оставить { $heaps }
move-once = разовый ход: { $played }
move-once-number = разовый ход № { $n }: { $played }
verbatim = { $text }

## Каждое сообщение получает `$pieces`. Здесь собраны формы noun-…, которые нужны русской грамматике.

# Единственное число: именительный, родительный и винительный падежи.
noun-nom = { $pieces ->
    [sticks] палочка
    [matches] спичка
    [coins] монета
   *[stones] камень
}
noun-gen = { $pieces ->
    [sticks] палочки
    [matches] спички
    [coins] монеты
   *[stones] камня
}
noun-acc = { $pieces ->
    [sticks] палочку
    [matches] спичку
    [coins] монету
   *[stones] камень
}
# Множественное число: именительный (он же винительный) и родительный падежи.
noun-plural = { $pieces ->
    [sticks] палочки
    [matches] спички
    [coins] монеты
   *[stones] камни
}
noun-many = { $pieces ->
    [sticks] палочек
    [matches] спичек
    [coins] монет
   *[stones] камней
}
# Слова, которые согласуются в роде.
noun-last-acc = { $pieces ->
    [stones] последний
   *[other] последнюю
} { noun-acc }
noun-one-acc = { $pieces ->
    [stones] один
   *[other] одну
} { noun-acc }
noun-one-gen = { $pieces ->
    [stones] одного
   *[other] одной
} { noun-gen }
noun-one-each = { $pieces ->
    [sticks] по одной палочке
    [matches] по одной спичке
    [coins] по одной монете
   *[stones] по одному камню
}
# С числом `$n`: «взять 21 монету», «меньше 21 монеты».

## Куча с номером `$heap`. Порядковое слово или знак № не даёт принять номер за размер.

noun-heap-nom = { $heap-count ->
    [1] Первая куча
    [2] Вторая куча
    [3] Третья куча
    [4] Четвёртая куча
    [5] Пятая куча
   *[other] Куча № { $heap }
}
noun-heap-gen = { $heap-count ->
    [1] первой кучи
    [2] второй кучи
    [3] третьей кучи
    [4] четвёртой кучи
    [5] пятой кучи
   *[other] кучи № { $heap }
}
noun-heap-acc = { $heap-count ->
    [1] первую кучу
    [2] вторую кучу
    [3] третью кучу
    [4] четвёртую кучу
    [5] пятую кучу
   *[other] кучу № { $heap }
}
noun-heap-in = { $heap-count ->
    [1] в первой куче
    [2] во второй куче
    [3] в третьей куче
    [4] в четвёртой куче
    [5] в пятой куче
   *[other] в куче № { $heap }
}
