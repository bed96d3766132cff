# Serwer i zapytania, które odrzuca.

serve-started = Otwórz ten adres w przeglądarce. Ctrl-C zatrzymuje serwer.
board-hint = { $mark }, do końca gry { $n } { $n-count ->
    [one] ruch
    [few] ruchy
   *[many] ruchów
}
error-listen = Nie można nasłuchiwać pod adresem { $address }: { $cause }. Spróbuj innej wartości --port.
error-request-json = Zapytanie nie jest oczekiwanym obiektem JSON: { $cause }.
error-request-file = Zapytanie nie może wskazywać pliku. Prześlij same zasady.
error-request-heaps = Ta pozycja jest za duża dla serwera, który przyjmuje do { $most } niezbyt wielkich stosów. Wiersz poleceń przyjmuje więcej.
error-request-rows = Tabela z serwera ma najwyżej { $most } wierszy. Zawęź zakresy.
error-request-answer = Odpowiedź zajęłaby ponad { $most } MiB. Zapytaj o mniej albo użyj wiersza poleceń.
error-request-body = Żądanie ma więcej niż { $most } MiB.
error-request-slow = Żądanie nie dotarło na czas.
error-request-over = Gra jest skończona, więc nie ma już ruchu.
error-request-route = Tutaj nic nie ma. Pytania wysyła się metodą POST pod adres /api/solve i podobne.
error-request-foreign = Ten serwer odpowiada tylko własnej stronie, pod adresem, który wypisał.
error-request-busy = Serwer jest zajęty. Spróbuj ponownie za chwilę.
