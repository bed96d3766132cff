# Ответы команд solve, table, check и games.

welcome = laststone решает ним и похожие игры, рисует их, объясняет и играет в них. Попробуйте:
welcome-more = `laststone --help` выводит список команд, а `laststone games` — список известных игр.

start-heap = В куче { $stones }.
start-heaps = Число { noun-many } в кучах: { $heaps }.
starts-heap = В куче S { noun-many }, где { $bounds }.
starts-heaps = Число { noun-many } в кучах: ({ $heaps }), где { $bounds }.

verdict-over = Игра уже окончена: выигрывает { $winner }.
verdict-win = { $mover } ходит и выигрывает.
verdict-loss = { $mover } ходит и проигрывает: после любого хода выигрывает { $other }.
verdict-draw = Ходит { $mover }. При правильной игре будет ничья: выигрышной стратегии нет ни у кого.
verdict-unknown = Кто выигрывает, выяснить не удалось: исчерпан лимит.

solution-length = При правильной игре партия длится { $n } { $n-count ->
    [one] ход
    [few] хода
   *[many] ходов
} (класс { $class }).
solution-only-move = Единственный выигрышный ход:
solution-moves = Выигрышные ходы:
solution-some-moves = Выигрышные ходы (возможно, не все):
solution-no-move = Выигрышный ход найти не удалось: исчерпан лимит.
solution-heap-numbers = Кучи нумеруются слева направо.
solution-blunder = Есть ход, после которого противник может сразу выиграть.
solution-no-blunder = Нет хода, после которого противник мог бы сразу выиграть.
solution-grundy = Число Гранди: { $value }.
solution-method = Способ доказательства: { $method }.

method-grundy = ним-сумма чисел Гранди всех куч
method-misere-subtraction = правило мизерной игры с постоянным набором ходов
method-tame = правило мизерной игры для ручных куч
method-quotient = мизерный фактормоноид игры
method-sieve = решето проигрышных позиций
method-wythoff = пары Витхоффа и золотое сечение
method-fibonacci = разложение размера кучи в сумму чисел Фибоначчи
method-moore = двоичные столбцы Мура
method-staircase = ним-сумма ступенек, взятых через одну
method-euclid = сравнение отношения куч с золотым сечением
method-stretches = отрезки размеров кучи, на которых исходы повторяются; каждый сверен с правилами
method-automaton = конечный автомат, который читает размеры куч по цифрам и сверен с правилами для любых размеров
method-search = перебор позиций с конца игры

outcome-win = выигрыш
outcome-loss = проигрыш
outcome-draw = ничья
outcome-unknown = неизвестно
answer-yes = да
answer-no = нет
column-heap = куча
column-heap-number = { $n }-я куча
column-outcome = исход
column-plies = ходов
column-class = класс
column-blunder = зевок
column-grundy = Гранди

table-losing = Проигрышные позиции для того, кто ходит: { $starts }
table-winning = Выигрышные позиции для того, кто ходит: { $starts }
table-drawn = Ничейные позиции: { $starts }
table-unknown = Позиции с неизвестным исходом: { $starts }
table-class = { $class }, { $winner ->
    [mover] тот, кто ходит,
   *[other] противник
} выигрывает своим { $n-count ->
    [1] первым ходом
   *[many] { $n }-м ходом, не раньше
}: { $starts }
table-blunders = Позиции, где после неудачного хода противник выигрывает сразу: { $starts }
table-none = нет
table-none-known = неизвестно
table-perhaps-more = { $starts } и, возможно, другие
table-more = { $starts }, … (всего { $n })
table-choices = { $outcome ->
    [win] Тот, кто ходит, выигрывает при
    [loss] Тот, кто ходит, проигрывает при
    [draw] Ничья при
   *[unknown] Исход неизвестен при
} { $values }
table-varying = В списках указано число { noun-many } { noun-heap-in }.
table-counts = Всего позиций { $total }, из них: { $counts }.
table-count = { $outcome } — { $n }
table-matched = Позиций, подходящих под условие: { $n }.
table-counts-where = Позиций, в которых { $condition }, всего { $total }, из них: { $counts }.
table-finite = Доказано, что других строк нет, как бы велики ни были кучи. Подсчитаны только эти позиции.
table-sum = Сумма значений { $term } по строкам: { $sum }.
table-sum-unknown = Сумма значений { $term } неизвестна, так как неизвестен исход части позиций.
table-sum-undefined = Суммы нет, так как в одной из строк { $term } не определено.
table-grid = Строки — размер { $down }-й кучи, столбцы — { $across }-й. L — проигрыш того, кто ходит, · — выигрыш, D — ничья, ? — исход неизвестен.

pattern-proved = Закономерность (доказана для любого размера): { $pattern }
pattern-observed = Закономерность (лишь замечена в этом диапазоне, не доказана): { $pattern }
pattern-from = начиная с { $from } { $pattern }
pattern-losing = позиция проигрышная тогда и только тогда, когда число { noun-many } при делении на { $period } даёт остаток { $remainders }.
pattern-never-loses = тот, кто ходит, никогда не проигрывает.
pattern-always-loses = тот, кто ходит, всегда проигрывает.
pattern-drawn = Ничья получается, когда остаток от деления на { $period } равен { $remainders }.

check-claim = Утверждение: позиция проигрышная тогда и только тогда, когда { $condition }.
check-holds = Утверждение верно для всех позиций диапазона (проверено: { $n }). За его пределами это ничего не доказывает.
check-proved = Утверждение верно для всех позиций диапазона, сколь угодно больших. Это доказательство.
check-open = Среди разобранных позиций ({ $n }) контрпримера нет, но исход остальных неизвестен.
check-fails = Утверждение неверно. Наименьший контрпример: { $heaps }.
check-wins = Согласно утверждению, эта позиция проигрышная, но в ней выигрывает ход «{ $played }»: он ведёт в позицию { $to }.
check-wins-over = Согласно утверждению, эта позиция проигрышная, но игра уже окончена победой того, чья очередь ходить.
check-draws = Согласно утверждению, эта позиция проигрышная, но ход «{ $played }» сохраняет ничью: он ведёт в позицию { $to }.
check-draws-over = Согласно утверждению, эта позиция проигрышная, но игра уже закончилась вничью.
check-loses = Согласно утверждению, эта позиция не проигрышная, но в ней не спасает ни один ход.

game-moore = За один ход можно выбрать не более K куч (хотя бы одну) и взять из каждой любое число { noun-many }. Выигрывает тот, кто возьмёт { noun-last-acc }.
game-race = За один ход можно добавить от 1 до 10. Выигрывает тот, кто первым получит N или больше.
game-start = Обычная начальная позиция: { $heaps }.
progress-positions = позиций:
