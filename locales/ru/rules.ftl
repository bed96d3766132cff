# Правила, пересказанные словами.
# Каждое number-… одинаково в именительном и винительном падежах, а каждое subject-… среднего рода.

rules-ordered = Кучи лежат в ряд.
rules-turn = За один ход можно { $actions }.
rules-opening = Первым ходом партии можно { $actions }.
rules-later-turn = Каждым следующим ходом можно { $actions }.
rules-side = { $player } играет по такому правилу. { $turn }
rules-choice = выполнить одно из действий: { $actions }
rules-no-repeat = { $op ->
    [take] Нельзя брать столько же, сколько только что взял противник.
    [add] Нельзя добавлять столько же, сколько только что добавил противник.
   *[several] Нельзя повторять ход, который только что сделал противник (то же действие с тем же числом).
}
rules-no-repeat-own = { $op ->
    [take] Нельзя брать столько же, сколько в свой предыдущий ход.
    [add] Нельзя добавлять столько же, сколько в свой предыдущий ход.
   *[several] Нельзя повторять свой предыдущий ход (то же действие с тем же числом).
}
rules-no-repeat-heap = Нельзя трогать кучу, которую только что изменил противник.
rules-parts = Если кучу разбить, для её частей разрешены те же ходы, что и для неё самой.
rules-glossary = Здесь { $terms }.

moves-wythoff = За один ход можно взять любое число { noun-many } из одной кучи или поровну из двух куч.
moves-lasker = За один ход можно взять любое число { noun-many } из одной кучи или разбить кучу на две.
moves-grundy = За один ход нужно разбить одну кучу на две неравные.
moves-share-out = За один ход нужно выбросить одну кучу, а другую разбить на две непустые.
moves-euclid = За один ход можно взять из одной кучи любое число { noun-many }, кратное числу { noun-many } в другой.
moves-fibonacci = Первым ходом можно взять из кучи любое число { noun-many }, но не все. Дальше можно брать столько, чтобы не превысить предыдущий ход более чем вдвое.
moves-staircase-left = За один ход можно переложить любое число { noun-many } из одной кучи в соседнюю слева.
moves-staircase-right = За один ход можно переложить любое число { noun-many } из одной кучи в соседнюю справа.

action-take = { $about ->
    [number] вычесть { $stones }
   *[heaps] { $heaps ->
        [one] взять
       *[several] взять из одной кучи
    } { $stones }
}
action-add = { $about ->
    [number] прибавить { $stones }
   *[heaps] добавить { $heaps ->
        [one] в кучу
       *[several] в одну из куч
    } { $stones }
}
action-multiply = { $about ->
    [number] умножить число на { $by }
   *[heaps] { $k-count ->
        [2] удвоить
        [3] утроить
       *[other] умножить
    } число { noun-many } { $heaps ->
        [one] в куче
       *[several] в одной из куч
    }{ $k-count ->
        [2] { "" }
        [3] { "" }
       *[other] { " " }на { $by }
    }
}
action-divide = { $about ->
    [number] разделить число на { $by } с округлением вниз
   *[heaps] разделить число { noun-many } { $heaps ->
        [one] в куче
       *[several] в одной из куч
    } на { $by } с округлением вниз
}
action-moore = выбрать не более { $n } { $n-count ->
    [one] кучи
   *[many] куч
} (хотя бы одну) и взять из каждой любое число { noun-many }
action-several = выбрать одну или несколько куч и взять из каждой { $stones }
action-split = разбить кучу на две
action-split-three = разбить кучу на три
action-split-into = разбить кучу размера { $name } на { $parts }
action-merge = объединить две кучи в одну
action-each = { $op ->
    [add] добавить в каждую
   *[take] взять из каждой
} из двух куч { $stones }
action-change = { $op ->
    [add] добавить { $stones } в { $which ->
        [one] одну кучу
        [another] другую
       *[named] кучу размера { $name }
    }
   *[take] взять { $stones } из { $which ->
        [one] одной кучи
        [another] другой
       *[named] кучи размера { $name }
    }
}
action-hexadecimal = взять из кучи { $stones } и разбить остаток на три кучи
action-skip = пропустить ход
action-on-heap = { $action } (только для { noun-heap-gen })
action-first-heap = { $action }, где { $name } — размер { noun-heap-gen }
action-at-end = { $action } (только для самой { $end ->
    [left] левой
   *[right] правой
} непустой кучи)
action-first-at-end = { $action }, где { $name } — размер самой { $end ->
    [left] левой
   *[right] правой
} непустой кучи
action-once = { $action } (это разовый ход: его можно сделать лишь раз за партию)
action-octal = { $digit-count ->
    [1] взять { $stones }, если это вся куча
    [2] взять из кучи { $stones }, если в ней что-то останется
    [3] взять из кучи { $stones }
    [4] взять из кучи { $stones } и разбить остаток на две кучи
    [5] взять из кучи { $stones } и, если что-то осталось, разбить остаток на две кучи
    [6] взять из кучи { $stones }, если в ней что-то останется, и при желании разбить остаток на две кучи
   *[7] взять из кучи { $stones } и при желании разбить остаток на две кучи
}
action-pass = пропустить ход, оставив кучу размера { $name } как есть
action-replace = заменить { $from } на { $to }
action-choosing = { $action }, где { $choices }
action-choice = { $name } — { $numbers }
action-if = { $action }, но только если { $condition }
heaps-one = кучу размера { $sizes }
heaps-several = кучи размеров { $sizes }
heaps-neighbours = соседние кучи размеров { $sizes }

amount-list = { $list } { $last-count ->
    [one] { noun-acc }
    [few] { noun-gen }
   *[many] { noun-many }
}
amount-formula = { $formula } { noun-many }
amount-range = от { $low } до { $high } { $last-count ->
    [one] { noun-gen }
   *[other] { noun-many }
}
amount-any = любое число { noun-many }
amount-all = все { noun-plural }
amount-odd = любое нечётное число { noun-many }
amount-even = любое чётное число { noun-many }
amount-divisor = любое число { noun-many }, на которое делится размер кучи
amount-proper-divisor = любое число { noun-many }, на которое делится размер кучи, но не всю кучу
amount-except = { $kept }, но не { $barred }
amount-family = { noun-plural }, количество которых — { $number }

number-range = любое число от { $low } до { $high }
number-any = любое число от 1 до { noun-amount }
number-odd = любое нечётное число
number-even = любое чётное число
number-square = любой точный квадрат (1, 4, 9, …)
number-prime = любое простое число (2, 3, 5, …)
number-power = степень числа { $base } (в том числе 1)
number-divisor = любой делитель { noun-amount }
number-proper-divisor = любой делитель { noun-amount }, кроме самого этого числа
number-odd-divisor = любой нечётный делитель { noun-amount }
number-prime-power = степень простого числа (2, 3, 4, 5, 7, 8, 9, …)
number-fibonacci = любое число Фибоначчи (1, 2, 3, 5, 8, …)
number-digit = любое число, равное ненулевой цифре в записи { noun-amount }
number-all = { $about ->
    [number] само текущее число
   *[heaps] число { noun-many } в куче
}

term-n = { $about ->
    [number] n — текущее число
   *[heaps] n — число { noun-many } в куче
}
term-k = k — число, выбранное для хода
term-letters = { $n-count ->
    [1] { $letters } — число { noun-many } в первой куче
   *[other] { $letters } — размеры куч слева направо
}
term-index = «index» — номер кучи, считая с 1
term-product = «product» — произведение размеров всех куч
term-total = { $about ->
    [number] «total» — текущее число
   *[heaps] «total» — общее число { noun-many }
}
term-largest = «largest» — число { noun-many } в наибольшей куче
term-smallest = «smallest» — число { noun-many } в наименьшей куче
term-heaps = «heaps» — число куч, включая пустые
term-nimsum = «nimsum» — XOR размеров всех куч
term-count = «count» — число куч, размер n которых удовлетворяет условию в скобках
term-sum = «sum» — сумма значений формулы в скобках по размерам n всех куч
term-prev = «prev» — число, выбранное на предыдущем ходу
term-ceil = «ceil» округляет результат своего деления вверх
term-division = результат деления округляется вниз
term-remainder = x%m — остаток от деления x на m
term-xor = «xor» — ним-сумма
term-bits = «bits» — количество цифр в двоичной записи

end-last-stone = { $about ->
    [number] Кто получит 0, { $result ->
        [lose] проигрывает
       *[win] выигрывает
    }.
   *[heaps] Кто возьмёт { noun-last-acc }, { $result ->
        [lose] проигрывает
       *[win] выигрывает
    }.
}
end-last-move = { $result ->
    [lose] Проигрывает
   *[win] Выигрывает
} тот, кто сделает последний ход.
end-last-move-not-stone = { $result ->
    [lose] Проигрывает
   *[win] Выигрывает
} тот, кто сделает последний ход, даже если { noun-plural } ещё останутся.
end-last-move-hint = (Важен именно последний ход. Если важно, кто возьмёт { noun-last-acc }, напишите `{ $result } if total == 0`.)
end-condition = { $order ->
    [later] Если это не так, но
   *[first] Если
} после хода игрока { $condition }, { $result ->
    [lose] этот игрок проигрывает
    [draw] игра заканчивается вничью
   *[win] этот игрок выигрывает
}.
end-stuck = Если ходы закончатся раньше, { $result ->
    [lose] проигрывает
   *[win] выигрывает
} тот, кто сделал последний ход.

subject-total = { $about ->
    [number] число
   *[heaps] общее число { noun-many }
}
subject-heap = { $about ->
    [number] число
   *[heaps] число { noun-many } в куче
}
subject-heap-number = число { noun-many } { $n-count ->
    [1] в первой куче
    [2] во второй куче
    [3] в третьей куче
    [4] в четвёртой куче
    [5] в пятой куче
   *[other] в куче № { $n }
}
subject-product = произведение размеров куч
subject-largest = число { noun-many } в наибольшей куче
subject-smallest = число { noun-many } в наименьшей куче
subject-heaps = число куч (включая пустые)
subject-count = число { $kind ->
    [empty] пустых
    [filled] непустых
    [even] чётных
    [odd] нечётных
    [largest] наибольших
   *[smallest] наименьших
} куч
condition-empty = { $about ->
    [number] число равно 0
   *[heaps] { noun-many } не осталось
}
condition-equal = { $subject } равно { $n }
condition-unequal = { $subject } не равно { $n }
condition-less = { $subject } меньше { $n }
condition-at-most = { $subject } не больше { $n }
condition-greater = { $subject } больше { $n }
condition-at-least = { $subject } не меньше { $n }
