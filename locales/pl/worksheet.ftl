# Karty pracy: strona, pytania, odpowiedzi, uzasadnienia i błędy.

worksheet-title = Karta pracy
worksheet-key = Klucz odpowiedzi
worksheet-key-of = { $title }: answer key
worksheet-variant = { $title }, wersja { $n }
worksheet-name = Imię i nazwisko: { $gap }
worksheet-best-play = Gracze wykonują ruchy na przemian. Ruch jest wygrywający, jeśli pozwala wygrać przy każdej dalszej grze przeciwnika.
worksheet-source = Zasady: { $rules }. Utworzono z opcją { OPTION("seed") } { $seed }. Strzałka oznacza jeden ruch.
worksheet-merged = Ruchy, po których zostają te same stosy w innej kolejności, liczymy jako jeden.
worksheet-grid = Each row is a variant, and each column an exercise. After an arrow stands what a winning move leaves.
worksheet-worked = Variant { $n }, with reasons
worksheet-column-variant = No.
worksheet-column-number = Nr
worksheet-column-player = Gracz
worksheet-column-move = Ruch
worksheet-column-left = Pozycja po ruchu
worksheet-node = wygrywa: { $winner }

worksheet-start = { $heaps } Zaczyna { $mover }.
worksheet-ask-who = { $start } Kto wygra przy najlepszej grze obu stron? Uzasadnij odpowiedź.
worksheet-ask-who-or-draw = { $start } Kto wygra przy najlepszej grze obu stron? A może będzie remis? Uzasadnij odpowiedź.
worksheet-ask-move = { $start } Znajdź ruch wygrywający.
worksheet-ask-losing = { $start } Zaczyna { $mover }. Wypisz wszystkie S, dla których { $mover } przegrywa przy najlepszej grze obu stron.
worksheet-ask-second = { $start } Zaczyna { $mover }. Znajdź wszystkie S, dla których { $mover } nie może wygrać pierwszym ruchem, ale może wygrać swoim drugim ruchem przy każdej odpowiedzi przeciwnika.
worksheet-ask-mistake = { $start } Dokładnie jeden z poniższych ruchów zaprzepaszcza wygraną. Który? Jak należało zagrać?
worksheet-ask-tree = { $start } Uzupełnij drzewo gry: wpisz pozycje, a potem, zaczynając od końcowych, zaznacz przy każdej, kto z niej wygrywa. Kto wygrywa całą grę?

worksheet-answer-winner = Wygrywa { $winner }.
worksheet-answer-draw = Remis.
worksheet-answer-move = Jedyny ruch wygrywający: { $moves }.
worksheet-answer-moves = Wygrywa każdy z ruchów: { $moves }.
worksheet-answer-some-moves = Ruchy wygrywające (może ich być więcej): { $moves }.
worksheet-answer-mistake = Błędem jest ruch nr { $n }: { $played }. { $better }
worksheet-brief-mistake = move { $n }; { $better }

worksheet-why-win = Ruch wygrywający: { $played }.
worksheet-why-at-once = To od razu daje wygraną.
worksheet-why-lost = W pozycji { $heaps } { $mover } ma ruch i przegrywa, bo z każdej pozycji, którą może zostawić, przeciwnik wygrywa: { $lines }.
worksheet-why-nim = Nim-suma stosów { $heaps } wynosi 0.
worksheet-why-sum = At { $heaps } the player to move loses, as the nim-sum of the heaps' Grundy values is { $sum } = 0.
worksheet-why-theorem = At { $heaps } the player to move loses. { $summary }
worksheet-why-rule = At { $heaps } the player to move loses, as { $when }.
worksheet-why-remainder = The player to move loses when { $when }, and { $division }.
worksheet-why-losing-rule = These are the sizes at which { $when }.
worksheet-why-second-rule = For S = { $size }, play { $first }.
worksheet-why-wythoff = To przegrywająca para Wythoffa o różnicy { $n }.
worksheet-why-draw = Żaden ruch nie wymusza wygranej, ale ruch { $line } utrzymuje remis.
worksheet-why-losing = Wtedy każdy ruch pozwala przeciwnikowi wygrać. Dla każdego innego S jest ruch, który na to nie pozwala: { $lines }.
worksheet-why-second = Wtedy żaden ruch nie wygrywa od razu, ale jest taki, po którym przeciwnik nie ma obrony.
worksheet-why-second-size = Dla S = { $size } gramy { $first }, a po każdej odpowiedzi kończymy grę: { $lines }.
worksheet-why-mistake = W pozycji { $before } wygraną może wymusić { $mover }, a po błędzie wygrywa { $other }: { $line }.
worksheet-why-tree = O pozycjach końcowych rozstrzygają zasady. W pozostałych gracz, który ma ruch, wygrywa, jeśli choć jeden ruch prowadzi do jego wygranej, a w przeciwnym razie przegrywa.
worksheet-line-over = { $line } (natychmiastowa przegrana)
worksheet-lines-more = { $lines } i tak dalej

worksheet-repeats = Pozycji początkowych jest za mało, więc niektóre zadania się powtarzają. Podaj szerszy zakres, na przykład 5..21.
worksheet-written = Zapisano { $path }. Liczba wersji: { $n }. Aby otrzymać te same karty ponownie, dodaj --seed { $seed }.
worksheet-key-written = Wrote the key to { $path }.
worksheet-error-same-file = The sheets and the key need a file each, but both would go to { $path }.
worksheet-nothing-proved = Karta pracy nie powstała: limit wyczerpał się, zanim rozwiązano dość pozycji.
worksheet-count-exercises = liczba zadań (`{ OPTION("exercises") }`)
worksheet-count-variants = liczba wersji (`{ OPTION("variants") }`)
worksheet-count-heaps = liczba stosów
worksheet-error-count = W karcie pracy { $what } musi wynosić od 1 do { $most }, a nie { $n }.
worksheet-error-over = W każdej sprawdzonej pozycji początkowej gra jest już skończona.
worksheet-hint-over = Podaj zakresy, w których można jeszcze wykonać ruch.
