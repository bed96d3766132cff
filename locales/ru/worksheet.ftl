# Рабочие листы: страница, вопросы, ответы, обоснования и ошибки.

worksheet-title = Рабочий лист
worksheet-key = Ответы
worksheet-key-of = { $title }: answer key
worksheet-variant = { $title }, вариант { $n }
worksheet-name = Фамилия, имя: { $gap }
worksheet-best-play = Игроки ходят по очереди. Ход выигрышный, если он позволяет выиграть при любой игре соперника.
worksheet-source = Правила: { $rules }. Создано с параметром { OPTION("seed") } { $seed }. Стрелка обозначает один ход.
worksheet-merged = Ходы, после которых остаются те же кучи в другом порядке, считаются одним.
worksheet-grid = Each row is a variant, and each column an exercise. After an arrow stands what a winning move leaves.
worksheet-worked = Variant { $n }, with reasons
worksheet-column-variant = No.
worksheet-column-number = №
worksheet-column-player = Игрок
worksheet-column-move = Ход
worksheet-column-left = Позиция после хода
worksheet-node = выигрывает: { $winner }

worksheet-start = { $heaps } Начинает { $mover }.
worksheet-ask-who = { $start } Кто выиграет при правильной игре? Обоснуйте ответ.
worksheet-ask-who-or-draw = { $start } Кто выиграет при правильной игре, или будет ничья? Обоснуйте ответ.
worksheet-ask-move = { $start } Найдите выигрышный ход.
worksheet-ask-losing = { $start } Начинает { $mover }. Укажите все S, при которых { $mover } проигрывает при правильной игре.
worksheet-ask-second = { $start } Начинает { $mover }. Найдите все S, при которых { $mover } не может выиграть первым ходом, но может выиграть своим вторым ходом при любом ответе соперника.
worksheet-ask-mistake = { $start } Ровно один из ходов ниже упускает выигрыш. Какой? Как следовало сыграть?
worksheet-ask-tree = { $start } Заполните дерево игры: впишите позиции, а затем, начиная с конечных, отметьте у каждой, кто из неё выигрывает. Кто выигрывает всю игру?

worksheet-answer-winner = Выигрывает { $winner }.
worksheet-answer-draw = Ничья.
worksheet-answer-move = Единственный выигрышный ход: { $moves }.
worksheet-answer-moves = Выигрывает любой из ходов: { $moves }.
worksheet-answer-some-moves = Выигрышные ходы (могут быть и другие): { $moves }.
worksheet-answer-mistake = Ошибочен ход № { $n }: { $played }. { $better }
worksheet-brief-mistake = move { $n }; { $better }

worksheet-why-win = Выигрышный ход: { $played }.
worksheet-why-at-once = Это сразу приносит победу.
worksheet-why-lost = В позиции { $heaps } ходит { $mover } и проигрывает, так как из любой полученной позиции соперник выигрывает: { $lines }.
worksheet-why-nim = Ним-сумма куч { $heaps } равна 0.
worksheet-why-sum = At { $heaps } the player to move loses, as the nim-sum of the heaps' Grundy values is { $sum } = 0.
worksheet-why-theorem = At { $heaps } the player to move loses. { $summary }
worksheet-why-rule = At { $heaps } the player to move loses, as { $when }.
worksheet-why-remainder = The player to move loses when { $when }, and { $division }.
worksheet-why-losing-rule = These are the sizes at which { $when }.
worksheet-why-second-rule = For S = { $size }, play { $first }.
worksheet-why-wythoff = Это проигрышная пара Витхоффа с разностью { $n }.
worksheet-why-draw = Ни один ход не даёт верного выигрыша, но ход { $line } сохраняет ничью.
worksheet-why-losing = В этих случаях любой ход позволяет сопернику выиграть. При остальных S есть ход, который этого не позволяет: { $lines }.
worksheet-why-second = В этих случаях ни один ход не выигрывает сразу, но есть ход, после которого у соперника нет защиты.
worksheet-why-second-size = При S = { $size } ходим { $first }, а после любого ответа завершаем игру: { $lines }.
worksheet-why-mistake = В позиции { $before } выигрыш может обеспечить себе { $mover }, а после ошибки выигрывает { $other }: { $line }.
worksheet-why-tree = Исход в конечных позициях определяют правила. В остальных тот, кто ходит, выигрывает, если хотя бы один ход ведёт к его победе, а иначе проигрывает.
worksheet-line-over = { $line } (немедленный проигрыш)
worksheet-lines-more = { $lines } и так далее

worksheet-repeats = Начальных позиций слишком мало, поэтому некоторые задания повторяются. Укажите диапазон пошире, например 5..21.
worksheet-written = Записан файл { $path }. Вариантов: { $n }. Чтобы получить те же листы снова, добавьте --seed { $seed }.
worksheet-key-written = Wrote the key to { $path }.
worksheet-error-same-file = The sheets and the key need a file each, but both would go to { $path }.
worksheet-nothing-proved = Рабочий лист не создан: лимит исчерпан раньше, чем решено достаточно позиций.
worksheet-count-exercises = число заданий (`{ OPTION("exercises") }`)
worksheet-count-variants = число вариантов (`{ OPTION("variants") }`)
worksheet-count-heaps = число куч
worksheet-error-count = В рабочем листе { $what } должно быть от 1 до { $most }, а не { $n }.
worksheet-error-over = Во всех проверенных начальных позициях игра уже окончена.
worksheet-hint-over = Укажите диапазоны, в которых ещё можно сделать ход.
