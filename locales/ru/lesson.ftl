# Урок команды explain. С `$at` начинается предложение; `$played`, `$bad` и `$good` — ходы.

lesson-game-heading = Игра
lesson-question = We are { $mover }, and it is our move. What do we { $verb ->
    [take] take
   *[play] play
}? And can we be sure to win?
lesson-quoted = «{ $text }»
lesson-long = { $head }…{ $tail } (цифр: { $n })
lesson-at-heap = При { $n } { $n-count ->
    [one] камне
   *[many] камнях
}
lesson-at-position = В позиции { $heaps }
lesson-note-turn = ходит { $mover }
lesson-note-opening = первый ход
lesson-note-prev = после хода «{ $last }»
lesson-note-no-repeat = “{ $last }” is barred
lesson-note-unspent = { $n-count ->
    [1] разовый ход не сделан
   *[other] разовые ходы не сделаны
}
lesson-note-spent = разовый ход сделан
lesson-note-spent-some = сделаны разовые ходы: { $numbers }
lesson-note-barred = { $n-count ->
    [1] нельзя трогать кучу
   *[other] нельзя трогать кучи
} { $heaps }
lesson-remember = Запомните: { $motto }.
lesson-so-wins = Значит, { $mover } выигрывает.
lesson-so-loses = Значит, { $mover } проигрывает.

## Игра окончена или не решена

lesson-over-heading = Игра уже окончена
lesson-over-condition = Условие окончания игры выполнено уже в начальной позиции. Считаем, что последний ход, ведущий в неё, делает { $other }.
lesson-over-stuck = { $mover } не может сделать ни одного хода. Считаем, что последний ход делает { $other }.
lesson-over-winner = Значит, по правилам выигрывает { $winner }.
lesson-over-draw = Значит, по правилам это ничья.
lesson-unknown-heading = Что осталось неизвестным
lesson-unknown = Вычисления остановились раньше, чем удалось найти выигрышную стратегию одного из игроков или доказать, что её нет. Это не означает ничью, и указать стратегию нельзя.
lesson-unknown-growth = По этим правилам куча может расти, поэтому позиций для проверки может быть бесконечно много.
lesson-no-argument-heading = Обоснования нет
lesson-no-argument = Результат доказан, но лимит был исчерпан раньше, чем удалось записать обоснование.

## Пять шагов на небольшом дереве

lesson-step-grow = Шаг 1. Строим дерево, ход за ходом
lesson-grow = Выпишем всё, что может произойти, пока не думая о том, какие ходы хороши. Каждый вариант хода даёт новую ветвь.
lesson-grow-merged = Ходы, ведущие в одну и ту же позицию, считаем за один.
lesson-grow-move = Ход { $n }:
lesson-grow-only = { $mover } делает единственный возможный ход и оставляет { $left }.
lesson-grow-choice = { $mover } может оставить { $left }.
lesson-grow-each = На каждой незаконченной ветви { $mover } имеет { $n } { $n-count ->
    [one] вариант
    [few] варианта
   *[many] вариантов
} ответа и может оставить { $left }.
lesson-grow-all = На всех ветвях вместе { $mover } имеет { $n } { $n-count ->
    [one] вариант
    [few] варианта
   *[many] вариантов
} хода и может оставить { $left }.
lesson-grow-won = { $n-count ->
    [1] Здесь заканчивается одна партия, и её выигрывает { $mover }.
    [one] Здесь заканчивается { $n } партия, и каждую из них выигрывает { $mover }.
    [few] Здесь заканчиваются { $n } партии, и каждую из них выигрывает { $mover }.
   *[many] Здесь заканчиваются { $n } партий, и каждую из них выигрывает { $mover }.
}
lesson-grow-lost = { $n-count ->
    [1] Здесь заканчивается одна партия, и её { $mover } проигрывает.
    [one] Здесь заканчивается { $n } партия, и каждую из них { $mover } проигрывает.
    [few] Здесь заканчиваются { $n } партии, и каждую из них { $mover } проигрывает.
   *[many] Здесь заканчиваются { $n } партий, и каждую из них { $mover } проигрывает.
}
lesson-grow-drawn = Здесь { $n-count ->
    [1] одна партия заканчивается
    [one] { $n } партия заканчивается
    [few] { $n } партии заканчиваются
   *[many] { $n } партий заканчиваются
} вничью.
lesson-grow-mixed = Здесь { $n-count ->
    [one] заканчивается { $n } партия
    [few] заканчиваются { $n } партии
   *[many] заканчиваются { $n } партий
}, причём с разными исходами.

lesson-step-count = Шаг 2. Считаем исходы
lesson-count = В полном дереве { $positions } { $positions-count ->
    [one] позиция
    [few] позиции
   *[many] позиций
}, { $moves } { $moves-count ->
    [one] ход
    [few] хода
   *[many] ходов
} и { $games } { $games-count ->
    [one] законченная партия
    [few] законченные партии
   *[many] законченных партий
}.
lesson-count-wins = Из этих партий { $mover } выигрывает { $a }, а { $other } — { $b }.
lesson-count-draws = { $n-count ->
    [1] Оставшаяся партия заканчивается
    [one] Ещё { $n } партия заканчивается
   *[many] Остальные { $n } заканчиваются
} вничью.
lesson-count-alike = Исход у всех партий один, так что на этот раз от выбора ходов ничего не зависит.
lesson-count-even = Значит, подсчёт исходов ничего не говорит о победителе. Игроки ходят не наугад: они выбирают.
lesson-count-uneven = Но подсчёт исходов не говорит, кто выиграет. Игроки ходят не наугад: они выбирают.

lesson-step-back = Шаг 3. Поднимаемся снизу вверх
lesson-back = В конце ветви исход известен. Ходом выше игрок видит, куда ведёт каждый ход, и выбирает лучший, поэтому исход известен и там. Так мы поднимемся до начальной позиции.
lesson-back-draws = Кто не может выиграть, выбирает ничью, если она есть.
lesson-needless = На { $ply }-м ходу { $mover } проигрывает { $all } { $all-count ->
    [one] партию
    [few] партии
   *[many] партий
}, но в { $n } из них поражения можно избежать.
lesson-needless-all = На { $ply }-м ходу { $mover } проигрывает { $n-count ->
    [1] одну партию, и в ней
    [one] { $n } партию, и в каждой
    [few] { $n } партии, и в каждой
   *[many] { $n } партий, и в каждой
} поражения можно избежать.
lesson-needless-example = { $at } ход { $bad } сразу проигрывает, а ход { $good } выигрывает.
lesson-mistake = Ход, который упускает выигрыш, — это ошибка, и внимательный игрок его не сделает.
lesson-forced = Ход называется вынужденным, если только он ведёт к выигрышу. Вот вынужденные ходы:
lesson-forced-item = { $at }: { $played }.

lesson-step-hopeless = Шаг 4. Находим проигрышные позиции
lesson-hopeless = Позиция проигрышная, если после любого хода из неё противник может выиграть. Ход в ней произвольный: партию всё равно не спасти. Вот эти позиции:
lesson-hopeless-none = Позиция проигрышная, если после любого хода из неё противник может выиграть. В этом дереве ходить из такой позиции никому не приходится.
lesson-hopeless-item = { $at } { $n-count ->
    [1] единственный ход проигрывает: после него
    [2] оба хода проигрывают: после них
    [one] любой из { $n } хода проигрывает: после них
    [few] все { $n } хода проигрывают: после них
   *[many] все { $n } ходов проигрывают: после них
} остаётся { $left }.
lesson-trap = { $at } { $other } выигрывает наверняка, поэтому начинать с хода { $bad } нельзя: так { $mover } упускает выигрыш.
lesson-trap-draw = { $at } получается только ничья, поэтому начинать с хода { $bad } нельзя: так { $mover } упускает выигрыш.
lesson-tally = Всего в дереве { $counts }.
lesson-tally-forced = { $n } { $n-count ->
    [one] вынужденный ход
    [few] вынужденных хода
   *[many] вынужденных ходов
}
lesson-tally-winning = { $n } { $n-count ->
    [one] невынужденный выигрышный ход
    [few] невынужденных выигрышных хода
   *[many] невынужденных выигрышных ходов
}
lesson-tally-free = { $n } { $n-count ->
    [one] произвольный ход
    [few] произвольных хода
   *[many] произвольных ходов
}
lesson-tally-holding = { $n } { $n-count ->
    [one] ничейный ход
    [few] ничейных хода
   *[many] ничейных ходов
}
lesson-tally-mistakes = { $n } { $n-count ->
    [one] ошибка
    [few] ошибки
   *[many] ошибок
}

## Стратегия

lesson-step-strategy = Шаг 5. Формулируем стратегию
lesson-strategy-heading = Стратегия
lesson-begin = { $mover } начинает с хода { $played } и оставляет { $left }.
lesson-begin-bare = { $mover } начинает с хода { $played }.
lesson-begin-ends = Этот ход сразу приносит победу.
lesson-begin-only = Оставить что-то другое — значит упустить выигрыш.
lesson-begin-only-heaps = Оставить что-то другое (порядок куч не важен) — значит упустить выигрыш.
lesson-begin-others = Выигрывает и первый ход { $others }.
lesson-begin-slower = Beginning with { $others } also wins, but takes longer.
lesson-win-no-move = { $mover } имеет выигрышный ход, но лимит был исчерпан раньше, чем удалось его найти.
lesson-lost = { $mover } не имеет хорошего хода и может лишь надеяться на ошибку: { $other } находит ответ на любой ход.
lesson-second = Тому, кто в этой начальной позиции ходит вторым, остаётся лишь надеяться на ошибку.
lesson-speed = { $winner } выигрывает { $n-count ->
    [1] своим первым ходом.
    [2] не позднее своего второго хода, а гарантировать более быстрый выигрыш не может.
    [3] не позднее своего третьего хода, а гарантировать более быстрый выигрыш не может.
   *[many] не позднее своего { $n }-го хода, а гарантировать более быстрый выигрыш не может.
}
lesson-speed-waiting = { $winner } выигрывает { $n-count ->
    [1] всего за один ход.
    [one] не более чем за { $n } ход.
    [few] не более чем за { $n } хода.
   *[many] не более чем за { $n } ходов.
}
lesson-replies-whole = Вот ответ на каждый ход, до самого конца игры. Стрелка показывает, что остаётся после хода.
lesson-replies-round = Вот ответ на каждый ход в ближайшем раунде. Стрелка показывает, что остаётся после хода. После каждого ответа противник снова в проигрышной позиции.
lesson-replies-some = Ходов у противника много, поэтому приведём ответы лишь на некоторые. Стрелка показывает, что остаётся после хода.
lesson-replies-arrow = An arrow shows what a move leaves.
lesson-draw = Выигрышной стратегии нет ни у кого, и каждый может избежать поражения: достаточно не делать ходов, после которых она появляется у противника.
lesson-draw-hold = { $mover } сохраняет ничью ходом { $played }.
lesson-draw-endless = Если никто не ошибётся, игра будет идти бесконечно, а это считается ничьей.
lesson-column-position = Позиция
lesson-column-plays = { $player } ходит
lesson-column-answers = { $player } отвечает
lesson-column-result = При правильной игре
lesson-cell-step = { $played } → { $left }
lesson-cell-and-wins = { $step }, победа
lesson-cell-already-won = (игра уже выиграна)
lesson-cell-wins = выигрывает { $player }
lesson-cell-draw = ничья
lesson-cell-unknown = неизвестно

## Перебор

lesson-search-heading = Рассуждаем с конца
lesson-search = Исход законченной партии задан правилами. От конца будем двигаться к началу, оценивая каждую позицию для того, кто в ней ходит:
lesson-search-won = Позиция выигрышная, если хотя бы один ход из неё ведёт в проигрышную.
lesson-search-lost = Позиция проигрышная, если все ходы из неё ведут в выигрышные.
lesson-search-drawn = Позиция ничейная, если эти два правила так и не дают ответа.
lesson-sizes = Вот оценки для всех размеров, которые куча может иметь по ходу игры:
lesson-sizes-at-once = Выигрыш за один ход: { $sizes }
lesson-sizes-later = Выигрыш, но не за один ход: { $sizes }
lesson-sizes-lost = Проигрыш: { $sizes }
lesson-sizes-drawn = Ничья: { $sizes }
lesson-options = Вот куда ведёт каждый из первых ходов:
lesson-options-some = Вот куда ведут некоторые из первых ходов:

## Одна куча

lesson-pattern-heading = Общая закономерность
lesson-law-multiple = Позиция проигрышная тогда и только тогда, когда число камней делится на { $period }.
lesson-law-one-more = Позиция проигрышная тогда и только тогда, когда число камней при делении на { $period } даёт остаток 1.
lesson-law-remainders = Позиция проигрышная тогда и только тогда, когда число камней при делении на { $period } даёт остаток { $rests }.
lesson-law-from = Начиная с кучи размера { $from } позиция проигрышная тогда и только тогда, когда число камней при делении на { $period } даёт остаток { $rests }.
lesson-law-early = Проигрышные позиции с меньшим числом камней: { $sizes }.
lesson-law-early-none = С меньшим числом камней проигрышных позиций нет.
lesson-law-proved = Оказывается, проигрышные позиции повторяются, и доказано, что так будет всегда.
lesson-rest-lost = У нас { $n } при делении на { $period } даёт остаток { $rest }, значит, начальная позиция проигрышная.
lesson-rest-won = У нас { $n } при делении на { $period } даёт остаток { $rest }, значит, начальная позиция выигрышная.
lesson-heap-lost = Позиция { $n } — проигрышная.
lesson-heap-won = Позиции { $n } среди проигрышных нет, значит, она выигрышная.
lesson-unbounded = Ход не ограничен сверху, поэтому позиция проигрышная, только если число камней равно { $sizes }. Из любой большей кучи столько можно оставить за один ход.
lesson-rounds = Why? Call the opponent's move and your answer a round. You can make any round { $op ->
    [add] add
   *[take] take
} { $n } stones: answer { $low } with { $high }, and { $high } with { $low }. In general, { $op ->
    [add] add
   *[take] take
} what is missing from { $n }.
lesson-rounds-fixed = Why? Call the opponent's move and your answer a round. Every round takes { $n } stones.
lesson-rounds-keep = Поэтому, однажды оставив противнику проигрышную позицию, вы сможете делать это в каждом раунде.
lesson-rounds-end = The last round wins you the game.
lesson-motto-second = let the opponent begin
lesson-rounds-last-yours = В конце вы оставите 0: последний камень ваш.
lesson-rounds-last-theirs = В конце вы оставите 1 камень, и противнику придётся его взять.
lesson-rounds-stuck = В конце вы оставите меньше { $n } { $n-count ->
    [one] камня
   *[many] камней
}, и противник не сможет сделать ход.
lesson-rounds-one-move = В конце вы оставите камней лишь на один ход, и противнику придётся его сделать.
lesson-sieve = Начнём с позиций, в которых игра окончена, и будем увеличивать кучу. Позиция выигрышная для того, кто ходит, если хотя бы один ход ведёт в проигрышную, и проигрышная, если все ходы ведут в выигрышные.
lesson-sieve-sizes = Проигрышные позиции до { $top } включительно: { $sizes }.
lesson-sieve-no-law = Закономерность здесь не доказана, поэтому позиции разобраны одна за другой.
lesson-remainder-table = Ход определяется по остатку:
lesson-remainder-table-from = Начиная с кучи размера { $n } ход определяется по остатку:
lesson-column-remainder = Остаток
lesson-column-advice = Ваш ход
lesson-cell-hopeless = (любой ход проигрывает)
lesson-motto-rounds = { $first }, then make each round up to { $n }, so that the opponent's move and yours { $op ->
    [add] add
   *[take] take
} { $n } stones together
lesson-motto-through = { $motto }. You will leave { $sizes }
lesson-motto-parity = always leave an { $parity ->
    [even] even
   *[odd] odd
} number of stones
lesson-motto-multiple = always leave a multiple of { $period }
lesson-motto-leave = возьмите столько, чтобы оставить { $sizes }
lesson-motto-remainders = всегда оставляйте число камней, которое при делении на { $period } даёт остаток { $rests }
lesson-motto-from = among heaps of { $from } or more, { $motto }
lesson-motto-early = { $motto }; among smaller ones, leave { $sizes }
lesson-motto-sizes = всегда оставляйте противнику проигрышную позицию
lesson-motto-positions = leave one of these positions: { $positions }
lesson-motto-or-finish = win at once if you can; otherwise { $motto }
lesson-motto-finish = first look for a move that wins at once
lesson-motto-search = before each move, look at what it leaves. Choose one after which you have a winning answer to every reply
lesson-motto-draw = before each move, look at what it leaves. Never choose one after which the opponent can force a win

## Несколько куч

lesson-values-heading = Находим значение каждой кучи
lesson-values = Сопоставим каждой куче число — значение функции Гранди. У кучи, в которой нет ходов, оно равно 0. Для любой другой выпишем значения, которые можно получить за один ход, и возьмём первое из чисел 0, 1, 2, …, которого среди них нет.
lesson-values-splits = Если после хода получается несколько куч, их общее значение — это ним-сумма, о которой сказано ниже.
lesson-values-remainder = В этой игре значение равно остатку от деления числа камней на { $cycle }.
lesson-values-quotient = В этой игре значение равно числу камней, делённому на { $width } с округлением вниз.
lesson-values-steps = В этой игре есть короткий путь: остаток от деления числа камней на { $cycle } делим на { $width } и округляем вниз.
lesson-values-lasker = В ниме Ласкера значение равно числу камней, только 3 и 4 меняются значениями, как и 7 и 8, 11 и 12 и так далее.
lesson-values-periodic = Доказано, что начиная с размера { $from } значения повторяются с периодом { $period }.
lesson-values-computed = Этим способом значения вычислены одно за другим.
lesson-values-own = Здесь у каждой кучи свои ходы, поэтому её значение вычисляется по её собственной игре.
lesson-column-heap = Куча
lesson-column-game = Её игра
lesson-values-found = Значения малых куч подчиняются закономерности, и доказано, что она отвечает этому определению при любых размерах, возможных в нашей игре.
lesson-values-here = { $n-count ->
    [1] Наша куча размера { $heaps } имеет значение { $values }.
   *[many] Наши кучи размеров { $heaps } имеют значения { $values }.
}
lesson-row-size = Камней
lesson-row-value = Значение
lesson-columns-heading = Записываем значения столбиком в двоичной системе
lesson-binary = Любое число можно сложить из чисел 1, 2, 4, 8, …, взяв каждое не более одного раза. Под взятыми пишем 1, под остальными 0, а затем считаем единицы в каждом столбце.
lesson-nim-sum = Сложив веса столбцов с нечётным числом единиц, получим число, которое называется ним-суммой.
lesson-row-places = вес столбца
lesson-row-heap = куча размера { $heap }, значение { $value }
lesson-row-ones = единиц
lesson-row-sum = ним-сумма { $sum }
lesson-row-rest = остаток от деления на { $modulus }
lesson-sum-wide = В этих числах слишком много разрядов, чтобы их показать. Их ним-сумма равна { $sum }.
lesson-sum-why = Если ним-сумма равна 0, любой ход это нарушит, потому что меняет число ровно в одной строке. Если она не равна 0, её можно обнулить: найдите самый левый столбец с нечётным числом единиц, выберите строку с единицей в нём и уменьшите её число так, чтобы во всех столбцах число единиц стало чётным.
lesson-sum-end = В конце игры ним-сумма равна 0, поэтому последний ход сделает тот, кто всё время оставляет 0.
lesson-sum-zero = У нас ним-сумма равна 0, значит, { $mover } проигрывает.
lesson-sum-not-zero = У нас ним-сумма не равна 0, значит, { $mover } выигрывает.
lesson-sum-after = После хода { $played } столбцы выглядят так:
lesson-endgame-heading = В конце игры всё иначе
lesson-endgame = Назовём кучу большой, если её значение не меньше 2. Пока есть большая куча, позиция проигрышная тогда и только тогда, когда ним-сумма равна 0. Без больших куч всё наоборот, ведь последний ход проигрывает: позиция проигрышная тогда и только тогда, когда число куч со значением 1 нечётно.
lesson-endgame-switch = Поэтому план нужно менять, когда остаётся ровно одна большая куча. Уменьшите её значение до 0 или до 1 так, чтобы осталось нечётное число куч со значением 1.
lesson-endgame-odd = У нас больших куч нет, а число куч со значением 1 равно { $n }. Оно нечётно, значит, { $mover } проигрывает.
lesson-endgame-even = У нас больших куч нет, а число куч со значением 1 равно { $n }. Оно чётно, значит, { $mover } выигрывает.
lesson-endgame-now = У нас ровно одна большая куча, так что этот момент настал и { $mover } выигрывает.
lesson-endgame-later = У нас { $n } { $n-count ->
    [one] большая куча
    [few] большие кучи
   *[many] больших куч
}, так что менять план ещё рано.
lesson-motto-equal = уравняйте две кучи, а затем повторяйте каждый ход соперника на другой куче
lesson-motto-sum = всегда оставляйте ним-сумму 0
lesson-motto-equal-values = always leave two heaps of the same value
lesson-motto-misere = пока остаётся большая куча, оставляйте ним-сумму 0, а потом — нечётное число куч со значением 1
lesson-mirror-heading = Copy the opponent
lesson-mirror-opening = The move { $played } leaves { $left }. Now every heap has a twin of the same size.
lesson-mirror-paired = Here every heap has a twin of the same size.
lesson-mirror-why = Whatever the opponent does to one heap, { $copier } can do to its twin, and then all have twins again. So { $copier } always has an answer, and makes the last move.
lesson-mirror-example = For example, if { $mover } plays { $played }, then { $copier } answers { $copy }.
lesson-motto-halves = split the heap evenly, into two equal heaps, and then mirror each move on the other one
lesson-motto-pairs = leave the heaps in equal pairs, and then copy each move on the twin heap
lesson-motto-copy = let the opponent begin, and copy each move on the twin heap
lesson-nim-heading = Keep the balance
lesson-nim-groups = Split each heap into groups of 1, 2, 4, 8, …, always making the largest group that you can. Then count the groups of each size. The position is in balance if every count is even. Mathematicians say that its nim-sum is 0.
lesson-nim-balanced = Our start is in balance.
lesson-nim-unbalanced = Our start is not in balance: its nim-sum is { $sum }.
lesson-nim-opening = The move { $played } leaves { $left }, which is in balance.
lesson-nim-why = Every move breaks the balance, because it changes the groups of just one heap. And one move can always restore it: find the largest size whose count is odd, pick a heap that has such a group, and take from it until every count is even.
lesson-nim-example = For example, { $mover } breaks the balance with { $played }, and { $other } restores it with { $reply }.
lesson-nim-end = An empty table is in balance too. So whoever restores the balance each time takes the last stone.
lesson-nim-endgame = Here the last stone loses, so near the end the plan must change. Call a heap big if it has 2 or more. When just one big heap is left, forget the balance. Take all of that heap, or all but one, so as to leave an odd number of single stones. They then go one at a time, and the last falls to the opponent.
lesson-nim-arrival = Suppose that play goes { $line }.
lesson-nim-finish = Now { $mover } plays { $played }. That leaves { $n-count ->
    [one] one stone, and { $other } must take it.
   *[other] { $n } single stones, and { $other } must take the last.
}
lesson-nim-singles = Here no heap is big, and the number of single stones is { $n }.
lesson-nim-endgame-reached = A position with just one big heap is never in balance, so that moment always comes to the player who keeps restoring it.
lesson-motto-nim = split each heap into groups of 1, 2, 4, …, and always leave an even number of groups of each size
lesson-motto-nim-misere = split each heap into groups of 1, 2, 4, …, and always leave an even number of groups of each size. But when only one heap has more than one stone, leave an odd number of single stones
lesson-motto-singles = leave an odd number of single stones, and nothing else

## Мизерная игра: ручные кучи и фактормоноиды

lesson-tame = Теперь вычислим значения заново, но позиции без ходов припишем 1, ведь последний ход проигрывает. Куча устойчивая, если её значение не изменилось, и неустойчивая, если 0 превратился в 1 или 1 в 0.
lesson-tame-here = Наши кучи и все, которые могут из них получиться, относятся к этим двум видам. Такие кучи называют ручными.
lesson-column-kind = Вид
lesson-cell-firm = устойчивая
lesson-cell-fickle = неустойчивая
lesson-cell-number = { $n }
lesson-first-heaps = В таблице показаны только первые кучи: { $shown } из { $all }.
lesson-tame-endgame = Пока есть устойчивая куча, позиция проигрышная тогда и только тогда, когда ним-сумма равна 0, как если бы последний ход выигрывал. В конце игры, когда все кучи неустойчивые, позиция проигрышная тогда и только тогда, когда ним-сумма равна 1.
lesson-tame-firm = У нас есть устойчивая куча, а ним-сумма равна { $sum }.
lesson-tame-fickle = У нас все кучи неустойчивые, а ним-сумма равна { $sum }.
lesson-tame-after-firm = После хода { $played } есть устойчивая куча, а ним-сумма равна { $sum }.
lesson-tame-after-fickle = После хода { $played } устойчивых куч нет, а ним-сумма равна { $sum }.
lesson-motto-tame = оставляйте ним-сумму 0, если остаётся устойчивая куча, и ним-сумму 1, если таких нет
lesson-classes-heading = Находим класс каждой кучи
lesson-classes = Когда последний ход проигрывает, ним-сумма может подвести, поэтому разобьём позиции на классы. Две позиции лежат в одном классе, если победитель в них один и тот же и это остаётся верным, какие бы одинаковые кучи мы ни добавили к обеим.
lesson-classes-product = Класс объединения двух позиций зависит только от их классов и называется их произведением. Его находят по таблице — мизерному фактормоноиду. Номера классов — это просто имена: класс 0 отвечает пустой позиции и произведения не меняет.
lesson-classes-sizes = These are the classes of single heaps:
lesson-classes-sizes-cut = These are the classes of single heaps up to { $last }:
lesson-classes-relations = Products are simplified by these rules: { $relations }.
lesson-classes-more = The lists are cut short here; `{ QUESTION("quotient") }` gives them whole.
lesson-classes-ours = Now we multiply the classes of our heaps:
lesson-classes-whole = Фактормоноид этой игры найден и доказан полностью, в нём { $n } { $n-count ->
    [one] класс
    [few] класса
   *[many] классов
}.
lesson-classes-period = Начиная с размера { $from } классы отдельных куч повторяются с периодом { $period }.
lesson-classes-partial = Наш фактормоноид доказан для куч размера не больше { $last }, и для этой позиции его достаточно. В нём { $n } { $n-count ->
    [one] класс
    [few] класса
   *[many] классов
}; для куч побольше могут понадобиться новые.
lesson-classes-losing = { $n-count ->
    [0] Проигрышных классов среди них нет.
    [1] Тот, кто ходит, проигрывает только в классе { $classes }.
   *[many] Тот, кто ходит, проигрывает в { $n } из них: { $classes }.
}
lesson-column-class = Класс
lesson-column-product = Текущее произведение
lesson-classes-lost = Произведение по всем нашим кучам — класс { $class }, и он проигрышный.
lesson-classes-won = Произведение по всем нашим кучам — класс { $class }, и он не проигрышный.
lesson-classes-after = Ход { $played } переводит произведение из класса { $from } в класс { $to }, проигрышный для противника.
lesson-motto-classes = всегда оставляйте кучи, произведение которых — проигрышный класс
lesson-normal-heading = Если бы последний ход выигрывал
lesson-normal-lost-too = По правилу `last wins` исход тот же: { $mover } проигрывает.
lesson-normal-lost = По правилу `last wins` исход противоположный: ним-сумма равна 0, значит, { $mover } проигрывает.
lesson-normal-won = По правилу `last wins` ход { $played } выигрывал бы. Здесь он проигрывает, как и любой другой.
lesson-normal-wrong = По правилу `last wins` ход { $played } выигрывал бы. Здесь это ошибка.
lesson-normal-class = После него остаётся класс { $class }, в котором выигрывает противник.
lesson-normal-same = Ход { $played } выигрывает и здесь, и по правилу `last wins`.

## Игры, для которых есть своя теорема

lesson-wythoff-heading = Проигрышные пары Витхоффа
lesson-wythoff = Проигрышные позиции — это в точности пары (0, 0), (1, 2), (3, 5), (4, 7), (6, 10), … Каждая пара начинается с наименьшего числа, которое ещё не встречалось, а разности идут по порядку: 0, 1, 2, 3, …
lesson-wythoff-golden = Витхофф доказал, что есть короткий путь: меньшее число равно разности, умноженной на золотое сечение 1,618…, с округлением вниз.
lesson-wythoff-why = Ни один ход не ведёт из одной такой пары в другую. Если брать из одной кучи, сохраняется вторая, если из обеих — сохраняется разность, а у разных пар нет ни общих чисел, ни равных разностей. Из любой другой позиции в одну из пар можно попасть за один ход.
lesson-wythoff-here = У нас разность равна { $difference }, а проигрышная пара с такой разностью — { $pair }.
lesson-wythoff-same = Это и есть наша позиция.
lesson-wythoff-other = Наша позиция другая.
lesson-motto-wythoff = всегда оставляйте одну из проигрышных пар

lesson-fibonacci-heading = Раскладываем кучу на числа Фибоначчи
lesson-fibonacci = Числа Фибоначчи — это 1, 2, 3, 5, 8, 13, …: каждое равно сумме двух предыдущих. Разложим число камней на такие слагаемые, каждый раз выбирая наибольшее возможное. Позиция выигрышная тогда и только тогда, когда правила позволяют взять наименьшее слагаемое.
lesson-fibonacci-why = Почему? Каждое слагаемое более чем вдвое больше следующего. Поэтому, когда вы возьмёте наименьшее, противник не сможет взять слагаемое целиком. А сколько бы он ни взял, новое наименьшее слагаемое будет вам доступно.
lesson-fibonacci-whole = У нас { $n } — само число Фибоначчи, так что слагаемое одно.
lesson-fibonacci-sum = У нас { $n } = { $parts }.
lesson-fibonacci-here = Наименьшее слагаемое равно { $least }, а взять сейчас можно не больше { $quota }.
lesson-motto-fibonacci = разложите кучу на числа Фибоначчи и возьмите наименьшее слагаемое

lesson-moore-heading = Двоичные столбцы Мура
lesson-moore = Мур доказал, что позиция проигрышная тогда и только тогда, когда число единиц в каждом столбце делится на { $modulus }.
lesson-moore-why = Почему? В самом левом из столбцов, которые меняет ход, число единиц уменьшается не меньше чем на 1 и не больше чем на { $most }, поэтому перестаёт делиться на { $modulus }. В любой другой позиции можно одним ходом исправить все столбцы, идя слева направо.
lesson-moore-balanced = У нас число единиц в каждом столбце делится на { $modulus }.
lesson-moore-unbalanced = У нас в { $n-count ->
    [1] одном столбце
    [one] { $n } столбце
   *[many] { $n } столбцах
} число единиц не делится на { $modulus }.
lesson-motto-moore = всегда оставляйте в каждом столбце число единиц, кратное { $modulus }

lesson-staircase-heading = Важны только ступеньки через одну
lesson-staircase = Представим, что кучи — это лестница, а куча номер { $bottom } — пол. Важны только первая, третья, пятая, … ступеньки над полом. Номера этих куч: { $numbers }.
lesson-staircase-why = Почему? Если противник переложит камни на важную ступеньку, вы можете переложить те же камни ещё на ступеньку ниже, и на важных ступеньках ничего не изменится. А переложить камни с важной ступеньки — всё равно что забрать их. Значит, на этих ступеньках идёт обычный ним.
lesson-motto-staircase = всегда оставляйте на важных ступеньках ним-сумму 0

lesson-euclid-heading = Сравниваем с золотым сечением
lesson-euclid = Разделим размер большей кучи на размер меньшей. Пока камни есть в обеих, позиция проигрышная тогда и только тогда, когда частное больше 1, но меньше золотого сечения 1,618…
lesson-euclid-why = Почему? При столь близких кучах есть только один ход, и после него частное больше золотого сечения. Из такой позиции, как и при равных кучах, всегда можно забрать кучу целиком или снова оставить близкие кучи.
lesson-euclid-equal = У нас кучи равны, и одну из них можно забрать за один ход.
lesson-euclid-below = У нас частное { $larger } : { $smaller } больше 1 и меньше золотого сечения.
lesson-euclid-above = У нас частное { $larger } : { $smaller } больше золотого сечения.
lesson-motto-euclid = если можете, заберите кучу целиком, а иначе оставьте неравные кучи, отношение которых меньше золотого сечения

method-schwenk = разложение кучи в сумму чисел Швенка
moves-schwenk = Первым ходом можно взять из кучи любое число камней, но не все. Каждым следующим ходом можно взять не больше числа камней, взятых предыдущим { $factor-count ->
    [1] ходом
   *[other] ходом, умноженного на { $factor }
}.
lesson-schwenk-heading = Раскладываем кучу на числа Швенка
lesson-schwenk = Составим список чисел, начиная с 1. Чтобы получить следующее, прибавим к последнему наименьшее число из списка, которое после умножения на { $factor } не меньше этого последнего. Получатся числа Швенка: все от 1 до { $last }, а затем { $more }, … Разложим число камней на такие слагаемые, каждый раз выбирая наибольшее возможное. Позиция выигрышная тогда и только тогда, когда правила позволяют взять наименьшее слагаемое.
lesson-schwenk-why = Почему? Список устроен так, что каждое слагаемое больше следующего, умноженного на { $factor }. Поэтому, когда вы возьмёте наименьшее, противник не сможет взять слагаемое целиком. А сколько бы он ни взял, новое наименьшее слагаемое будет вам доступно.
lesson-schwenk-whole = У нас число { $n } само есть в списке, так что слагаемое одно.
lesson-motto-schwenk = разложите кучу на числа Швенка и возьмите наименьшее слагаемое

lesson-share = В этой игре есть короткий путь, который нашёл Левин. Если число камней делится на { $divisor }, значение равно частному. Если нет, мысленно возьмите на один камень больше, чем разрешено: у оставшейся кучи то же значение. Повторяйте это, пока не получите число, кратное { $divisor }.
lesson-share-example = Например, у кучи размера { $twice } значение 2. Из кучи размера { $next } можно взять не больше 2, поэтому мысленно берём 3: у неё то же значение, что у кучи размера { $left }.
lesson-share-why = Почему? У кучи и у размеров, достижимых из неё за один ход, встречаются все значения от 0 до наибольшего числа камней, которое можно взять, каждое по разу. Добавим камень. Обычно наименьший из этих размеров становится недостижим, и не хватает как раз его значения. Если же число камней стало кратно { $divisor }, взять можно на камень больше, поэтому все размеры остаются достижимы и нужно новое значение.

method-gaps = ним-сумма разностей соседних куч, взятых через одну
moves-gaps = За один ход можно взять любое число камней из одной кучи, но в ней должно остаться не меньше, чем в соседней слева. Первая куча никогда не меняется.
lesson-gaps-heading = Смотрим на разности соседних куч
lesson-gaps = Ни одна куча не меньше соседней слева, и ни один ход этого не изменит. Найдём разности соседних куч. Слева направо это: { $gaps }. Важна только последняя разность и каждая вторая влево от неё. Слева направо это: { $counted }.
lesson-gaps-why = Почему? Если взять камни из кучи, разность слева от неё уменьшится, а разность справа, если она есть, на столько же вырастет. Если противник увеличит важную разность, возьмите столько же камней из следующей кучи справа, и разность станет прежней. Любой другой ход уменьшает важную разность, как если бы она была кучей камней. Значит, на этих разностях идёт обычный ним.
lesson-motto-gaps = всегда оставляйте важные разности с ним-суммой 0

lesson-rule-why = Почему? Ни один ход не сохраняет это условие: в позиции, где оно выполнено, любой ход его нарушает.
lesson-rule-why-with-draws = Why? From a position that fits the rule, every move leaves the opponent a win. From any other that is not drawn, some move fits it again, or wins at once.
lesson-rule-proved = This is proved for every size.
lesson-rule-checked = This was checked for every heap up to { $high }, which covers our game.
lesson-rule-live = This is for a game that is not over yet.
lesson-rule-examples = The losing sizes are { $sizes }.
lesson-rule-starts = Это доказано для любых размеров, если игра начинается так же, как наша. Дальше может быть важно и то, чей ход и какими были предыдущие ходы.
lesson-rule-fits = В нашей позиции, { $heaps }, условие выполнено. Значит, { $mover } проигрывает.
lesson-rule-breaks = В нашей позиции, { $heaps }, условие не выполнено. Значит, { $mover } выигрывает.
lesson-rule-drawn = Наша позиция, { $heaps }, ничейная.
lesson-rule-move = Его восстанавливает ход { $played }: после него остаётся { $left }.
lesson-rule-long = В нашей игре слишком много позиций, чтобы перебрать их все. Но их исходы подчиняются закономерности: она найдена на малых кучах, и доказано, что она отвечает этим двум правилам при любых размерах, возможных в нашей игре. Короткого описания для неё найти не удалось.
lesson-motto-rule = всегда делайте такой ход, после которого { $when }
lesson-motto-examples = always leave { $sizes }, so that { $when }
lesson-motto-listed = always leave one of the losing sizes that are listed above
lesson-motto-after = play { $moves } only if afterwards { $when }
lesson-motto-where = in one case ({ $notes }), move so that afterwards { $when }
