# Odpowiedzi poleceń solve, table, check i games.

welcome = laststone rozwiązuje, rysuje i objaśnia Nim oraz pokrewne gry, a także w nie gra. Spróbuj:
welcome-more = `laststone --help` wypisuje polecenia, a `laststone games` gry, które mają nazwę.

start-heap = Stos ma { $stones }.
start-heaps = Stosy: { $heaps }.
starts-heap = The heap has S stones, where { $bounds }.
starts-heaps = The heaps are ({ $heaps }), where { $bounds }.

verdict-over = Gra jest już skończona: wygrywa { $winner }.
verdict-win = { $mover } ma ruch i wygrywa.
verdict-loss = { $mover } ma ruch i przegrywa: niezależnie od ruchu wygrywa { $other }.
verdict-draw = { $mover } ma ruch i jest remis: żadna strona nie może wymusić wygranej.
verdict-unknown = Nie wiadomo, kto wygrywa: limit wyczerpał się przed końcem dowodu.

solution-length = Przy najlepszej grze partia trwa { $n } { $n-count ->
    [one] ruch
    [few] ruchy
   *[many] ruchów
} (klasa { $class }).
solution-only-move = Jedyny wygrywający ruch:
solution-moves = Wygrywające ruchy:
solution-some-moves = Wygrywające ruchy (może ich być więcej):
solution-no-move = Nie podano wygrywającego ruchu: wcześniej osiągnięto limit.
solution-heap-numbers = Stosy są ponumerowane od lewej, począwszy od 1.
solution-blunder = Istnieje ruch, po którym przeciwnik od razu wygrywa.
solution-no-blunder = Po żadnym ruchu przeciwnik nie wygrywa od razu.
solution-grundy = Wartość Grundy'ego: { $value }.
solution-method = Dowód: { $method }.

method-grundy = nim-suma wartości Grundy'ego poszczególnych stosów
method-misere-subtraction = twierdzenie o grach, w których ostatni ruch przegrywa, a dozwolone ruchy są stałe
method-tame = twierdzenie o grach, w których ostatni ruch przegrywa, dla stosów oswojonych
method-quotient = iloraz gry na przegraną
method-sieve = sito przegrywających wielkości stosu
method-wythoff = pary Wythoffa oparte na złotej proporcji
method-fibonacci = zapis stosu jako sumy liczb Fibonacciego
method-moore = kolumny dwójkowe Moore'a
method-staircase = nim-suma co drugiego stopnia
method-euclid = porównanie stosunku stosów ze złotą proporcją
method-stretches = przedziały wielkości stosu, w których wyniki się powtarzają, każdy sprawdzony z zasadami gry
method-automaton = automat czytający cyfry stosów, sprawdzony z zasadami gry dla każdej wielkości
method-search = przeszukanie gry od końca

batch-heaps = Stosy są wczytywane z kolumn: { $columns }.
batch-left-out = Pominięto kolumny, które nie zawierają stosów: { $columns }. Kolumny można wybrać opcją --columns.
batch-encoding = Niektóre nagłówki nie są zapisane w UTF-8, więc bez czytania uznano je za stosy. Zapisz plik w UTF-8 albo użyj --columns.
batch-count = Pierwszy wiersz potraktowano jako pozycję, ale może to być liczba przypadków. { $hint }
batch-count-of = Pierwszy wiersz potraktowano jako pozycję, ale jest równy liczbie dalszych wierszy. Jeśli je zlicza, użyj --cases { $n }.
batch-counted = Każdy wiersz potraktowano jako pozycję, ale plik wygląda na liczbę przypadków, z których każdy ma liczbę stosów i stosy. Jeśli tak jest, użyj --cases counted.
batch-heap-count = Pierwszy wiersz potraktowano jako pozycję, ale jest równy liczbie stosów w drugim. Jeśli je zlicza, usuń go albo dopisz nad nim wiersz z liczbą 1 i użyj --cases counted.
batch-own-counts = Każdą liczbę odczytano jako stos, ale każdy wiersz zaczyna się od tego, ile liczb jest dalej. Jeśli to nie stos, użyj --columns 2..
batch-grouped = Wiersz { $line }: `{ $found }` odczytano jako kilka stosów. Jeśli to jeden stos, napisz `{ $one }`.
batch-listed = Wiersz { $line } zaczyna się od numeru na liście. Takie numery nie są traktowane jako stosy.
batch-long-row = Wiersz { $line } ma więcej liczb niż nagłówek kolumn. Sprawdź, czy żadna liczba nie jest w nim zapisana z przecinkiem.
batch-mixed = W wierszu { $line } liczby są rozdzielone i tabulatorami, i spacjami; wszystkie odczytano jako stosy. Aby wczytać tylko niektóre kolumny, użyj --columns.
batch-dropped = Wiersz { $line }: pierwsza kolumna to `{ $found }`, więc jej ostatniej liczby nie odczytano jako stosu.
batch-empty = W pliku nie ma żadnej pozycji.
batch-skipped = Pominięto { $n } { $n-count ->
    [one] wiersz
    [few] wiersze
   *[many] wierszy
} tytułu lub nagłówka nad liczbami.

outcome-win = wygrana
outcome-loss = przegrana
outcome-draw = remis
outcome-unknown = nie wiadomo
answer-yes = tak
answer-no = nie
column-heap = stos
column-heap-number = stos { $n }
column-outcome = wynik
column-plies = ruchy
column-class = klasa
column-blunder = wpadka
column-grundy = Grundy

table-losing = Pozycje przegrane dla tego, kto ma ruch: { $starts }
table-winning = Pozycje wygrane dla tego, kto ma ruch: { $starts }
table-drawn = Pozycje remisowe: { $starts }
table-unknown = Pozycje o nieznanym wyniku: { $starts }
table-class = { $class } — { $winner ->
    [mover] ten, kto ma ruch,
   *[other] przeciwnik
} wygrywa swoim { $n }. ruchem{ $n-count ->
    [one] { "" }
   *[many] , nie wcześniej
}: { $starts }
table-blunders = Pozycje, w których zły ruch pozwala przeciwnikowi wygrać od razu: { $starts }
table-none = brak
table-more = { $starts }, … (razem { $n })
table-choices = { $outcome ->
    [win] Ten, kto ma ruch, wygrywa dla
    [loss] Ten, kto ma ruch, przegrywa dla
    [draw] Gra kończy się remisem dla
   *[unknown] Wynik jest nieznany dla
} { $values }
table-varying = Listy podają wielkość stosu { $heap }.
table-counts = Wszystkich pozycji: { $total } ({ $counts }).
table-count = { $outcome }: { $n }
table-matched = Pozycje spełniające warunek: { $n }.
table-counts-where = Pozycji, w których { $condition }: { $total } ({ $counts }).
table-finite = Udowodniono, że innych wierszy nie ma, nawet przy dowolnie dużych stosach. Policzono tylko te pozycje.
table-sum = Suma wartości { $term } po wierszach: { $sum }.
table-sum-unknown = Suma wartości { $term } jest nieznana, bo nieznany jest wynik części pozycji.
table-sum-undefined = Sumy nie ma, bo w którymś wierszu { $term } nie ma wartości.
table-grid = Stos { $down } rośnie w dół, a stos { $across } w prawo. L to przegrana tego, kto ma ruch, · to wygrana, D to remis, a ? to wynik nieznany.

pattern-proved = Prawidłowość (udowodniona dla każdej wielkości): { $pattern }
pattern-observed = Prawidłowość (tylko zaobserwowana w tym zakresie, bez dowodu): { $pattern }
pattern-from = począwszy od { $from }, { $pattern }
pattern-losing = ten, kto ma ruch, przegrywa dokładnie wtedy, gdy wielkość stosu daje przy dzieleniu przez { $period } resztę { $remainders }.
pattern-never-loses = ten, kto ma ruch, nigdy nie przegrywa.
pattern-always-loses = ten, kto ma ruch, zawsze przegrywa.
pattern-drawn = Remis jest wtedy, gdy reszta z dzielenia przez { $period } wynosi { $remainders }.

check-claim = Teza: ten, kto ma ruch, przegrywa dokładnie wtedy, gdy { $condition }.
check-holds = Teza jest prawdziwa dla każdej pozycji z zakresu (sprawdzonych: { $n }). Poza zakresem niczego to nie dowodzi.
check-proved = Teza jest prawdziwa dla każdej pozycji z zakresu, dowolnie dużej. To jest dowód.
check-open = Wśród rozwiązanych pozycji ({ $n }) nie ma kontrprzykładu, ale wynik pozostałych jest nieznany.
check-fails = Teza jest fałszywa. Najmniejszy kontrprzykład to { $heaps }.
check-wins = Według tezy ten, kto ma ruch, przegrywa, a tymczasem wygrywa ruchem „{ $played }”, po którym zostaje { $to }.
check-wins-over = Według tezy ten, kto ma ruch, przegrywa, a tymczasem gra jest już skończona jego wygraną.
check-draws = Według tezy ten, kto ma ruch, przegrywa, a tymczasem utrzymuje remis ruchem „{ $played }”, po którym zostaje { $to }.
check-draws-over = Według tezy ten, kto ma ruch, przegrywa, a tymczasem gra skończyła się remisem.
check-loses = Według tezy ten, kto ma ruch, nie przegrywa, a tymczasem nie ratuje go żaden ruch.

game-moore = W swoim ruchu weź dowolne liczby kamieni z co najmniej jednego i najwyżej K stosów. Kto bierze ostatni kamień, wygrywa.
game-race = W swoim ruchu dodaj od 1 do 10. Kto pierwszy osiągnie co najmniej N, wygrywa.
game-start = Typowy początek: { $heaps }.
progress-positions = pozycje:
