# Pliki, których nie da się odczytać lub zapisać: przyczyna (error-, io-) i poprawka (hint-).

error-not-text = { $path } nie jest plikiem tekstowym w UTF-8 ani UTF-16.
error-file-write = Nie można zapisać { $path }: { $cause }.
error-file-ending = Nazwa { $path } nie ma rozszerzenia, które można tu zapisać.
error-no-format = { $path } nie ma rozszerzenia, więc format trzeba podać opcją --format.
error-output = Nie można wypisać odpowiedzi: { $cause }.
warning-format = Format pliku { $path } wynika z jego rozszerzenia, a nie z opcji --format.
error-file-read = Nie można odczytać { $path }: { $cause }.
io-not-found = nie ma takiego pliku ani folderu
io-denied = brak uprawnień
io-is-folder = to jest folder
io-disk-full = dysk jest pełny
io-other = { $cause }
error-file-is-input = { $path } zawiera dane wejściowe, więc nie można tam zapisać wyniku.
hint-file-is-input = Podaj inny plik na wynik.
error-file-twice = Plik { $path } podano dla dwóch różnych wyników, a każdy potrzebuje własnego.
io-held = inny program ma ten plik otwarty
error-letters = W czcionce pliku .{ $format } brakuje znaków: { $letters }.
hint-letters = Użyj innych znaków albo zapisz plik SVG lub HTML: zachowują wszystkie znaki i można je wydrukować z przeglądarki.
warning-file-spared = Plik { $path } pozostał bez zmian: obliczenia przerwał limit, a plik może zawierać więcej, niż znaleziono. Aby zapisać ten wynik, usuń plik albo podaj inny.
