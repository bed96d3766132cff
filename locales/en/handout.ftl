# PNG and PDF files, and the illustrated lesson.

error-unprintable = The picture could not be converted: { $cause }.
error-png-size = The picture is { $width } × { $height } pixels, which is too large for PNG.
hint-png-size = Write it as .svg or .pdf, or draw less of the game.
