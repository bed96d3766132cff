# Proofs as files, and why there may be none.

proof-lean-written = Zapisano { $path }. Aby sprawdzić dowód, uruchom na tym pliku Lean 4: jeśli dowód jest poprawny, nic nie wypisze.
proof-walnut-written = Zapisano { $path }, a obok niego automat. Ostatnie wiersze mówią, jak uruchomić je w programie Walnut.
error-no-proof-file = Plik .{ $ending } nie powstanie. { $cause }
proof-unproved = Niczego nie udowodniono dla wszystkich tych pozycji.
proof-any-count = Taki plik dotyczy ustalonej liczby stosów, więc zamiast { OPTION("heap_count") } podaj zakres dla każdego stosu.
proof-false = Teza jest fałszywa.
proof-other-claim = Taki plik dowodzi tezy o pozycjach przegrywających, którą podaje się w { OPTION("loses") }.
proof-family = Taki plik dotyczy jednej gry, więc każda nazwana liczba musi mieć jedną wartość.
proof-heaps = Potrzeba najwyżej 6 stosów, ruchów, które nie zmieniają ich liczby, oraz wielkości ruchów danych wzorem.
proof-too-long = Gra ma zbyt wiele rodzajów ruchów lub pozycji, by je wypisać.
proof-too-large = Walnut nie czyta liczb tak dużych jak { $number }.
proof-not-linear = Potrzebna jest arytmetyka liniowa, a wyrażenie `{ $part }` nie jest liniowe.
proof-no-formula = Potrzebny jest wzór na pozycje przegrywające, a nie znaleziono żadnego. Jeśli go znasz, użyj `{ QUESTION("check") }`.
proof-no-formula-later = Potrzebny jest wzór dla każdej pozycji, do której może dojść gra, a dla niektórych go nie znaleziono.
proof-no-strategy = Potrzeba kilku wzorów, które wszędzie wskazują wygrywający ruch, a takich nie znaleziono.
proof-too-many-cases = Strategia ma zbyt wiele przypadków dla arytmetyki Leana.
proof-no-measure = Potrzebna jest miara stosów, która maleje w trakcie gry, a takiej nie znaleziono.
hint-proof-limit = Reguła jest udowodniona, ale pliku nie ukończono.
proof-no-automaton = Nie znaleziono automatu, który podaje wyniki.

## The picture of an automaton

automaton-title = Kto wygrywa: { $rules }
automaton-base = w systemie o podstawie { $base }
automaton-digits = { $kind ->
    [fibonacci] w systemie Fibonacciego (1, 2, 3, 5, …; zawsze najpierw największa, która się mieści)
   *[pell] w systemie Pella (1, 2, 5, 12, …; zawsze najpierw największa, która się mieści)
}
automaton-reading = Zapisz { $heaps } { $digits }. Zacznij w stanie 0 i czytaj cyfry od najbardziej znaczącej. Ostatni stan podaje wynik.
automaton-starts = Automat dotyczy tylko pozycji, w których { $tests }.
automaton-others = Jeśli cyfry nie prowadzą do żadnego z pokazanych stanów, wygrywa gracz, który ma ruch.
automaton-table = Każdy wiersz to stan; podaje on następny stan dla każdej kolumny cyfr.
automaton-state = { $outcome ->
    [loss] gracz, który ma ruch, przegrywa
    [win] gracz, który ma ruch, wygrywa
    [draw] remis
   *[none] tu nie kończy się żadna liczba
}
automaton-double = Podwójne koło: gracz, który ma ruch, przegrywa.
automaton-square = Kwadrat to remis.
error-automaton-large = Automat ma zbyt wiele stanów, by go narysować ({ $n }).
hint-automaton-large = Formaty dot i walnut pomieszczą je wszystkie.
