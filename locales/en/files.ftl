# Files that cannot be read or written: a cause (error-, io-) and a fix (hint-).

error-not-text = { $path } is not a text file in UTF-8 or UTF-16.
error-file-write = Cannot write { $path }: { $cause }.
error-file-ending = { $path } does not have a file ending that can be written here.
error-no-format = { $path } has no file ending, so --format must say what to write.
error-output = Cannot write the answer: { $cause }.
warning-format = { $path } is written as its ending says, not as --format does.
error-file-read = Cannot read { $path }: { $cause }.
io-not-found = there is no such file or folder
io-denied = permission is denied
io-is-folder = it is a folder
io-disk-full = the disk is full
io-other = { $cause }
error-file-is-input = { $path } is an input, so no output may be written to it.
hint-file-is-input = Name another file for the output.
error-file-twice = { $path } is given for two different outputs, which need a file each.
io-held = another program has it open
error-letters = The font of a .{ $format } file lacks { $letters }.
hint-letters = Use other letters, or write SVG or HTML, which keep every letter and can be printed from a browser.
warning-file-spared = { $path } was left as it is: the work stopped at a limit, and the file may hold more than was found. To save what was found, remove the file or name another.
