# Дерево игры в виде рисунка и в виде текста.

tree-title-full = Дерево игры: { $start }
tree-title-strategy = Стратегия: { $start }
tree-title-graph = Граф игры: { $start }
tree-move-number = ход { $n }
tree-over = конец игры
tree-over-won = победитель — { $winner }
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

legend-forced = выигрывает только он
legend-forced-merged = выигрывает только эта ветвь; ходов в ней может быть несколько
legend-winning = выигрывает не только он
legend-winning-alone = выигрывает; возможно, не только он
legend-free = все ходы проигрывают
legend-holding = сохраняет ничью
legend-mistake = упускает выигрыш
legend-mistake-with-draws = упускает выигрыш или ничью
legend-unknown-move = оценка хода неизвестна
legend-label = куча до и после хода
legend-win = кто ходит, тот выигрывает
legend-loss = кто ходит, тот проигрывает
legend-start = начало нашей игры
legend-first-move = после первого хода
legend-over = игра окончена
legend-draw = ничья при правильной игре
legend-unknown = исход неизвестен
legend-unjudged = оценки пока нет
legend-barred = запрещено: повторять нельзя
legend-cut = остальные ходы не показаны
legend-repeat = позиция повторилась

tree-note-strategy = { $player } каждый раз делает один лучший ход, а у противника показаны все ходы.
tree-note-strategy-cut = { $player } каждый раз делает один лучший ход.
tree-note-guess = { $player } каждый раз делает один ход, но не доказано, что он лучший.
tree-note-digits = У длинных чисел показаны первые и последние цифры. Цифр в самом длинном: { $n }.
tree-note-graph = Каждая позиция показана один раз, даже если к ней ведут разные пути.
tree-note-merged = Ходы, после которых остаются те же кучи в любом порядке, объединены в одну ветвь.
tree-note-fitted = Полное дерево не помещается на страницу, поэтому рисунок сокращён.
tree-note-cut = Дерево построено не до конца: { $n-count ->
    [one] показана { $n } позиция
    [few] показаны { $n } позиции
   *[many] показано { $n } позиций
}.
tree-count = В полном дереве { $n } { $n-count ->
    [one] позиция
    [few] позиции
   *[many] позиций
} и { $games } { $games-count ->
    [one] партия
    [few] партии
   *[many] партий
}: { $shares }.
tree-count-merged = Ходы, после которых остаются те же кучи в любом порядке, считаются за один.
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
tree-hint-fitted = На рисунке то, что помещается на страницу. Чтобы выбрать самим, укажите { OPTION("view") }, { OPTION("depth") } или { OPTION("max_nodes") }.
warning-mermaid = Mermaid рисует не больше 500 ходов и 50 000 знаков, поэтому в файле только первые позиции: { $n }. У формата DOT такого предела нет.
rows-title = Кучи, выложенные рядами
