# Style rysunku drzewa oraz tabela jako rysunek.

blank-tree = Uzupełnij pozycje. Potem, idąc od końca, zaznacz przy każdej, kto wygrywa.
blank-cut = Wpisz pozycje, które zostają po tych ruchach.
blank-minimax = Idąc od końca, wpisz wartość każdej pozycji.
blank-alphabeta = Przeszukaj drzewo od lewej algorytmem alfa-beta. Wpisz wartości i granice, a odcięte gałęzie skreśl.
minimax-best = ruch, który utrzymuje wygraną lub remis
minimax-wins = wygrywa { $player }
alphabeta-bounds = granice przy wyjściu z pozycji
alphabeta-cut-off = odcięcie, bo α ≥ β
alphabeta-pruned = tu algorytm nie zagląda
alphabeta-note = Algorytm sprawdza ruchy w pokazanej kolejności. { $player } dąży do jak największej wartości, a [α, β] to granice w chwili wyjścia z pozycji. Odcięcie następuje, gdy α ≥ β.

chart-title = Kto wygrywa: { $starts }
chart-fresh = Każde pole to początek gry, przed pierwszym ruchem.
chart-circumstances = W każdej z tych pozycji: { $notes }.
table-written = Zapisano { $path }.

error-chart-shape = Na rysunku tabeli musi się zmieniać jeden stos albo dwa.
hint-chart-shape = Podaj jeden zakres, na przykład 0..40, albo dwa, na przykład 0..20 0..20.
error-chart-size = Za dużo pozycji na rysunek: oś mieści ich { $line }, a siatka { $side } na { $side }.
hint-chart-size = Wybierz mniejszy zakres albo zapisz plik .csv.
error-picture-option = Opcja { OPTION($option) } nie dotyczy rysunku tabeli.
error-needs-picture = Opcja { OPTION($option) } dotyczy tylko rysunku.
hint-needs-picture = Podaj plik na rysunek, na przykład -o drzewo.svg.
error-minimax-graph = Ten styl wymaga drzewa: w grafie ta sama pozycja może należeć do obu graczy.
hint-minimax-graph = Użyj { OPTION("view") } full albo { OPTION("view") } strategy.
