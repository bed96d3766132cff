# Heaps and batches that cannot be read: a cause (error-) and a fix (hint-).

error-not-a-number = `{ $found }` is not a number of stones.
error-open-range = The range `{ $found }` needs both ends.
error-negative-heap = A heap cannot have { $found } stones.
error-too-many-heaps = A position can have at most { $limit } heaps.
error-no-heaps = No heaps are given.
error-heap-count-ranges = { OPTION("heap_count") } needs one range, which every heap has, but { $n } are given.
error-heap-count-sorted = { OPTION("sorted") } cannot be used with { OPTION("heap_count") }, which is about the heaps in every order.
error-repeat-times = `{ $found }` does not say how many times the list is repeated.
error-range-for-heap = `{ $found }` is a range, but one position is needed here.
error-thousands = `{ $found }` could be one heap or several.
error-several-positions = The brackets group these numbers, so they are not one position.
error-long-expression = A heap's expression can have at most { $limit } signs and letters.
hint-list-or-arithmetic = Write `{ $several }` for several heaps, or `({ $one })` for the result of the arithmetic.
hint-divide-last = Divide last, as in `900*2/3`. For a square root, write `isqrt(900)`.
hint-heap = A heap is a whole number from 0 up, such as `5`, `1_000`, `1e18` or `2^64-1`.
hint-table =
    { FRONT() ->
        [cli] `laststone table` takes ranges.
       *[other] Ranges are for a table.
    }
hint-thousands = Write `{ $one }` for one heap, or `{ $several }` for several.
hint-one-position = Give one position at a time; in a batch, one a line.
error-rounded = `{ $found }` looks like a number that a spreadsheet has rounded.
hint-rounded = Format the column as text, or write `{ $text }` if it is exact.
hint-columns = To read only some columns, give their headings or numbers, as in --columns 2,3.
error-at-line = Line { $line }: { $cause }
error-empty-cell = The cell of a heap is empty.
error-no-column = The file has no column `{ $found }`.
error-which-columns = It is not clear which of these columns hold heaps: { $columns }.
error-decimal-comma = `{ $found }` could be a fraction or two heaps.
error-two-separators = The row has two kinds of separator.
error-total-row = `{ $found }` begins a summary of the other rows, not a position.
error-open-quote = The quote that opens on line { $line } is never closed.
error-open-bracket = A bracket stays open at the end of a line.
error-numbered = The first row and the first column look like the numbers that pandas adds.
error-case-count = A count is needed here: a whole number up to { $most }.
error-cases-surplus = More follows the last case; the file promises { $n }.
error-cases-short = The file ends early. Whole cases: { $done } of { $n }.
error-cases-columns = Contest input has no columns, so --columns goes only with --cases none.
error-contest-counted = The file looks like contest input: the number of cases, and for each a count and its heaps. To read it so, use --cases counted.
error-contest-of = The file looks like contest input: the first row is the number of rows after it. To read it so, use --cases { $n }.
error-contest-rows = The file looks like contest input: the first row is the number of rows after it. Leave that row out with --skip.
error-contest-two-rows = The file looks like contest input with two rows a case. Keep only each case's count and heaps, and use --cases counted.
error-contest-pairs = The file looks like contest input: a row with a count comes before each row of heaps. Put the number of cases above them, and use --cases counted.
error-contest-own-counts = The file looks like contest input: each row begins with the count of its other numbers. To read it so, use --columns 2..
error-long-row = The row has more cells than the header has columns.
error-label-number = The first cell, `{ $found }`, ends with a number that may be a heap.
error-encoding = Some headings are not in UTF-8, so it is not clear whether their columns hold heaps. Save the file as UTF-8.
hint-cases-none = If every row is a position, use --cases none.
hint-skip = If line { $line } is a title, leave it out with --skip { $line }.
hint-grouped-row = { $hint } If no number in the file has grouped thousands, use --columns 1..
hint-long-row = Write no comma or space inside a number, and give each column a heading, or leave the header out with --skip.
hint-label-number = Put a separator after the label, or give both ends of the columns, as in --columns 2..4.
hint-empty-cell = Write 0 for an empty heap.
hint-these-columns = Choose them by heading or number. For { $columns }, use --columns { $numbers }.
hint-decimal-comma = A heap is a whole number, and a file has one separator. For two heaps, write `{ $text }`.
hint-one-separator = Use the same one between all the heaps, or choose columns with --columns.
hint-numbered = Save with index=False, header=False.
hint-cases = After the number of cases, --cases counted reads a count and that many heaps for each, and --cases N reads N heaps for each.

batch-heaps = The heaps are read from these columns: { $columns }.
batch-left-out = Left out these columns, which do not hold heaps: { $columns }. To choose yourself, use --columns.
batch-listed = The numbers of list items, such as `1.` or `1)`, were not read as heaps.
batch-empty = The file has no positions.
batch-skipped = Skipped { $n } { $n-count ->
    [one] row
   *[other] rows
} of title or header above the numbers.
