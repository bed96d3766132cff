# Сервер и запросы, которые он отклоняет.

serve-started = Откройте этот адрес в браузере. Ctrl-C останавливает сервер.
board-hint = { $mark }; до конца игры { $n } { $n-count ->
    [one] ход
    [few] хода
   *[many] ходов
}
board-forced = единственный выигрышный ход
board-winning = выигрывает
board-free = проигрывает, как и любой ход здесь
board-mistake = проигрывает (ошибка)
board-mistake-draws = даёт лишь ничью, хотя можно выиграть
board-holding = даёт ничью
error-listen = Не удаётся открыть адрес { $address }: { $cause }. Попробуйте другой --port.
error-request-json =
    { FRONT() ->
        [python] Неверное значение параметра { $cause }.
       *[other] Запрос не является ожидаемым объектом JSON: { $cause }.
    }
error-request-file = Запрос не может ссылаться на файл. Передайте сами правила.
error-request-heaps = Эта позиция слишком велика: в ней может быть до { $most } не слишком больших куч.
error-request-rows = Позиций в таблице здесь может быть не больше { $most }. Сузьте диапазоны.
error-request-answer = Ответ занял бы больше { $most } МиБ. Запросите меньше.
error-only-amounts = Здесь нужны только числа.
error-not-plain = Эти правила слишком сложны для этого поля. Измените их текст.
error-request-body = Запрос больше { $most } МиБ.
error-request-slow = Запрос не пришёл вовремя.
error-request-over = Игра окончена, ходов больше нет.
error-request-route = Здесь ничего нет. Вопросы отправляют методом POST на /api/solve и подобные адреса.
error-request-foreign = Этот сервер отвечает только своей странице, по адресу, который он напечатал.
error-request-busy = Сервер занят. Повторите попытку чуть позже.
