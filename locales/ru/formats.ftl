# Styles of a tree's picture, and a table as a picture.

blank-tree = Впишите позиции. Затем, двигаясь с конца, отметьте в каждой, кто выигрывает.
blank-minimax = Двигаясь с конца, впишите оценку каждой позиции.
blank-alphabeta = Search from the left with alpha-beta. Write the values and the bounds, and cross out what is cut off.
minimax-best = ход, сохраняющий выигрыш или ничью
minimax-wins = выигрывает { $player }
alphabeta-bounds = the bounds as the search leaves the position
alphabeta-cut-off = cut off, as α ≥ β
alphabeta-pruned = never looked at
alphabeta-note = The search tries moves in the order shown. Each value is for { $player }, and [α, β] are the bounds as the search leaves the position. It cuts off where α ≥ β.

chart-title = Кто выигрывает: { $starts }
chart-fresh = Each is the start of a game, with no move made yet.
chart-circumstances = At each of these starts: { $notes }.
table-written = Записан файл { $path }.

error-chart-shape = На рисунке таблицы должны меняться одна или две кучи.
hint-chart-shape = Укажите один диапазон, например 0..40, или два, например 0..20 0..20.
error-chart-size = Слишком много позиций для рисунка: на прямой помещается { $line }, а в сетке { $side } на { $side }.
hint-chart-size = Выберите диапазон поменьше или запишите файл .csv.
error-picture-option = Параметр { OPTION($option) } не применяется к рисунку таблицы.
error-needs-picture = Параметр { OPTION($option) } применяется только к рисунку.
hint-needs-picture = Укажите файл для рисунка, например -o tree.svg.
error-minimax-graph = Для стиля minimax нужно дерево: в графе одна позиция может принадлежать обоим игрокам.
hint-minimax-graph = Используйте { OPTION("view") } full или { OPTION("view") } strategy.
