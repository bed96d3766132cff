# Страница в браузере. В этих сообщениях нет переменных.

web-tagline = Сыграйте, а потом разберитесь, как выигрывать.
web-language = Язык
web-views = Разделы
web-play = Игра
web-lesson = Урок
web-tree = Дерево
web-table = Таблица
web-offline = Сервер не отвечает. Проверьте, работает ли laststone serve.

web-rules = Правила
web-change = Изменить игру
web-game = Игра
web-own-rules = Свои правила
web-heaps = Кучи, например 3 4 5
web-amounts = Сколько камней можно взять
web-ending = Кто ходит последним, тот
web-last-wins = выигрывает
web-last-loses = проигрывает
web-rule-text = Или введите любые правила
web-fix = Исправьте отмеченное поле в разделе «Изменить игру».
web-first = Первый игрок
web-second = Второй игрок
web-dog = Пёс
web-elephant = Слон

web-to-move = Ходит
web-winner = Побеждает
web-drawn = Игра окончена вничью
web-heap = Куча
web-stone = Камень
web-your-move = Нажмите на камень, чтобы взять его и все следующие, или выберите ход:
web-choose-move = Выберите ход:
web-which-move = Какой ход вы имеете в виду?
web-no-such-move = В списке нет хода, который начинается с этого камня. Выберите другой:
web-all-moves = Показать все ходы
web-thinking = Компьютер думает…
web-type-move = Есть и другие ходы. Введите свой
web-make-move = Сделать ход
web-undo = Отменить ход
web-restart = Начать заново
web-hints = Подсказки
web-opponent = Противник
web-perfect = Сильный компьютер
web-easy = Слабый компьютер
web-friend = Другой человек
web-side = Вы ходите
web-side-first = первым
web-side-second = вторым
web-log = Сделанные ходы

web-back = Назад
web-next = Далее
web-zoom-in = Увеличить
web-zoom-out = Уменьшить
web-zoom-fit = Вписать
web-picture = Рисунок. Перетаскивайте его или используйте стрелки.
web-tree-help = Раскройте ход, чтобы увидеть ответы на него, и так до конца партии.
web-start = Начало
web-play-here = Играть с этой позиции
web-more-moves = Остальные ходы не показаны.

web-range = Диапазон для каждой кучи
web-show = Показать
web-table-help = Каждая клетка — начальная позиция. Выберите клетку, чтобы сыграть.
web-outcome-win = начинающий выигрывает
web-outcome-loss = начинающий проигрывает
web-outcome-draw = ничья
web-outcome-unknown = неизвестно

web-downloads = Скачать
web-strategy = Стратегия
web-worksheet = Задания
web-share = Чтобы поделиться тем, что вы видите, скопируйте адрес страницы.
