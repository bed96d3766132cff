# Drzewo gry jako rysunek i jako tekst.

tree-title-full = Drzewo gry: { $start }
tree-title-strategy = Strategia: { $start }
tree-title-graph = Graf gry: { $start }
tree-move-number = ruch { $n }
tree-over = koniec gry
tree-over-won = koniec gry: wygrywa { $winner }
tree-over-drawn = koniec gry: remis

tag-draw = remis
tag-last-wins = ostatni ruch wygrywa
tag-last-loses = ostatni ruch przegrywa
tag-turn = ruch ma { $player }

mark-forced = wymuszony
mark-winning = wygrywający
mark-free = dowolny
mark-holding = remisujący
mark-mistake = błąd
mark-unknown = nieoceniony

legend-forced = jedyny ruch, który wygrywa
legend-winning = jeden z ruchów, które wygrywają
legend-free = tu każdy ruch przegrywa
legend-holding = utrzymuje remis
legend-mistake = zaprzepaszcza wygraną
legend-mistake-with-draws = zaprzepaszcza wygraną lub remis
legend-unknown-move = nie wiadomo, czy jest dobry
legend-label = stos przed ruchem i po nim
legend-win = kto ma ruch, ten wygrywa
legend-loss = kto ma ruch, ten przegrywa
legend-draw = remis przy najlepszej grze
legend-unknown = nie wiadomo, kto wygrywa
legend-unjudged = not judged yet
legend-barred = barred here: it may not be repeated
legend-cut = dalsze ruchy pominięto
legend-repeat = ta pozycja już była

tree-note-strategy = { $player } wykonuje zawsze jeden najlepszy ruch; pokazano wszystkie odpowiedzi.
tree-note-guess = { $player } wykonuje zawsze jeden ruch, ale nie dowiedziono, że jest on najlepszy.
tree-note-digits = Z długich liczb pokazano tylko początek i koniec. Liczba cyfr najdłuższej: { $n }.
tree-note-graph = Jednakowe pozycje pokazano raz, bez względu na to, jak do nich doszło.
tree-note-fitted = The full tree could not be read on one page, so this picture shows less.
tree-note-cut = Drzewo jest przycięte: pokazano { $n } { $n-count ->
    [one] pozycję
    [few] pozycje
   *[many] pozycji
}.
tree-count = Całe drzewo ma { $n } { $n-count ->
    [one] pozycję
    [few] pozycje
   *[many] pozycji
} i { $games } { $games-count ->
    [one] możliwą partię
    [few] możliwe partie
   *[many] możliwych partii
}: { $shares }.
tree-wins = { $player } wygrywa { $n }
tree-draws = { $n } { $n-count ->
    [few] kończą
   *[other] kończy
} się remisem
tree-written = Zapisano plik { $path } ({ $n } { $n-count ->
    [one] pozycja
    [few] pozycje
   *[many] pozycji
}).
tree-hint-cut = Nie wszystkie ruchy się mieszczą. Zwiększ { OPTION("max_nodes") } albo wybierz mniejszy widok opcją { OPTION("view") }.
tree-hint-fitted = The picture shows what fits a page. To choose yourself, use { OPTION("view") }, { OPTION("depth") } or { OPTION("max_nodes") }.
rows-title = The heaps, row by row
