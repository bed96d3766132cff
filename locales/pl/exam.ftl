# The written answer to "for which starts?", and to why no win comes sooner.

