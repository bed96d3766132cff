# PNG and PDF files, and the illustrated lesson.

error-unprintable = Nie udało się przekształcić rysunku: { $cause }.
error-png-size = Rysunek ma wymiary { $width } × { $height } pikseli, a to za dużo na plik PNG.
hint-png-size = Zapisz go jako .svg lub .pdf albo narysuj mniejszą część gry.
