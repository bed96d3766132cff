# Słowa wspólne dla wszystkich tematów: gracze, listy oraz ruchy, tak jak się je wypisuje i wpisuje.

player = Gracz { $n }
list-and = { $rest } i { $last }
list-or = { $rest } lub { $last }
stones = { $n } { $n-count ->
    [one] kamień
    [few] kamienie
   *[many] kamieni
}
heaps-abridged = { $first }, … (liczba stosów: { $n })

move-take = weź { $k }
move-take-from = weź { $k } ze stosu { $heap }
move-add = dodaj { $k }
move-add-to = dodaj { $k } do stosu { $heap }
move-multiply = pomnóż przez { $k }
move-multiply-in = pomnóż przez { $k } stos { $heap }
move-divide = podziel przez { $k }
move-divide-in = podziel przez { $k } stos { $heap }
move-split = rozdziel na { $parts }
move-split-heap = rozdziel stos { $heap } na { $parts }
move-take-leaving = { $take }, zostawiając { $parts }
move-take-both = weź po { $k } z obu
move-take-many = weź { $takes }
move-take-many-part = { $k } ze stosu { $heap }
move-shift = przełóż { $k } ze stosu { $from } na stos { $to }
move-share = empty heap { $emptied } and share out heap { $shared } as { $parts }
move-merge = połącz stosy { $heaps }
move-pass = pas
move-leave = zostaw { $heaps }
move-once = jednorazowo: { $played }
move-once-number = jednorazowo { $n }: { $played }
verbatim = { $text }
