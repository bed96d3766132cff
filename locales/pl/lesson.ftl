# Lekcja polecenia explain. `$at` zaczyna zdanie; `$played`, `$bad` i `$good` to ruchy.

lesson-game-heading = Gra
lesson-question = We are { $mover }, and it is our move. What do we { $verb ->
    [take] take
   *[play] play
}? And can we be sure to win?
lesson-quoted = „{ $text }”
lesson-long = { $head }…{ $tail } (liczba cyfr: { $n })
lesson-at-heap = Przy { $n } { $n-count ->
    [one] kamieniu
   *[many] kamieniach
}
lesson-at-position = W pozycji { $heaps }
lesson-note-turn = ruch ma { $mover }
lesson-note-opening = pierwszy ruch
lesson-note-prev = po „{ $last }”
lesson-note-no-repeat = “{ $last }” is barred
lesson-note-unspent = { $n-count ->
    [one] ruch jednorazowy wolny
   *[other] ruchy jednorazowe wolne
}
lesson-note-spent = ruch jednorazowy zużyty
lesson-note-spent-some = zużyte ruchy jednorazowe: { $numbers }
lesson-note-barred = { $n-count ->
    [one] zakazany stos
   *[other] zakazane stosy
} { $heaps }
lesson-remember = Zapamiętaj: { $motto }.
lesson-so-wins = Zatem { $mover } wygrywa.
lesson-so-loses = Zatem { $mover } przegrywa.

## Gra skończona albo nierozwiązana

lesson-over-heading = Nie ma już w co grać
lesson-over-condition = Już na starcie spełniony jest warunek kończący grę. Przyjmujemy, że to { $other } ma na koncie ostatni ruch.
lesson-over-stuck = { $mover } nie ma żadnego dozwolonego ruchu. Przyjmujemy, że to { $other } ma na koncie ostatni ruch.
lesson-over-winner = Zgodnie z zasadami wygrywa więc { $winner }.
lesson-over-draw = Zgodnie z zasadami jest więc remis.
lesson-unknown-heading = Czego nie wiemy
lesson-unknown = Obliczenia przerwano, zanim udało się znaleźć pewną wygraną którejś ze stron albo wykazać, że jej nie ma. Nie oznacza to remisu. Nie można też podać strategii.
lesson-unknown-growth = Te zasady pozwalają stosom rosnąć, więc pozycji do sprawdzenia może być nieskończenie wiele.
lesson-no-argument-heading = Brak uzasadnienia
lesson-no-argument = Wynik jest udowodniony, ale limit wyczerpał się przed spisaniem uzasadnienia.

## Pięć kroków na małym drzewie

lesson-step-grow = Krok 1. Budujemy drzewo, ruch po ruchu
lesson-grow = Zapiszmy wszystko, co może się zdarzyć, na razie bez oceniania ruchów. Każdy wybór to nowa gałąź.
lesson-grow-merged = Ruchy prowadzące do tej samej pozycji liczymy jako jeden.
lesson-grow-move = Ruch { $n }:
lesson-grow-only = { $mover } ma tylko jeden ruch i zostawia { $left }.
lesson-grow-choice = { $mover } może zostawić { $left }.
lesson-grow-each = { $mover } ma na każdej niezakończonej gałęzi { $n } odpowiedzi i może zostawić { $left }.
lesson-grow-all = { $mover } ma na wszystkich gałęziach łącznie { $n } { $n-count ->
    [few] ruchy
   *[many] ruchów
} i może zostawić { $left }.
lesson-grow-won = { $n-count ->
    [one] Kończy się tu jedna partia i wygrywa ją { $mover }.
    [few] Kończą się tu { $n } partie i każdą z nich wygrywa { $mover }.
   *[many] Kończy się tu { $n } partii i każdą z nich wygrywa { $mover }.
}
lesson-grow-lost = { $n-count ->
    [one] Kończy się tu jedna partia i przegrywa ją { $mover }.
    [few] Kończą się tu { $n } partie i każdą z nich przegrywa { $mover }.
   *[many] Kończy się tu { $n } partii i każdą z nich przegrywa { $mover }.
}
lesson-grow-drawn = { $n-count ->
    [one] Jedna partia kończy się tu remisem.
    [few] { $n } partie kończą się tu remisem.
   *[many] { $n } partii kończy się tu remisem.
}
lesson-grow-mixed = { $n-count ->
    [few] Kończą się tu { $n } partie
   *[many] Kończy się tu { $n } partii
}, z różnymi wynikami.

lesson-step-count = Krok 2. Liczymy zakończenia
lesson-count = Całe drzewo ma { $positions } { $positions-count ->
    [few] pozycje
   *[many] pozycji
}, { $moves } { $moves-count ->
    [few] ruchy
   *[many] ruchów
} i { $games } { $games-count ->
    [few] pełne partie
   *[many] pełnych partii
}.
lesson-count-wins = { $mover } wygrywa { $a } z nich, a { $other } { $b-count ->
    [0] nie wygrywa żadnej
   *[other] wygrywa { $b }
}.
lesson-count-draws = Remisem { $n-count ->
    [few] kończą
   *[many] kończy
} się { $n }.
lesson-count-alike = Wszystkie mają ten sam wynik, więc tym razem żaden wybór go nie zmieni.
lesson-count-even = Samo liczenie zakończeń nie mówi więc, kto wygra. Gracze nie losują ruchów, tylko je wybierają.
lesson-count-uneven = Samo liczenie zakończeń nie mówi jednak, kto wygra. Gracze nie losują ruchów, tylko je wybierają.

lesson-step-back = Krok 3. Wracamy od dołu do góry
lesson-back = Na końcu gałęzi znamy wynik. O ruch wyżej gracz widzi, dokąd prowadzi każdy ruch, i wybiera najlepszy, więc tam też znamy wynik. W ten sposób dojdziemy aż do początku gry.
lesson-back-draws = Kto nie może wygrać, wybiera remis, o ile ma taką możliwość.
lesson-needless = W { $ply }. ruchu { $mover } przegrywa { $all } { $all-count ->
    [few] partie
   *[many] partii
}, ale { $n } z nich na własne życzenie.
lesson-needless-all = W { $ply }. ruchu { $mover } przegrywa { $n-count ->
    [one] jedną partię, i to
    [few] { $n } partie, a każdą
   *[many] { $n } partii, a każdą
} na własne życzenie.
lesson-needless-example = { $at } ruch { $bad } od razu przegrywa, a ruch { $good } wygrywa.
lesson-mistake = Ruch, który marnuje wygraną, to błąd. Uważny gracz go nie zrobi.
lesson-forced = Ruch jest wymuszony, jeśli jako jedyny prowadzi do wygranej. Oto ruchy wymuszone:
lesson-forced-item = { $at }: { $played }.

lesson-step-hopeless = Krok 4. Szukamy pozycji beznadziejnych
lesson-hopeless = Pozycja jest beznadziejna, gdy po każdym ruchu przeciwnik może wygrać. Ruch jest wtedy dowolny, bo żaden nie uratuje partii. Oto takie pozycje:
lesson-hopeless-none = Pozycja jest beznadziejna, gdy po każdym ruchu przeciwnik może wygrać. W tym drzewie nikt nie musi wykonywać ruchu w takiej pozycji.
lesson-hopeless-item = { $at } { $n-count ->
    [1] jedyny ruch przegrywa
    [2] oba ruchy przegrywają
   *[many] każdy z { $n } ruchów przegrywa
}: zostaje { $left }.
lesson-trap = { $at } { $other } ma pewną wygraną, więc { $mover } popełnia błąd, jeśli zaczyna od ruchu { $bad }.
lesson-trap-draw = { $at } jest tylko remis, więc { $mover } popełnia błąd, jeśli zaczyna od ruchu { $bad }.
lesson-tally = W całym drzewie mamy { $counts }.
lesson-tally-forced = { $n } { $n-count ->
    [one] ruch wymuszony
    [few] ruchy wymuszone
   *[many] ruchów wymuszonych
}
lesson-tally-winning = { $n } { $n-count ->
    [few] niewymuszone ruchy wygrywające
   *[many] niewymuszonych ruchów wygrywających
}
lesson-tally-free = { $n } { $n-count ->
    [one] ruch dowolny
    [few] ruchy dowolne
   *[many] ruchów dowolnych
}
lesson-tally-holding = { $n } { $n-count ->
    [one] ruch utrzymujący
    [few] ruchy utrzymujące
   *[many] ruchów utrzymujących
} remis
lesson-tally-mistakes = { $n } { $n-count ->
    [one] błąd
    [few] błędy
   *[many] błędów
}

## Strategia

lesson-step-strategy = Krok 5. Układamy strategię
lesson-strategy-heading = Strategia
lesson-begin = { $mover } zaczyna od ruchu { $played } i zostawia { $left }.
lesson-begin-bare = { $mover } zaczyna od ruchu { $played }.
lesson-begin-ends = To od razu daje wygraną.
lesson-begin-only = Zostawienie czegokolwiek innego marnuje wygraną.
lesson-begin-only-heaps = Zostawienie czegokolwiek innego (nie licząc kolejności stosów) marnuje wygraną.
lesson-begin-others = Wygrywa też ruch { $others }.
lesson-begin-slower = Beginning with { $others } also wins, but takes longer.
lesson-win-no-move = { $mover } ma wygrywający ruch, ale limit wyczerpał się przed jego znalezieniem.
lesson-lost = { $mover } nie ma dobrego ruchu i może tylko liczyć na błąd: { $other } ma odpowiedź na wszystko.
lesson-second = Kto przy takim początku gra jako drugi, może tylko liczyć na błąd przeciwnika.
lesson-speed = { $winner } wygrywa { $n-count ->
    [1] swoim pierwszym ruchem.
    [2] najpóźniej swoim drugim ruchem, a szybszej wygranej nie może wymusić.
    [3] najpóźniej swoim trzecim ruchem, a szybszej wygranej nie może wymusić.
   *[many] najpóźniej swoim { $n }. ruchem, a szybszej wygranej nie może wymusić.
}
lesson-speed-waiting = Do zwycięstwa { $winner } potrzebuje { $n-count ->
    [one] tylko jednego ruchu.
   *[many] najwyżej { $n } ruchów.
}
lesson-replies-whole = Oto odpowiedź na każdy ruch, aż do końca gry. Strzałka pokazuje, co zostaje po ruchu.
lesson-replies-round = Oto odpowiedź na każdy ruch w najbliższej rundzie. Strzałka pokazuje, co zostaje po ruchu. Po każdej odpowiedzi przeciwnik znów jest w przegranej pozycji.
lesson-replies-some = Przeciwnik ma wiele ruchów, oto więc odpowiedzi na kilka z nich. Strzałka pokazuje, co zostaje po ruchu.
lesson-replies-arrow = An arrow shows what a move leaves.
lesson-draw = Żadna strona nie może wymusić wygranej i każda może uniknąć porażki. Wystarczy nie robić ruchów, po których przeciwnik ma pewną wygraną.
lesson-draw-hold = { $mover } utrzymuje remis ruchem { $played }.
lesson-draw-endless = Jeśli nikt się nie pomyli, gra toczy się bez końca, a to uznajemy za remis.
lesson-column-position = Pozycja
lesson-column-plays = { $player } gra
lesson-column-answers = { $player } odpowiada
lesson-column-result = Przy najlepszej grze
lesson-cell-step = { $played } → { $left }
lesson-cell-and-wins = { $step } (wygrana)
lesson-cell-already-won = (koniec gry, wygrana)
lesson-cell-wins = wygrywa { $player }
lesson-cell-draw = remis
lesson-cell-unknown = nie wiadomo

## Przeszukiwanie

lesson-search-heading = Rozumujemy od końca
lesson-search = Zasady mówią, jaki jest wynik skończonej partii. Stamtąd cofamy się ku początkowi i oceniamy każdą pozycję oczami gracza, który ma ruch:
lesson-search-won = Jest wygrana, jeśli pewien ruch zostawia przeciwnikowi pozycję przegraną.
lesson-search-lost = Jest przegrana, jeśli każdy ruch zostawia przeciwnikowi pozycję wygraną.
lesson-search-drawn = Jest remisowa, jeśli te dwie reguły nigdy jej nie rozstrzygną.
lesson-sizes = Tak oceniamy każdą wielkość, jaką stos może mieć w trakcie tej gry:
lesson-sizes-at-once = Wygrane w jednym ruchu: { $sizes }
lesson-sizes-later = Wygrane, ale nie w jednym ruchu: { $sizes }
lesson-sizes-lost = Przegrane: { $sizes }
lesson-sizes-drawn = Remisowe: { $sizes }
lesson-options = Oto dokąd prowadzi każdy z pierwszych ruchów:
lesson-options-some = Oto dokąd prowadzą niektóre z pierwszych ruchów:

## Jeden stos

lesson-pattern-heading = Ogólna prawidłowość
lesson-law-multiple = Gracz, który ma ruch, przegrywa dokładnie wtedy, gdy liczba kamieni dzieli się przez { $period }.
lesson-law-one-more = Gracz, który ma ruch, przegrywa dokładnie wtedy, gdy liczba kamieni jest o 1 większa od wielokrotności liczby { $period }.
lesson-law-remainders = Gracz, który ma ruch, przegrywa dokładnie wtedy, gdy liczba kamieni przy dzieleniu przez { $period } daje resztę { $rests }.
lesson-law-from = Od stosu wielkości { $from } wzwyż gracz, który ma ruch, przegrywa dokładnie wtedy, gdy liczba kamieni przy dzieleniu przez { $period } daje resztę { $rests }.
lesson-law-early = Mniejsze przegrywające wielkości to: { $sizes }.
lesson-law-early-none = Żadna mniejsza wielkość nie jest przegrywająca.
lesson-law-proved = Okazuje się, że układ przegrywających wielkości się powtarza, i udowodniono, że powtarza się bez końca.
lesson-rest-lost = U nas { $n } przy dzieleniu przez { $period } daje resztę { $rest }, więc zaczynający przegrywa.
lesson-rest-won = U nas { $n } przy dzieleniu przez { $period } daje resztę { $rest }, więc zaczynający wygrywa.
lesson-heap-lost = Wielkość { $n } jest przegrywająca.
lesson-heap-won = Wielkość { $n } nie jest przegrywająca, więc zaczynający wygrywa.
lesson-unbounded = Ruch nie ma górnej granicy, więc gracz, który ma ruch, przegrywa tylko wtedy, gdy liczba kamieni wynosi { $sizes }. Z każdego większego stosu można tyle zostawić jednym ruchem.
lesson-rounds = Why? Call the opponent's move and your answer a round. You can make any round { $op ->
    [add] add
   *[take] take
} { $n } stones: answer { $low } with { $high }, and { $high } with { $low }. In general, { $op ->
    [add] add
   *[take] take
} what is missing from { $n }.
lesson-rounds-fixed = Why? Call the opponent's move and your answer a round. Every round takes { $n } stones.
lesson-rounds-keep = Jeśli więc raz zostawisz przegrywający stos, zostawisz taki po każdej rundzie.
lesson-rounds-end = The last round wins you the game.
lesson-motto-second = let the opponent begin
lesson-rounds-last-yours = Na końcu zostawisz 0: ostatni kamień będzie twój.
lesson-rounds-last-theirs = Na końcu zostawisz 1 kamień i przeciwnik będzie musiał go wziąć.
lesson-rounds-stuck = Na końcu zostawisz mniej niż { $n } { $n-count ->
    [few] kamienie
   *[many] kamieni
} i przeciwnik nie będzie miał ruchu.
lesson-rounds-one-move = Na końcu kamieni wystarczy tylko na jeden ruch i przeciwnik będzie musiał go wykonać.
lesson-sieve = Zaczynamy od stosów, przy których gra jest skończona, i idziemy w górę. Wielkość stosu jest wygrywająca dla gracza, który ma ruch, jeśli pewien ruch zostawia wielkość przegrywającą, a przegrywająca, jeśli każdy ruch zostawia wygrywającą.
lesson-sieve-sizes = Przegrywające wielkości do { $top } włącznie to: { $sizes }.
lesson-sieve-no-law = Nie udowodniono tu żadnej prawidłowości, więc wielkości zostały sprawdzone po kolei.
lesson-remainder-table = Reszta podpowiada, co zagrać:
lesson-remainder-table-from = Od stosu wielkości { $n } wzwyż reszta podpowiada, co zagrać:
lesson-column-remainder = Reszta
lesson-column-advice = Twój ruch
lesson-cell-hopeless = (każdy ruch przegrywa)
lesson-motto-rounds = { $first }, then make each round up to { $n }, so that the opponent's move and yours { $op ->
    [add] add
   *[take] take
} { $n } stones together
lesson-motto-through = { $motto }. You will leave { $sizes }
lesson-motto-parity = always leave an { $parity ->
    [even] even
   *[odd] odd
} number of stones
lesson-motto-multiple = always leave a multiple of { $period }
lesson-motto-leave = weź tyle, żeby zostawić { $sizes }
lesson-motto-remainders = zawsze zostawiaj liczbę kamieni, która przy dzieleniu przez { $period } daje resztę { $rests }
lesson-motto-from = among heaps of { $from } or more, { $motto }
lesson-motto-early = { $motto }; among smaller ones, leave { $sizes }
lesson-motto-sizes = zawsze zostawiaj stos przegrywającej wielkości
lesson-motto-positions = leave one of these positions: { $positions }
lesson-motto-or-finish = win at once if you can; otherwise { $motto }
lesson-motto-finish = first look for a move that wins at once
lesson-motto-search = before each move, look at what it leaves. Choose one after which you have a winning answer to every reply
lesson-motto-draw = before each move, look at what it leaves. Never choose one after which the opponent can force a win

## Wiele stosów

lesson-values-heading = Nadajemy stosom wartości
lesson-values = Każdy stos dostaje liczbę, zwaną wartością Grundy'ego. Stos, w którym nie ma ruchu, ma wartość 0. Dla każdego innego wypisujemy wartości, jakie można zostawić jednym ruchem, i bierzemy pierwszą z liczb 0, 1, 2, …, której wśród nich brakuje.
lesson-values-splits = Jeśli ruch zostawia kilka stosów, ich wartością jest opisana niżej nim-suma.
lesson-values-remainder = W tej grze wartość to reszta z dzielenia liczby kamieni przez { $cycle }.
lesson-values-quotient = W tej grze wartość to liczba kamieni podzielona przez { $width } i zaokrąglona w dół.
lesson-values-steps = W tej grze jest na to skrót: resztę z dzielenia liczby kamieni przez { $cycle } dzielimy przez { $width } i zaokrąglamy w dół.
lesson-values-lasker = W nimie Laskera wartość jest równa liczbie kamieni, tyle że 3 i 4 zamieniają się wartościami, podobnie 7 i 8, 11 i 12 i tak dalej.
lesson-values-periodic = Udowodniono, że od wielkości { $from } wartości powtarzają się z okresem { $period }.
lesson-values-computed = W ten sposób wartości zostały obliczone po kolei.
lesson-values-own = Tutaj każdy stos ma własne ruchy, więc jego wartość liczymy według jego własnej gry.
lesson-column-heap = Stos
lesson-column-game = Jego gra
lesson-values-found = Wartości małych stosów układają się we wzór; udowodniono, że jest on zgodny z tą definicją dla każdej wielkości możliwej w naszej grze.
lesson-values-here = { $n-count ->
    [one] Nasz stos wielkości { $heaps } ma wartość { $values }.
   *[many] Nasze stosy wielkości { $heaps } mają wartości { $values }.
}
lesson-row-size = Kamienie
lesson-row-value = Wartość
lesson-columns-heading = Zapisujemy wartości w kolumnach dwójkowych
lesson-binary = Każdą liczbę da się złożyć z liczb 1, 2, 4, 8, …, używając każdej najwyżej raz. Pod użytymi piszemy 1, pod pozostałymi 0, a potem liczymy jedynki w każdej kolumnie.
lesson-nim-sum = Po dodaniu nagłówków kolumn z nieparzystą liczbą jedynek otrzymujemy tak zwaną nim-sumę.
lesson-row-places = kolumna
lesson-row-heap = stos wielkości { $heap }, wartość { $value }
lesson-row-ones = jedynki
lesson-row-sum = nim-suma { $sum }
lesson-row-rest = reszta z dzielenia przez { $modulus }
lesson-sum-wide = Te liczby mają zbyt wiele kolumn, by je pokazać. Ich nim-suma wynosi { $sum }.
lesson-sum-why = Gdy nim-suma wynosi 0, każdy ruch ją psuje, bo zmienia liczbę w dokładnie jednym wierszu. Gdy jest różna od 0, da się ją wyzerować: znajdź pierwszą od lewej kolumnę z nieparzystą liczbą jedynek, wybierz wiersz, który ma w niej 1, i zmniejsz go tak, by w każdej kolumnie liczba jedynek była parzysta.
lesson-sum-end = Gra kończy się przy nim-sumie 0, więc kto stale zostawia 0, ten wykona ostatni ruch.
lesson-sum-zero = U nas nim-suma wynosi 0, więc { $mover } przegrywa.
lesson-sum-not-zero = U nas nim-suma jest różna od 0, więc { $mover } wygrywa.
lesson-sum-after = Po ruchu { $played } kolumny wyglądają tak:
lesson-endgame-heading = Końcówka jest inna
lesson-endgame = Nazwijmy stos dużym, jeśli ma wartość co najmniej 2. Dopóki jest jakiś duży stos, gracz, który ma ruch, przegrywa dokładnie wtedy, gdy nim-suma wynosi 0. Bez dużych stosów jest odwrotnie, bo ostatni ruch przegrywa: gracz, który ma ruch, przegrywa dokładnie wtedy, gdy liczba stosów o wartości 1 jest nieparzysta.
lesson-endgame-switch = Plan trzeba więc zmienić w chwili, gdy zostaje tylko jeden duży stos. Zmniejsz jego wartość do 0 albo do 1, tak aby została nieparzysta liczba stosów o wartości 1.
lesson-endgame-odd = U nas nie ma dużych stosów, a liczba stosów o wartości 1 wynosi { $n }. Jest nieparzysta, więc { $mover } przegrywa.
lesson-endgame-even = U nas nie ma dużych stosów, a liczba stosów o wartości 1 wynosi { $n }. Jest parzysta, więc { $mover } wygrywa.
lesson-endgame-now = U nas duży jest tylko jeden stos, więc ta chwila właśnie nadeszła i { $mover } wygrywa.
lesson-endgame-later = Mamy { $n } { $n-count ->
    [few] duże stosy
   *[many] dużych stosów
}, więc końcówka jeszcze się nie zaczęła.
lesson-motto-equal = wyrównaj oba stosy, a potem powtarzaj każdy ruch przeciwnika na drugim stosie
lesson-motto-sum = zawsze zostawiaj nim-sumę 0
lesson-motto-equal-values = always leave two heaps of the same value
lesson-motto-misere = zostawiaj nim-sumę 0, dopóki zostaje jakiś duży stos, a potem nieparzystą liczbę stosów o wartości 1
lesson-mirror-heading = Copy the opponent
lesson-mirror-opening = The move { $played } leaves { $left }. Now every heap has a twin of the same size.
lesson-mirror-paired = Here every heap has a twin of the same size.
lesson-mirror-why = Whatever the opponent does to one heap, { $copier } can do to its twin, and then all have twins again. So { $copier } always has an answer, and makes the last move.
lesson-mirror-example = For example, if { $mover } plays { $played }, then { $copier } answers { $copy }.
lesson-motto-halves = split the heap evenly, into two equal heaps, and then mirror each move on the other one
lesson-motto-pairs = leave the heaps in equal pairs, and then copy each move on the twin heap
lesson-motto-copy = let the opponent begin, and copy each move on the twin heap
lesson-nim-heading = Keep the balance
lesson-nim-groups = Split each heap into groups of 1, 2, 4, 8, …, always making the largest group that you can. Then count the groups of each size. The position is in balance if every count is even. Mathematicians say that its nim-sum is 0.
lesson-nim-balanced = Our start is in balance.
lesson-nim-unbalanced = Our start is not in balance: its nim-sum is { $sum }.
lesson-nim-opening = The move { $played } leaves { $left }, which is in balance.
lesson-nim-why = Every move breaks the balance, because it changes the groups of just one heap. And one move can always restore it: find the largest size whose count is odd, pick a heap that has such a group, and take from it until every count is even.
lesson-nim-example = For example, { $mover } breaks the balance with { $played }, and { $other } restores it with { $reply }.
lesson-nim-end = An empty table is in balance too. So whoever restores the balance each time takes the last stone.
lesson-nim-endgame = Here the last stone loses, so near the end the plan must change. Call a heap big if it has 2 or more. When just one big heap is left, forget the balance. Take all of that heap, or all but one, so as to leave an odd number of single stones. They then go one at a time, and the last falls to the opponent.
lesson-nim-arrival = Suppose that play goes { $line }.
lesson-nim-finish = Now { $mover } plays { $played }. That leaves { $n-count ->
    [one] one stone, and { $other } must take it.
   *[other] { $n } single stones, and { $other } must take the last.
}
lesson-nim-singles = Here no heap is big, and the number of single stones is { $n }.
lesson-nim-endgame-reached = A position with just one big heap is never in balance, so that moment always comes to the player who keeps restoring it.
lesson-motto-nim = split each heap into groups of 1, 2, 4, …, and always leave an even number of groups of each size
lesson-motto-nim-misere = split each heap into groups of 1, 2, 4, …, and always leave an even number of groups of each size. But when only one heap has more than one stone, leave an odd number of single stones
lesson-motto-singles = leave an odd number of single stones, and nothing else

## Gra w wersji misère: stosy oswojone i ilorazy

lesson-tame = Teraz liczymy wartości jeszcze raz, ale pozycji bez ruchu dajemy 1, bo ostatni ruch przegrywa. Stos jest stały, jeśli jego wartość się nie zmienia, a chwiejny, jeśli 0 przechodzi w 1 albo 1 w 0.
lesson-tame-here = Nasze stosy i wszystkie, które mogą z nich powstać, należą do tych dwóch rodzajów. Takie stosy nazywamy oswojonymi.
lesson-column-kind = Rodzaj
lesson-cell-firm = stały
lesson-cell-fickle = chwiejny
lesson-cell-number = { $n }
lesson-first-heaps = Tabela pokazuje tylko początkowe stosy: { $shown } z { $all }.
lesson-tame-endgame = Dopóki jakiś stos jest stały, gracz, który ma ruch, przegrywa dokładnie wtedy, gdy nim-suma wynosi 0, tak jakby ostatni ruch wygrywał. Końcówka zaczyna się, gdy wszystkie stosy są chwiejne: wtedy przegrywa on dokładnie przy nim-sumie 1.
lesson-tame-firm = U nas jest stos stały, a nim-suma wynosi { $sum }.
lesson-tame-fickle = U nas wszystkie stosy są chwiejne, a nim-suma wynosi { $sum }.
lesson-tame-after-firm = Po ruchu { $played } jest stos stały, a nim-suma wynosi { $sum }.
lesson-tame-after-fickle = Po ruchu { $played } nie ma stosów stałych, a nim-suma wynosi { $sum }.
lesson-motto-tame = zostawiaj nim-sumę 0, jeśli zostaje stos stały, a w przeciwnym razie nim-sumę 1
lesson-classes-heading = Przypisujemy stosom klasy
lesson-classes = Gdy ostatni ruch przegrywa, nim-suma bywa zawodna, więc dzielimy pozycje na klasy. Dwie pozycje należą do jednej klasy, jeśli mają tego samego zwycięzcę, także po dołożeniu do obu dowolnych, ale tych samych stosów.
lesson-classes-product = Klasa dwóch połączonych pozycji zależy tylko od ich klas i nazywa się ich iloczynem. Odczytujemy ją z tabeli zwanej ilorazem misère. Numery klas to tylko nazwy: klasa 0 odpowiada pustej pozycji i nie zmienia iloczynu.
lesson-classes-sizes = These are the classes of single heaps:
lesson-classes-sizes-cut = These are the classes of single heaps up to { $last }:
lesson-classes-relations = Products are simplified by these rules: { $relations }.
lesson-classes-more = The lists are cut short here; `{ QUESTION("quotient") }` gives them whole.
lesson-classes-ours = Now we multiply the classes of our heaps:
lesson-classes-whole = Dla tej gry udowodniono cały iloraz. Ma on { $n } { $n-count ->
    [one] klasę
    [few] klasy
   *[many] klas
}.
lesson-classes-period = Od wielkości { $from } klasy pojedynczych stosów powtarzają się z okresem { $period }.
lesson-classes-partial = Użyty tu iloraz udowodniono dla stosów wielkości najwyżej { $last }, co w naszej pozycji wystarcza. Ma on { $n } { $n-count ->
    [one] klasę
    [few] klasy
   *[many] klas
}; większe stosy mogą wymagać kolejnych.
lesson-classes-losing = { $n-count ->
    [0] Gracz, który ma ruch, nie przegrywa w żadnej z nich.
    [one] Gracz, który ma ruch, przegrywa tylko w klasie { $classes }.
   *[many] Gracz, który ma ruch, przegrywa w { $n } z nich: { $classes }.
}
lesson-column-class = Klasa
lesson-column-product = Dotychczasowy iloczyn
lesson-classes-lost = Iloczyn dla wszystkich naszych stosów to klasa { $class }, która jest przegrywająca.
lesson-classes-won = Iloczyn dla wszystkich naszych stosów to klasa { $class }, która nie jest przegrywająca.
lesson-classes-after = Ruch { $played } zmienia iloczyn z klasy { $from } na klasę { $to }, przegrywającą dla przeciwnika.
lesson-motto-classes = zawsze zostawiaj stosy, których iloczyn jest klasą przegrywającą
lesson-normal-heading = Gdyby ostatni ruch wygrywał
lesson-normal-lost-too = W zwykłej wersji gry wynik jest taki sam: { $mover } przegrywa.
lesson-normal-lost = W zwykłej wersji gry wynik jest odwrotny: nim-suma wynosi 0, więc { $mover } przegrywa.
lesson-normal-won = W zwykłej wersji gry wygrywałby ruch { $played }. Tutaj przegrywa, tak jak każdy inny.
lesson-normal-wrong = W zwykłej wersji gry wygrywałby ruch { $played }. Tutaj jest on błędem.
lesson-normal-class = Zostawia klasę { $class }, w której przeciwnik wygrywa.
lesson-normal-same = Ruch { $played } wygrywa i tutaj, i w zwykłej wersji gry.

## Gry, które mają własne twierdzenie

lesson-wythoff-heading = Przegrywające pary Wythoffa
lesson-wythoff = Gracz, który ma ruch, przegrywa dokładnie przy parach (0, 0), (1, 2), (3, 5), (4, 7), (6, 10), … Każda para zaczyna się od najmniejszej nieużytej jeszcze liczby, a różnice wynoszą kolejno 0, 1, 2, 3, …
lesson-wythoff-golden = Wythoff udowodnił, że mniejsza liczba w parze to różnica pomnożona przez złotą liczbę 1,618… i zaokrąglona w dół.
lesson-wythoff-why = Żaden ruch nie prowadzi od jednej takiej pary do drugiej. Branie z jednego stosu nie zmienia drugiego, branie z obu nie zmienia różnicy, a żadne dwie pary nie mają wspólnej liczby ani tej samej różnicy. Z każdej innej pozycji można dojść do którejś pary jednym ruchem.
lesson-wythoff-here = U nas różnica wynosi { $difference }, a przegrywająca para o tej różnicy to { $pair }.
lesson-wythoff-same = To właśnie nasza pozycja.
lesson-wythoff-other = Nasza pozycja jest inna.
lesson-motto-wythoff = zawsze zostawiaj jedną z przegrywających par

lesson-fibonacci-heading = Rozkładamy stos na liczby Fibonacciego
lesson-fibonacci = Liczby Fibonacciego to 1, 2, 3, 5, 8, 13, …: każda jest sumą dwóch poprzednich. Rozkładamy stos na takie składniki, biorąc zawsze największy, który się mieści. Gracz, który ma ruch, wygrywa dokładnie wtedy, gdy wolno mu wziąć najmniejszy składnik.
lesson-fibonacci-why = Dlaczego? Każdy składnik jest ponad dwa razy większy od następnego. Gdy więc weźmiesz najmniejszy, przeciwnik nie zdoła wziąć całego składnika. A cokolwiek weźmie, nowy najmniejszy składnik będzie w twoim zasięgu.
lesson-fibonacci-whole = U nas { $n } jest liczbą Fibonacciego, więc to jedyny składnik.
lesson-fibonacci-sum = U nas { $n } = { $parts }.
lesson-fibonacci-here = Najmniejszy składnik to { $least }, a wziąć wolno teraz najwyżej { $quota }.
lesson-motto-fibonacci = rozłóż stos na liczby Fibonacciego i weź najmniejszy składnik

lesson-moore-heading = Kolumny dwójkowe Moore'a
lesson-moore = Moore udowodnił, że gracz, który ma ruch, przegrywa dokładnie wtedy, gdy w każdej kolumnie liczba jedynek dzieli się przez { $modulus }.
lesson-moore-why = Dlaczego? W pierwszej od lewej kolumnie, którą ruch zmienia, liczba jedynek maleje co najmniej o 1, a najwyżej o { $most }, więc przestaje się dzielić przez { $modulus }. W każdej innej pozycji można jednym ruchem naprawić wszystkie kolumny, idąc od lewej do prawej.
lesson-moore-balanced = U nas w każdej kolumnie liczba jedynek dzieli się przez { $modulus }.
lesson-moore-unbalanced = U nas w { $n-count ->
    [one] jednej kolumnie
   *[many] { $n } kolumnach
} liczba jedynek nie dzieli się przez { $modulus }.
lesson-motto-moore = zawsze zostawiaj w każdej kolumnie liczbę jedynek podzielną przez { $modulus }

lesson-staircase-heading = Liczy się tylko co drugi stopień
lesson-staircase = Wyobraź sobie, że stosy to schody, a stos numer { $bottom } to podłoga. Ważne są tylko stopnie pierwszy, trzeci, piąty i tak dalej, licząc od podłogi. Numery tych stosów: { $numbers }.
lesson-staircase-why = Dlaczego? Jeśli przeciwnik przełoży kamienie na ważny stopień, możesz przełożyć te same kamienie o stopień niżej i nic ważnego się nie zmieni. Zdjęcie kamieni z ważnego stopnia działa tak, jak ich zabranie. Na tych stopniach toczy się więc zwykły nim.
lesson-motto-staircase = zawsze zostawiaj na ważnych stopniach nim-sumę 0

lesson-euclid-heading = Porównujemy ze złotą liczbą
lesson-euclid = Dzielimy większy stos przez mniejszy. Dopóki w obu są kamienie, gracz, który ma ruch, przegrywa dokładnie wtedy, gdy iloraz jest większy od 1, ale mniejszy od złotej liczby 1,618…
lesson-euclid-why = Dlaczego? Przy tak zbliżonych stosach jest tylko jeden ruch, a po nim iloraz przekracza złotą liczbę. Wtedy, tak jak przy równych stosach, zawsze możesz opróżnić stos albo znów zostawić zbliżone stosy.
lesson-euclid-equal = U nas stosy są równe i jeden ruch opróżnia jeden z nich.
lesson-euclid-below = U nas iloraz { $larger } : { $smaller } jest większy od 1 i mniejszy od złotej liczby.
lesson-euclid-above = U nas iloraz { $larger } : { $smaller } jest większy od złotej liczby.
lesson-motto-euclid = jeśli możesz, opróżnij stos, a jeśli nie, zostaw nierówne stosy o ilorazie mniejszym od złotej liczby

method-schwenk = zapis stosu jako sumy liczb Schwenka
moves-schwenk = W pierwszym ruchu bierze się ze stosu dowolną liczbę kamieni, ale nie wszystkie. W każdym następnym bierze się najwyżej { $factor-count ->
    [1] tyle
   *[other] { $factor } razy tyle
}, co w ruchu poprzednim.
lesson-schwenk-heading = Rozkładamy stos na liczby Schwenka
lesson-schwenk = Budujemy listę liczb, zaczynając od 1. Aby otrzymać następną, dodajemy do ostatniej najmniejszą liczbę z listy, która pomnożona przez { $factor } jest od tej ostatniej nie mniejsza. Tak powstają liczby Schwenka: wszystkie od 1 do { $last }, a potem { $more }, … Rozkładamy stos na takie składniki, biorąc zawsze największy, który się mieści. Gracz, który ma ruch, wygrywa dokładnie wtedy, gdy wolno mu wziąć najmniejszy składnik.
lesson-schwenk-why = Dlaczego? Lista jest tak zbudowana, że każdy składnik jest większy od następnego pomnożonego przez { $factor }. Gdy więc weźmiesz najmniejszy, przeciwnik nie zdoła wziąć całego składnika. A cokolwiek weźmie, nowy najmniejszy składnik będzie w twoim zasięgu.
lesson-schwenk-whole = U nas liczba { $n } jest na liście, więc to jedyny składnik.
lesson-motto-schwenk = rozłóż stos na liczby Schwenka i weź najmniejszy składnik

lesson-share = W tej grze jest na to skrót, który znalazł Levine. Jeśli liczba kamieni dzieli się przez { $divisor }, wartością jest iloraz. Jeśli nie, wyobraź sobie, że bierzesz o jeden kamień więcej, niż wolno: stos, który zostanie, ma tę samą wartość. Powtarzaj to, aż dojdziesz do liczby podzielnej przez { $divisor }.
lesson-share-example = Na przykład stos wielkości { $twice } ma wartość 2. Ze stosu wielkości { $next } wolno wziąć najwyżej 2, więc w myślach bierzemy 3: ma on tę samą wartość co stos wielkości { $left }.
lesson-share-why = Dlaczego? Stos i wielkości, które można z niego otrzymać jednym ruchem, mają wszystkie wartości od 0 do największej liczby kamieni, jaką wolno wziąć, każdą po razie. Dołóżmy kamień. Zwykle najmniejsza z tych wielkości znika z zasięgu, więc brakuje właśnie jej wartości. Przy liczbie podzielnej przez { $divisor } wolno wziąć o kamień więcej, więc nic z zasięgu nie znika i potrzebna jest nowa wartość.

method-gaps = nim-suma co drugiej różnicy między sąsiednimi stosami
moves-gaps = W swoim ruchu weź dowolną liczbę kamieni z jednego stosu, ale zostaw w nim co najmniej tyle, ile ma sąsiedni stos po lewej. Pierwszy stos nigdy się nie zmienia.
lesson-gaps-heading = Patrzymy na różnice między sąsiednimi stosami
lesson-gaps = Żaden stos nie jest mniejszy od sąsiada po lewej i żaden ruch tego nie zmieni. Obliczamy różnice między sąsiednimi stosami. Od lewej do prawej są to: { $gaps }. Ważna jest tylko ostatnia różnica i co druga na lewo od niej. Od lewej do prawej są to: { $counted }.
lesson-gaps-why = Dlaczego? Wzięcie kamieni ze stosu zmniejsza różnicę po jego lewej stronie i o tyle samo zwiększa różnicę po prawej, jeśli taka jest. Gdy przeciwnik zwiększy ważną różnicę, weź tyle samo kamieni z następnego stosu po prawej, a różnica wróci do poprzedniej wartości. Każdy inny ruch zmniejsza ważną różnicę, jakby była stosem kamieni. Na tych różnicach toczy się więc zwykły nim.
lesson-motto-gaps = zawsze zostawiaj ważne różnice o nim-sumie 0

lesson-rule-why = Dlaczego? Żaden ruch nie zachowuje tego warunku: w pozycji, która go spełnia, każdy ruch go psuje.
lesson-rule-why-with-draws = Why? From a position that fits the rule, every move leaves the opponent a win. From any other that is not drawn, some move fits it again, or wins at once.
lesson-rule-proved = This is proved for every size.
lesson-rule-checked = This was checked for every heap up to { $high }, which covers our game.
lesson-rule-live = This is for a game that is not over yet.
lesson-rule-examples = The losing sizes are { $sizes }.
lesson-rule-starts = Udowodniono to dla każdej wielkości, o ile gra zaczyna się tak jak nasza. Później znaczenie może mieć także to, kto ma ruch i jakie były poprzednie ruchy.
lesson-rule-fits = Nasza pozycja, { $heaps }, spełnia ten warunek. Zatem { $mover } przegrywa.
lesson-rule-breaks = Nasza pozycja, { $heaps }, nie spełnia tego warunku. Zatem { $mover } wygrywa.
lesson-rule-drawn = Nasza pozycja, { $heaps }, jest remisowa.
lesson-rule-move = Przywraca go ruch { $played }, po którym zostaje { $left }.
lesson-rule-long = Nasza gra ma o wiele za dużo pozycji, by przejrzeć wszystkie. Ich wyniki układają się jednak we wzór, znaleziony na małych stosach; udowodniono, że spełnia on te dwie zasady dla każdej wielkości możliwej w naszej grze. Nie udało się znaleźć jego krótkiego opisu.
lesson-motto-rule = zawsze wykonuj taki ruch, po którym { $when }
lesson-motto-examples = always leave { $sizes }, so that { $when }
lesson-motto-listed = always leave one of the losing sizes that are listed above
lesson-motto-after = play { $moves } only if afterwards { $when }
lesson-motto-where = in one case ({ $notes }), move so that afterwards { $when }
