# Zasady powtórzone słowami.

rules-ordered = Stosy stoją w rzędzie.
rules-turn = W swoim ruchu { $actions }.
rules-opening = W pierwszym ruchu gry { $actions }.
rules-later-turn = W każdym następnym ruchu { $actions }.
rules-side = Tylko { $player }: { $turn }
rules-choice = zrób jedną z tych rzeczy: { $actions }
rules-no-repeat = Nie wolno powtórzyć działania i liczby z ostatniego ruchu przeciwnika.
rules-no-repeat-own = Nie wolno powtórzyć działania i liczby z własnego poprzedniego ruchu.
rules-no-repeat-heap = Nie wolno ruszyć stosu, który przed chwilą ruszył przeciwnik.
rules-parts = Części stosu zachowują ruchy tego stosu.
rules-glossary = Tutaj { $terms }.

moves-wythoff = W swoim ruchu weź dowolną liczbę kamieni z jednego stosu albo po tyle samo z dwóch stosów.
moves-lasker = W swoim ruchu weź dowolną liczbę kamieni z jednego stosu albo rozdziel stos na dwa.
moves-grundy = W swoim ruchu rozdziel jeden stos na dwa stosy różnej wielkości.
moves-share-out = On your turn, empty one heap, and share out another between the two, so that neither is empty.
moves-euclid = W swoim ruchu weź z jednego stosu wielokrotność liczby kamieni z innego stosu.
moves-fibonacci = W pierwszym ruchu bierze się ze stosu dowolną liczbę kamieni, ale nie wszystkie. W każdym następnym bierze się najwyżej dwa razy tyle, co w ruchu poprzednim.
moves-staircase-left = W swoim ruchu przełóż dowolną liczbę kamieni z jednego stosu na sąsiedni po lewej.
moves-staircase-right = W swoim ruchu przełóż dowolną liczbę kamieni z jednego stosu na sąsiedni po prawej.

action-take = weź { $heaps ->
    [one] { "" }
   *[several] z jednego stosu{ " " }
}{ $stones }
action-add = dołóż { $heaps ->
    [one] { "" }
   *[several] do jednego stosu{ " " }
}{ $stones }
action-multiply = pomnóż liczbę kamieni{ $heaps ->
    [one] { "" }
   *[several] { " " }na jednym stosie
} przez { $by }
action-divide = podziel liczbę kamieni{ $heaps ->
    [one] { "" }
   *[several] { " " }na jednym stosie
} przez { $by }, zaokrąglając w dół
action-moore = weź dowolne liczby kamieni z co najmniej jednego i najwyżej { $n } { $n-count ->
    [one] stosu
   *[many] stosów
}
action-split = rozdziel stos na dwa
action-split-three = rozdziel stos na trzy
action-hexadecimal = weź ze stosu { $stones }, a resztę rozdziel na trzy stosy
action-skip = spasuj
action-on-heap = na stosie { $heap }: { $action }
action-first-heap = { $action }, przy czym { $name } to stos { $heap }
action-once = { $action } (najwyżej raz w całej grze)
action-octal = { $digit-count ->
    [1] weź cały stos, który ma dokładnie { $stones }
    [2] weź ze stosu { $stones } tak, by coś w nim zostało
    [3] weź ze stosu { $stones }
    [4] weź ze stosu { $stones }, a resztę rozdziel na dwa stosy
    [5] weź ze stosu { $stones }, a jeśli coś zostanie, rozdziel resztę na dwa stosy
    [6] weź ze stosu { $stones } tak, by coś w nim zostało, a jeśli chcesz, rozdziel resztę na dwa stosy
   *[7] weź ze stosu { $stones }, a jeśli chcesz, rozdziel resztę na dwa stosy
}
action-pass = spasuj, zostawiając bez zmian stos o wielkości { $name }
action-replace = zamień { $from } na { $to }
action-choosing = { $action }, wybierając { $choices }
action-choice = jako { $name } { $numbers }
action-if = { $action }, ale tylko wtedy, gdy { $condition }
heaps-one = stos o wielkości { $sizes }
heaps-several = stosy o wielkościach { $sizes }
heaps-neighbours = sąsiednie stosy o wielkościach { $sizes }

amount-list = { $list } { $last-count ->
    [one] kamień
    [few] kamienie
   *[many] kamieni
}
amount-formula = { $formula } kamieni
amount-range = od { $low } do { $high } kamieni
amount-any = dowolną liczbę kamieni
amount-all = wszystkie kamienie
amount-except = { $kept }, ale nie { $barred }
amount-family = kamienie, wybierając jako ich liczbę { $number }

number-range = dowolną liczbę od { $low } do { $high }
number-any = dowolną liczbę od 1 do wielkości stosu
number-odd = dowolną liczbę nieparzystą
number-even = dowolną liczbę parzystą
number-square = dowolny kwadrat (1, 4, 9, …)
number-prime = dowolną liczbę pierwszą (2, 3, 5, …)
number-power = dowolną potęgę liczby { $base } (także 1)
number-divisor = dowolny dzielnik wielkości stosu
number-proper-divisor = dowolny dzielnik właściwy wielkości stosu
number-odd-divisor = dowolny nieparzysty dzielnik wielkości stosu
number-prime-power = dowolną potęgę liczby pierwszej (2, 3, 4, 5, 7, 8, 9, …)
number-fibonacci = dowolną liczbę Fibonacciego (1, 2, 3, 5, 8, …)
number-digit = dowolną niezerową cyfrę wielkości stosu
number-all = wielkość stosu

term-n = n to wielkość stosu
term-k = k to liczba użyta w ruchu
term-letters = { $n-count ->
    [one] { $letters } to wielkość pierwszego stosu
   *[other] { $letters } to wielkości stosów od lewej
}
term-index = „index” to numer stosu, licząc od 1
term-product = „product” to iloczyn wielkości wszystkich stosów
term-total = „total” to liczba wszystkich kamieni
term-largest = „largest” to wielkość największego stosu
term-smallest = „smallest” to wielkość najmniejszego stosu
term-prev = „prev” to liczba użyta w poprzednim ruchu

end-last-stone = Kto bierze ostatni kamień, { $result ->
    [lose] przegrywa
   *[win] wygrywa
}.
end-last-move = Kto wykonuje ostatni ruch, { $result ->
    [lose] przegrywa
   *[win] wygrywa
}.
end-last-move-not-stone = Kto wykonuje ostatni ruch, { $result ->
    [lose] przegrywa
   *[win] wygrywa
}, nawet jeśli zostają jeszcze kamienie. (Liczy się ostatni ruch; o ostatnim kamieniu mówiłaby zasada `{ $result } if total == 0`.)
end-last-move-hint = (It is the last move that counts; `{ $result } if total == 0` would mean the last stone.)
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
} ten, do kogo należał ostatni ruch.

subject-total = łączna liczba kamieni
subject-heap = wielkość stosu
subject-heap-number = wielkość stosu { $n }
subject-product = wartość iloczynu stosów
subject-largest = wielkość największego stosu
subject-smallest = wielkość najmniejszego stosu
condition-empty = nie zostaje żaden kamień
condition-equal = { $subject } wynosi dokładnie { $n }
condition-unequal = { $subject } jest inna niż { $n }
condition-less = { $subject } jest mniejsza niż { $n }
condition-at-most = { $subject } wynosi najwyżej { $n }
condition-greater = { $subject } jest większa niż { $n }
condition-at-least = { $subject } wynosi co najmniej { $n }
