# Закономерность игры для любых размеров. Предложения с глаголом идут после «тогда и только тогда, когда».
# Каждое подлежащее said-… среднего рода.

rule-loses = Позиция проигрышная тогда и только тогда, когда { $when }.
rule-always = Тот, кто ходит, всегда проигрывает.
rule-never = Тот, кто ходит, никогда не проигрывает.
rule-draws = Ничья получается тогда и только тогда, когда { $when }.
rule-always-drawn = Все позиции ничейные.
rule-some-drawn = Некоторые позиции ничейные.
rule-first-losses = Первые проигрышные позиции: { $starts }.
rule-stretches = { $about ->
    [number] Позиция проигрышная тогда и только тогда, когда число есть в этом списке:
   *[heaps] Позиция проигрышная тогда и только тогда, когда число { noun-many } есть в этом списке:
}
rule-stretches-of = Позиция проигрышная тогда и только тогда, когда число { noun-many } { noun-heap-in } есть в этом списке:
rule-sizes = от { $from } до { $to }
rule-sizes-on = начиная с { $from }
rule-stretch-all = все числа { $sizes }
rule-stretch-even = чётные числа { $sizes }
rule-stretch-odd = нечётные числа { $sizes }
rule-stretch = числа { $sizes }, которые при делении на { $period } дают остаток { $rests }
rule-legend-one = { $about ->
    [number] Здесь n — текущее число.
   *[heaps] Здесь n — число { noun-many }.
}
rule-legend = Здесь { $names } — размеры куч слева направо.
rule-within = Это верно для заданных позиций; для других может быть иначе.
rule-no-formula = Для всех этих позиций доказано, кто выигрывает, но короткой формулы найти не удалось.
rule-observed = Это не доказано, а только замечено: так обстоит дело во всех позициях до { $seen }.
rule-none-seen = Доказать закономерность не удалось, и ни одна короткая формула не подходит для позиций до { $seen }.
rule-none = Доказать закономерность не удалось, а разобранных позиций слишком мало, чтобы её угадать.
rule-formula = Формула проигрышных позиций: { $text }
rule-formula-draws = Формула ничейных позиций: { $text }

rule-values = ним-сумма чисел Гранди всех куч равна 0
rule-misere-nim = либо в какой-то куче больше { noun-one-gen } и ним-сумма куч равна 0, либо такой кучи нет и число { noun-many } нечётно
rule-misere-values = либо у какой-то кучи число Гранди больше 1 и ним-сумма чисел Гранди равна 0, либо такой кучи нет и эта ним-сумма равна 1
rule-quotient = произведение классов куч — проигрышный класс (число классов в мизерном фактормоноиде игры: { $order })
rule-wythoff = размер меньшей кучи равен целой части произведения разности куч на золотое сечение 1,618…
rule-as-wythoff = кучи образуют проигрышную пару игры Витхоффа: { rule-wythoff }
rule-wythoff-shifted = кучи равны { $lower } и { $upper } в любом порядке, где x ≤ y — проигрышная пара игры Витхоффа
rule-but-not = { $rule }, кроме { $pairs } в любом порядке
rule-and-also = { $rule }; а также в позициях { $pairs } в любом порядке
rule-euclid = одна из куч пуста либо отношение большей кучи к меньшей больше 1, но меньше золотого сечения 1,618…
rule-fibonacci = куча пуста или её размер — число Фибоначчи: 1, 2, 3, 5, 8, 13, …
rule-schwenk = куча пуста или её размер — число Швенка: первое из них равно 1, а следующее — сумме последнего и наименьшего из тех, что после умножения на { $factor } не меньше последнего
rule-moore = в двоичных записях размеров куч, выписанных столбиком, число единиц в каждом разряде делится на { $modulus }
rule-staircase = равна нулю ним-сумма куч с номерами { $numbers }
rule-gaps = равна нулю ним-сумма разностей соседних куч, взятых через одну начиная с последней

said-heap = { $about ->
    [number] число
   *[heaps] число { noun-many }
}
noun-amount = { $about ->
    [number] текущего числа
   *[heaps] числа { noun-many } в куче
}
said-heap-number = { subject-heap-number }
said-total = общее число { noun-many }
said-largest = число { noun-many } в наибольшей куче
said-smallest = число { noun-many } в наименьшей куче
said-nim-sum = значение ним-суммы куч
said-nim-sum-of = значение ним-суммы чисел { $parts }
said-twos = количество двоек в разложении числа { $size } на множители
said-popcount = количество единиц в двоичной записи числа { $size }
said-bits = количество цифр в двоичной записи числа { $size }
said-remainder = значение остатка от деления { $size } на { $modulus }
said-own-remainder = значение остатка от деления на { $modulus }
said-quotient = неполное частное от деления { $size } на { $divisor }
said-plus = { $size } плюс { $n }
said-value = число { $text }

said-and = и
said-or = , или
said-even = { $subject } чётно
said-odd = { $subject } нечётно
said-all-parity = { $which ->
    [both] в каждой из двух куч
   *[all] в каждой куче
} { $parity ->
    [even] чётное
   *[odd] нечётное
} число { noun-many }
said-all-equal = { noun-many } в кучах поровну
said-multiple = { $subject } { $truth ->
    [yes] делится
   *[no] не делится
} на { $modulus }
said-leaves = { $subject } при делении на { $modulus } { $truth ->
    [yes] даёт
   *[no] не даёт
} остаток { $numbers }
said-among = { $subject } { $truth ->
    [yes] равно
   *[no] не равно
} { $numbers }
said-between = { $subject } лежит в пределах от { $low } до { $high }
said-power = { $subject } { $side ->
    [at] { $truth ->
        [yes] является
       *[no] не является
    } степенью
    [below] { $truth ->
        [yes] на
       *[no] не на
    } { $n } меньше степени
   *[above] { $truth ->
        [yes] на
       *[no] не на
    } { $n } больше степени
} числа { $base }
said-bound = { $subject } { $how ->
    [equal] равно
    [unequal] не равно
    [less] меньше
    [most] не больше
    [greater] больше
   *[least] не меньше
} { $n }
said-versus = { $subject } { $how ->
    [equal] такое же, как
    [unequal] не такое, как
    [less] меньше, чем
    [most] не больше, чем
    [greater] больше, чем
   *[least] не меньше, чем
} { $other }
said-remainders = { $subject } и { $other } при делении на { $modulus } дают { $how ->
    [equal] одинаковые остатки
   *[unequal] разные остатки
}
said-differ = размеры куч отличаются { $by }
said-two-differ = размеры { $a }-й и { $b }-й куч отличаются { $by }
said-by = { $how ->
    [equal] ровно на
    [unequal] не на
    [less] меньше чем на
    [most] не больше чем на
    [greater] больше чем на
   *[least] не меньше чем на
} { $n }
