# Неверный ввод: причина (error-), что ожидалось (expected-) и как исправить (hint-).

label-error = ошибка
label-warning = предупреждение
label-note = примечание
label-help = подсказка

error-rules-too-long = Правила длиннее { $limit } КиБ.
error-too-deep = Глубина вложенности здесь больше { $limit }.
error-too-many-names = Имён в одном ходе может быть не больше { $limit }.
error-number-too-long = Цифр в этом числе больше { $limit }.
error-all-digits = Всего цифр в числах до этого места больше { $limit }.
error-missing = Здесь чего-то не хватает. Ожидается: { $expected }.
error-unexpected = Ожидается: { $expected }, а написано `{ $found }`.
error-unknown-clause = Правило не может начинаться с `{ $found }`.
error-unknown-name = `{ $found }` здесь ничего не означает.
error-name-taken = Имя `{ $found }` уже занято.
error-no-moves = В этих правилах нет ни одного хода.
error-two-endings = В правилах есть и `last wins`, и `last loses`.
error-not-whole = `{ $found }` — не целое число.
error-caret = `^` означает степень, но между двумя кучами под этим знаком часто понимают XOR.
error-ceil = `ceil` округляет вверх результат деления, поэтому последним действием должно быть деление.
error-in-braces = Список чисел после `in` нужно взять в фигурные скобки.
error-in-divisors = Из записи `{ $found }` после `in` непонятно, о каком числе речь.
error-one-argument = `{ $name }` принимает одно число.
error-falling-range = Диапазон `{ $found }` идёт по убыванию.
error-no-box = Между { $low } и { $high } нет позиций. В обеих должно быть поровну куч, и ни одна куча не должна уменьшаться.
error-none-sorted = В этих диапазонах нет позиций, где кучи идут по порядку, от меньшей к большей.
error-endless-rows = Под условие подходит бесконечно много позиций, поэтому диапазону нужна верхняя граница.
error-too-many-rows = Строк конечное число, но перечислить их все невозможно, поэтому диапазону нужна верхняя граница.
error-open-table = Не удалось доказать, что строк конечное число, поэтому диапазону нужна верхняя граница.
error-endless-set = В `{ $op } { $found }` не было бы наибольшего числа.
error-power-base = Основание степеней должно быть не меньше 1.
error-no-move = `{ $found }` — это не ход.
error-octal = `{ $found }` — не восьмеричный код.
error-bare-amounts = Правило не может начинаться с одних чисел.
error-prefix-twice = `{ $found }` противоречит предыдущему префиксу того же правила.
error-too-many-onces = Правил с `once:` может быть не больше { $limit }.
error-once-several = `once:` относится к одному правилу, а здесь начинается следующее.
error-whose-condition = Условие перед этой запятой может относиться к любому из двух ходов.
error-which-move = Это два хода, а продолжение может относиться к одному из них или к обоим.
error-opening-also = На первом ходу действуют только правила `opening:`, поэтому в них нужно перечислить все ходы.
error-and = Это может быть выбор из двух ходов или один ход, в котором делают и то и другое.
error-exact-half = Половина нечётной кучи была бы округлена вниз, поэтому для точной половины нужно условие.
error-guard-first = Условие может стоять в начале только перед ходом в одной куче, у которого может быть `if`.
error-otherwise = `иначе` должно стоять после хода с одним условием на кучу.
error-whole-game = `{ $name }` задаёт и конец игры, поэтому префикса у него быть не может.
error-pass-heap = Пропуск хода не относится ни к какой куче.
error-needs-move = Это можно записать только через `move`.
error-start-in-rules = Начальные кучи не входят в правила.
error-heap-number = Кучи нумеруются от 1 до { $limit }.
error-heap-letter = В условии можно назвать только кучи от `a` до `z`, кроме четырнадцатой.
error-which-heap = Из записи `{ $found }` непонятно, о какой куче речь.
error-ending-prefix = У условия окончания может быть только префикс `first:` или `second:`.
error-last-move-prefix = Исход последнего хода один на всю игру, поэтому префикса у него быть не может.
error-last-move-verdict = Последний ход либо выигрывает, либо проигрывает.
error-target-falls = Ни один ход не увеличивает сумму, поэтому неясно, как достигается это число.
error-only-heap = В правилах речь о единственной куче, `n`, а куч может быть несколько.
error-no-such-heap = В правилах `{ $name }` — это куча № { $number }, а куч всего { $n }.
error-amount-thousands = `{ $found }` может быть одним числом или двумя.
error-let-name = `{ $found }` не годится как имя числа. Имя — это одно слово, не длиннее { $limit } байт.
error-let-many = { OPTION("let") } может задать не больше { $names } имён и { $games } игр.
error-let-range =
    Здесь { OPTION("let") } принимает одно значение. Диапазон можно задать в { FRONT() ->
        [python] `survey`.
       *[other] `table`, `pattern` и `survey`.
    }
error-let-chart = Рисунок показывает одну игру, поэтому в { OPTION("let") } нужно одно значение.
error-with-values = При { $values }: { $cause }
error-last-move = `{ $found }` не задаёт один ход с одним числом.
error-option = `{ $found }` — недопустимое значение для { OPTION($option) }.
error-oracle-amounts = Какой-то ход берёт больше { $most }, а { OPTION("amounts") } вмещает только столько.
error-oracle-takes = Для массива ходов нужны правила, в которых каждый ход берёт камни из одной кучи и не делит её.
hint-oracle-takes = `{ QUESTION("solve") }` с `all_moves` перечисляет выигрышные ходы при любых правилах.
error-players-alike = У обоих игроков имя { $name }. Дайте им разные имена.
error-title-long = Символов в заголовке может быть не больше { $most }.

expected-text = `{ $text }`
expected-end = конец условия
expected-clause-end = конец правила
expected-value = число или имя
expected-operator = знак операции
expected-amounts = набор чисел для хода
expected-move = ход
expected-name = имя, например `n`
expected-ending = `wins` или `loses`
expected-heap-count = число куч, не меньше 1

hint-did-you-mean = Может быть, `{ $text }`?
hint-upper-bound = Укажите её, например `0..100`. Закономерность для любых размеров даёт `pattern`.
hint-example = Например: `{ $text }`.
hint-nearest = Ближайшее правило: `{ $text }`. Проверьте, та ли это игра.
hint-let =
    { FRONT() ->
        [json] Если это число, напишите на этом месте его значение.
        [python] Если это число, задайте его, например `let="{ $name }=3"`.
       *[other] Если это число, задайте его, например `{ OPTION("let") } { $name }=3`.
    }
hint-names-or-let = { $names } { $hint }
hint-only-heap = Напишите `total`, `largest` или `smallest` либо `a`, `b`, … для куч слева направо.
hint-start =
    { FRONT() ->
        [cli] Укажите их после правил, например: laststone solve "взять от 1 до 3" 21
       *[other] Укажите их в поле куч.
    }
hint-amount-thousands = Два числа разделите запятой, а одно запишите без пробела.
hint-option =
    { FRONT() ->
        [cli] Например: `{ OPTION($option) } { $value }`.
       *[other] Например: `{ $value }`.
    }
hint-one-of = Используйте { $choices }.
hint-names = Здесь можно использовать имена { $names }.
hint-clauses =
    { FRONT() ->
        [cli] Правило начинается со слова take, add, multiply, divide, move, last, win, lose или draw либо является названием из `laststone games`.
       *[other] Правило начинается со слова take, add, multiply, divide, move, last, win, lose или draw либо является названием игры, например `nim`.
    }
hint-semicolon = Разделяйте правила знаком `;`, например: `take 1,2; last loses`.
hint-and = Для выбора напишите `или`. Один ход в двух кучах записывается так: `move a,b -> a-2,b-1`.
hint-commas = Разделяйте числа запятыми, например: `take 1,2,3`.
hint-list-or-range = Напишите список, например `1,5`, или диапазон, например `1..5`.
hint-amount = Число в записи хода должно быть не меньше 1. Чтобы разрешить пропуск хода, добавьте `pass`.
hint-caret = Напишите `xor({ $a },{ $b })` для XOR или `{ $a }^({ $b })` для степени.
hint-one-ending = Оставьте что-то одно: `last wins` или `last loses`.
hint-octal = Код — это `0.` или `4.`, а затем цифры от 0 до 9 или от A до F, например `0.77` или `0.3F`.
hint-quotes = Заключите правила в кавычки, например: laststone solve "take 1,2; last loses" 5

warning-empty-range = Диапазон `{ $found }` пуст.
warning-from-one = Число в записи хода не меньше 1, поэтому `{ $found }` начинается с 1.
warning-too-few-heaps = Правило `{ $found }` никогда не применяется: слишком мало куч.
warning-dash = `{ $found }` — это одно число, разность. Если нужен диапазон, напишите `{ $text }`.
warning-bare-operand = `{ $found }` ни с чем не сравнивается и само по себе истинно, если не равно 0. Может быть, вы имели в виду `{ $text }`?
warning-constant-test = `{ $found }` даёт один и тот же результат при любом значении. Может быть, вы имели в виду `{ $text }`?
warning-fraction = `{ $found }` сначала округляется вниз. Чтобы делить в конце, напишите `{ $text }`.
warning-whole-list = Условие относится ко всему `{ $found }`. Если оно только о последнем числе, отделите этот ход знаком `;`.
warning-base = `{ $n }` здесь — одно число. Если нужны и его степени, напишите `powers of { $n }`.
warning-pass = `{ $found }` может оставить { $heaps } без изменений. Это пропуск хода, из-за которого возможна ничья. Чтобы запретить его, напишите `{ $text }`.
warning-octal-comma = `{ $found }` прочитано как восьмеричная игра { $code }. { $hint }
warning-no-target = Кучи всегда можно увеличить, и игра ничем не кончается. Добавьте цель, например `win if total >= 100`.
warning-no-last-move = `last loses` здесь ничего не меняет: ход есть всегда. Чтобы достижение цели было поражением, напишите `lose if`.

limit-time =
    { FRONT() ->
        [cli] Время истекло. Добавить его можно так: --timeout СЕКУНДЫ.
        [library] Время истекло. Добавить его можно так: `Budget::timeout`.
        [python] Время истекло. Добавить его можно так: timeout=СЕКУНДЫ.
       *[other] Время истекло.
    }
limit-memory =
    { FRONT() ->
        [cli] Память исчерпана. Добавить её можно так: --max-memory РАЗМЕР.
        [library] Память исчерпана. Добавить её можно так: `Budget::max_memory`.
        [python] Память исчерпана. Добавить её можно так: max_memory=БАЙТЫ.
       *[other] Память исчерпана.
    }
limit-cancelled = Вычисления прерваны.
limit-digits = Число стало длиннее 10 000 цифр; этот предел изменить нельзя.
limit-primes = Число слишком велико, чтобы разложить его на множители или доказать его простоту.
limit-unproved = Доказательство для любых размеров не найдено.
limit-length = Некоторые игры слишком велики, чтобы узнать длину партии, поэтому строк может не хватать.
limit-time-no-target = Время истекло. Добавлять его бесполезно: у игры нет цели.
limit-memory-no-target = Память исчерпана. Никакого --max-memory не хватит: у игры нет цели.
