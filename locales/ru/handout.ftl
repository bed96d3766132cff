# PNG and PDF files, and the illustrated lesson.

error-unprintable = Не удалось преобразовать рисунок: { $cause }.
error-png-size = Размер рисунка в пикселях — { $width } × { $height }, это слишком много для PNG.
hint-png-size = Сохраните его как .svg или .pdf либо нарисуйте меньшую часть игры.
