# Gry z listy na stronie.

preset-name = { $game ->
    [five-stones] Pięć kamieni
    [fort-boyard] Fort Boyard
    [race] Wyścig do 100
    [marienbad] Marienbad
    [exam] Zadanie egzaminacyjne
    [take-and-keep] Weź i zatrzymaj
    [coins] Monety w rzędzie
    [even-wins] Wygrywa parzysta
    [nim] Nim
    [kayles] Kręgle
    [dawson-kayles] Kręgle Dawsona
    [dawson-chess] Szachy Dawsona
    [officers] Oficerowie
    [grundy] Gra Grundy’ego
    [lasker] Nim Laskera
    [wythoff] Gra Wythoffa
    [fibonacci] Nim Fibonacciego
    [euclid] Gra Euklidesa
    [staircase] Nim schodkowy
    [bachet] Gra Bacheta
   *[moore] Nim Moore’a
}

preset-description = { $game ->
    [five-stones] Bierzesz jeden albo dwa. Najmniejsza gra warta lekcji.
    [fort-boyard] Pojedynek z teleturnieju: nie weź ostatniego patyczka.
    [race] Na zmianę dodajecie do 10. Kto pierwszy dojdzie do 100?
    [marienbad] Rzędy zapałek z filmu: ostatnia zapałka przegrywa.
    [exam] Dodaj jeden albo podwój, aż do 29. Tabela pokazuje, skąd wygrywa się w jednym lub dwóch ruchach.
    [take-and-keep] Bierzesz 2 albo 3 i zatrzymujesz je. Wygrywa ten, kto na końcu ma więcej.
    [coins] Bierzesz monetę z lewego albo z prawego końca. Wygrywa większa suma.
    [even-wins] Bierzesz do 4 i zatrzymujesz je. Wygrywa ten, kto na końcu ma liczbę parzystą.
    [nim] Klasyka: bierzesz dowolnie wiele z jednego stosu.
    [kayles] Kręgle w rzędzie: strącasz jeden albo dwa sąsiednie.
    [dawson-kayles] Kręgle w rzędzie: zawsze strącasz dwa sąsiednie.
    [dawson-chess] Bierzesz jeden z rzędu, a z nim jego sąsiadów.
    [officers] Bierzesz jeden z dowolnego miejsca w rzędzie, ale nigdy samotny.
    [grundy] Nic się nie bierze: dzielisz stos na dwa nierówne.
    [lasker] Nim, w którym zamiast brać można podzielić stos.
    [wythoff] Bierzesz z jednego stosu albo po równo z obu. Rozstrzyga złota proporcja.
    [fibonacci] Bierzesz najwyżej dwa razy tyle, ile przed chwilą przeciwnik.
    [euclid] Algorytm Euklidesa dla dwóch graczy.
    [staircase] Przesuwasz kamienie o stopień w dół, aż wszystkie znajdą się na dole.
    [bachet] Bierzesz jeden, dwa albo trzy. Rozstrzyga reszta z dzielenia.
   *[moore] Nim, w którym wolno brać z dwóch stosów naraz.
}
