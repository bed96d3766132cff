## Команда grundy

grundy-proved = Доказано: начиная с кучи { $preperiod } значения повторяются с периодом { $period }.
grundy-never = Доказано: значения неограниченно растут, поэтому периода нет.
grundy-unproved = По значениям до кучи { $last } период не доказан.
grundy-first = Значения функции Гранди начиная с кучи 0: { $values }
grundy-max = До кучи { $last } наибольшее значение равно { $max }; впервые оно встречается у кучи { $heap }.
grundy-checksum = Контрольная сумма для куч от 0 до { $last }: { $sum }
grundy-mask = Маска: { $mask }. Редких куч: { $n } из { $last }.
grundy-mask-parity = { $bits }, с учётом чётности кучи
grundy-rare = Последняя редкая куча: { $heap }. Редкие значения: { $values }
grundy-open-ended = Ни одна из известных программе теорем не докажет период для этих правил. Остановите счёт нажатием Ctrl-C или задайте последнюю кучу: --to N.
grundy-resumed = Продолжаем с контрольной точки, с кучи { $heap }.
grundy-no-checkpoint = Контрольная точка не записывается: продолжить счёт можно только для игры Гранди и восьмеричных игр, которые не сводятся к простому набору take.
progress-heaps = Кучи

plot-title = Значения функции Гранди для куч от 0 до { $last }
plot-heap = Куча
plot-value = Значение функции Гранди
plot-repeating = Периодическая часть выделена фоном.
plot-shades = Чем темнее клетка, тем больше куч в неё попадает.

error-grundy-misere = Функция Гранди описывает игры, где последний ход выигрывает, а по этим правилам он проигрывает.
hint-grundy-quotient = Для мизерной игры есть `laststone quotient`, а кто выигрывает, покажет `laststone table`.
error-grundy-not-sum = При этих правилах у отдельной кучи нет значения функции Гранди. Для этого ход должен затрагивать одну кучу и зависеть только от неё, ходы игроков должны совпадать, а игра — заканчиваться, когда ходов не осталось.
error-grundy-endless = Не доказано, что игра с кучей размера { $heap } заканчивается, поэтому значения функции Гранди у этой кучи нет.
hint-grundy-table = `laststone table` показывает, кто выигрывает, при любых правилах.
hint-grundy-kernels = На этом процессоре можно использовать { $choices }.
error-grundy-lines = Число строк, которые записывает --values, не может быть больше { $most }.
error-grundy-same-file = Файл { $path } указан сразу для двух разных результатов.
error-checkpoint-foreign = { $path } — не контрольная точка.
error-checkpoint-damaged = Контрольная точка { $path } повреждена или записана не полностью.
error-checkpoint-version = Контрольная точка { $path } записана в формате версии { $version }, который эта версия laststone не читает.
error-checkpoint-game = Контрольная точка { $path } относится к другой игре: { $game }.
hint-other-file = Файл не изменён. Чтобы начать заново, укажите другой.

## Команда survey

survey-proved = период { $period } начиная с кучи { $preperiod }; наибольшее значение { $max }
survey-unproved = до кучи { $last } период не доказан; наибольшее значение { $max }
survey-no-time = до кучи { $last }, на которой истекло время, период не доказан; наибольшее значение { $max }
survey-no-memory = до кучи { $last }, на которой кончилась память, период не доказан; наибольшее значение { $max }
survey-misere-size = порядок { $order }, размер P-части { $losing }
survey-misere-whole = { $size }; найден полностью, период { $period } начиная с кучи { $from }
survey-misere-partial = { $size }; доказан до кучи { $last }
survey-misere-no-time = { $size }; доказан до кучи { $last }, на которой истекло время
survey-misere-no-memory = { $size }; доказан до кучи { $last }, на которой кончилась память
survey-resumed = Игр уже в файле: { $done } из { $all }.
progress-games = Игры

error-survey-pattern = `{ $found }` — не шаблон восьмеричных игр.
hint-survey-pattern = Напишите в кавычках 0, 4 или ?, точку, а затем цифры от 0 до 7 или ?: "0.???".
error-survey-size = Вопросительных знаков в шаблоне может быть не больше { $blanks }, а разрядов — не больше { $places }.
hint-survey-shard = Напишите I/N, где I — от 1 до N: `--shard 1/4`.
error-survey-foreign = { $path } — не результат этого обзора: строка { $line } не подходит.
hint-survey-resume = Файл не изменён. Чтобы продолжить, задайте те же шаблон, --misere, --to, --shard и формат; либо укажите другой файл.
error-survey-busy = В файл { $path } уже пишет другой запуск survey.
