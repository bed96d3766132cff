# Serwer i zapytania, które odrzuca.

serve-started = Otwórz ten adres w przeglądarce. Ctrl-C zatrzymuje serwer.
serve-started-on-several = Otwórz w przeglądarce pierwszy adres, a jeśli nie odpowiada, to inny. Ctrl-C zatrzymuje serwer.
serve-no-network = Nie znaleziono sieci, więc ten adres działa tylko na tym komputerze.
board-hint = { $mark }; do końca gry { $n } { $n-count ->
    [one] ruch
    [few] ruchy
   *[many] ruchów
}
board-forced = jedyny ruch, który wygrywa
board-winning = wygrywa
board-free = przegrywa, jak każdy ruch tutaj
board-mistake = przegrywa (błąd)
board-mistake-draws = tylko remisuje, choć można wygrać
board-holding = remisuje
error-listen = Nie można nasłuchiwać pod adresem { $address }: { $cause }. Spróbuj innej wartości --port.
error-request-json =
    { FRONT() ->
        [python] Błędna wartość opcji { $cause }.
       *[other] Zapytanie nie jest oczekiwanym obiektem JSON: { $cause }.
    }
error-request-file = Zapytanie nie może wskazywać pliku. Prześlij same zasady.
error-request-heaps = Ta pozycja jest za duża. Może mieć do { $most } niezbyt wielkich stosów.
error-request-rows = Tabela może tu mieć najwyżej { $most } pozycji. Zawęź zakresy.
error-request-answer = Odpowiedź zajęłaby ponad { $most } MiB. Zapytaj o mniej.
error-only-amounts = Tu wpisuje się same liczby.
error-not-plain = Te zasady są zbyt złożone dla tego pola. Zmień ich tekst.
error-request-body = Żądanie ma więcej niż { $most } MiB.
error-request-slow = Żądanie nie dotarło na czas.
error-request-over = Gra jest skończona, więc nie ma już ruchu.
error-request-route = Tutaj nic nie ma. Pytania wysyła się metodą POST pod adres /api/solve i podobne.
error-request-foreign = Ten serwer odpowiada tylko własnej stronie, pod adresem, który wypisał.
error-request-busy = Serwer jest zajęty. Spróbuj ponownie za chwilę.
