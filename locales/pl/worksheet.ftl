# Karty pracy: strona, pytania, odpowiedzi, uzasadnienia i błędy.

worksheet-title = Karta pracy
worksheet-key = Klucz odpowiedzi
worksheet-key-of = { $title }: klucz odpowiedzi
worksheet-variant = { $title }, wersja { $n }
worksheet-name = Imię i nazwisko: { $gap }
worksheet-best-play = Gracze wykonują ruchy na przemian. Ruch wygrywający to taki, po którym możesz wygrać bez względu na to, jak zagra przeciwnik.
worksheet-source = Zasady: { $rules }. Utworzono z opcją { OPTION("seed") } { $seed }. Strzałka oznacza jeden ruch.
worksheet-grid = Wiersze to wersje karty, a kolumny to zadania. Po strzałce podano, co zostaje po ruchu wygrywającym.
worksheet-worked = Wersja { $n } z uzasadnieniami
worksheet-column-variant = Nr
worksheet-column-number = Nr
worksheet-column-player = Gracz
worksheet-column-move = Ruch
worksheet-column-left = Pozycja po ruchu
worksheet-node = wygrywa: { $winner }

worksheet-start = { $heaps } Zaczyna { $mover }.
worksheet-ask-who = { $start } Kto wygra, jeśli nikt nie popełni błędu? Odpowiedź uzasadnij.
worksheet-ask-who-or-draw = { $start } Kto wygra, jeśli nikt nie popełni błędu? A może będzie remis? Odpowiedź uzasadnij.
worksheet-ask-move = { $start } Znajdź ruch wygrywający.
worksheet-ask-losing = { $start } Zaczyna { $mover }. Wypisz wszystkie wartości S, dla których { $mover } przegrywa, jeśli przeciwnik nie popełnia błędów.
worksheet-ask-second = { $start } Zaczyna { $mover }. Wyznacz wszystkie wartości S, dla których { $mover } nie może wygrać w pierwszym ruchu, ale może wygrać w swoim drugim ruchu, niezależnie od odpowiedzi przeciwnika.
worksheet-ask-mistake = { $start } Dokładnie jeden z poniższych ruchów to błąd, przez który gracz traci pewną wygraną. Który to ruch? Jak należało zagrać?
worksheet-ask-tree = { $start } Uzupełnij drzewo gry: wpisz pozycje, a potem, idąc od końca, zaznacz przy każdej, kto w niej wygrywa. Kto wygrywa całą grę?

worksheet-answer-winner = Wygrywa { $winner }.
worksheet-answer-draw = Remis.
worksheet-answer-move = Jedyny ruch wygrywający: { $moves }.
worksheet-answer-moves = Wygrywa każdy z ruchów: { $moves }.
worksheet-answer-some-moves = Ruchy wygrywające (może ich być więcej): { $moves }.
worksheet-answer-mistake = Błędem jest ruch nr { $n }: { $played }. { $better }
worksheet-brief-mistake = ruch nr { $n }; { $better }

worksheet-why-win = Ruch wygrywający: { $played }.
worksheet-why-at-once = To od razu daje wygraną.
worksheet-why-lost = W pozycji { $heaps } { $mover } ma ruch i przegrywa, bo cokolwiek zostawi, przeciwnik ma wygrywającą odpowiedź: { $lines }.
worksheet-why-nim = Pozycja { $heaps } jest przegrywająca, bo jej nim-suma to { $sum } = 0.
worksheet-why-sum = Pozycja { $heaps } jest przegrywająca, bo nim-suma wartości Grundy'ego jej stosów to { $sum } = 0.
worksheet-why-theorem = Kto ma ruch w pozycji { $heaps }, ten przegrywa. { $summary }
worksheet-why-rule = Kto ma ruch w pozycji { $heaps }, ten przegrywa, bo { $when }.
worksheet-why-remainder = Gracz, który ma ruch, przegrywa, gdy { $when }, a tutaj { $n } = { $times } · { $modulus } + { $rest }.
worksheet-why-losing-rule = Właśnie dla tych S { $when }.
worksheet-why-second-rule = Dla S = { $size } gramy { $first }.
worksheet-why-wythoff = To przegrywająca para Wythoffa o różnicy { $n }.
worksheet-why-draw = Żaden ruch nie zapewnia wygranej, ale ruch { $line } utrzymuje remis.
worksheet-why-losing = Dla tych S po każdym ruchu przeciwnik może wygrać. Dla pozostałych jest ruch, który mu na to nie pozwala: { $lines }.
worksheet-why-second = Dla tych S żaden ruch nie wygrywa od razu, ale jest taki, po którym przeciwnik już się nie obroni.
worksheet-why-second-size = Dla S = { $size } gramy { $first }, a na ruchy przeciwnika odpowiadamy tak: { $lines }.
worksheet-why-mistake = W pozycji { $before } pewną wygraną ma { $mover }, ale po błędzie ma ją już { $other }: { $line }.
worksheet-why-tree = Kto wygrywa na końcach gałęzi, wiemy z zasad. W pozostałych pozycjach gracz, który ma ruch, wygrywa, jeśli choć jeden ruch prowadzi do jego wygranej; w przeciwnym razie przegrywa.
worksheet-line-over = { $line } (natychmiastowa przegrana)
worksheet-lines-more = { $lines } i tak dalej

worksheet-repeats = Pozycji początkowych jest za mało, więc niektóre zadania się powtarzają. Podaj szerszy zakres, na przykład 5..21.
worksheet-written = Zapisano { $path }. Liczba wersji: { $n }. Aby otrzymać te same karty ponownie, dodaj --seed { $seed }.
worksheet-key-written = Klucz zapisano w pliku { $path }.
worksheet-error-same-file = Karty i klucz muszą trafić do osobnych plików, a dla obu podano { $path }.
worksheet-nothing-proved = Karta pracy nie powstała: limit wyczerpał się, zanim rozwiązano dość pozycji.
worksheet-count-exercises = liczba zadań (`{ OPTION("exercises") }`)
worksheet-count-variants = liczba wersji (`{ OPTION("variants") }`)
worksheet-count-heaps = liczba stosów
worksheet-error-count = W karcie pracy { $what } musi wynosić od 1 do { $most }, a nie { $n }.
worksheet-error-over = W każdej sprawdzonej pozycji początkowej gra jest już skończona.
worksheet-hint-over = Podaj zakresy, w których można jeszcze wykonać ruch.
