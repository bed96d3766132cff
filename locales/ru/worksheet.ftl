# Рабочие листы: страница, вопросы, ответы, обоснования и ошибки.

worksheet-title = Рабочий лист
worksheet-key = Ответы
worksheet-key-of = { $title }: ответы
worksheet-variant = { $title }, вариант { $n }
worksheet-name = Фамилия, имя: { $gap }
worksheet-best-play = Игроки ходят по очереди. Ход называется выигрышным, если он позволяет выиграть при любой игре противника.
worksheet-source = Правила: { $rules }. Создано с параметром { OPTION("seed") } { $seed }. Стрелка обозначает один ход.
worksheet-grid = Строки — варианты, столбцы — задания. После стрелки указана позиция, в которую ведёт выигрышный ход.
worksheet-worked = Вариант { $n }: решения
worksheet-column-variant = Вар.
worksheet-column-number = №
worksheet-column-player = Игрок
worksheet-column-move = Ход
worksheet-column-left = Позиция после хода
worksheet-node = выигрывает: { $winner }

worksheet-start = { $heaps } Первый ход делает { $mover }.
worksheet-ask-who = { $start } Кто выиграет при правильной игре? Обоснуйте ответ.
worksheet-ask-who-or-draw = { $start } Чем закончится партия при правильной игре: чьей-то победой (чьей?) или вничью? Обоснуйте ответ.
worksheet-ask-move = { $start } Найдите выигрышный ход.
worksheet-ask-losing = { $start } Первый ход делает { $mover }. Укажите все значения S, при которых { $mover } проигрывает, если противник не ошибается.
worksheet-ask-second = { $start } Первый ход делает { $mover }. Найдите все значения S, при которых { $mover } не может выиграть за один ход, но может выиграть своим вторым ходом при любой игре противника.
worksheet-ask-mistake = { $start } В записанной ниже партии ровно один ход упускает выигрыш. Найдите его. Как следовало сыграть?
worksheet-ask-tree = { $start } Заполните дерево игры: впишите позиции, а затем, двигаясь с конца, отметьте у каждой, кто выигрывает. Кто выигрывает в начальной позиции?

worksheet-answer-winner = Выигрывает { $winner }.
worksheet-answer-draw = Ничья.
worksheet-answer-move = Единственный выигрышный ход: { $moves }.
worksheet-answer-moves = Выигрывает любой из ходов: { $moves }.
worksheet-answer-some-moves = Выигрышные ходы (могут быть и другие): { $moves }.
worksheet-answer-mistake = Ошибка допущена на { $n }-м ходу: { $played }. { $better }
worksheet-brief-mistake = ход { $n }; надо { $better }

worksheet-why-win = Выигрышный ход: { $played }.
worksheet-why-at-once = Этот ход сразу приносит победу.
worksheet-why-lost = В позиции { $heaps } ходит { $mover } и проигрывает, так как на любой ход у противника есть выигрышный ответ: { $lines }.
worksheet-why-nim = Позиция { $heaps } проигрышная, так как её ним-сумма равна нулю: { $sum } = 0.
worksheet-why-sum = Позиция { $heaps } проигрышная, так как ним-сумма чисел Гранди её куч равна нулю: { $sum } = 0.
worksheet-why-theorem = Позиция { $heaps } проигрышная. { $summary }
worksheet-why-rule = Позиция { $heaps } проигрышная, так как { $when }.
worksheet-why-remainder = Позиция проигрышная, если { $when }, а { $n } = { $times } · { $modulus } + { $rest }.
worksheet-why-losing-rule = Именно при этих значениях { $when }.
worksheet-why-second-rule = При S = { $size } делаем ход { $first }.
worksheet-why-wythoff = Это проигрышная пара Витхоффа с разностью { $n }.
worksheet-why-draw = Выигрышного хода нет, но ход { $line } сохраняет ничью.
worksheet-why-losing = При этих S любой ход позволяет противнику выиграть. При остальных есть ход, который этого не позволяет: { $lines }.
worksheet-why-second = При этих S выиграть сразу нельзя, но есть ход в позицию, проигрышную для противника.
worksheet-why-second-size = При S = { $size } делаем ход { $first }, а затем отвечаем на любой ход противника: { $lines }.
worksheet-why-mistake = В позиции { $before } при правильной игре выигрывает { $mover }, а после ошибки — { $other }: { $line }.
worksheet-why-tree = В конечных позициях победитель определяется по правилам. В остальных тот, кто ходит, выигрывает, если хотя бы один ход ведёт к его победе, а иначе проигрывает.
worksheet-line-over = { $line } (сразу проигрыш)
worksheet-lines-more = { $lines } и так далее

worksheet-repeats = Начальных позиций слишком мало, поэтому некоторые задания повторяются. Укажите диапазон пошире, например 5..21.
worksheet-written = Записан файл { $path }. Вариантов: { $n }. Чтобы получить те же листы снова, добавьте --seed { $seed }.
worksheet-key-written = Ответы записаны в файл { $path }.
worksheet-error-same-file = Для заданий и ответов нужны разные файлы, а указан один и тот же: { $path }.
worksheet-nothing-proved = Рабочий лист не создан: лимит исчерпан, а разобранных позиций не хватает.
worksheet-count-exercises = число заданий (`{ OPTION("exercises") }`)
worksheet-count-variants = число вариантов (`{ OPTION("variants") }`)
worksheet-count-heaps = число куч
worksheet-error-count = В рабочем листе { $what } должно быть от 1 до { $most }, а не { $n }.
worksheet-error-over = Во всех проверенных начальных позициях игра уже окончена.
worksheet-hint-over = Укажите диапазоны, в которых ещё можно сделать ход.
