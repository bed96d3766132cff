# Prawidłowość gry dla każdej wielkości. Zdania z czasownikiem następują po „dokładnie wtedy, gdy”.
# Każdy podmiot said-… jest rodzaju żeńskiego.

rule-loses = Gracz, który ma ruch, przegrywa dokładnie wtedy, gdy { $when }.
rule-always = Gracz, który ma ruch, zawsze przegrywa.
rule-never = Gracz, który ma ruch, nigdy nie przegrywa.
rule-draws = Remis jest dokładnie wtedy, gdy { $when }.
rule-always-drawn = Każda pozycja jest remisowa.
rule-some-drawn = Niektóre pozycje są remisowe.
rule-first-losses = Pierwsze pozycje przegrywające to { $starts }.
rule-stretches = Gracz, który ma ruch, przegrywa dokładnie przy takich liczbach kamieni:
rule-stretches-of = Gracz, który ma ruch, przegrywa dokładnie przy takich liczbach kamieni na stosie { $heap }:
rule-sizes = od { $from } do { $to }
rule-sizes-on = od { $from } wzwyż
rule-stretch-all = { $sizes }: wszystkie
rule-stretch-even = { $sizes }: parzyste
rule-stretch-odd = { $sizes }: nieparzyste
rule-stretch = { $sizes }: te, które przy dzieleniu przez { $period } dają resztę { $rests }
rule-legend-one = Tutaj n to liczba kamieni.
rule-legend = Tutaj { $names } to liczby kamieni na kolejnych stosach, od lewej.
rule-within = Dotyczy to podanych pozycji; dla innych może być inaczej.
rule-no-formula = Dla wszystkich tych pozycji udowodniono, kto wygrywa, ale nie udało się znaleźć krótkiego wzoru.
rule-observed = To tylko obserwacja, bez dowodu: zgadza się dla wszystkich pozycji do { $seen }.
rule-none-seen = Nie udało się udowodnić żadnej prawidłowości, a do pozycji aż do { $seen } nie pasuje żaden krótki wzór.
rule-none = Nie udało się udowodnić żadnej prawidłowości, a rozwiązanych pozycji jest za mało, by jakąś odgadnąć.
rule-formula = Wzór na pozycje przegrywające: { $text }
rule-formula-draws = Wzór na pozycje remisowe: { $text }

rule-values = nim-suma wartości Grundy'ego stosów wynosi 0
rule-misere-nim = na którymś stosie leży więcej niż jeden kamień i nim-suma stosów wynosi 0 albo takiego stosu nie ma, a kamieni jest nieparzyście wiele
rule-misere-values = któryś stos ma wartość Grundy'ego większą od 1 i nim-suma wartości wynosi 0 albo takiego stosu nie ma, a nim-suma wynosi 1
rule-quotient = iloczyn klas stosów jest klasą przegrywającą (liczba klas w ilorazie tej gry: { $order })
rule-wythoff = mniejszy stos to różnica stosów pomnożona przez złotą liczbę 1,618… i zaokrąglona w dół
rule-euclid = któryś stos jest pusty albo iloraz większego stosu przez mniejszy jest większy od 1, ale mniejszy od złotej liczby 1,618…
rule-fibonacci = stos jest pusty albo liczba kamieni jest liczbą Fibonacciego: 1, 2, 3, 5, 8, 13, …
rule-schwenk = stos jest pusty albo liczba kamieni jest liczbą Schwenka: pierwsza z nich to 1, a następna to ostatnia powiększona o najmniejszą z tych, które pomnożone przez { $factor } są od ostatniej nie mniejsze
rule-moore = po zapisaniu stosów dwójkowo, jeden pod drugim, liczba jedynek w każdej kolumnie dzieli się przez { $modulus }
rule-staircase = nim-sumę 0 mają stosy o numerach { $numbers }
rule-gaps = nim-sumę 0 mają ostatnia różnica sąsiednich stosów i co druga różnica na lewo od niej

said-heap = liczba kamieni
said-heap-number = liczba kamieni na stosie { $n }
said-total = łączna liczba kamieni
said-largest = liczba kamieni na największym stosie
said-smallest = liczba kamieni na najmniejszym stosie
said-nim-sum = nim-suma stosów
said-nim-sum-of = nim-suma liczb { $parts }
said-twos = liczba dwójek w rozkładzie liczby { $size } na czynniki
said-popcount = liczba jedynek w zapisie dwójkowym liczby { $size }
said-bits = długość zapisu dwójkowego liczby { $size }
said-remainder = reszta z dzielenia { $size } przez { $modulus }
said-quotient = część całkowita ilorazu { $size } : { $divisor }
said-plus = { $size } plus { $n }
said-value = liczba { $text }

said-and = i
said-or = , albo
said-even = { $subject } jest parzysta
said-odd = { $subject } jest nieparzysta
said-all-parity = { $which ->
    [both] na obu stosach
   *[all] na każdym stosie
} leży { $parity ->
    [even] parzysta
   *[odd] nieparzysta
} liczba kamieni
said-all-equal = stosy są równe
said-multiple = { $subject } { $truth ->
    [yes] dzieli się
   *[no] nie dzieli się
} przez { $modulus }
said-leaves = { $subject } przy dzieleniu przez { $modulus } { $truth ->
    [yes] daje resztę
   *[no] daje resztę inną niż
} { $numbers }
said-among = { $subject } { $truth ->
    [yes] wynosi
   *[no] jest inna niż
} { $numbers }
said-between = { $subject } wynosi od { $low } do { $high }
said-power = { $subject } { $truth ->
    [yes] jest
   *[no] nie jest
} { $side ->
    [at] potęgą
    [below] o { $n } mniejsza od potęgi
   *[above] o { $n } większa od potęgi
} liczby { $base }
said-bound = { $subject } { $how ->
    [equal] wynosi
    [unequal] jest inna niż
    [less] jest mniejsza niż
    [most] wynosi co najwyżej
    [greater] jest większa niż
   *[least] wynosi co najmniej
} { $n }
said-versus = { $subject } jest { $how ->
    [equal] taka sama jak
    [unequal] inna niż
    [less] mniejsza niż
    [most] nie większa niż
    [greater] większa niż
   *[least] nie mniejsza niż
} { $other }
said-remainders = { $subject } i { $other } dają przy dzieleniu przez { $modulus } { $how ->
    [equal] tę samą resztę
   *[unequal] różne reszty
}
said-differ = stosy różnią się { $by }
said-two-differ = stosy { $a } i { $b } różnią się { $by }
said-by = { $how ->
    [equal] dokładnie o
    [unequal] o liczbę inną niż
    [less] o mniej niż
    [most] co najwyżej o
    [greater] o więcej niż
   *[least] co najmniej o
} { $n }
