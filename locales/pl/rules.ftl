# Zasady powtórzone słowami.

rules-ordered = Stosy stoją w rzędzie.
rules-turn = W swoim ruchu { $actions }.
rules-opening = W pierwszym ruchu gry { $actions }.
rules-later-turn = W każdym następnym ruchu { $actions }.
rules-side = Tylko { $player }: { $turn }
rules-choice = wybierz jedną z możliwości: { $actions }
rules-no-repeat = { $op ->
    [take] Nie wolno wziąć tyle samo, ile przed chwilą wziął przeciwnik.
    [add] Nie wolno dołożyć tyle samo, ile przed chwilą dołożył przeciwnik.
   *[several] Nie wolno powtórzyć ostatniego ruchu przeciwnika, czyli tego samego działania z tą samą liczbą.
}
rules-no-repeat-own = { $op ->
    [take] Nie wolno wziąć tyle samo, ile we własnym poprzednim ruchu.
    [add] Nie wolno dołożyć tyle samo, ile we własnym poprzednim ruchu.
   *[several] Nie wolno powtórzyć własnego poprzedniego ruchu, czyli tego samego działania z tą samą liczbą.
}
rules-no-repeat-heap = Nie wolno ruszać stosu, na którym przed chwilą zagrał przeciwnik.
rules-parts = Części rozdzielonego stosu podlegają tym samym zasadom co on.
rules-glossary = Tutaj { $terms }.

moves-wythoff = W swoim ruchu weź dowolną liczbę { noun-many-gen } z jednego stosu albo po tyle samo z dwóch stosów.
moves-lasker = W swoim ruchu weź dowolną liczbę { noun-many-gen } z jednego stosu albo rozdziel stos na dwa.
moves-grundy = W swoim ruchu rozdziel jeden stos na dwa stosy różnej wielkości.
moves-share-out = W swoim ruchu opróżnij jeden stos, a { noun-many } z innego rozdziel między te dwa stosy tak, by żaden nie był pusty.
moves-euclid = W swoim ruchu weź z jednego stosu wielokrotność liczby { noun-many-gen } leżących na innym stosie.
moves-fibonacci = W pierwszym ruchu wolno wziąć ze stosu dowolną liczbę { noun-many-gen }, byle nie wszystkie. W każdym następnym wolno wziąć najwyżej dwa razy tyle, ile wzięto w poprzednim.
moves-staircase-left = W swoim ruchu przełóż dowolną liczbę { noun-many-gen } z jednego stosu na sąsiedni po lewej.
moves-staircase-right = W swoim ruchu przełóż dowolną liczbę { noun-many-gen } z jednego stosu na sąsiedni po prawej.

action-take = { $about ->
    [number] odejmij { $stones }
   *[heaps] weź { $heaps ->
        [one] { "" }
       *[several] z jednego stosu{ " " }
    }{ $stones }
}
action-add = { $about ->
    [number] dodaj { $stones }
   *[heaps] dołóż { $heaps ->
        [one] { "" }
       *[several] do jednego stosu{ " " }
    }{ $stones }
}
action-multiply = { $about ->
    [number] pomnóż liczbę przez { $by }
   *[heaps] { $k-count ->
        [2] podwój
        [3] potrój
       *[other] pomnóż
    } liczbę { noun-many-gen }{ $heaps ->
        [one] { "" }
       *[several] { " " }na jednym stosie
    }{ $k-count ->
        [2] { "" }
        [3] { "" }
       *[other] { " " }przez { $by }
    }
}
action-divide = { $about ->
    [number] podziel liczbę przez { $by }, zaokrąglając wynik w dół
   *[heaps] podziel liczbę { noun-many-gen }{ $heaps ->
        [one] { "" }
       *[several] { " " }na jednym stosie
    } przez { $by }, zaokrąglając wynik w dół
}
action-moore = { $n-count ->
    [one] weź z jednego stosu dowolną liczbę { noun-many-gen }
   *[many] wybierz od 1 do { $n } stosów i z każdego weź dowolną liczbę { noun-many-gen }
}
action-several = wybierz jeden lub więcej stosów i z każdego weź { $stones }
action-split = rozdziel stos na dwa
action-split-three = rozdziel stos na trzy
action-split-into = rozdziel stos wielkości { $name } na { $parts }
action-merge = połącz dwa stosy w jeden
action-each = { $op ->
    [add] do każdego z dwóch stosów dołóż
   *[take] z każdego z dwóch stosów weź
} { $stones }
action-change = { $op ->
    [add] dołóż { $stones } { $which ->
        [one] do jednego stosu
        [another] do innego
       *[named] do stosu wielkości { $name }
    }
   *[take] weź { $stones } { $which ->
        [one] z jednego stosu
        [another] z innego
       *[named] ze stosu wielkości { $name }
    }
}
action-hexadecimal = weź ze stosu { $stones }, a resztę rozdziel na trzy stosy
action-skip = spasuj
action-on-heap = { $action } (tylko na { noun-heap-loc })
action-first-heap = { $action }, przy czym { $name } to { noun-heap }
action-at-end = { $action } (tylko na pierwszym niepustym stosie od { $end ->
    [left] lewej
   *[right] prawej
})
action-first-at-end = { $action }, przy czym { $name } to pierwszy niepusty stos od { $end ->
    [left] lewej
   *[right] prawej
}
action-once = { $action } (najwyżej raz w całej grze)
action-octal = { $digit-count ->
    [1] weź dokładnie { $stones }, jeśli to cały stos
    [2] weź ze stosu { $stones } tak, by coś na nim zostało
    [3] weź ze stosu { $stones }
    [4] weź ze stosu { $stones }, a resztę rozdziel na dwa stosy
    [5] weź ze stosu { $stones }, a jeśli coś zostanie, rozdziel resztę na dwa stosy
    [6] weź ze stosu { $stones } tak, by coś na nim zostało, a jeśli chcesz, rozdziel resztę na dwa stosy
   *[7] weź ze stosu { $stones }, a jeśli chcesz, rozdziel resztę na dwa stosy
}
action-pass = spasuj, zostawiając bez zmian stos wielkości { $name }
action-replace = zamień { $from } na { $to }
action-choosing = { $action }, wybierając { $choices }
action-choice = jako { $name } { $numbers }
action-if = { $action }, ale tylko wtedy, gdy { $condition }
heaps-one = stos wielkości { $sizes }
heaps-several = stosy wielkości { $sizes }
heaps-neighbours = sąsiednie stosy wielkości { $sizes }

amount-list = { $list } { $last-count ->
    [one] { noun-one-acc }
    [few] { noun-many }
   *[many] { noun-many-gen }
}
amount-formula = { $formula } { noun-many-gen }
amount-range = od { $low } do { $high } { noun-many-gen }
amount-any = dowolną liczbę { noun-many-gen }
amount-all = wszystkie { noun-many }
amount-odd = dowolną nieparzystą liczbę { noun-many-gen }
amount-even = dowolną parzystą liczbę { noun-many-gen }
amount-divisor = tyle { noun-many-gen }, ile wynosi któryś z dzielników ich liczby na stosie
amount-proper-divisor = tyle { noun-many-gen }, ile wynosi któryś z dzielników ich liczby na stosie, ale nie cały stos
amount-except = { $kept }, ale nie { $barred }
amount-family = pewną liczbę { noun-many-gen } – możesz wybrać { $number }

number-range = dowolną liczbę od { $low } do { $high }
number-any = dowolną liczbę od 1 do { noun-amount }
number-odd = dowolną liczbę nieparzystą
number-even = dowolną liczbę parzystą
number-square = dowolny kwadrat liczby naturalnej (1, 4, 9, …)
number-prime = dowolną liczbę pierwszą (2, 3, 5, …)
number-power = dowolną potęgę liczby { $base } (także 1)
number-divisor = dowolny dzielnik { noun-amount }
number-proper-divisor = dowolny dzielnik { noun-amount } oprócz niej samej
number-odd-divisor = dowolny nieparzysty dzielnik { noun-amount }
number-prime-power = dowolną potęgę liczby pierwszej (2, 3, 4, 5, 7, 8, 9, …)
number-fibonacci = dowolną liczbę Fibonacciego (1, 2, 3, 5, 8, …)
number-digit = dowolną różną od 0 cyfrę { noun-amount }
number-all = { $about ->
    [number] całą bieżącą liczbę
   *[heaps] liczbę { noun-many-gen } na stosie
}

term-n = { $about ->
    [number] n to bieżąca liczba
   *[heaps] n to liczba { noun-many-gen } na stosie
}
term-k = k to liczba użyta w ruchu
term-letters = { $n-count ->
    [one] { $letters } to liczba { noun-many-gen } na pierwszym stosie
   *[other] { $letters } to liczby { noun-many-gen } na kolejnych stosach od lewej
}
term-index = „index” to numer stosu, licząc od 1
term-product = „product” to iloczyn liczb { noun-many-gen } na wszystkich stosach
term-total = { $about ->
    [number] „total” to bieżąca liczba
   *[heaps] „total” to łączna liczba { noun-many-gen }
}
term-largest = „largest” to liczba { noun-many-gen } na największym stosie
term-smallest = „smallest” to liczba { noun-many-gen } na najmniejszym stosie
term-heaps = „heaps” to liczba stosów, wliczając puste
term-nimsum = „nimsum” to XOR wszystkich stosów
term-count = „count” to liczba stosów, których wielkość n spełnia warunek w nawiasie
term-sum = „sum” to suma wartości wzoru w nawiasie dla wielkości n każdego stosu
term-prev = „prev” to liczba użyta w poprzednim ruchu
term-ceil = „ceil” zaokrągla wynik swojego dzielenia w górę
term-division = wynik dzielenia zaokrąglamy w dół
term-remainder = x%m to reszta z dzielenia x przez m
term-xor = „xor” to nim-suma
term-bits = „bits” to liczba cyfr w zapisie dwójkowym

end-last-stone = { $about ->
    [number] Kto dojdzie do 0, { $result ->
        [lose] przegrywa
       *[win] wygrywa
    }.
   *[heaps] Kto weźmie { noun-last-acc }, { $result ->
        [lose] przegrywa
       *[win] wygrywa
    }.
}
end-last-move = Kto wykona ostatni ruch, { $result ->
    [lose] przegrywa
   *[win] wygrywa
}.
end-last-move-not-stone = Kto wykona ostatni ruch, { $result ->
    [lose] przegrywa
   *[win] wygrywa
}, nawet jeśli zostaną jeszcze jakieś { noun-many }.
end-last-move-hint = (Liczy się ostatni ruch. Jeśli ma się liczyć to, kto weźmie { noun-last-acc }, napisz `{ $result } if total == 0`.)
end-condition = { $order ->
    [later] W przeciwnym razie, jeśli
   *[first] Jeśli
} po twoim ruchu { $condition }, { $result ->
    [lose] przegrywasz
    [draw] gra kończy się remisem
   *[win] wygrywasz
}.
end-stuck = Jeśli wcześniej zabraknie ruchów, { $result ->
    [lose] przegrywa
   *[win] wygrywa
} ten, kto wykonał ostatni ruch.

subject-total = { $about ->
    [number] liczba
   *[heaps] łączna liczba { noun-many-gen }
}
subject-heap = { $about ->
    [number] liczba
   *[heaps] liczba { noun-many-gen } na stosie
}
subject-heap-number = liczba { noun-many-gen } na { noun-heap-n-loc }
subject-product = iloczyn liczb { noun-many-gen } na stosach
subject-largest = liczba { noun-many-gen } na największym stosie
subject-smallest = liczba { noun-many-gen } na najmniejszym stosie
subject-heaps = liczba stosów (wliczając puste)
subject-count = liczba { $kind ->
    [empty] pustych
    [filled] niepustych
    [even] parzystych
    [odd] nieparzystych
    [largest] największych
   *[smallest] najmniejszych
} stosów
condition-empty = { $about ->
    [number] liczba wynosi 0
   *[heaps] nie ma już { noun-many-gen }
}
condition-equal = { $subject } wynosi dokładnie { $n }
condition-unequal = { $subject } nie wynosi { $n }
condition-less = { $subject } wynosi mniej niż { $n }
condition-at-most = { $subject } wynosi najwyżej { $n }
condition-greater = { $subject } wynosi więcej niż { $n }
condition-at-least = { $subject } wynosi co najmniej { $n }
