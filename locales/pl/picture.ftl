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

legend-forced = jedyny ruch wygrywający
legend-forced-merged = jedyna wygrywająca gałąź; może oznaczać kilka ruchów
legend-winning = jeden z ruchów wygrywających
legend-winning-alone = ruch wygrywający; mogą być też inne
legend-free = tu każdy ruch przegrywa
legend-holding = utrzymuje remis
legend-mistake = traci pewną wygraną
legend-mistake-with-draws = traci wygraną lub remis
legend-unknown-move = nie wiadomo, czy jest dobry
legend-label = stos przed ruchem i po nim
legend-win = kto ma ruch, ten wygrywa
legend-loss = kto ma ruch, ten przegrywa
legend-start = nasz początek
legend-first-move = po pierwszym ruchu
legend-over = koniec gry
legend-draw = remis przy najlepszej grze
legend-unknown = nie wiadomo, kto wygrywa
legend-unjudged = jeszcze bez oceny
legend-barred = tego nie wolno tu powtórzyć
legend-cut = dalsze ruchy pominięto
legend-repeat = ta pozycja już była

tree-note-strategy = { $player } wybiera zawsze jeden najlepszy ruch; pokazano wszystkie odpowiedzi.
tree-note-strategy-cut = { $player } wybiera zawsze jeden najlepszy ruch.
tree-note-guess = { $player } wybiera zawsze jeden ruch, ale nie ma dowodu, że najlepszy.
tree-note-digits = Z długich liczb pokazano tylko początek i koniec. Liczba cyfr najdłuższej: { $n }.
tree-note-graph = Każdą pozycję pokazano raz, choć można do niej dojść różnymi drogami.
tree-note-merged = Ruchy, po których zostają te same stosy w dowolnej kolejności, połączono w jedną gałąź.
tree-note-fitted = Całe drzewo byłoby na jednej stronie nieczytelne, więc rysunek pokazuje mniej.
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
tree-count-merged = Ruchy, po których zostają te same stosy w dowolnej kolejności, liczono jako jeden.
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
tree-hint-fitted = Rysunek pokazuje tyle, ile mieści się na stronie. Możesz to zmienić opcją { OPTION("view") }, { OPTION("depth") } lub { OPTION("max_nodes") }.
warning-mermaid = Mermaid rysuje najwyżej 500 ruchów i 50 000 znaków, więc plik zawiera tylko pierwsze pozycje: { $n }. DOT nie ma takiego ograniczenia.
rows-title = Stosy, każdy w osobnym rzędzie
