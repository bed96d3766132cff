# Styles of a tree's picture, and a table as a picture.

blank-tree = Uzupełnij pozycje. Potem, idąc od końca, zaznacz przy każdej, kto wygrywa.
blank-minimax = Idąc od końca, wpisz wartość każdej pozycji.
minimax-best = ruch, który utrzymuje wygraną lub remis
minimax-wins = wygrywa { $player }

chart-title = Kto wygrywa: { $starts }
table-written = Zapisano { $path }.

error-chart-shape = na rysunku tabeli musi się zmieniać jeden stos albo dwa
hint-chart-shape = podaj jeden zakres, na przykład 0..40, albo dwa, na przykład 0..20 0..20
error-chart-size = za dużo pozycji na rysunek: oś mieści ich { $line }, a siatka { $side } na { $side }
hint-chart-size = wybierz mniejszy zakres albo zapisz plik .csv
error-picture-option = opcja { OPTION($option) } nie dotyczy rysunku tabeli
error-needs-picture = opcja { OPTION($option) } dotyczy tylko rysunku
hint-needs-picture = podaj plik na rysunek, na przykład -o drzewo.svg
error-minimax-graph = styl minimax wymaga drzewa: w grafie ta sama pozycja może należeć do obu graczy
hint-minimax-graph = użyj { OPTION("view") } full albo { OPTION("view") } strategy
