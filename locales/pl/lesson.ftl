# Lekcja polecenia explain. `$at` zaczyna zdanie; `$played`, `$bad` i `$good` to ruchy.

lesson-game-heading = Zasady gry
lesson-question = Zaczyna { $mover }, czyli my. { $verb ->
    [take] Ile wziąć
   *[play] Jak zagrać
}? Czy mamy pewną wygraną?
lesson-quoted = „{ $text }”
lesson-long = { $head }…{ $tail } (liczba cyfr: { $n })
lesson-at-heap = { $about ->
    [number] Przy liczbie { $n }
   *[heaps] Przy { $n } { $n-count ->
        [one] { noun-one-loc }
       *[many] { noun-many-loc }
    }
}
lesson-at-position = W pozycji { $heaps }
lesson-note-turn = ruch ma { $mover }
lesson-note-opening = pierwszy ruch
lesson-note-prev = po ruchu „{ $last }”
lesson-note-pass = po pasie
lesson-note-no-amount = po ruchu bez liczby
lesson-note-nothing-barred = bez zakazów
lesson-note-no-repeat = zakaz ruchu „{ $last }”
lesson-note-unspent = { $n-count ->
    [one] ruch jednorazowy niewykorzystany
   *[other] ruchy jednorazowe niewykorzystane
}
lesson-note-spent = ruch jednorazowy wykorzystany
lesson-note-spent-some = wykorzystane ruchy jednorazowe: nr { $numbers }
lesson-note-barred = nie wolno ruszać { $n-count ->
    [one] stosu
   *[other] stosów
} nr { $heaps }
lesson-remember = Zapamiętaj: { $motto }.
lesson-so-wins = Zatem { $mover } wygrywa.
lesson-so-loses = Zatem { $mover } przegrywa.

## Gra skończona albo nierozwiązana

lesson-over-heading = Gra jest już skończona
lesson-over-condition = Warunek końca gry jest spełniony od samego początku. Przyjmujemy, że ostatni ruch ma już za sobą { $other }.
lesson-over-stuck = { $mover } nie może wykonać żadnego ruchu. Przyjmujemy, że ostatni ruch ma już za sobą { $other }.
lesson-over-winner = Zgodnie z zasadami wygrywa więc { $winner }.
lesson-over-draw = Zgodnie z zasadami jest więc remis.
lesson-unknown-heading = Czego nie wiemy
lesson-unknown = Obliczenia przerwano, zanim udało się ustalić, czy ktoś może zapewnić sobie wygraną. Nie oznacza to remisu. Nie możemy też podać strategii.
lesson-unknown-growth = Przy tych zasadach stos może rosnąć, więc pozycji do sprawdzenia może być nieskończenie wiele.
lesson-no-argument-heading = Brak uzasadnienia
lesson-no-argument = Wynik jest udowodniony, ale limit wyczerpał się, zanim udało się zapisać uzasadnienie.

## Pięć kroków na małym drzewie

lesson-step-grow = Krok 1. Rysujemy drzewo gry, ruch po ruchu
lesson-grow = Zapiszmy wszystko, co może się zdarzyć. Na razie nie pytamy, które ruchy są dobre.
lesson-grow-merged = Ruchy, po których zostają te same stosy, choćby w innej kolejności, liczymy jako jeden.
lesson-grow-move = Ruch { $n }:
lesson-grow-only = { $mover } ma tylko jeden ruch, po którym zostaje { $left }.
lesson-grow-choice = { $mover } może zostawić { $left }.
lesson-grow-each = Na każdej otwartej gałęzi { $mover } ma { $n } { $n-count ->
    [few] ruchy
   *[many] ruchów
} i może zostawić { $left }.
lesson-grow-all = Na wszystkich gałęziach { $mover } ma łącznie { $n } { $n-count ->
    [few] ruchy
   *[many] ruchów
} i może zostawić { $left }.
lesson-grow-won = { $n-count ->
    [one] Jedna gałąź już się kończy: { $mover } na niej wygrywa.
    [few] Kończą się tu { $n } gałęzie: na każdej { $mover } wygrywa.
   *[many] Kończy się tu { $n } gałęzi: na każdej { $mover } wygrywa.
}
lesson-grow-lost = { $n-count ->
    [one] Jedna gałąź już się kończy: { $mover } na niej przegrywa.
    [few] Kończą się tu { $n } gałęzie: na każdej { $mover } przegrywa.
   *[many] Kończy się tu { $n } gałęzi: na każdej { $mover } przegrywa.
}
lesson-grow-drawn = { $n-count ->
    [one] Jedna gałąź kończy się tu remisem.
    [few] Remisem kończą się tu { $n } gałęzie.
   *[many] Remisem kończy się tu { $n } gałęzi.
}
lesson-grow-mixed = { $n-count ->
    [few] Kończą się tu { $n } gałęzie
   *[many] Kończy się tu { $n } gałęzi
}, z różnymi wynikami.

lesson-step-count = Krok 2. Liczymy zakończenia
lesson-count = Całe drzewo ma { $positions } { $positions-count ->
    [few] pozycje
   *[many] pozycji
} i { $games } { $games-count ->
    [few] zakończenia
   *[many] zakończeń
}, po jednym na każdą możliwą partię.
lesson-count-wins = { $mover } { $a-count ->
    [0] nie wygrywa żadnej
   *[other] wygrywa { $a }
} z tych partii, a { $other } { $b-count ->
    [0] nie wygrywa żadnej
   *[other] wygrywa { $b }
}.
lesson-count-draws = { $n-count ->
    [one] Jedna partia kończy się remisem.
    [few] Pozostałe { $n } kończą się remisem.
   *[many] Pozostałych { $n } kończy się remisem.
}
lesson-count-alike = Wszystkie kończą się tak samo, więc tym razem wybór ruchów nie ma znaczenia.
lesson-count-even = Samo liczenie zakończeń nie mówi więc, kto wygra. Gracze nie losują ruchów, tylko je wybierają.
lesson-count-uneven = Samo liczenie zakończeń nie mówi jednak, kto wygra. Gracze nie losują ruchów, tylko je wybierają.

lesson-step-back = Krok 3. Cofamy się od końca gry
lesson-back = Na końcu gałęzi wiemy, kto wygrywa. Piętro wyżej gracz widzi, dokąd prowadzi każdy ruch, i wybiera najlepszy, więc tam też znamy wynik. Tak wspinamy się ku początkowi gry.
lesson-back-draws = Kto nie może wygrać, wybiera remis, o ile ma taką możliwość.
lesson-needless = { noun-look-at-move } Na { $all } gałęziach { $mover } właśnie tym ruchem przegrywa, ale { $n-count ->
    [one] jednej
   *[many] { $n }
} z tych porażek można uniknąć.
lesson-needless-all = { noun-look-at-move } { $n-count ->
    [one] Na jednej gałęzi { $mover } właśnie tym ruchem przegrywa, choć tej porażki można uniknąć.
   *[many] Na { $n } gałęziach { $mover } właśnie tym ruchem przegrywa, choć każdej z tych porażek można uniknąć.
}
lesson-needless-example = { $at } ruch { $bad } od razu przegrywa, a ruch { $good } prowadzi do wygranej.
lesson-mistake = Ruch, przez który traci się pewną wygraną, to błąd.
lesson-forced = Ruch nazywamy wymuszonym, gdy tylko on prowadzi do wygranej:
lesson-forced-item = { $at }: { $played }.

lesson-step-hopeless = Krok 4. Szukamy pozycji beznadziejnych
lesson-hopeless = Pozycja jest beznadziejna, gdy po każdym ruchu przeciwnik może wygrać. Ruch jest wtedy dowolny, bo i tak nic nie uratuje partii:
lesson-hopeless-none = Pozycja jest beznadziejna, gdy po każdym ruchu przeciwnik może wygrać. W tym drzewie nikt nie musi wykonywać ruchu w takiej pozycji.
lesson-hopeless-item = { $at } { $n-count ->
    [1] jedyny ruch przegrywa
    [2] oba ruchy przegrywają
   *[many] każdy z { $n } ruchów przegrywa
}: zostaje { $left }.
lesson-turn = Tu rozstrzyga się cała gra. { $at } ruch ma { $loser }. Sprawdźmy wszystkie ruchy:
lesson-turn-item = Po ruchu { $played } zostaje { $left }, a { $winner } odpowiada { $reply }.
lesson-turn-item-over = Ruch { $played } od razu przegrywa.
lesson-turn-moral = Cokolwiek zrobi { $loser }, wygrywa { $winner }. Kto dostaje { $heaps }, ten już przegrał!
lesson-trap = { $at } { $other } ma pewną wygraną, więc ruch { $bad } na początku gry to błąd.
lesson-trap-draw = { $at } jest tylko remis, więc ruch { $bad } na początku gry to błąd.

## Strategia

lesson-step-strategy = Krok 5. Zapisujemy strategię
lesson-strategy-heading = Strategia
lesson-begin = { $mover } zaczyna od ruchu { $played } i zostawia { $left }.
lesson-begin-bare = { $mover } zaczyna od ruchu { $played }.
lesson-begin-ends = To od razu daje wygraną.
lesson-begin-only = Kto zostawi cokolwiek innego, traci pewną wygraną.
lesson-begin-only-heaps = Kto zostawi cokolwiek innego (kolejność stosów się nie liczy), traci pewną wygraną.
lesson-begin-others = Do wygranej prowadzi też ruch { $others }.
lesson-begin-slower = Można wygrać także ruchem { $others }, ale potrwa to dłużej.
lesson-win-no-move = { $mover } ma ruch wygrywający, ale limit wyczerpał się, zanim udało się go znaleźć.
lesson-lost = { $mover } może tylko liczyć na błąd, bo { $other } ma odpowiedź na każdy ruch.
lesson-lost-bare = { $other } ma odpowiedź na każdy ruch.
lesson-cannot-err = { $winner } nie może się pomylić, bo żaden ruch nie zaprzepaszcza wygranej.
lesson-cannot-err-later = Potem { $winner } nie może się już pomylić, bo żaden późniejszy ruch nie zaprzepaszcza wygranej.
lesson-second = Kto gra jako drugi, może tylko liczyć na błąd przeciwnika.
lesson-speed = { $winner } wygrywa { $n-count ->
    [1] już { noun-in-own-move }.
   *[other] najpóźniej { noun-in-own-move }; szybszej wygranej nie da się wymusić.
}
lesson-speed-waiting = Do zwycięstwa { $winner } potrzebuje { $n-count ->
    [one] tylko jednego ruchu.
   *[many] najwyżej { $n } ruchów.
}
lesson-replies-whole = Oto odpowiedź na każdy ruch, aż do końca gry.
lesson-replies-round = Oto odpowiedź na każdy możliwy teraz ruch. Po każdej z nich przeciwnik znów jest w pozycji przegrywającej.
lesson-replies-some = Przeciwnik ma wiele ruchów, więc pokażemy odpowiedzi tylko na kilka z nich.
lesson-replies-arrow = Strzałka pokazuje, co zostaje po ruchu.
lesson-draw = Aby utrzymać remis, nie wykonuj ruchów, po których przeciwnik może zapewnić sobie wygraną.
lesson-draw-hold = { $mover } utrzymuje remis ruchem { $played }.
lesson-draw-endless = Jeśli nikt się nie pomyli, gra toczy się bez końca, a to uznajemy za remis.
lesson-column-position = Pozycja
lesson-column-plays = { $player } gra
lesson-column-answers = { $player } odpowiada
lesson-column-result = Przy najlepszej grze
lesson-column-mover = Kto ma ruch, ten
lesson-column-because = Dlaczego
lesson-cell-step = { $played } → { $left }
lesson-cell-and-wins = { $step } i wygrywa
lesson-cell-already-won = (koniec gry: wygrana)
lesson-cell-wins = wygrywa { $player }
lesson-cell-draw = remis
lesson-cell-unknown = nie wiadomo
lesson-cell-result = { $outcome ->
    [win] wygrywa
    [loss] przegrywa
   *[draw] remisuje
}
lesson-cell-over = gra jest skończona
lesson-cell-at-once = wystarczy jeden ruch
lesson-cell-leaves = może zostawić tylko { $left }

## Przeszukiwanie

lesson-search-heading = Analizujemy grę od końca
lesson-search = Wynik skończonej partii znamy z zasad. Cofamy się więc od końca ku początkowi i każdą pozycję oceniamy z punktu widzenia gracza, który ma ruch:
lesson-search-won = Pozycja jest wygrywająca, jeśli choć jeden ruch zostawia przeciwnikowi pozycję przegrywającą.
lesson-search-lost = Pozycja jest przegrywająca, jeśli każdy ruch zostawia przeciwnikowi pozycję wygrywającą.
lesson-search-drawn = Pozycja jest remisowa, jeśli te dwie reguły nigdy jej nie rozstrzygną.
lesson-back-rule = Zacznijmy od pozycji najbliższych końca. Gracz, który ma ruch, wygrywa, jeśli może zostawić przeciwnikowi pozycję przegrywającą, a przegrywa, jeśli każdy ruch zostawia wygrywającą.
lesson-first-losses = Tak znajdujemy pierwsze pozycje przegrywające: { $positions }.
lesson-sizes = { $about ->
    [number] Tak oceniamy każdą liczbę, jaka może się pojawić w trakcie gry:
   *[heaps] Tak oceniamy każdą liczbę { noun-many-gen }, jaka może się pojawić w trakcie gry:
}
lesson-sizes-at-once = Wygrywające od razu: { $sizes }
lesson-sizes-later = Wygrywające, ale nie od razu: { $sizes }
lesson-sizes-lost = Przegrywające: { $sizes }
lesson-sizes-drawn = Remisowe: { $sizes }
lesson-options = Zobaczmy, dokąd prowadzi każdy możliwy pierwszy ruch:
lesson-options-some = Zobaczmy, dokąd prowadzą niektóre z możliwych pierwszych ruchów:

## Jeden stos

lesson-pattern-heading = Ogólna reguła
lesson-length-heading = Policzmy ruchy
lesson-sieve-heading = Dalej tak samo, liczba po liczbie
lesson-motto-second = pozwól zacząć przeciwnikowi
lesson-sieve = Nie udało się tu udowodnić żadnej prawidłowości, więc każdą liczbę trzeba ocenić na podstawie mniejszych.
lesson-sieve-sizes = Liczby przegrywające nie większe niż { $top }: { $sizes }.
lesson-size-lost = Nasza liczba, { $n }, jest przegrywająca, więc { $mover } przegrywa.
lesson-size-won = Nasza liczba, { $n }, jest wygrywająca, więc { $mover } wygrywa.
lesson-motto-rounds = { $first }, a potem dopełniaj każdy ruch przeciwnika do { $n }
lesson-motto-detour = { $motto }. Na { $amount } odpowiedz jednak liczbą { $answer }, a po następnym ruchu wróć do wielokrotności liczby { $n }
lesson-motto-by = { $aim }. W tym celu { $advice }
lesson-motto-moves = { $turns ->
    [named] { $advice }
   *[each] w każdym ruchu { $advice }
}
lesson-motto-through = { $motto }. Liczby, które masz zostawiać, to { $sizes }
lesson-motto-positions = zostawiaj przeciwnikowi pozycję przegrywającą. W naszej grze { $n-count ->
    [1] wystarczy { $positions }
   *[other] wystarczą te: { $positions }
}
lesson-motto-any-order = { $motto }, w dowolnej kolejności stosów
lesson-motto-sieve = wyznacz po kolei liczby przegrywające, zaczynając od najmniejszych, i zawsze zostawiaj jedną z nich
lesson-motto-hold = aby utrzymać remis, { $advice }
lesson-motto-search = przed każdym ruchem sprawdź, co po nim zostanie. Wybierz taki, po którym na każdy ruch przeciwnika masz wygrywającą odpowiedź
lesson-motto-nearest = licz od końca i notuj, ile ruchów trwa gra z każdej pozycji przegrywającej. Zawsze zostawiaj tę z nich, z której do końca jest najbliżej
lesson-motto-draw = przed każdym ruchem sprawdź, co po nim zostanie. Nie wybieraj takiego, po którym przeciwnik może zapewnić sobie wygraną

## Wiele stosów

lesson-values-heading = Przypisujemy stosom wartości
lesson-values = Każdemu stosowi przypisujemy liczbę, zwaną wartością Grundy'ego. Stos, na którym nie da się wykonać ruchu, ma wartość 0. Dla każdego innego wypisujemy wartości, jakie można zostawić jednym ruchem, i bierzemy pierwszą z liczb 0, 1, 2, …, której wśród nich brakuje.
lesson-values-splits = Jeśli po ruchu zostaje kilka stosów, ich łączną wartością jest nim-suma, którą objaśnimy niżej.
lesson-values-remainder = W tej grze wartość to reszta z dzielenia liczby { noun-many-gen } przez { $cycle }.
lesson-values-quotient = W tej grze wartość to liczba { noun-many-gen } podzielona przez { $width } i zaokrąglona w dół.
lesson-values-steps = W tej grze można liczyć prościej: resztę z dzielenia liczby { noun-many-gen } przez { $cycle } dzielimy przez { $width }, a wynik zaokrąglamy w dół.
lesson-values-lasker = W nimie Laskera wartość jest równa liczbie { noun-many-gen }, tyle że 3 i 4 zamieniają się wartościami, podobnie 7 i 8, 11 i 12 i tak dalej.
lesson-values-periodic = Udowodniono, że począwszy od stosu wielkości { $from } wartości powtarzają się co { $period }.
lesson-values-computed = Tak obliczamy po kolei wartości coraz większych stosów.
lesson-values-own = Tutaj każdy stos ma własne ruchy, więc jego wartość liczymy według jego zasad.
lesson-column-heap = Nr stosu
lesson-column-game = Zasady
lesson-values-found = W wartościach małych stosów widać prawidłowość. Udowodniono, że zgadza się ona z tą definicją dla każdego stosu, jaki może się pojawić w naszej grze.
lesson-values-here = { $n-count ->
    [one] Nasz stos, czyli { $heaps }, ma wartość { $values }.
   *[many] Nasze stosy, czyli { $heaps }, mają kolejno wartości { $values }.
}
lesson-row-size = Liczba { noun-many-gen }
lesson-row-value = Wartość
lesson-columns-heading = Zapisujemy wartości w systemie dwójkowym
lesson-binary = Każdą liczbę można przedstawić jako sumę liczb 1, 2, 4, 8, …, używając każdej najwyżej raz. Pod użytymi piszemy 1, pod pozostałymi 0, a potem liczymy jedynki w każdej kolumnie.
lesson-nim-sum = Dodajemy liczby znad tych kolumn, w których liczba jedynek jest nieparzysta. Wynik nazywamy nim-sumą.
lesson-row-places = kolumna
lesson-row-heap = { $heap } { $heap-count ->
    [one] { noun-one }
    [few] { noun-many }
   *[many] { noun-many-gen }
}, wartość { $value }
lesson-row-ones = liczba jedynek
lesson-row-sum = nim-suma { $sum }
lesson-row-rest = reszta z dzielenia przez { $modulus }
lesson-sum-wide = Te liczby mają za dużo cyfr dwójkowych, by pokazać je w kolumnach. Ich nim-suma wynosi { $sum }.
lesson-sum-why = Gdy nim-suma wynosi 0, każdy ruch to psuje, bo zmienia liczbę w dokładnie jednym wierszu. Gdy jest różna od 0, da się ją wyzerować: znajdź pierwszą od lewej kolumnę z nieparzystą liczbą jedynek, wybierz wiersz, który ma w niej 1, i zmniejsz liczbę w tym wierszu tak, by w każdej kolumnie liczba jedynek była parzysta.
lesson-sum-end = Na końcu gry nim-suma wynosi 0, więc kto stale zostawia 0, ten wykona ostatni ruch.
lesson-sum-zero = U nas nim-suma wynosi 0, więc { $mover } przegrywa.
lesson-sum-not-zero = U nas nim-suma jest różna od 0, więc { $mover } wygrywa.
lesson-sum-after = Po ruchu { $played } kolumny wyglądają tak:
lesson-endgame-heading = W końcówce gramy inaczej
lesson-endgame = Nazwijmy stos dużym, jeśli ma wartość co najmniej 2. Dopóki jest jakiś duży stos, gracz, który ma ruch, przegrywa wtedy i tylko wtedy, gdy nim-suma wynosi 0. Bez dużych stosów jest odwrotnie, bo ostatni ruch przegrywa: przegrywające są te pozycje, w których liczba stosów o wartości 1 jest nieparzysta.
lesson-endgame-switch = Plan trzeba więc zmienić w chwili, gdy zostaje tylko jeden duży stos. Zmniejsz jego wartość do 0 albo do 1, tak aby została nieparzysta liczba stosów o wartości 1.
lesson-endgame-odd = U nas nie ma dużych stosów, a liczba stosów o wartości 1 wynosi { $n }. Jest nieparzysta, więc { $mover } przegrywa.
lesson-endgame-even = U nas nie ma dużych stosów, a liczba stosów o wartości 1 wynosi { $n }. Jest parzysta, więc { $mover } wygrywa.
lesson-endgame-now = U nas duży jest tylko jeden stos, więc plan zmieniamy od razu i { $mover } wygrywa.
lesson-endgame-later = Mamy { $n } { $n-count ->
    [few] duże stosy
   *[many] dużych stosów
}, więc końcówka jeszcze się nie zaczęła.
lesson-motto-equal = wyrównaj stosy, a potem każdy ruch przeciwnika powtarzaj na tym stosie, którego nie ruszył
lesson-motto-sum = zapisz wartości stosów w systemie dwójkowym i zawsze zostawiaj parzystą liczbę jedynek w każdej kolumnie, czyli nim-sumę 0
lesson-motto-equal-values = zawsze zostawiaj dwa stosy o tej samej wartości
lesson-motto-misere = zostawiaj nim-sumę 0, dopóki zostaje jakiś duży stos, a potem nieparzystą liczbę stosów o wartości 1

## Naśladowanie. `$played` i `$copy` w przykładzie to ruch wraz z tym, co po nim zostaje.

lesson-mirror-heading = Naśladujemy przeciwnika
lesson-mirror-opening = Po ruchu { $played } mamy pozycję { $left }: stosy tworzą pary, a w każdej parze są równe.
lesson-mirror-paired = Nasze stosy tworzą pary, a w każdej parze są równe.
lesson-mirror-why = Cokolwiek przeciwnik zrobi z jednym stosem, { $copier } może zrobić to samo z drugim stosem z tej pary i znów każdy stos ma parę. { $copier } ma więc zawsze odpowiedź i wykonuje ostatni ruch.
lesson-mirror-example = Jeśli na przykład { $mover } gra { $played }, to { $copier } odpowiada { $copy }.
lesson-motto-halves = pierwszym ruchem zostaw dwa równe stosy, a potem każdy ruch przeciwnika powtarzaj symetrycznie po drugiej stronie
lesson-motto-pairs = zostaw pary równych stosów, a potem każdy ruch przeciwnika powtarzaj na drugim stosie z pary
lesson-motto-copy = pozwól zacząć przeciwnikowi i każdy jego ruch powtarzaj na drugim stosie z pary

## Zwykły nim

lesson-nim-heading = Pilnujemy równowagi
lesson-nim-groups = Każdy stos dzielimy na grupki po 1, 2, 4, 8, … { noun-many-gen }, za każdym razem tworząc największą możliwą. Potem liczymy grupki każdej wielkości. Pozycja jest w równowadze, jeśli wszystkie wyniki są parzyste. Matematycy mówią wtedy, że nim-suma wynosi 0.
lesson-nim-balanced = Nasza pozycja początkowa jest w równowadze.
lesson-nim-unbalanced = Nasza pozycja początkowa nie jest w równowadze: jej nim-suma wynosi { $sum }.
lesson-nim-opening = Po ruchu { $played } zostaje pozycja { $left }, która jest w równowadze.
lesson-nim-why = Każdy ruch psuje równowagę, bo zmienia grupki tylko w jednym stosie. Zawsze też można ją przywrócić jednym ruchem: znajdź największe grupki, których liczba jest nieparzysta, wybierz stos z taką grupką i weź z niego tyle, by liczba grupek każdej wielkości znów była parzysta.
lesson-nim-example = Na przykład { $mover } psuje równowagę ruchem { $played }, a { $other } przywraca ją ruchem { $reply }.
lesson-nim-end = Pusty stół też jest w równowadze. Kto więc za każdym razem ją przywraca, ten weźmie { noun-last-acc }.
lesson-nim-endgame = Tu przegrywa ten, kto weźmie { noun-last-acc }, więc pod koniec trzeba zmienić plan. Nazwijmy stos dużym, jeśli leżą na nim co najmniej 2 { noun-many }. Gdy zostanie tylko jeden duży stos, nie dbaj już o równowagę. Weź go w całości albo zostaw z niego 1 { noun-one-acc }, tak aby została nieparzysta liczba pojedynczych { noun-many-gen }. Będziecie je brać na zmianę i to przeciwnik weźmie { noun-last-acc }.
lesson-nim-arrival = Przypuśćmy, że gra toczy się tak: { $line }.
lesson-nim-finish = Teraz { $mover } gra { $played }. { $n-count ->
    [one] Zostaje 1 { noun-one } i { $other } musi { noun-it-acc } wziąć.
    [few] Zostają { $n } pojedyncze { noun-many }, a { noun-last-alone-acc } z nich musi wziąć { $other }.
   *[many] Zostaje { $n } pojedynczych { noun-many-gen }, a { noun-last-alone-acc } z nich musi wziąć { $other }.
}
lesson-nim-singles = U nas nie ma dużych stosów, a liczba pojedynczych { noun-many-gen } wynosi { $n }.
lesson-nim-endgame-reached = Pozycja z jednym dużym stosem nigdy nie jest w równowadze, więc zawsze trafia się temu, kto równowagę przywraca.
lesson-motto-nim = podziel każdy stos na grupki po 1, 2, 4, … i zawsze zostawiaj parzystą liczbę grupek każdej wielkości
lesson-motto-nim-misere = podziel każdy stos na grupki po 1, 2, 4, … i zawsze zostawiaj parzystą liczbę grupek każdej wielkości. Gdy jednak już tylko na jednym stosie leży więcej niż 1 { noun-one }, zostaw nieparzystą liczbę pojedynczych { noun-many-gen }
lesson-motto-singles = zostaw same pojedyncze { noun-many }, i to nieparzystą ich liczbę

## Gra w wersji misère: stosy oswojone i ilorazy

lesson-tame = Teraz liczymy wartości jeszcze raz, ale pozycji, w której nie ma ruchu, przypisujemy 1, bo ostatni ruch przegrywa. Stos nazwiemy stałym, jeśli jego wartość się nie zmieni, a chwiejnym, jeśli zmieni się z 0 na 1 albo z 1 na 0.
lesson-tame-here = Nasze stosy i wszystkie, które mogą z nich powstać, należą do tych dwóch rodzajów. Takie stosy nazywamy oswojonymi.
lesson-column-kind = Rodzaj
lesson-cell-firm = stały
lesson-cell-fickle = chwiejny
lesson-cell-number = { $n }
lesson-first-heaps = W tabeli są tylko początkowe stosy: { $shown } z { $all }.
lesson-tame-endgame = Dopóki jakiś stos jest stały, gracz, który ma ruch, przegrywa wtedy i tylko wtedy, gdy nim-suma wynosi 0, tak jakby ostatni ruch wygrywał. Końcówka zaczyna się, gdy wszystkie stosy są chwiejne: odtąd przegrywające są pozycje o nim-sumie 1.
lesson-tame-firm = U nas jest stos stały, a nim-suma wynosi { $sum }.
lesson-tame-fickle = U nas wszystkie stosy są chwiejne, a nim-suma wynosi { $sum }.
lesson-tame-after-firm = Po ruchu { $played } jest stos stały, a nim-suma wynosi { $sum }.
lesson-tame-after-fickle = Po ruchu { $played } nie ma stosów stałych, a nim-suma wynosi { $sum }.
lesson-motto-tame = zostawiaj nim-sumę 0, jeśli zostaje stos stały, a w przeciwnym razie nim-sumę 1
lesson-classes-heading = Przypisujemy stosom klasy
lesson-classes = Gdy ostatni ruch przegrywa, nim-suma bywa zawodna, więc dzielimy pozycje na klasy. Dwie pozycje należą do jednej klasy, jeśli dają ten sam wynik gry, i to także wtedy, gdy do obu dostawimy takie same, dowolnie wybrane stosy.
lesson-classes-product = Klasa dwóch połączonych pozycji zależy tylko od ich klas; nazywamy ją iloczynem tych klas. Klasy oznaczamy literami i mnożymy jak wyrażenia algebraiczne. Pusta pozycja ma klasę 1. Klasy wraz z tym mnożeniem tworzą iloraz misère gry.
lesson-classes-sizes = Oto klasy pojedynczych stosów:
lesson-classes-sizes-cut = Oto klasy pojedynczych stosów nie większych niż { $last }:
lesson-classes-relations = Iloczyny upraszczamy według wzorów: { $relations }.
lesson-classes-more =
    { FRONT() ->
        [json] Listy zostały skrócone.
       *[other] Listy zostały skrócone; w całości podaje je `{ QUESTION("quotient") }`.
    }
lesson-classes-ours = Teraz mnożymy klasy naszych stosów:
lesson-classes-whole = Iloraz tej gry jest wyznaczony w całości, z dowodem. Ma on { $n } { $n-count ->
    [one] klasę
    [few] klasy
   *[many] klas
}.
lesson-classes-period = Począwszy od stosu wielkości { $from } klasy powtarzają się co { $period }.
lesson-classes-partial = Korzystamy z ilorazu, którego poprawność udowodniono dla stosów nie większych niż { $last }; nam to wystarczy. Ma on { $n } { $n-count ->
    [one] klasę
    [few] klasy
   *[many] klas
}, a większe stosy mogą wymagać kolejnych.
lesson-classes-losing = { $n-count ->
    [0] Żadna klasa nie jest przegrywająca dla gracza, który ma ruch.
    [one] Gracz, który ma ruch, przegrywa tylko w klasie { $classes }.
   *[many] Gracz, który ma ruch, przegrywa w { $n } klasach: { $classes }.
}
lesson-column-class = Klasa
lesson-column-product = Dotychczasowy iloczyn
lesson-classes-lost = Iloczyn klas wszystkich naszych stosów to { $class }, a ta klasa jest przegrywająca.
lesson-classes-won = Iloczyn klas wszystkich naszych stosów to { $class }, a ta klasa nie jest przegrywająca.
lesson-classes-after = Ruch { $played } zmienia iloczyn z { $from } na { $to }, czyli zostawia przeciwnikowi klasę przegrywającą.
lesson-motto-classes = mnóż klasy stosów i zawsze zostawiaj jeden z iloczynów: { $classes }
lesson-motto-losing-class = mnóż klasy stosów i zawsze zostawiaj iloczyn, który jest klasą przegrywającą
lesson-normal-heading = Gdyby ostatni ruch wygrywał
lesson-normal-lost-too = Wynik byłby taki sam: w obu wersjach gry { $mover } przegrywa.
lesson-normal-lost = Wynik byłby odwrotny: nim-suma wynosi 0, więc w tamtej wersji gry { $mover } przegrywa.
lesson-normal-won = Do wygranej prowadziłby wtedy ruch { $played }. W naszej grze przegrywa on tak jak każdy inny.
lesson-normal-wrong = Do wygranej prowadziłby wtedy ruch { $played }. W naszej grze jest on błędem.
lesson-normal-class = Zostawia klasę { $class }, w której przeciwnik wygrywa.
lesson-normal-same = Ruch { $played } wygrywa w obu wersjach gry.

## Gry, które mają własne twierdzenie

lesson-opening-heading = Po pierwszym ruchu
lesson-opening-later = Po pierwszym ruchu dalsza gra ma zasady „{ $rules }”. Dla każdej pozycji, którą tu napotkamy, twierdzenie o tej grze mówi, kto wygrywa.
lesson-opening-moves = Wystarczy więc przejrzeć pierwsze ruchy. Gracz, który ma ruch, wygrywa, jeśli któryś z nich zostawia pozycję przegrywającą w tej grze.
lesson-opening-over = Pierwszy ruch został już wykonany, więc twierdzenie stosuje się wprost do naszej pozycji.
lesson-motto-opening = zawsze zostawiaj pozycję, która w grze po pierwszym ruchu jest przegrywająca

lesson-wythoff-heading = Przegrywające pary Wythoffa
lesson-wythoff = Pozycje przegrywające dla gracza, który ma ruch, to pary (0, 0), (1, 2), (3, 5), (4, 7), (6, 10), … i żadne inne. Każda para zaczyna się od najmniejszej liczby, której jeszcze nie było, a różnice wynoszą kolejno 0, 1, 2, 3, …
lesson-wythoff-golden = Wythoff udowodnił, że mniejsza liczba w parze to różnica pomnożona przez złotą liczbę 1,618… i zaokrąglona w dół.
lesson-wythoff-why = Żaden ruch nie prowadzi od jednej takiej pary do drugiej. Gdy bierzemy z jednego stosu, nie zmienia się drugi, a gdy z obu, nie zmienia się różnica. Tymczasem żadne dwie pary nie mają wspólnej liczby ani tej samej różnicy. Z każdej innej pozycji można dojść do którejś pary jednym ruchem.
lesson-wythoff-here = U nas różnica wynosi { $difference }, a przegrywająca para o tej różnicy to { $pair }.
lesson-wythoff-same = To właśnie nasza pozycja.
lesson-wythoff-other = Nasza pozycja jest inna.
lesson-motto-wythoff = zawsze zostawiaj jedną z przegrywających par

lesson-fibonacci-heading = Rozkładamy stos na liczby Fibonacciego
lesson-fibonacci = Liczby Fibonacciego to 1, 2, 3, 5, 8, 13, …: każda następna jest sumą dwóch poprzednich. Liczbę { noun-many-gen } zapisujemy jako sumę takich składników, biorąc zawsze największy, który się mieści. Gracz, który ma ruch, wygrywa wtedy i tylko wtedy, gdy wolno mu wziąć najmniejszy składnik.
lesson-fibonacci-why = Dlaczego? Każdy składnik jest ponad dwa razy większy od następnego. Gdy więc weźmiesz najmniejszy, przeciwnik nie zdoła wziąć całego składnika. A cokolwiek weźmie, nowy najmniejszy składnik będzie w twoim zasięgu.
lesson-fibonacci-whole = U nas { $n } jest liczbą Fibonacciego, więc to jedyny składnik.
lesson-fibonacci-sum = U nas { $n } = { $parts }.
lesson-fibonacci-here = Najmniejszy składnik to { $least }, a wziąć wolno teraz najwyżej { $quota }.
lesson-motto-fibonacci = rozłóż stos na liczby Fibonacciego i weź najmniejszy składnik

lesson-moore-heading = Kolumny dwójkowe Moore'a
lesson-moore = Moore udowodnił, że gracz, który ma ruch, przegrywa wtedy i tylko wtedy, gdy w każdej kolumnie liczba jedynek dzieli się przez { $modulus }.
lesson-moore-why = Dlaczego? W pierwszej od lewej kolumnie, którą ruch zmienia, liczba jedynek maleje co najmniej o 1, a najwyżej o { $most }, więc przestaje się dzielić przez { $modulus }. W każdej innej pozycji można jednym ruchem naprawić wszystkie kolumny, idąc od lewej do prawej.
lesson-moore-balanced = U nas w każdej kolumnie liczba jedynek dzieli się przez { $modulus }.
lesson-moore-unbalanced = U nas w { $n-count ->
    [one] jednej kolumnie
   *[many] { $n } kolumnach
} liczba jedynek nie dzieli się przez { $modulus }.
lesson-motto-moore = zawsze zostawiaj w każdej kolumnie liczbę jedynek podzielną przez { $modulus }

lesson-staircase-heading = Liczy się tylko co drugi stopień
lesson-staircase = Wyobraź sobie, że stosy leżą na schodach, a stos nr { $bottom } na podłodze. Ważne są tylko stopnie pierwszy, trzeci, piąty i tak dalej, licząc od podłogi. Numery tych stosów: { $numbers }.
lesson-staircase-why = Dlaczego? Jeśli przeciwnik przełoży { noun-many } na ważny stopień, możesz przełożyć te same { noun-many } o stopień niżej i na ważnych stopniach nic się nie zmieni. A przełożyć { noun-many } z ważnego stopnia to tak, jakby je zabrać. Na tych stopniach toczy się więc zwykły nim.
lesson-motto-staircase = zawsze zostawiaj na ważnych stopniach nim-sumę 0

lesson-euclid-heading = Porównujemy ze złotą liczbą
lesson-euclid = Dzielimy większą liczbę { noun-many-gen } przez mniejszą. Dopóki żaden stos nie jest pusty, gracz, który ma ruch, przegrywa wtedy i tylko wtedy, gdy iloraz jest większy od 1, ale mniejszy od złotej liczby 1,618…
lesson-euclid-why = Dlaczego? Przy tak zbliżonych stosach jest tylko jeden ruch, a po nim iloraz przekracza złotą liczbę. Wtedy, tak jak przy równych stosach, zawsze możesz opróżnić stos albo znów zostawić zbliżone stosy.
lesson-euclid-equal = U nas stosy są równe, więc jeden z nich można od razu opróżnić.
lesson-euclid-below = U nas iloraz { $larger } : { $smaller } jest większy od 1 i mniejszy od złotej liczby.
lesson-euclid-above = U nas iloraz { $larger } : { $smaller } jest większy od złotej liczby.
lesson-motto-euclid = jeśli możesz, opróżnij stos, a jeśli nie, zostaw nierówne stosy o ilorazie mniejszym od złotej liczby

method-schwenk = zapis stosu jako sumy liczb Schwenka
moves-schwenk = W pierwszym ruchu wolno wziąć ze stosu dowolną liczbę { noun-many-gen }, byle nie wszystkie. W każdym następnym wolno wziąć najwyżej { $factor-count ->
    [1] tyle
   *[other] { $factor } razy tyle
}, ile wzięto w poprzednim.
lesson-schwenk-heading = Rozkładamy stos na liczby Schwenka
lesson-schwenk = Budujemy ciąg liczb, zaczynając od 1. Aby otrzymać następny wyraz, do ostatniego dodajemy najmniejszy wyraz, który po pomnożeniu przez { $factor } jest nie mniejszy od ostatniego. Tak powstają liczby Schwenka: wszystkie od 1 do { $last }, a potem { $more }, … Liczbę { noun-many-gen } zapisujemy jako sumę takich składników, biorąc zawsze największy, który się mieści. Gracz, który ma ruch, wygrywa wtedy i tylko wtedy, gdy wolno mu wziąć najmniejszy składnik.
lesson-schwenk-why = Dlaczego? Ciąg jest tak zbudowany, że każdy składnik jest większy od następnego pomnożonego przez { $factor }. Gdy więc weźmiesz najmniejszy, przeciwnik nie zdoła wziąć całego składnika. A cokolwiek weźmie, nowy najmniejszy składnik będzie w twoim zasięgu.
lesson-schwenk-whole = U nas { $n } jest liczbą Schwenka, więc to jedyny składnik.
lesson-motto-schwenk = rozłóż stos na liczby Schwenka i weź najmniejszy składnik

lesson-share = W tej grze można liczyć prościej, sposobem Levine'a. Jeśli liczba { noun-many-gen } dzieli się przez { $divisor }, wartością jest wynik tego dzielenia. Jeśli nie, wyobraź sobie, że bierzesz o 1 { noun-one-acc } więcej, niż wolno: stos, który zostanie, ma tę samą wartość. Powtarzaj to, aż dojdziesz do liczby podzielnej przez { $divisor }.
lesson-share-example = Na przykład stos wielkości { $twice } ma wartość 2. Ze stosu wielkości { $next } wolno wziąć najwyżej 2, więc w myślach bierzemy 3: ma on tę samą wartość co stos wielkości { $left }.
lesson-share-why = Dlaczego? Weźmy dany stos i wszystkie, które można z niego otrzymać jednym ruchem. Ich wartości to liczby od 0 do największej liczby { noun-many-gen }, jaką wolno wziąć, każda po razie. Dołóżmy 1 { noun-one-acc }. Zwykle najmniejszego z tych stosów nie da się już otrzymać, więc brakuje właśnie jego wartości. Przy liczbie podzielnej przez { $divisor } wolno jednak wziąć o 1 więcej, więc żaden stos nie odpada i potrzebna jest nowa wartość.

method-gaps = nim-suma co drugiej różnicy między sąsiednimi stosami
moves-gaps = W swoim ruchu weź z jednego stosu dowolną liczbę { noun-many-gen }, ale zostaw co najmniej tyle, ile leży na sąsiednim stosie po lewej. Pierwszy stos nigdy się nie zmienia.
lesson-gaps-heading = Patrzymy na różnice między sąsiednimi stosami
lesson-gaps = Żaden stos nie jest mniejszy od sąsiada po lewej i żaden ruch tego nie zmieni. Obliczamy różnice między sąsiednimi stosami. Od lewej do prawej są to: { $gaps }. Ważna jest tylko ostatnia różnica i co druga na lewo od niej. Od lewej do prawej są to: { $counted }.
lesson-gaps-why = Dlaczego? Gdy bierzemy ze stosu, różnica po jego lewej stronie maleje, a różnica po prawej, jeśli taka jest, o tyle samo rośnie. Jeśli przeciwnik zwiększy ważną różnicę, weź tyle samo { noun-many-gen } z następnego stosu po prawej, a różnica wróci do poprzedniej wartości. Każdy inny ruch zmniejsza ważną różnicę, jakby była stosem { noun-many-gen }. Na tych różnicach toczy się więc zwykły nim.
lesson-motto-gaps = zawsze zostawiaj ważne różnice o nim-sumie 0

lesson-rule-between = { $about ->
    [number] Dotyczy to liczb od { $low } do { $high }.
   *[heaps] Dotyczy to stosów od { $low } do { $high }.
}
lesson-rule-from = { $about ->
    [number] Dotyczy to liczb nie mniejszych niż { $low }.
   *[heaps] Dotyczy to stosów nie mniejszych niż { $low }.
}
lesson-rule-for = Załóżmy, że ruch ma { $mover }.
lesson-rule-examples = Liczby przegrywające to { $sizes }.
lesson-rule-starts = Tak jest na początku gry takiej jak nasza. Później liczy się także to, { $what ->
    [turn] kto ma ruch.
   *[moves] jakie ruchy już wykonano.
}
lesson-rule-fits = Nasza pozycja, { $heaps }, spełnia ten warunek, więc { $mover } przegrywa.
lesson-rule-breaks = Nasza pozycja, { $heaps }, nie spełnia tego warunku, więc { $mover } wygrywa.
lesson-rule-drawn = Nasza pozycja, { $heaps }, jest remisowa.
lesson-rule-long = W naszej grze pozycji jest o wiele za dużo, by przejrzeć wszystkie. Na małych stosach widać jednak prawidłowość i udowodniono, że zgadza się ona z tymi dwiema regułami dla wszystkich stosów, jakie mogą się pojawić w naszej grze. Nie udało się tylko opisać jej krótko.
