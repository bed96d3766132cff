# Błędne dane: przyczyna (error-), czego oczekiwano (expected-) i poprawka (hint-).

label-error = błąd
label-warning = ostrzeżenie
label-note = uwaga
label-help = wskazówka

error-rules-too-long = Zasady są dłuższe niż { $limit } MiB.
error-too-deep = Liczba poziomów zagnieżdżenia przekracza { $limit }.
error-too-many-names = Liczba nazw w jednym ruchu nie może przekraczać { $limit }.
error-number-too-long = Ta liczba ma ponad { $limit } cyfr.
error-all-digits = Liczby do tego miejsca mają razem ponad { $limit } cyfr.
error-missing = Czegoś tu brakuje: { $expected }.
error-unexpected = Tutaj nie pasuje `{ $found }`. W tym miejscu może stać: { $expected }.
error-unknown-clause = Żadna zasada nie zaczyna się od `{ $found }`.
error-unknown-name = `{ $found }` nic tutaj nie znaczy.
error-name-taken = Nazwa `{ $found }` jest już zajęta.
error-no-moves = W tych zasadach nie ma żadnego ruchu.
error-two-endings = Zasady zawierają i `last wins`, i `last loses`.
error-not-whole = `{ $found }` nie jest liczbą całkowitą.
error-caret = `^` to potęga, ale między dwoma stosami często oznacza XOR.
error-ceil = `ceil` zaokrągla w górę wynik dzielenia, więc ostatnim działaniem musi być dzielenie.
error-in-braces = Listę liczb po `in` trzeba ująć w klamry.
error-in-divisors = Po `in` słowo `{ $found }` nie mówi, o którą liczbę chodzi.
error-one-argument = `{ $name }` przyjmuje jedną liczbę.
error-nested-aggregate = `count` ani `sum` nie może stać wewnątrz innego `count` lub `sum`.
error-heaps-is-a-number = `{ $found }` nie przegląda stosów, bo `heaps` to tylko ich liczba.
error-aggregate-without-heap = W `{ $found }` nie ma `n`, które oznacza po kolei każdy stos.
error-several-only-take = Na jednym lub wielu stosach naraz może działać tylko `take`.
error-falling-range = Zakres `{ $found }` maleje.
error-no-box = Między { $low } a { $high } nie ma żadnych pozycji. Obie muszą mieć tyle samo stosów i żaden stos nie może maleć.
error-none-sorted = W tych zakresach żadna pozycja nie ma stosów w kolejności od najmniejszego do największego.
error-endless-rows = Warunek spełnia nieskończenie wiele pozycji, więc zakres musi mieć górną granicę.
error-too-many-rows = Wierszy jest skończenie wiele, ale za dużo, by je wypisać, więc zakres musi mieć górną granicę.
error-open-table = Nie udało się udowodnić, że wierszy jest skończenie wiele, więc zakres musi mieć górną granicę.
error-endless-set = `{ $op } { $found }` nie miałoby największej wartości.
error-power-base = Podstawa potęg musi wynosić co najmniej 1.
error-no-move = `{ $found }` nie jest ruchem.
error-octal = `{ $found }` nie jest kodem ósemkowym.
error-bare-amounts = Zasada nie może zaczynać się od samych liczb.
error-prefix-twice = `{ $found }` nie da się pogodzić z wcześniejszym przedrostkiem tej samej zasady.
error-too-many-onces = Liczba zasad z `once:` nie może przekraczać { $limit }.
error-once-several = `once:` dotyczy jednej zasady, a tu zaczyna się następna.
error-whose-condition = Warunek przed tym przecinkiem może dotyczyć każdego z dwóch ruchów.
error-which-move = To są dwa ruchy, a dalszy ciąg może dotyczyć jednego albo obu.
error-opening-also = W pierwszym ruchu obowiązują tylko zasady `opening:`, więc muszą wymieniać wszystkie ruchy.
error-and = To może być wybór jednego z dwóch ruchów albo jeden ruch złożony z obu.
error-exact-half = Połowa nieparzystego stosu zostałaby zaokrąglona w dół, więc dokładna połowa wymaga warunku.
error-guard-first = Warunek może stać na początku tylko przed ruchem na jednym stosie, który może mieć `if`.
error-otherwise = `inaczej` musi stać po ruchu z jednym warunkiem dotyczącym stosu.
error-whole-game = `{ $name }` mówi też, jak kończy się gra, więc nie może mieć przedrostka.
error-pass-heap = Pas nie dotyczy żadnego stosu.
error-needs-move = To da się zapisać tylko jako `move`.
error-start-in-rules = Początkowe stosy nie należą do zasad.
error-heap-number = Stosy mają numery od 1 do { $limit }.
error-heap-letter = Warunek może wskazać tylko stosy od `a` do `z`, oprócz czternastego.
error-which-heap = Tutaj `{ $found }` nie mówi, o który stos chodzi.
error-ending-prefix = Warunek końca może mieć tylko przedrostek `first:` albo `second:`.
error-last-move-prefix = Znaczenie ostatniego ruchu jest wspólne dla całej gry, więc nie może mieć przedrostka.
error-last-move-verdict = Ostatni ruch albo wygrywa, albo przegrywa.
error-target-falls = Żaden ruch nie zwiększa sumy, więc nie wiadomo, jak osiągnąć tę liczbę.
error-only-heap = Zasady mówią o jedynym stosie, `n`, a stosów może być kilka.
error-no-such-heap = W zasadach `{ $name }` to stos nr { $number }, a liczba stosów wynosi { $n }.
error-amount-thousands = `{ $found }` może być jedną liczbą albo dwiema.
error-let-name = `{ $found }` nie może być nazwą liczby. Nazwa to jedno słowo, najwyżej { $limit } bajty.
error-let-many = { OPTION("let") } może dać najwyżej { $names } nazwy i { $games } gier.
error-let-range = Tutaj { OPTION("let") } przyjmuje jedną wartość. Zakres można podać w `table`, `pattern` i `survey`.
error-let-chart = Rysunek pokazuje jedną grę, więc { OPTION("let") } musi podać jedną wartość.
error-with-values = Dla { $values }: { $cause }
error-last-move = `{ $found }` nie jest jednym ruchem z jedną liczbą.
error-moves-uncounted = Ta pozycja ma zbyt wiele ruchów, by je policzyć: dostępnych jest tylko pierwszych { $millions } mln.
error-option = `{ $found }` nie jest poprawną wartością opcji { OPTION($option) }.
error-oracle-amounts = Któryś ruch zabiera więcej niż { $most }, a tylko tyle mieści { OPTION("amounts") }.
error-oracle-takes = Tablica ruchów wymaga zasad, w których każdy ruch zabiera kamienie z jednego stosu i żadnego nie dzieli.
hint-oracle-takes = `{ QUESTION("solve") }` z `all_moves` podaje wygrywające ruchy przy dowolnych zasadach.
error-players-alike = Obaj gracze nazywają się tak samo: { $name }. Nadaj im różne nazwy.
error-puzzles-open = Zagadki losuje się z zakresów, które mają oba końce.
error-puzzles-no-win = W tych zakresach nie znaleziono pozycji wygranej dla gracza na ruchu, poza grami już zakończonymi.
error-puzzles-no-loss = W tych zakresach nie znaleziono pozycji przegranej dla gracza na ruchu, poza grami już zakończonymi.
error-title-long = Liczba znaków w tytule nie może przekraczać { $most }.

expected-text = `{ $text }`
expected-end = koniec warunku
expected-clause-end = koniec zasady
expected-value = liczba lub nazwa
expected-operator = znak działania
expected-amounts = lista dozwolonych liczb
expected-move = ruch
expected-name = nazwa, na przykład `n`
expected-ending = `wins` albo `loses`
expected-heap-count = liczba stosów, co najmniej 1

hint-did-you-mean = Czy chodziło o `{ $text }`?
hint-upper-bound = Podaj ją, na przykład `0..100`. Regułę dla dowolnie dużych stosów podaje `pattern`.
hint-example = Na przykład: `{ $text }`.
hint-nearest = Najbliższa zasada to `{ $text }`. Sprawdź, czy to ta sama gra.
hint-let =
    { FRONT() ->
        [json] Jeśli to liczba, wpisz w tym miejscu jej wartość.
        [python] Jeśli to liczba, podaj jej wartość, na przykład `let="{ $name }=3"`.
       *[other] Jeśli to liczba, podaj jej wartość, na przykład `{ OPTION("let") } { $name }=3`.
    }
hint-names-or-let = { $names } { $hint }
hint-only-heap = Napisz `total`, `largest` lub `smallest` albo `a`, `b`, … dla stosów od lewej.
hint-start =
    { FRONT() ->
        [cli] Podaj je po zasadach, na przykład: laststone solve "weź od 1 do 3" 21
       *[other] Podaj je w polu stosów.
    }
hint-amount-thousands = Dwie liczby rozdziel przecinkiem, a jedną zapisz bez odstępu.
hint-option =
    { FRONT() ->
        [cli] Na przykład: `{ OPTION($option) } { $value }`.
       *[other] Na przykład: `{ $value }`.
    }
hint-one-of = Do wyboru: { $choices }.
hint-names = Tutaj można użyć nazw: { $names }.
hint-clauses =
    { FRONT() ->
        [cli] Zasada zaczyna się od take, add, multiply, divide, move, last, win, lose lub draw albo jest nazwą z listy `laststone games`.
       *[other] Zasada zaczyna się od take, add, multiply, divide, move, last, win, lose lub draw albo jest nazwą gry, na przykład `nim`.
    }
hint-semicolon = Oddziel zasady znakiem `;`, na przykład `take 1,2; last loses`.
hint-and = Wybór zapisz słowem `lub`. Jeden ruch na dwóch stosach zapisuje się tak: `move a,b -> a-2,b-1`.
hint-commas = Oddziel liczby przecinkami, na przykład `take 1,2,3`.
hint-list-or-range = Napisz listę, na przykład `1,5`, albo zakres, na przykład `1..5`.
hint-amount = Liczba w ruchu wynosi co najmniej 1. Aby pozwolić na pas, dopisz `pass`.
hint-caret = Napisz `xor({ $a },{ $b })`, jeśli chodzi o XOR, albo `{ $a }^({ $b })`, jeśli o potęgę.
hint-one-ending = Napisz albo `last wins`, albo `last loses`.
hint-octal = Kod to `0.` lub `4.`, a dalej cyfry od 0 do 9 lub od A do F, na przykład `0.77` albo `0.3F`.
hint-quotes = Ujmij zasady w cudzysłów, na przykład: laststone solve "take 1,2; last loses" 5

# Teksty, które można rozumieć na dwa sposoby.

doubt-dash = `{ $found }` może być zakresem albo odejmowaniem.
doubt-bare-operand = `{ $found }` nie jest z niczym porównywane, więc samo jest prawdą, o ile nie wynosi 0.
doubt-constant-test = `{ $found }` daje ten sam wynik dla każdej wartości.
doubt-fraction = `{ $found }` może być dokładnym ułamkiem albo liczbą zaokrągloną najpierw w dół.
doubt-whole-list = Warunek może dotyczyć całego `{ $found }` albo tylko ostatniej liczby.
doubt-whose-condition = `{ $found }` może dotyczyć każdego z tych ruchów albo tylko ostatniego.
doubt-base = `{ $n }` może być jedną liczbą albo kolejną podstawą potęg.
doubt-pass = `{ $found }` może zostawić { $heaps } bez zmian. Taki ruch może być zabroniony albo być pasem, przez który gra bywa remisowa.
doubt-octal-comma = `{ $found }` może oznaczać dwie liczby albo kod ósemkowy.
doubt-last-loses = Ostatni ruch ma przegrywać, ale według `{ $found }` wygrywa.
doubt-all-except = `{ $found }` może mówić, ile ma zostać, albo ile wziąć nie wolno.
doubt-except-if = W `{ $found }` warunek może dotyczyć wyjątku albo całego ruchu.
doubt-divide = `{ $found }` może oznaczać podział stosu na części albo dzielenie jego wielkości.
doubt-both = W `{ $found }` liczba może być dla każdego stosu inna albo dla obu taka sama.
doubt-any-heaps = `{ $found }` może znaczyć jeden wybrany stos albo kilka naraz.
doubt-so-many-heaps = `{ $found }` może znaczyć co najmniej tyle albo dokładnie tyle.
doubt-same = W `{ $found }` ta sama liczba może być jedną z podanych wcześniej albo dowolną.
doubt-once = `{ $found }` może pozwalać na każdą liczbę po razie albo na jeden taki ruch.
doubt-to-heap = `{ $found }` może wskazywać stos albo być zakresem.
doubt-empty-range = W zakresie `{ $found }` nie ma żadnej liczby.
doubt-zero = W `{ $found }` zero może oznaczać pas albo nie być ruchem.
doubt-no-first-move = `{ $found }` wymaga wcześniejszego ruchu, a nie znaleziono żadnego pierwszego ruchu.
doubt-no-move = `{ $found }` nie daje ruchu w żadnej ze sprawdzonych pozycji.
doubt-no-new-move = `{ $found }` może ograniczać `{ $other }`. Jako kolejny rodzaj ruchu niczego nie dodaje w żadnej ze sprawdzonych pozycji.
doubt-bound = `{ $found }` może ograniczać `{ $other }` albo być kolejnym rodzajem ruchu.
doubt-instead = `{ $found }` może zastępować liczby z `{ $other }` albo je uzupełniać.
doubt-no-amounts = `{ $found }` zabrania powtarzania liczby, a żaden ruch tutaj jej nie ma.
doubt-reach = Ruch może zmniejszyć sumę, więc `{ $found }` może oznaczać dokładnie tę liczbę albo także każdą dalszą.
doubt-never-ends = Nie znaleziono ruchu, który prowadzi do `{ $found }`.
doubt-overruled = `{ $found }` nie rozstrzyga żadnej ze sprawdzonych pozycji, bo zachodzi w nich też wcześniejszy warunek, na przykład `{ $other }`.
hint-readings = Napisz wprost, o co chodzi, na przykład { $choices }.

warning-empty-range = Zakres `{ $found }` jest pusty.
warning-from-one = Liczba w ruchu wynosi co najmniej 1, więc `{ $found }` zaczyna się od 1.
warning-too-few-heaps = Ruchu `{ $found }` nie da się nigdy wykonać: jest za mało stosów.
warning-no-target = Stosy zawsze mogą rosnąć, a nic nie kończy gry. Dodaj cel, na przykład `win if total >= 100`.

limit-time =
    { FRONT() ->
        [cli] Skończył się czas. Limit zwiększysz opcją --timeout SEKUNDY.
        [library] Skończył się czas. Limit zwiększysz przez `Budget::timeout`.
        [python] Skończył się czas. Limit zwiększysz przez timeout=SEKUNDY.
       *[other] Skończył się czas.
    }
limit-memory =
    { FRONT() ->
        [cli] Zabrakło pamięci. Limit zwiększysz opcją --max-memory ROZMIAR.
        [library] Zabrakło pamięci. Limit zwiększysz przez `Budget::max_memory`.
        [python] Zabrakło pamięci. Limit zwiększysz przez max_memory=BAJTY.
       *[other] Zabrakło pamięci.
    }
limit-cancelled = Obliczenia zostały przerwane.
limit-digits = Pewna liczba przekroczyła 10 000 cyfr; tej granicy nie podnosi żadna opcja.
limit-primes = Pewna liczba jest za duża, by ją rozłożyć na czynniki lub dowieść, że jest pierwsza.
limit-unproved = Nie znaleziono dowodu dla wszystkich pozycji początkowych.
limit-length = Niektóre gry są za duże, by ustalić długość rozgrywki, więc może brakować wierszy.
limit-time-no-target = Skończył się czas. Większy limit nie pomoże, bo gra nie ma celu.
limit-memory-no-target = Zabrakło pamięci. Żadne --max-memory nie wystarczy, bo gra nie ma celu.
