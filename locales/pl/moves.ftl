# Słowa wspólne dla wszystkich tematów: gracze, listy oraz ruchy, tak jak się je wypisuje i wpisuje.

player = Gracz { $n }
list-and = { $rest } i { $last }
list-or = { $rest } lub { $last }
# W mianowniku.
stones = { noun-counted }
heaps-abridged = { $first }, … (liczba stosów: { $n })

move-take = { $about ->
    [number] odejmij { $k }
   *[heaps] weź { $k }
}
move-take-from = weź { $k } { noun-from-heap }
move-add = { $about ->
    [number] dodaj { $k }
   *[heaps] dołóż { $k }
}
move-add-to = dołóż { $k } do { noun-heap-gen }
move-multiply = pomnóż przez { $k }
move-multiply-in = { $k-count ->
    [2] podwój { noun-heap }
    [3] potrój { noun-heap }
   *[other] pomnóż { noun-heap } przez { $k }
}
move-divide = podziel przez { $k }
move-divide-in = podziel { noun-heap } przez { $k }
move-split = rozdziel na { $parts }
move-split-heap = rozdziel { noun-heap } na { $parts }
move-take-leaving = { $take }, zostawiając { $parts }
move-take-both = weź po { $k } z obu stosów
move-take-many = weź { $takes }
move-take-many-part = { $k } { noun-from-heap }
move-shift = przełóż { $k } { $from-count ->
    [1] z pierwszego stosu
    [2] z drugiego stosu
    [3] z trzeciego stosu
    [4] z czwartego stosu
    [5] z piątego stosu
   *[other] ze stosu nr { $from }
} na { $to-count ->
    [1] pierwszy
    [2] drugi
    [3] trzeci
    [4] czwarty
    [5] piąty
   *[other] stos nr { $to }
}
move-share = opróżnij { $emptied-count ->
    [1] pierwszy stos
    [2] drugi stos
    [3] trzeci stos
    [4] czwarty stos
    [5] piąty stos
   *[other] stos nr { $emptied }
} i rozdziel { $shared-count ->
    [1] pierwszy
    [2] drugi
    [3] trzeci
    [4] czwarty
    [5] piąty
   *[other] stos nr { $shared }
} na { $parts }
move-merge = połącz stosy nr { $heaps }
move-replace = zamień { $n-count ->
    [1] stos
   *[other] stosy
} nr { $heaps } na { $parts }
move-pass = pas
move-leave = zostaw { $heaps }
move-once = jednorazowo: { $played }
move-once-number = jednorazowo { $n }: { $played }
verbatim = { $text }

## Każdy komunikat dostaje `$pieces`. Język ma takie komunikaty noun-…, jakich wymaga jego gramatyka.

# Końcówka -gen oznacza dopełniacz, -acc biernik, a -loc miejscownik.
noun-one = { $pieces ->
    [sticks] patyczek
    [matches] zapałka
    [coins] moneta
   *[stones] kamień
}
noun-one-acc = { $pieces ->
    [sticks] patyczek
    [matches] zapałkę
    [coins] monetę
   *[stones] kamień
}
noun-one-loc = { $pieces ->
    [sticks] patyczku
    [matches] zapałce
    [coins] monecie
   *[stones] kamieniu
}
noun-many = { $pieces ->
    [sticks] patyczki
    [matches] zapałki
    [coins] monety
   *[stones] kamienie
}
noun-many-gen = { $pieces ->
    [sticks] patyczków
    [matches] zapałek
    [coins] monet
   *[stones] kamieni
}
noun-many-loc = { $pieces ->
    [sticks] patyczkach
    [matches] zapałkach
    [coins] monetach
   *[stones] kamieniach
}
noun-last-alone-acc = { $pieces ->
    [matches] ostatnią
    [coins] ostatnią
   *[other] ostatni
}
noun-last-acc = { noun-last-alone-acc } { noun-one-acc }
noun-it-acc = { $pieces ->
    [matches] ją
    [coins] ją
   *[other] go
}

# Te trzy wymagają liczby `$n`.
noun-counted = { $n } { $n-count ->
    [one] { noun-one }
    [few] { noun-many }
   *[many] { noun-many-gen }
}
noun-in-own-move = w swoim { $n-count ->
    [1] pierwszym
    [2] drugim
    [3] trzecim
    [4] czwartym
    [5] piątym
   *[other] { $n }.
} ruchu

# Te wymagają numeru stosu `$heap`. Liczebnika porządkowego nie da się wziąć za wielkość stosu.
noun-heap = { $heap-count ->
    [1] pierwszy stos
    [2] drugi stos
    [3] trzeci stos
    [4] czwarty stos
    [5] piąty stos
   *[other] stos nr { $heap }
}
noun-heap-gen = { $heap-count ->
    [1] pierwszego stosu
    [2] drugiego stosu
    [3] trzeciego stosu
    [4] czwartego stosu
    [5] piątego stosu
   *[other] stosu nr { $heap }
}
noun-heap-loc = { $heap-count ->
    [1] pierwszym stosie
    [2] drugim stosie
    [3] trzecim stosie
    [4] czwartym stosie
    [5] piątym stosie
   *[other] stosie nr { $heap }
}
noun-from-heap = { $heap-count ->
    [1] z
    [2] z
    [3] z
    [4] z
    [5] z
   *[other] ze
} { noun-heap-gen }

# To samo, gdy numerem stosu jest `$n`.
noun-heap-n-loc = { $n-count ->
    [1] pierwszym stosie
    [2] drugim stosie
    [3] trzecim stosie
    [4] czwartym stosie
    [5] piątym stosie
   *[other] stosie nr { $n }
}

# Wymaga numeru ruchu `$ply`.
noun-look-at-move = Spójrzmy na { $ply-count ->
    [1] pierwszy ruch
    [2] drugi ruch
    [3] trzeci ruch
    [4] czwarty ruch
    [5] piąty ruch
   *[other] ruch nr { $ply }
}.
