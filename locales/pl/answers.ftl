# Odpowiedzi poleceń solve, table, check i games.

welcome = laststone rozwiązuje, rysuje i objaśnia Nim oraz pokrewne gry, a także w nie gra. Spróbuj:
welcome-more = `laststone --help` wypisuje polecenia, a `laststone games` gry, które mają nazwę.

start-heap = { $about ->
    [number] Dana jest liczba { $n }.
   *[heaps] { $n-count ->
        [0] Stos jest pusty.
        [few] Na stosie leżą { $stones }.
       *[other] Na stosie leży { $stones }.
    }
}
start-heaps = Liczby { noun-many-gen } na stosach: { $heaps }.
starts-heap = { $about ->
    [number] Dana jest liczba S, gdzie { $bounds }.
   *[heaps] Na stosie leży S { noun-many-gen }, gdzie { $bounds }.
}
starts-heaps = Liczby { noun-many-gen } na stosach to ({ $heaps }), gdzie { $bounds }.

verdict-over = Gra jest już skończona: wygrywa { $winner }.
verdict-win = { $mover } ma ruch i wygrywa.
verdict-loss = { $mover } ma ruch i przegrywa: cokolwiek zrobi, wygrywa { $other }.
verdict-draw = { $mover } ma ruch, a pozycja jest remisowa: nikt nie może zapewnić sobie wygranej.
verdict-unknown = Nie wiadomo, kto wygrywa: limit wyczerpał się przed końcem dowodu.

solution-length = Przy najlepszej grze obu stron partia trwa { $n } { $n-count ->
    [one] ruch
    [few] ruchy
   *[many] ruchów
} (klasa { $class }).
solution-only-move = Jedyny ruch wygrywający:
solution-moves = Ruchy wygrywające:
solution-merged-moves = Ruchy wygrywające (te, po których zostają te same stosy w dowolnej kolejności, podano raz):
solution-some-moves = Ruchy wygrywające (może ich być więcej):
solution-no-move = Nie podano ruchu wygrywającego, bo wcześniej wyczerpał się limit.
solution-heap-numbers = Stosy liczymy od lewej.
solution-blunder = Jest ruch, po którym przeciwnik może od razu wygrać.
solution-no-blunder = Po żadnym ruchu przeciwnik nie może wygrać od razu.
solution-grundy = Wartość Grundy'ego: { $value }.
solution-method = Dowód: { $method }.

method-grundy = nim-suma wartości Grundy'ego poszczególnych stosów
method-misere-subtraction = twierdzenie o grach z ustalonym zbiorem ruchów, w których ostatni ruch przegrywa
method-tame = twierdzenie o stosach oswojonych w grach, w których ostatni ruch przegrywa
method-quotient = iloraz misère tej gry
method-sieve = sito liczb przegrywających
method-wythoff = pary Wythoffa, wyznaczone przez złotą liczbę
method-fibonacci = zapis stosu jako sumy liczb Fibonacciego
method-moore = kolumny dwójkowe Moore'a
method-staircase = nim-suma co drugiego stopnia
method-euclid = porównanie ilorazu stosów ze złotą liczbą
method-stretches = przedziały, w których wyniki powtarzają się okresowo; zgodność z zasadami sprawdzono w każdym z nich
method-sandwich = dwie prostsze gry o tych samych wynikach: w jednej ruchów jest mniej niż w naszej, a w drugiej więcej
method-automaton = automat czytający cyfry liczb { noun-many-gen }; jego zgodność z zasadami sprawdzono dla dowolnie dużych stosów
method-heap-automaton = automat czytający stosy jeden po drugim; jego zgodność z zasadami sprawdzono dla dowolnej liczby dowolnie dużych stosów
method-count-by-count = sprawdzenie wzoru dla każdej z tych liczb stosów
method-opening = sprawdzenie każdego pierwszego ruchu i twierdzenie o dalszej części gry
method-search = analiza gry od końca

outcome-win = wygrana
outcome-loss = przegrana
outcome-draw = remis
outcome-unknown = nie wiadomo
answer-yes = tak
answer-no = nie
column-heap = stos
column-heap-number = stos nr { $n }
column-outcome = wynik
column-plies = ruchy
column-class = klasa
column-blunder = wpadka
column-grundy = Grundy

table-losing = Pozycje przegrywające dla gracza, który ma ruch: { $starts }
table-winning = Pozycje wygrywające dla gracza, który ma ruch: { $starts }
table-drawn = Pozycje remisowe: { $starts }
table-unknown = Pozycje o nieznanym wyniku: { $starts }
table-class = { $class } – { $winner ->
    [mover] gracz, który ma ruch,
   *[other] przeciwnik
} wygrywa { noun-in-own-move }{ $n-count ->
    [one] { "" }
   *[many] , nie wcześniej
}: { $starts }
table-blunders = Pozycje, w których zły ruch pozwala przeciwnikowi wygrać od razu: { $starts }
table-none = brak
table-none-known = nie wiadomo
table-perhaps-more = { $starts } i może inne
table-more = { $starts }, … (razem { $n })
table-choices = { $outcome ->
    [win] Gracz, który ma ruch, wygrywa dla
    [loss] Gracz, który ma ruch, przegrywa dla
    [draw] Gra kończy się remisem dla
   *[unknown] Wynik jest nieznany dla
} { $values }
table-varying = Na listach podano liczbę { noun-many-gen } na { noun-heap-loc }.
table-counts = Wszystkich pozycji: { $total } ({ $counts }).
table-count = { $outcome }: { $n }
table-matched = Pozycje spełniające warunek: { $n }.
table-counts-where = Pozycji, w których { $condition }: { $total } ({ $counts }).
table-finite = Udowodniono, że innych wierszy nie ma, nawet przy dowolnie dużych stosach. Policzono tylko te pozycje.
table-sum = Suma wartości { $term } ze wszystkich wierszy: { $sum }.
table-sum-unknown = Suma wartości { $term } jest nieznana, bo nieznany jest wynik części pozycji.
table-sum-undefined = Sumy nie ma, bo w którymś wierszu { $term } nie ma wartości.
table-grid = Wiersze to stos nr { $down }, a kolumny to stos nr { $across }. L oznacza przegraną gracza, który ma ruch, · jego wygraną, D remis, a ? wynik nieznany.

pattern-proved = Prawidłowość (udowodniona dla dowolnie dużych stosów): { $pattern }
pattern-observed = Prawidłowość (tylko zaobserwowana w tym zakresie, bez dowodu): { $pattern }
pattern-from = począwszy od { $from }, { $pattern }
pattern-losing = gracz, który ma ruch, przegrywa wtedy i tylko wtedy, gdy liczba { noun-many-gen } przy dzieleniu przez { $period } daje resztę { $remainders }.
pattern-never-loses = gracz, który ma ruch, nigdy nie przegrywa.
pattern-always-loses = gracz, który ma ruch, zawsze przegrywa.
pattern-drawn = Remis jest wtedy, gdy reszta z dzielenia przez { $period } wynosi { $remainders }.

check-claim = Teza: gracz, który ma ruch, przegrywa wtedy i tylko wtedy, gdy { $condition }.
check-claim-grundy = Teza: wartość Grundy'ego wynosi { $value }.
check-claim-same = Teza: gracz, który ma ruch, przegrywa w tych samych pozycjach co w grze: { $rules }.
check-claim-where = { $claim } Liczą się tylko pozycje, w których { $condition }.
check-holds = Teza jest prawdziwa dla każdej pozycji z zakresu (sprawdzonych: { $n }). Poza zakresem niczego to nie dowodzi.
check-proved = Teza jest prawdziwa dla wszystkich pozycji z zakresu, nawet dowolnie dużych. Została więc udowodniona.
check-open = Wśród rozwiązanych pozycji ({ $n }) nie ma kontrprzykładu, ale wynik pozostałych jest nieznany.
check-fails = Teza jest fałszywa. Najmniejszy kontrprzykład to { $heaps }.
check-fails-somewhere = Teza jest fałszywa. Jednym z kontrprzykładów jest { $heaps }; limit wyczerpał się przed sprawdzeniem wszystkich mniejszych pozycji.
check-fails-at = Teza jest fałszywa. Jednym z kontrprzykładów jest { $heaps }.
check-many-proved = To prawda dla każdej pozycji z podanych zakresów, niezależnie od liczby i wielkości stosów. To jest dowód.
check-many-open = Udowodniono to dla pozycji, w których liczba stosów nie przekracza { $n }. Przy większej liczbie stosów nie znaleziono kontrprzykładu, ale nic nie jest udowodnione.
check-wins = Według tezy gracz, który ma ruch, przegrywa, a tymczasem wygrywa ruchem „{ $played }”, po którym zostaje { $to }.
check-wins-over = Według tezy gracz, który ma ruch, przegrywa, a tymczasem gra już się skończyła jego wygraną.
check-draws = Według tezy gracz, który ma ruch, przegrywa, a tymczasem utrzymuje remis ruchem „{ $played }”, po którym zostaje { $to }.
check-draws-over = Według tezy gracz, który ma ruch, przegrywa, a tymczasem gra skończyła się remisem.
check-no-move = Według tezy gracz, który ma ruch, przegrywa, a tak nie jest. Limit wyczerpał się przed znalezieniem ruchu, który go ratuje.
check-loses = Według tezy gracz, który ma ruch, nie przegrywa, a tymczasem nie ratuje go żaden ruch.
check-no-value = Wzór nie ma tam wartości.
check-other-value = Teza daje { $claimed }, a wartość Grundy'ego wynosi { $value }.
check-not-value = Teza daje { $claimed }, a to nie jest najmniejsza liczba, której nie zostawia żaden ruch.
check-differs = W tej grze gracz, który ma ruch, { $here ->
    [win] wygrywa
    [loss] przegrywa
   *[draw] remisuje
}, a w tamtej { $there ->
    [win] wygrywa
    [loss] przegrywa
   *[draw] remisuje
}.
check-family-holds = Teza jest prawdziwa dla każdej gry ({ $n }).
check-family-fails = Teza jest fałszywa, po raz pierwszy dla { $game }.
check-family-open = Nie znaleziono kontrprzykładu, ale tezy nie udowodniono dla każdej gry.

game-moore = W swoim ruchu wybierz od 1 do K stosów i z każdego weź dowolną liczbę { noun-many-gen }. Kto weźmie { noun-last-acc }, wygrywa.
game-race = W swoim ruchu dołóż od 1 do 10 { noun-many-gen }. Kto pierwszy osiągnie co najmniej N, wygrywa.
game-start = Typowa pozycja początkowa: { $heaps }.
progress-positions = pozycje:
