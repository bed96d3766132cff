# Prawidłowość gry dla każdej wielkości. Zdania z czasownikiem następują po „wtedy i tylko wtedy, gdy”.
# Każdy podmiot said-… jest rodzaju żeńskiego.

rule-loses = Gracz, który ma ruch, przegrywa wtedy i tylko wtedy, gdy { $when }.
rule-always = Gracz, który ma ruch, zawsze przegrywa.
rule-never = Gracz, który ma ruch, nigdy nie przegrywa.
rule-draws = Remis jest wtedy i tylko wtedy, gdy { $when }.
rule-always-drawn = Każda pozycja jest remisowa.
rule-some-drawn = Niektóre pozycje są remisowe.
rule-first-losses = Pierwsze pozycje przegrywające to { $starts }.
rule-stretches = { $about ->
    [number] Gracz, który ma ruch, przegrywa przy następujących liczbach, i tylko przy nich:
   *[heaps] Gracz, który ma ruch, przegrywa przy następujących liczbach { noun-many-gen }, i tylko przy nich:
}
rule-stretches-of = Gracz, który ma ruch, przegrywa przy następujących liczbach { noun-many-gen } na { noun-heap-loc }, i tylko przy nich:
rule-sizes = od { $from } do { $to }
rule-sizes-on = od { $from } wzwyż
rule-stretch-all = { $sizes }: wszystkie
rule-stretch-even = { $sizes }: parzyste
rule-stretch-odd = { $sizes }: nieparzyste
rule-stretch = { $sizes }: te, które przy dzieleniu przez { $period } dają resztę { $rests }
rule-legend-one = { $about ->
    [number] Tutaj n to bieżąca liczba.
   *[heaps] Tutaj n to liczba { noun-many-gen }.
}
rule-legend = Tutaj { $names } to liczby { noun-many-gen } na kolejnych stosach od lewej.
rule-within = Dotyczy to podanych pozycji; dla innych może być inaczej.
rule-no-formula = Dla wszystkich tych pozycji udowodniono, kto wygrywa, ale nie udało się znaleźć krótkiego wzoru.
rule-observed = To tylko obserwacja, bez dowodu: zgadza się dla wszystkich pozycji do { $seen }.
rule-none-seen = Nie udało się udowodnić żadnej prawidłowości, a do pozycji aż do { $seen } nie pasuje żaden krótki wzór.
rule-none = Nie udało się udowodnić żadnej prawidłowości, a rozwiązanych pozycji jest za mało, by jakąś odgadnąć.
rule-formula = Wzór na pozycje przegrywające: { $text }
rule-formula-draws = Wzór na pozycje remisowe: { $text }
many-proved = Udowodniono to dla dowolnej liczby stosów.
many-no-formula = Dla { $counts ->
    [any] dowolnej liczby stosów
   *[some] wszystkich tych pozycji
} udowodniono, kto wygrywa, ale nie udało się znaleźć krótkiego wzoru.
many-proved-to = Udowodniono to tylko dla pozycji, w których liczba stosów nie przekracza { $n }, przy dowolnych wielkościach z zakresu.
many-unproved = Nie jest to udowodnione.
many-observed = Zaobserwowano, że zgadza się to dla wszystkich pozycji, w których liczba stosów nie przekracza { $heaps }, a ich wielkość { $size }.
many-draws-observed = To, co powiedziano o remisach, jest tylko obserwacją.
many-none-seen = Nie udało się udowodnić żadnej prawidłowości ani znaleźć krótkiego wzoru, który pasuje do wszystkich małych pozycji.
many-table = Ta tabela mówi, kto wygrywa. Zacznij w stanie 0 i czytaj stosy od lewej. Przy każdym stosie przejdź do stanu z kolumny jego wielkości. Stan po ostatnim stosie daje odpowiedź.
many-state = stan
many-at-the-end = po ostatnim stosie
many-mover = gracz, który ma ruch, { $result ->
    [win] wygrywa
    [loss] przegrywa
   *[draw] remisuje
}
many-start-state = Nasza pozycja, { $heaps }, prowadzi do stanu { $state }, więc { $mover } { $result ->
    [win] wygrywa
    [loss] przegrywa
   *[draw] może utrzymać remis
}.
many-motto-table = zawsze zostawiaj stosy, które prowadzą do stanu, w którym gracz mający ruch przegrywa
many-guess = Przypuszczenie według prawidłowości, która pasuje do małych pozycji, ale nie jest udowodniona: { $mover } { $result ->
    [loss] przegrywa
   *[win] wygrywa
}.

rule-values = nim-suma wartości Grundy'ego stosów wynosi 0
rule-values-of = nim-suma wartości { $value }, gdzie n to kolejno każdy stos, wynosi 0
rule-misere-nim = na którymś stosie leży więcej niż 1 { noun-one } i nim-suma stosów wynosi 0, albo gdy takiego stosu nie ma, a liczba { noun-many-gen } jest nieparzysta
rule-misere-values = któryś stos ma wartość Grundy'ego większą od 1 i nim-suma wartości wynosi 0, albo gdy takiego stosu nie ma, a nim-suma wynosi 1
rule-quotient = iloczyn klas stosów jest klasą przegrywającą (liczba klas w ilorazie misère tej gry: { $order })
rule-wythoff = mniejszy stos to różnica stosów pomnożona przez złotą liczbę 1,618… i zaokrąglona w dół
rule-as-wythoff = stosy tworzą przegrywającą parę z gry Wythoffa: { rule-wythoff }
rule-wythoff-shifted = stosy to { $lower } i { $upper }, w dowolnej kolejności, gdzie x ≤ y to przegrywająca para z gry Wythoffa
rule-but-not = { $rule }, z wyjątkiem { $pairs } w dowolnej kolejności
rule-and-also = { $rule }; a także w pozycjach { $pairs } w dowolnej kolejności
rule-euclid = któryś stos jest pusty albo iloraz większego stosu przez mniejszy jest większy od 1, ale mniejszy od złotej liczby 1,618…
rule-fibonacci = stos jest pusty albo liczba { noun-many-gen } jest liczbą Fibonacciego: 1, 2, 3, 5, 8, 13, …
rule-schwenk = stos jest pusty albo liczba { noun-many-gen } jest wyrazem ciągu Schwenka: pierwszy wyraz to 1, a następny to suma ostatniego i najmniejszego z tych, które po pomnożeniu przez { $factor } są nie mniejsze od ostatniego
rule-moore = po zapisaniu liczb { noun-many-gen } w systemie dwójkowym, jedna pod drugą, liczba jedynek w każdej kolumnie dzieli się przez { $modulus }
rule-staircase = nim-suma stosów nr { $numbers } wynosi 0
rule-gaps = nim-suma co drugiej różnicy między sąsiednimi stosami, licząc od ostatniej, wynosi 0

said-heap = { $about ->
    [number] liczba
   *[heaps] liczba { noun-many-gen }
}
noun-amount = { $about ->
    [number] bieżącej liczby
   *[heaps] liczby { noun-many-gen } na stosie
}
said-heap-number = liczba { noun-many-gen } na { noun-heap-n-loc }
said-total = łączna liczba { noun-many-gen }
said-largest = liczba { noun-many-gen } na największym stosie
said-smallest = liczba { noun-many-gen } na najmniejszym stosie
said-nim-sum = nim-suma stosów
said-heaps = liczba stosów
said-count = liczba stosów { $size }
said-of-size = o wielkości { $how ->
    [equal] { $n }
    [unequal] innej niż { $n }
    [less] mniejszej niż { $n }
    [most] co najwyżej { $n }
    [greater] większej niż { $n }
   *[least] co najmniej { $n }
}
said-of-remainder = o wielkości dającej resztę { $n } z dzielenia przez { $modulus }
said-no-heap = { $kind ->
    [empty] żaden stos nie jest pusty
    [filled] wszystkie stosy są puste
    [above] żaden stos nie jest większy niż { $n }
    [up-to] każdy stos jest większy niż { $n }
    [even] każdy stos ma nieparzystą wielkość
    [odd] każdy stos ma parzystą wielkość
   *[other] nie ma stosu { $size }
}
said-some-heap = { $kind ->
    [empty] któryś stos jest pusty
    [filled] któryś stos nie jest pusty
    [above] któryś stos jest większy niż { $n }
    [even] któryś stos ma parzystą wielkość
    [odd] któryś stos ma nieparzystą wielkość
   *[other] istnieje stos { $size }
}
said-nim-sum-of = nim-suma liczb { $parts }
said-twos = liczba dwójek w rozkładzie liczby { $size } na czynniki pierwsze
said-popcount = liczba jedynek w zapisie dwójkowym liczby { $size }
said-bits = liczba cyfr w zapisie dwójkowym liczby { $size }
said-remainder = reszta z dzielenia { $size } przez { $modulus }
said-own-remainder = reszta z dzielenia przez { $modulus }
said-quotient = część całkowita ilorazu { $size } : { $divisor }
said-plus = { $size } powiększona o { $n }
said-value = liczba { $text }

said-and = i
said-or = , albo
said-even = { $subject } jest parzysta
said-odd = { $subject } jest nieparzysta
said-all-parity = liczba { noun-many-gen } { $which ->
    [both] na każdym z dwóch stosów
   *[all] na każdym stosie
} jest { $parity ->
    [even] parzysta
   *[odd] nieparzysta
}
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
said-two-differ = stosy nr { $a } i { $b } różnią się { $by }
said-by = { $how ->
    [equal] dokładnie o
    [unequal] o liczbę inną niż
    [less] o mniej niż
    [most] co najwyżej o
    [greater] o więcej niż
   *[least] co najmniej o
} { $n }
