# Stosy i pliki z pozycjami, których nie da się odczytać: przyczyna (error-) i poprawka (hint-).

error-not-a-number = `{ $found }` nie jest liczbą kamieni.
error-open-range = Zakres `{ $found }` musi mieć oba końce.
error-negative-heap = Liczba kamieni na stosie nie może wynosić { $found }.
error-too-many-heaps = Liczba stosów nie może przekraczać { $limit }.
error-no-heaps = Nie podano żadnego stosu.
error-heap-count-ranges = { OPTION("heap_count") } wymaga jednego zakresu, wspólnego dla wszystkich stosów, a podano ich { $n }.
error-heap-count-sorted = Nie można użyć { OPTION("sorted") } razem z { OPTION("heap_count") }, które dotyczy stosów w każdej kolejności.
error-repeat-times = `{ $found }` nie mówi, ile razy powtórzyć listę.
error-range-for-heap = `{ $found }` to zakres, a tutaj potrzebna jest jedna pozycja.
error-thousands = `{ $found }` może oznaczać jeden stos albo kilka.
error-several-positions = Nawiasy dzielą te liczby na grupy, więc nie jest to jedna pozycja.
error-long-expression = Liczba znaków działań i liter w wyrażeniu opisującym stos nie może przekraczać { $limit }.
hint-list-or-arithmetic = Napisz `{ $several }`, jeśli to kilka stosów, albo `({ $one })`, jeśli chodzi o wynik działania.
hint-divide-last = Dziel na końcu, na przykład `900*2/3`. Pierwiastek kwadratowy zapisz jako `isqrt(900)`.
hint-heap = Stos to liczba całkowita od 0 w górę, na przykład `5`, `1_000`, `1e18` lub `2^64-1`.
hint-table =
    { FRONT() ->
        [cli] Zakresy przyjmuje polecenie `laststone table`.
       *[other] Zakresy podaje się dla tabeli.
    }
hint-thousands = Napisz `{ $one }`, jeśli to jeden stos, albo `{ $several }`, jeśli kilka.
hint-one-position = Podawaj pozycje pojedynczo, a w pliku po jednej w wierszu.
error-rounded = `{ $found }` wygląda na liczbę zaokrągloną przez arkusz kalkulacyjny.
hint-rounded = Sformatuj kolumnę jako tekst albo napisz `{ $text }`, jeśli liczba jest dokładna.
hint-columns = Aby wczytać tylko niektóre kolumny, podaj ich nagłówki lub numery, na przykład --columns 2,3.
error-at-line = Wiersz { $line }: { $cause }
error-empty-cell = Komórka jednego ze stosów jest pusta.
error-no-column = W pliku nie ma kolumny `{ $found }`.
error-which-columns = Nie wiadomo, które z tych kolumn zawierają stosy: { $columns }.
error-decimal-comma = `{ $found }` może być ułamkiem albo dwoma stosami.
error-two-separators = W wierszu są dwa rodzaje separatorów.
error-total-row = `{ $found }` zaczyna podsumowanie innych wierszy, a nie pozycję.
error-open-quote = Cudzysłów otwarty w wierszu { $line } nie został zamknięty.
error-open-bracket = Do końca wiersza nie zamknięto nawiasu.
error-numbered = Pierwszy wiersz i pierwsza kolumna wyglądają na numerację, którą dodaje pandas.
error-case-count = Tu powinna stać liczba przypadków lub stosów: całkowita, najwyżej { $most }.
error-cases-surplus = Po ostatnim przypadku są jeszcze dane; plik zapowiada ich { $n }.
error-cases-short = Plik kończy się za wcześnie. Pełnych przypadków: { $done } z { $n }.
error-cases-columns = Dane konkursowe nie mają kolumn, więc --columns można łączyć tylko z --cases none.
error-contest-counted = Plik wygląda na dane konkursowe: liczba przypadków, a w każdym liczba stosów i stosy. Aby tak go wczytać, użyj --cases counted.
error-contest-of = Plik wygląda na dane konkursowe: pierwszy wiersz to liczba dalszych wierszy. Aby tak go wczytać, użyj --cases { $n }.
error-contest-rows = Plik wygląda na dane konkursowe: pierwszy wiersz to liczba dalszych wierszy. Pomiń go opcją --skip.
error-contest-two-rows = Plik wygląda na dane konkursowe z dwoma wierszami na przypadek. Zostaw w każdym tylko liczbę stosów i stosy, i użyj --cases counted.
error-contest-pairs = Plik wygląda na dane konkursowe: przed każdym wierszem stosów stoi wiersz z ich liczbą. Dopisz na górze liczbę przypadków i użyj --cases counted.
error-contest-own-counts = Plik wygląda na dane konkursowe: każdy wiersz zaczyna się od tego, ile liczb jest dalej. Aby tak go wczytać, użyj --columns 2..
error-long-row = Wiersz ma więcej komórek niż nagłówek kolumn.
error-label-number = Pierwsza komórka, `{ $found }`, kończy się liczbą, która może być stosem.
error-encoding = Niektóre nagłówki nie są zapisane w UTF-8, więc nie wiadomo, czy ich kolumny zawierają stosy. Zapisz plik w UTF-8.
hint-cases-none = Jeśli każdy wiersz jest pozycją, użyj --cases none.
hint-skip = Jeśli wiersz { $line } jest tytułem, pomiń go opcją --skip { $line }.
hint-grouped-row = { $hint } Jeśli żadna liczba w pliku nie ma oddzielonych tysięcy, użyj --columns 1..
hint-long-row = Nie wstawiaj przecinka ani spacji wewnątrz liczby i nadaj każdej kolumnie nagłówek albo pomiń nagłówek opcją --skip.
hint-label-number = Wstaw separator po etykiecie albo podaj pierwszą i ostatnią kolumnę, na przykład --columns 2..4.
hint-empty-cell = Pusty stos zapisz jako 0.
hint-these-columns = Wybierz je nagłówkami lub numerami. Aby wczytać { $columns }, użyj --columns { $numbers }.
hint-decimal-comma = Stos to liczba całkowita, a plik ma jeden separator. Jeśli to dwa stosy, napisz `{ $text }`.
hint-one-separator = Wstaw ten sam między wszystkie stosy albo wybierz kolumny opcją --columns.
hint-numbered = Zapisz plik z index=False, header=False.
hint-cases = Po liczbie przypadków --cases counted wczytuje dla każdego liczbę stosów i tyle stosów, a --cases N po N stosów.

batch-heaps = Stosy są wczytywane z kolumn: { $columns }.
batch-left-out = Pominięto kolumny, które nie zawierają stosów: { $columns }. Kolumny można wybrać opcją --columns.
batch-listed = Numerów z listy, takich jak `1.` lub `1)`, nie odczytano jako stosów.
batch-empty = W pliku nie ma żadnej pozycji.
batch-skipped = Pominięto { $n } { $n-count ->
    [one] wiersz
    [few] wiersze
   *[many] wierszy
} tytułu lub nagłówka nad liczbami.
