# Файлы, которые нельзя прочитать или записать: причина (error-, io-) и исправление (hint-).

error-not-text = { $path } — не текстовый файл в кодировке UTF-8 или UTF-16.
error-file-write = Не удалось записать { $path }: { $cause }.
error-file-ending = Файл { $path } записать нельзя: такое расширение здесь не поддерживается.
error-no-format = У { $path } нет расширения, поэтому формат нужно задать через --format.
error-output = Не удалось вывести ответ: { $cause }.
warning-format = Формат файла { $path } определяется его расширением, а не параметром --format.
error-file-read = Не удалось прочитать { $path }: { $cause }.
io-not-found = нет такого файла или папки
io-denied = доступ запрещён
io-is-folder = это папка
io-disk-full = на диске нет места
io-other = { $cause }
error-file-is-input = { $path } содержит входные данные, поэтому записать туда результат нельзя.
hint-file-is-input = Укажите для результата другой файл.
error-file-twice = Файл { $path } указан для двух разных результатов.
io-held = файл открыт в другой программе
