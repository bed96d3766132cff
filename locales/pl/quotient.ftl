## quotient

quotient-whole = Udowodniono: to jest iloraz misère wszystkich pozycji. Od stosu wielkości { $from } elementy stosów powtarzają się z okresem { $period }; wynika to z twierdzenia o okresowości i ze stosów od 0 do { $last }.
quotient-partial = Udowodniono: to jest iloraz misère pozycji, w których żaden stos nie jest większy niż { $last }. O większych stosach wynik nic nie mówi.
quotient-order = Rząd ilorazu to { $order }, a liczba elementów przegrywających (zbiór P) to { $losing }.
quotient-use = Pomnóż elementy wszystkich stosów. Gracz, który ma ruch, przegrywa wtedy i tylko wtedy, gdy iloczyn należy do P.
quotient-abridged = Długie listy skrócono do { $most } wyrazów; liczba wszystkich relacji to { $n }. Całość podaje JSON.
quotient-heap = Stos
quotient-element = Element
quotient-genus = Genus
quotient-repeats = Dalej elementy stosów od { $from } do { $last } powtarzają się bez końca.
quotient-table-cut = Tabela urywa się na stosie wielkości { $last }. Całość podaje JSON.
quotient-no-genus = Od stosu wielkości { $heap } genus pominięto: krótkie przeszukiwanie nie wystarczyło, by go wyznaczyć.

error-quotient-rules = Ilorazy można obliczać tylko dla gier ósemkowych, gry Grundy'ego i zwykłego zabierania kamieni w podanych liczbach, nie większych niż { $most }.

## verify

verify-true = Certyfikat jest poprawny: jego tabela daje właściwy wynik dla każdej pozycji, którą obejmuje, a żadna mniejsza do tego nie wystarcza.
verify-false = Certyfikat jest niepoprawny. { $reason }
verify-unknown = Sprawdzanie nie dobiegło końca, więc niczego nie udowodniono.

refuted-no-theorem = Twierdzenie o okresowości wymaga gry ósemkowej i okresu równego co najmniej 1.
refuted-period = Okres się nie zgadza: stosy wielkości { $heap } i { $later } mają różne elementy.
refuted-short = Dowód tego okresu wymaga stosów do wielkości { $needed }, a kończą się one na { $last }.
refuted-rows = Wiersze tabeli nie odpowiadają elementom stosów.
refuted-identity = Element 0 nie jest neutralny: zmienia element { $x }.
refuted-commute = Wiersze elementów { $a } i { $b } nie są przemienne.
refuted-unreached = Żadnej pozycji nie odpowiada element { $x }.
refuted-empty = Pustą pozycję oznaczono jako przegraną, a w wersji misère gracz, który nie ma ruchu, wygrywa.
refuted-dead = Na stosie wielkości { $heap } nie ma ruchu, więc musi mu odpowiadać element neutralny 0.
refuted-losing = Element { $x } oznaczono jako przegrywający, ale w jednej z jego pozycji ruch na stosie wielkości { $heap } prowadzi do pozycji również oznaczonej jako przegrana.
refuted-winning = Element { $x } oznaczono jako wygrywający, ale z jednej z jego pozycji, o największym stosie wielkości { $heap }, nie ma ruchu do pozycji oznaczonej jako przegrana.
refuted-mergeable = Żadna dołożona pozycja nie odróżnia elementów { $a } i { $b }, więc tabela jest większa niż iloraz.

error-certificate-json = Pliku { $path } nie da się odczytać jako certyfikatu: { $cause }.
error-certificate-field = Pole `{ $field }` w certyfikacie { $path } ma niewłaściwą postać.
error-certificate-version = Certyfikat { $path } ma format w wersji { $version }, której ten program nie umie odczytać.
error-certificate-game = Certyfikat { $path } dotyczy innej gry: { $game }.
hint-certificate-write =
    { FRONT() ->
        [cli] Certyfikat zapisuje polecenie `laststone quotient ZASADY -o PLIK`.
       *[other] Certyfikat zapisuje odpowiedź na `{ QUESTION("quotient") }`.
    }
