# Gry na punkty.

## Błędy i ostrzeżenia

error-score-last = Punkty podaje się na końcu reguły, po jej warunku.
error-nothing-to-keep = Słowa „{ $found }” wymagają ruchu, który coś zabiera, albo podanych wprost punktów.
error-one-goal = Zasady mogą podać tylko jeden sposób rozstrzygnięcia gry, w której zabrakło ruchów, ten sam dla obu graczy: więcej punktów, mniej punktów albo ostatni ruch.
error-points-in-ending = Słów „{ $found }” można użyć tylko w warunku kończącym grę.
error-no-scores = Słowa „{ $found }” dotyczą punktów, a żaden ruch ich nie daje.
error-whose-points = W grze na punkty słowa „{ $found }” mogą dotyczyć punktów gracza albo stosów.
hint-mine = Napisz `mine` dla punktów gracza, który właśnie wykonał ruch, na przykład `win if mine >= 10`, `theirs` dla punktów przeciwnika albo `total` dla sumy stosów.
error-points-unscored = Podano punkty, ale w tych zasadach żaden ruch ich nie daje.
error-no-margins = W tej grze nie ma przewag. Potrzebne są do nich punkty i brak innych zakończeń niż ich porównanie.
error-margin-filter = Gra, którą rozstrzygają punkty, nie ma klas ani wpadek. Wiersze można wybierać według wyniku.
error-score-one-number = Ruch daje jedną całkowitą liczbę punktów, a „{ $found }” wygląda na wybór, zakres albo ułamek.
error-pieces-or-points = „{ $found }” liczy zebrane sztuki, a punkty za te ruchy to co innego.
error-coins-or-stones = „{ $found }” nie mówi, czy każda liczba to wartość jednej monety, czy stos, z którego bierze się część.
hint-coins-or-stones = Dla monet o różnych wartościach napisz `weź monetę z dowolnego końca`. Dla stosów napisz `wygrywa ten, kto ma więcej kamieni`.
error-empty-coin = Moneta nie może mieć wartości 0, bo pusty stos pomija się bez ruchu.
hint-empty-coin = Pomiń monety już wzięte. Jeśli są monety o wartości 0, dodaj 1 do każdej i napisz `leftmost: take all score k-1; rightmost: take all score k-1`.
start-coins = Wartości monet: { $coins }.
margin-with-lead = Dotychczasowe punkty dają graczowi, który ma ruch, przewagę { $lead }. Razem z { $to_come } z dalszej gry daje to { $all }.
minimax-best-margin = najlepszy ruch
play-not-at-an-end = Wziąć można tylko całą monetę z końca rzędu. Wpisz: lewa albo prawa.
play-condition-missed = Zasady najpierw pytają, czy { $condition }, a tak nie jest.
warning-idle-points = Punkty niczego tu nie rozstrzygają: żadne zakończenie ich nie porównuje ani nie używa `mine` lub `theirs`.
warning-empty-coin = Stos 0 nie jest monetą: pomija się go bez ruchu. Aby mieć monetę bez wartości, dodaj 1 do każdego stosu i napisz `score k-1`.
verdict-endless = Nie wiadomo, kto wygrywa.
limit-endless = Od tej pozycji gra może trwać bez końca, więc punktów może nie dać się podliczyć. Przewagę można wyznaczyć tylko w grze, która zawsze się kończy.
no-values-scored = Wartości Grundy'ego nie ma, bo to gra na punkty.
proof-scored = Nie da się w nim zapisać punktów.

## Zasady, powtórzone słowami

moves-coins = Liczby to wartości monet leżących w rzędzie. W swoim ruchu weź monetę z lewego albo z prawego końca i dolicz sobie jej wartość.
action-score-taken = { $action } i dolicz sobie po punkcie za każdą wziętą sztukę
action-score = { $action } i dolicz sobie { $points }{ $heaps ->
    [each] { " " }za każdy z tych stosów
   *[one] { "" }
}
points-gained = { $n } { $n-count ->
    [one] punkt
    [few] punkty
   *[many] punktów
}
points-formula = { $formula } punktów
term-mine = „mine” to liczba twoich punktów
term-theirs = „theirs” to liczba punktów przeciwnika
subject-mine = liczba twoich punktów
subject-theirs = liczba punktów przeciwnika
end-condition-points = { $order ->
    [later] W przeciwnym razie, jeśli
   *[first] Jeśli
} po twoim ruchu { $condition }, gra się kończy.
end-stuck-points = { $order ->
    [later] Jeśli wcześniej zabraknie ruchów, gra się kończy.
   *[first] Gra kończy się, gdy zabraknie ruchów.
}
end-goal = Wygrywa wtedy ten, kto ma { $goal ->
    [fewest] mniej
   *[most] więcej
} punktów, a równa liczba punktów to remis.

## Odpowiedzi

points-so-far = Punkty – { $first }, { $second }.
margin-level = Przy najlepszej grze obie strony kończą z tą samą liczbą punktów.
margin-ahead = Przy najlepszej grze { $player } ma na końcu o { $n } { $n-count ->
    [one] punkt
    [few] punkty
   *[many] punktów
} { $goal ->
    [fewest] mniej
   *[most] więcej
} niż przeciwnik.
solution-best-moves = { $n-count ->
    [1] Jedyny ruch, który daje taki wynik:
   *[other] Ruchy, które dają taki wynik:
}
solution-some-best-moves = Ruchy, które dają taki wynik (może ich być więcej):
method-margin-stretches = przedziały, w których przewaga zmienia się okresowo; zgodność z zasadami sprawdzono w każdym z nich
column-margin = przewaga
table-grid-margins = Wiersze to stos nr { $down }, a kolumny to stos nr { $across }. Liczba w komórce to końcowa przewaga gracza, który ma ruch, a ? to wynik nieznany.
margins-always = Dla każdej wielkości stosu
margins-from = Od stosu wielkości { $n } wzwyż
margins-up-to = Do stosu wielkości { $n } włącznie
margins-constant = { $sizes } przewaga gracza, który ma ruch, wynosi { $margin }.
margins-line = { $sizes } przewaga gracza, który ma ruch, wynosi { $formula }, gdzie n to wielkość stosu.
margins-repeat = { $sizes } przewaga gracza, który ma ruch, powtarza się z okresem { $period }.
margins-rise = { $sizes } przewaga gracza, który ma ruch, zmienia się tak samo w każdym okresie długości { $period }.
margins-by-remainder = Podziel wielkość stosu przez { $period } i odszukaj resztę:
margins-by-quotient = Podziel wielkość stosu przez { $period }, oznacz iloraz przez q i odszukaj resztę:
margins-remainder = reszta

## Drzewa

tree-note-points = Przy pozycji podano dotychczasowe punkty w kolejności { $first } : { $second }.
tree-note-margins = Przy pozycji podano dotychczasowe punkty w kolejności { $first } : { $second }. W nawiasie jest przewaga, z jaką przy najlepszej grze kończy gracz, który ma ruch.
tree-note-minimax-margins = Przy pozycji podano dotychczasowe punkty. Jej wartość to przewaga, z jaką kończy { $player }.

## Gra

play-words-score = punkty
play-board-numbers = Nr stosu:
play-board-coins = Monety:
play-stuck-points = Nie ma już ruchów, więc wygrywa ten, kto ma { $goal ->
    [fewest] mniej
   *[most] więcej
} punktów.
play-condition-points = Teraz { $condition }, więc wygrywa ten, kto ma { $goal ->
    [fewest] mniej
   *[most] więcej
} punktów.
play-review-level = Najlepsza gra obu stron od początku kończy się remisem.
play-review-margin = Najlepsza gra obu stron od początku kończy się przewagą { $n } { $n-count ->
    [one] punktu
   *[many] punktów
} ({ $side }).
play-hint-margin-idea = Podpowiedź: porównaj to, co daje ruch, z tym, co po nim może zyskać przeciwnik.
play-hint-margin = Podpowiedź: najlepszy jest ruch „{ $best }”. Przy najlepszej grze kończysz wtedy z przewagą { $margin }.
play-why-keeps-margin = Lepszego ruchu nie było: ten zachowuje przewagę { $margin }.
play-why-loses-margin = To prowadzi do przewagi { $margin }, a ruch „{ $better }” zachowałby { $had }.
board-hint-margin = { $mark }; przewaga { $margin }

## Lekcje i karty pracy

lesson-note-points = punkty { $points }
lesson-margins = Zdobytych punktów nie można cofnąć, więc nie wpływają one na to, który ruch jest najlepszy. W każdej pozycji liczy się tylko to, o ile { $goal ->
    [fewest] mniej
   *[most] więcej
} od przeciwnika może od tej chwili zdobyć gracz, który ma ruch. Nazwijmy to przewagą tej pozycji. Przewaga ujemna oznacza stratę.
lesson-margins-end = Gdy gra jest skończona, przewaga wynosi 0.
lesson-margins-step = Po naszym ruchu przewaga pozycji, którą zostawiamy, należy do przeciwnika. Ruch jest więc wart tyle, ile jego punkty{ $goal ->
    [fewest] { " " }ze znakiem minus
   *[most] { "" }
} pomniejszone o tę przewagę, a przewaga naszej pozycji to wartość najlepszego ruchu.
lesson-margins-all = Oto kolejne pozycje, od końca gry aż do naszego początku.
lesson-margins-first = Oto najmniejsze stosy. Postępując dalej tak samo, dochodzimy do ostatniego wiersza, czyli do naszego początku.
lesson-margins-start = Gra ma zbyt wiele pozycji, by je tu wypisać. Gdy policzy się tak wszystkie, dla naszego początku wychodzi:
lesson-column-sums = Ruchy: punkty − zostawiona przewaga
lesson-column-margin = Przewaga
lesson-others-no-better = { $sums }; inne nie są lepsze
lesson-no-coins = brak monet
move-coins = weź { $coins }{ $end ->
    [left] { " " }z lewej
    [right] { " " }z prawej
   *[only] { "" }
}
lesson-margin-rule-heading = Prawidłowość
lesson-margin-rule-proved = Komputer sprawdził zgodność tej prawidłowości z zasadami dla wszystkich tych wielkości naraz.
lesson-greed-heading = Czemu nie brać od razu { $goal ->
    [fewest] najmniej
   *[most] najwięcej
} punktów?
lesson-greed-right = W tej grze można. W każdej pozycji, jaka może powstać z naszej początkowej, ruch dający od razu { $goal ->
    [fewest] najmniej
   *[most] najwięcej
} punktów jest zarazem najlepszy.
lesson-greed-wrong = Kusi, by zawsze zdobywać jak { $goal ->
    [fewest] najmniej
   *[most] najwięcej
}, ale spójrzmy na pozycję { $position }.
lesson-greed-move = „{ $played }”, po którym przeciwnik ma pozycję { $left } z przewagą { $theirs }: { $sum }
lesson-greed-greedy = Ruch zachłanny to { $played }.
lesson-greed-best = Lepszy jest ruch { $played }.
lesson-best-play-heading = Najlepsza gra
lesson-best-game = Oto partia, w której obie strony zawsze wykonują najlepszy ruch.
lesson-best-opening = Oto początek partii, w której obie strony zawsze wykonują najlepszy ruch.
lesson-column-player = Gracz
lesson-column-move = Ruch
lesson-column-left = Co zostaje
lesson-column-points = Punkty
lesson-panel-start = Początek
lesson-panel-scored = { $player }: { $played } ({ $points })
figure-best-play = Najlepsza gra i punkty po każdym ruchu.
figure-scored-tree = Cała gra. Przy każdej pozycji są dotychczasowe punkty, a w nawiasie końcowa przewaga gracza, który ma ruch: dotychczasowa różnica plus przewaga pozycji.
lesson-motto-margins = wybieraj ruch, który jest najwięcej wart po odjęciu przewagi zostawionej przeciwnikowi
lesson-motto-points = oceniaj pozycję po stosach i punktach łącznie, a gdy tylko możesz, zostawiaj przeciwnikowi przegrywającą
lesson-recall-remainders = Pozycja to tutaj coś więcej niż stosy, bo zasady pytają o punkty. Pytają jednak tylko o reszty z dzielenia punktów obu graczy przez { $period }, więc tylko je musimy pamiętać.
lesson-recall-lead = Pozycja to tutaj coś więcej niż stosy, bo o wyniku mogą zdecydować punkty. Liczy się jednak tylko różnica punktów obu graczy.
lesson-recall-exact = Pozycja to tutaj coś więcej niż stosy: należą do niej też punkty obu graczy, bo pytają o nie zasady.
lesson-by-remainders = Podziel punkty każdego gracza przez { $period } i odszukaj obie reszty.
lesson-column-mover-points = Kto ma ruch
lesson-column-other-points = Przeciwnik
lesson-column-loses-when = Kto ma ruch, przegrywa dokładnie wtedy, gdy
worksheet-points = W nawiasach kwadratowych są dotychczasowe punkty: najpierw pierwszego gracza, potem drugiego.
worksheet-ask-margin = { $start } Kto wygrywa i iloma punktami? A może jest remis?
worksheet-why-margin = Analizujemy grę od końca. Ruch jest wart tyle, ile daje, minus przewaga, którą po nim może zdobyć przeciwnik: { $sums }.
