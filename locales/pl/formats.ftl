# Styles of a tree's picture, and a table as a picture.

blank-tree = Uzupełnij pozycje. Potem, idąc od końca, zaznacz przy każdej, kto wygrywa.
blank-minimax = Idąc od końca, wpisz wartość każdej pozycji.
blank-alphabeta = Search from the left with alpha-beta. Write the values and the bounds, and cross out what is cut off.
minimax-best = ruch, który utrzymuje wygraną lub remis
minimax-wins = wygrywa { $player }
alphabeta-bounds = the bounds as the search leaves the position
alphabeta-cut-off = cut off, as α ≥ β
alphabeta-pruned = never looked at
alphabeta-note = The search tries moves in the order shown. Each value is for { $player }, and [α, β] are the bounds as the search leaves the position. It cuts off where α ≥ β.

chart-title = Kto wygrywa: { $starts }
chart-fresh = Each is the start of a game, with no move made yet.
chart-circumstances = At each of these starts: { $notes }.
table-written = Zapisano { $path }.

error-chart-shape = Na rysunku tabeli musi się zmieniać jeden stos albo dwa.
hint-chart-shape = Podaj jeden zakres, na przykład 0..40, albo dwa, na przykład 0..20 0..20.
error-chart-size = Za dużo pozycji na rysunek: oś mieści ich { $line }, a siatka { $side } na { $side }.
hint-chart-size = Wybierz mniejszy zakres albo zapisz plik .csv.
error-picture-option = Opcja { OPTION($option) } nie dotyczy rysunku tabeli.
error-needs-picture = Opcja { OPTION($option) } dotyczy tylko rysunku.
hint-needs-picture = Podaj plik na rysunek, na przykład -o drzewo.svg.
error-minimax-graph = Styl minimax wymaga drzewa: w grafie ta sama pozycja może należeć do obu graczy.
hint-minimax-graph = Użyj { OPTION("view") } full albo { OPTION("view") } strategy.
