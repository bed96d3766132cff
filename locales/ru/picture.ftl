# Дерево игры в виде рисунка и в виде текста.

tree-title-full = Дерево игры: { $start }
tree-title-strategy = Стратегия: { $start }
tree-title-graph = Граф игры: { $start }
tree-move-number = ход { $n }
tree-over = конец игры
tree-over-won = конец игры: выигрывает { $winner }
tree-over-drawn = конец игры: ничья

tag-draw = ничья
tag-last-wins = последний ход выигрывает
tag-last-loses = последний ход проигрывает
tag-turn = ходит { $player }

mark-forced = вынужденный
mark-winning = выигрышный
mark-free = произвольный
mark-holding = ничейный
mark-mistake = ошибка
mark-unknown = без оценки

legend-forced = единственный выигрышный ход
legend-winning = один из выигрышных ходов
legend-free = здесь любой ход проигрывает
legend-holding = сохраняет ничью
legend-mistake = упускает выигрыш
legend-mistake-with-draws = упускает выигрыш или ничью
legend-unknown-move = неизвестно, хорош ли ход
legend-label = куча до и после хода
legend-win = кто ходит, тот выигрывает
legend-loss = кто ходит, тот проигрывает
legend-draw = ничья при правильной игре
legend-unknown = исход неизвестен
legend-unjudged = not judged yet
legend-barred = barred here: it may not be repeated
legend-cut = остальные ходы не показаны
legend-repeat = позиция повторилась

tree-note-strategy = { $player } каждый раз делает один лучший ход; показаны все ответы.
tree-note-guess = { $player } каждый раз делает один ход, но не доказано, что он лучший.
tree-note-digits = У длинных чисел показаны первые и последние цифры. Цифр в самом длинном: { $n }.
tree-note-graph = Одинаковые позиции показаны один раз, как бы они ни возникли.
tree-note-fitted = The full tree could not be read on one page, so this picture shows less.
tree-note-cut = Дерево обрезано: { $n-count ->
    [one] показана { $n } позиция
    [few] показаны { $n } позиции
   *[many] показано { $n } позиций
}.
tree-count = В полном дереве { $n } { $n-count ->
    [one] позиция
    [few] позиции
   *[many] позиций
} и { $games } { $games-count ->
    [one] законченная партия
    [few] законченные партии
   *[many] законченных партий
}: { $shares }.
tree-wins = { $player } выигрывает { $n }
tree-draws = { $n } { $n-count ->
    [one] заканчивается
   *[many] заканчиваются
} вничью
tree-written = Записан файл { $path } ({ $n } { $n-count ->
    [one] позиция
    [few] позиции
   *[many] позиций
}).
tree-hint-cut = Поместились не все ходы. Увеличьте { OPTION("max_nodes") } или выберите более компактный вид с помощью { OPTION("view") }.
tree-hint-fitted = The picture shows what fits a page. To choose yourself, use { OPTION("view") }, { OPTION("depth") } or { OPTION("max_nodes") }.
rows-title = The heaps, row by row
