# Правила, пересказанные словами.

rules-ordered = Кучи расположены в ряд.
rules-turn = За один ход можно { $actions }.
rules-opening = Первым ходом партии можно { $actions }.
rules-later-turn = Каждым следующим ходом можно { $actions }.
rules-side = Только { $player }: { $turn }
rules-choice = выполнить одно из действий: { $actions }
rules-no-repeat = Нельзя повторять ход, который только что сделал противник (то же действие с тем же числом).
rules-no-repeat-own = Нельзя повторять свой предыдущий ход (то же действие с тем же числом).
rules-no-repeat-heap = Нельзя трогать кучу, в которой только что ходил противник.
rules-parts = В частях кучи действуют те же ходы, что и в ней самой.
rules-glossary = Здесь { $terms }.

moves-wythoff = За один ход можно взять любое число камней из одной кучи или поровну из двух куч.
moves-lasker = За один ход можно взять любое число камней из одной кучи или разбить кучу на две.
moves-grundy = За один ход нужно разбить одну кучу на две неравные.
moves-share-out = On your turn, empty one heap, and share out another between the two, so that neither is empty.
moves-euclid = За один ход можно взять из одной кучи число камней, кратное размеру другой кучи.
moves-fibonacci = Первым ходом можно взять из кучи любое число камней, но не все. Каждым следующим ходом можно взять не больше удвоенного числа камней, взятых предыдущим ходом.
moves-staircase-left = За один ход можно переложить любое число камней из одной кучи в соседнюю слева.
moves-staircase-right = За один ход можно переложить любое число камней из одной кучи в соседнюю справа.

action-take = { $heaps ->
    [one] взять
   *[several] взять из одной кучи
} { $stones }
action-add = добавить { $heaps ->
    [one] в кучу
   *[several] в одну из куч
} { $stones }
action-multiply = умножить число камней { $heaps ->
    [one] в куче
   *[several] в одной из куч
} на { $by }
action-divide = разделить число камней { $heaps ->
    [one] в куче
   *[several] в одной из куч
} на { $by } с округлением вниз
action-moore = взять сколько угодно камней хотя бы из одной, но не более чем из { $n } { $n-count ->
    [one] кучи
   *[many] куч
}
action-split = разбить кучу на две
action-split-three = разбить кучу на три
action-hexadecimal = взять из кучи { $stones } и разбить остаток на три кучи
action-skip = пропустить ход
action-on-heap = { $action } (только в куче { $heap })
action-first-heap = { $action }, где { $name } — куча { $heap }
action-once = { $action } (не больше одного раза за всю партию)
action-octal = { $digit-count ->
    [1] взять целиком кучу, в которой ровно { $stones }
    [2] взять из кучи { $stones }, не опустошая её
    [3] взять из кучи { $stones }
    [4] взять из кучи { $stones } и разбить остаток на две кучи
    [5] взять из кучи { $stones } и, если что-то осталось, разбить остаток на две кучи
    [6] взять из кучи { $stones }, не опустошая её, и при желании разбить остаток на две кучи
   *[7] взять из кучи { $stones } и при желании разбить остаток на две кучи
}
action-pass = пропустить ход, оставив кучу размера { $name } как есть
action-replace = заменить { $from } на { $to }
action-choosing = { $action }, выбрав { $choices }
action-choice = в качестве { $name } { $numbers }
action-if = { $action }, но только если { $condition }
heaps-one = кучу размера { $sizes }
heaps-several = кучи размеров { $sizes }
heaps-neighbours = соседние кучи размеров { $sizes }

amount-list = { $list } { $last-count ->
    [one] камень
    [few] камня
   *[many] камней
}
amount-formula = { $formula } камней
amount-range = от { $low } до { $high } камней
amount-any = любое число камней
amount-all = все камни
amount-except = { $kept }, но не { $barred }
amount-family = камни, выбрав в качестве их количества { $number }

number-range = любое число от { $low } до { $high }
number-any = любое число от 1 до размера кучи
number-odd = любое нечётное число
number-even = любое чётное число
number-square = любой квадрат (1, 4, 9, …)
number-prime = любое простое число (2, 3, 5, …)
number-power = любую степень числа { $base } (включая 1)
number-divisor = любой делитель размера кучи
number-proper-divisor = любой делитель размера кучи, кроме самого этого размера
number-odd-divisor = любой нечётный делитель размера кучи
number-prime-power = любую степень простого числа (2, 3, 4, 5, 7, 8, 9, …)
number-fibonacci = любое число Фибоначчи (1, 2, 3, 5, 8, …)
number-digit = любую ненулевую цифру размера кучи
number-all = размер кучи

term-n = n — число камней в куче
term-k = k — число, выбранное для хода
term-letters = { $n-count ->
    [1] { $letters } — число камней в первой куче
   *[other] { $letters } — размеры куч слева направо
}
term-index = «index» — номер кучи, начиная с 1
term-product = «product» — произведение размеров всех куч
term-total = «total» — общее число камней
term-largest = «largest» — число камней в наибольшей куче
term-smallest = «smallest» — число камней в наименьшей куче
term-prev = «prev» — число из предыдущего хода

end-last-stone = Тот, кто берёт последний камень, { $result ->
    [lose] проигрывает
   *[win] выигрывает
}.
end-last-move = Тот, кто делает последний ход, { $result ->
    [lose] проигрывает
   *[win] выигрывает
}.
end-last-move-not-stone = Тот, кто делает последний ход, { $result ->
    [lose] проигрывает
   *[win] выигрывает
}, даже если камни ещё остались. (Важен именно последний ход; о последнем камне говорило бы правило `{ $result } if total == 0`.)
end-last-move-hint = (It is the last move that counts; `{ $result } if total == 0` would mean the last stone.)
end-condition = { $order ->
    [later] Иначе, если
   *[first] Если
} после вашего хода { $condition }, { $result ->
    [lose] вы проигрываете
    [draw] игра заканчивается вничью
   *[win] вы выигрываете
}.
end-stuck = Если ходы закончатся раньше, { $result ->
    [lose] проигрывает
   *[win] выигрывает
} тот, кто сделал последний ход.

subject-total = общее число камней
subject-heap = число камней в куче
subject-heap-number = число камней в куче { $n }
subject-product = произведение размеров куч
subject-largest = число камней в наибольшей куче
subject-smallest = число камней в наименьшей куче
condition-empty = камней не осталось
condition-equal = { $subject } равно { $n }
condition-unequal = { $subject } не равно { $n }
condition-less = { $subject } меньше { $n }
condition-at-most = { $subject } не больше { $n }
condition-greater = { $subject } больше { $n }
condition-at-least = { $subject } не меньше { $n }
