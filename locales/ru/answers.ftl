# Ответы команд solve, table, check и games.

welcome = laststone решает, рисует и объясняет ним и родственные игры, а ещё играет в них. Попробуйте:
welcome-more = `laststone --help` выводит список команд, а `laststone games` — список известных игр.

start-heap = В куче { $stones }.
start-heaps = Кучи: { $heaps }.

verdict-over = Игра уже окончена: выигрывает { $winner }.
verdict-win = { $mover } ходит и выигрывает.
verdict-loss = { $mover } ходит и проигрывает: после любого хода выигрывает { $other }.
verdict-draw = Ходит { $mover }, и это ничья: выигрышной стратегии нет ни у кого.
verdict-unknown = Кто выигрывает, неизвестно: лимит исчерпан до конца доказательства.

solution-length = При правильной игре партия длится { $n } { $n-count ->
    [one] ход
    [few] хода
   *[many] ходов
} (класс { $class }).
solution-only-move = Единственный выигрышный ход:
solution-moves = Выигрышные ходы:
solution-some-moves = Выигрышные ходы (возможно, не все):
solution-heap-numbers = В записи хода кучи нумеруются слева направо, начиная с 1.
solution-grundy = Значение функции Гранди: { $value }.
solution-method = Способ доказательства: { $method }.

method-grundy = ним-сумма значений функции Гранди для куч
method-misere-subtraction = правило мизерной игры с постоянным набором ходов
method-tame = правило мизерной игры для ручных куч
method-quotient = мизерный фактормоноид игры
method-sieve = решето проигрышных позиций
method-wythoff = пары Витхоффа и золотое сечение
method-fibonacci = разложение кучи в сумму чисел Фибоначчи
method-moore = двоичные столбцы Мура
method-staircase = ним-сумма ступенек, взятых через одну
method-euclid = сравнение отношения куч с золотым сечением
method-search = перебор позиций с конца игры

batch-left-out = Пропущены столбцы, в которых нет куч: { $columns }. Столбцы можно выбрать параметром --columns.
batch-empty = В файле нет ни одной позиции.
batch-skipped = { $n-count ->
    [one] Пропущена { $n } строка
    [few] Пропущены { $n } строки
   *[many] Пропущено { $n } строк
} заголовка над числами.

outcome-win = выигрыш
outcome-loss = проигрыш
outcome-draw = ничья
outcome-unknown = неизвестно
answer-yes = да
answer-no = нет
column-heap = куча
column-heap-number = куча { $n }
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
table-more = { $starts }, … (всего { $n })
table-varying = В списках указано число камней в куче { $heap }.
table-counts = Всего позиций { $total }, из них: { $counts }.
table-count = { $outcome } — { $n }
table-matched = Позиций, подходящих под условие: { $n }.
table-grid = Куча { $down } растёт вниз, куча { $across } — вправо. L — проигрыш того, кто ходит, · — выигрыш, D — ничья, ? — исход неизвестен.

pattern-proved = Закономерность (доказана для любого размера): { $pattern }
pattern-observed = Закономерность (лишь замечена в этом диапазоне, не доказана): { $pattern }
pattern-from = начиная с { $from } { $pattern }
pattern-losing = позиция проигрышная тогда и только тогда, когда число камней при делении на { $period } даёт остаток { $remainders }.
pattern-never-loses = тот, кто ходит, никогда не проигрывает.
pattern-always-loses = тот, кто ходит, всегда проигрывает.
pattern-drawn = Ничья получается, когда остаток от деления на { $period } равен { $remainders }.

check-claim = Утверждение: позиция проигрышная тогда и только тогда, когда { $condition }.
check-holds = Утверждение верно для всех позиций диапазона (проверено: { $n }). За его пределами это ничего не доказывает.
check-open = Среди решённых позиций ({ $n }) контрпримера нет, но исход остальных неизвестен.
check-fails = Утверждение неверно. Наименьший контрпример: { $heaps }.
check-wins = По утверждению тот, кто ходит, проигрывает, но он выигрывает ходом «{ $played }», после которого остаётся { $to }.
check-wins-over = По утверждению тот, кто ходит, проигрывает, но игра уже окончена его победой.
check-draws = По утверждению тот, кто ходит, проигрывает, но он сохраняет ничью ходом «{ $played }», после которого остаётся { $to }.
check-draws-over = По утверждению тот, кто ходит, проигрывает, но игра уже закончилась вничью.
check-loses = По утверждению тот, кто ходит, не проигрывает, но его не спасает ни один ход.

game-moore = За один ход можно взять сколько угодно камней хотя бы из одной, но не более чем из K куч. Тот, кто берёт последний камень, выигрывает.
progress-positions = позиций:
