# Стратегии словами. Каждое advice-… и amount-… — часть предложения, без точки.
# Ход назван инфинитивом, а общий совет дан в повелительном наклонении.

advice-lead = Стратегия: { $advice }
advice-as-rules = Стратегия на языке правил: { $text }
advice-any = годится любой ход
advice-count = годится любой ход, достаточно сосчитать ходы
advice-finish = сначала проверьте, нет ли хода, который сразу выигрывает
advice-or-finish = если можно, выигрывайте сразу, а иначе { $advice }
advice-careful = { $advice }. Но никогда не заканчивайте игру ходом, который не выигрывает
advice-leave = всегда делайте такой ход, после которого { $when }
advice-leave-multiple = всегда оставляйте противнику число, кратное { $modulus }
advice-leave-parity = всегда оставляйте противнику { $parity ->
    [even] чётное
   *[odd] нечётное
} { said-all }
advice-leave-sizes = всегда оставляйте противнику одно из этих чисел: { $sizes }
advice-leave-size = оставьте противнику { $n }
advice-mirror = уравняйте кучи, а затем повторяйте каждый ход противника в другой куче
advice-even-and-repeat = сделайте { $n-count ->
    [2] обе
   *[other] все
} кучи чётными, а затем повторяйте ходы противника
advice-repeat = сделайте ход, после которого { $when }, а затем повторяйте ходы противника

advice-operation = { $op ->
    [add] { $about ->
        [number] прибавить
       *[heaps] добавить
    }
    [multiply] умножить на
    [divide] разделить на
   *[take] { $about ->
        [number] вычесть
       *[heaps] взять
    }
} { $amount }
advice-on = { $form ->
    [short] { advice-operation } { $place }
   *[long] { $place } { advice-operation }
}
advice-both = { $op ->
    [add] добавить по { $amount } в обе кучи
   *[take] взять по { $amount } из обеих куч
}
advice-equalise = уравнять кучи, { $op ->
    [add] добавив в меньшую
   *[take] взяв из большей
}
advice-match = взять из кучи с большим остатком от деления на { $modulus } столько, чтобы остатки сравнялись
advice-equal-to = { $place } { $op ->
    [add] добавить
   *[take] взять
} столько, чтобы она сравнялась с кучей { $name }
advice-share = выбросить { $emptied }, а { $shared } разбить на { $parts }
advice-go-to = оставить { $size }
advice-replace = заменить { $heaps } на { $parts }
advice-pass = пропустить ход
advice-where = { $action } при k = { $value }
advice-if = { $action }, если { $when }
advice-stage = { $stage ->
    [first] первым ходом
   *[later] дальше
} { $action }
advice-side = если ходит { $player }, { $action }
advice-or = ; или
advice-no-repeat = Ход, который был бы повтором, не в счёт.

amount-remainder = остаток от деления на { $modulus }
amount-to-remainder = столько, чтобы { $op ->
    [add] получилось
   *[take] осталось
} число, { $rest-count ->
    [0] кратное { $modulus }
   *[other] дающее остаток { $rest } при делении на { $modulus }
}
amount-matching = столько, чтобы обе кучи давали одинаковые остатки при делении на { $modulus }
amount-total = столько, чтобы сумма куч { $rest-count ->
    [0] делилась на { $modulus }
   *[other] давала остаток { $rest } при делении на { $modulus }
}
amount-leaving = { $op ->
    [add] столько, сколько не хватает до { $n }
   *[take] { $n-count ->
        [0] всё
       *[other] всё, кроме { $n }
    }
}
amount-leaving-formula = столько, чтобы { $op ->
    [add] получилось
   *[take] осталось
} { $formula }
amount-completing = столько, чтобы дополнить ход противника до { $n }
amount-same = столько же, сколько только что противник
amount-and-the-rest = { $n } и всё остальное

## Куча в ходе: по номеру, по букве, выбранная игроком или другая.

heap-from = из { $how ->
    [chosen] одной кучи
    [other] другой кучи
    [number] кучи № { $name }
   *[letter] кучи { $name }
}
heap-to = в { heap-object }
heap-in = в { $how ->
    [chosen] одной куче
    [other] другой куче
    [number] куче № { $name }
   *[letter] куче { $name }
}
heap-object = { $how ->
    [chosen] одну кучу
    [other] другую кучу
    [number] кучу № { $name }
   *[letter] кучу { $name }
}
said-heap-named = число { noun-many } в { $how ->
    [chosen] этой куче
    [other] другой куче
   *[letter] куче { $name }
}
said-prev = число в последнем ходе противника
said-amount = это число
rule-legend-any-order = Здесь { $names } — размеры куч в удобном вам порядке.

## Проверка стратегии

error-check-what = Для проверки нужно указать что-то одно: утверждение о проигрышных позициях или о значениях Гранди, другую игру или стратегию.
hint-check-what = Например: { OPTION("loses") } "n%3 == 0", { OPTION("grundy") } "n%3", { OPTION("same") } "take 1,2,4" или { OPTION("strategy") } "take n%3".
error-strategy-where = Стратегия проверяется во всех позициях диапазонов, поэтому { OPTION("where") } с ней указать нельзя.
check-strategy = Стратегия: { $text }
check-strategy-proved = Стратегия верна для всех позиций диапазона, сколь угодно больших. Это доказательство.
check-strategy-holds = Стратегия верна для всех позиций диапазона (проверено: { $n }). За его пределами это ничего не доказывает.
check-strategy-open = В партиях из разобранных позиций ({ $n }) ошибок нет, но про остальные ничего не известно.
check-strategy-fails = Стратегия неверна. { $which ->
    [smallest] Наименьшая позиция, в которой она подводит
   *[some] Одна из позиций, в которых она подводит
}: { $heaps }. В ней тот, кто ходит, может { $had ->
    [draw] добиться ничьей
   *[win] выиграть
}.
check-strategy-no-move = Стратегия не предлагает там никакого хода.
check-strategy-illegal = Стратегия предлагает ход «{ $played }», который запрещён правилами.
check-strategy-mistake = Стратегия предлагает ход «{ $played }». Он ведёт в позицию { $left }, где противник { $result ->
    [draw] добивается ничьей
   *[win] выигрывает
}.
check-strategy-endless = Стратегия не упускает выигрыш, но может так и не довести до него: игра может идти по кругу.
check-strategy-better = Верный ход — «{ $played }»: он ведёт в позицию { $left }.
check-strategy-line = Вот партия из позиции { $start }, в которой это видно:
check-strategy-move = • { $who ->
    [strategy] Стратегия
   *[opponent] Противник
}: { $played } → { $left }
