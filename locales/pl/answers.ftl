# Odpowiedzi poleceń solve, table, check i games.

welcome = laststone rozwiązuje, rysuje i objaśnia Nim oraz pokrewne gry, a także w nie gra. Spróbuj:
welcome-more = `laststone --help` wypisuje polecenia, a `laststone games` gry, które mają nazwę.

start-heap = Stos ma { $stones }.
start-heaps = Stosy: { $heaps }.

verdict-over = Gra jest już skończona: wygrywa { $winner }.
verdict-win = { $mover } ma ruch i wygrywa.
verdict-loss = { $mover } ma ruch i przegrywa: po każdym ruchu wygrywa { $other }.
verdict-draw = { $mover } ma ruch i jest remis: żadna strona nie może wymusić wygranej.
verdict-unknown = Nie wiadomo, kto wygrywa: limit wyczerpał się przed końcem dowodu.

solution-length = Przy najlepszej grze partia trwa { $n } { $n-count ->
    [one] ruch
    [few] ruchy
   *[many] ruchów
} (klasa { $class }).
solution-only-move = Jedyny wygrywający ruch:
solution-moves = Wygrywające ruchy:
solution-some-moves = Wygrywające ruchy (może ich być więcej):
solution-heap-numbers = Stosy są ponumerowane od lewej, począwszy od 1.
solution-grundy = Wartość Grundy'ego: { $value }.
solution-method = Dowód: { $method }.

method-grundy = nim-suma wartości Grundy'ego poszczególnych stosów
method-misere-subtraction = reguła gry na przegraną dla stałego zbioru ruchów
method-sieve = sito przegrywających wielkości stosu
method-wythoff = pary Wythoffa oparte na złotej proporcji
method-fibonacci = zapis stosu jako sumy liczb Fibonacciego
method-moore = kolumny dwójkowe Moore'a
method-staircase = nim-suma co drugiego stopnia
method-euclid = porównanie stosunku stosów ze złotą proporcją
method-search = przeszukanie gry od końca
