"""Tables as people save them.

One rule holds throughout: each row and column is used, or is plainly not data (a comment, a blank, a title, the
names of the rows), or the reader raises `AmbiguousError` with the option that settles it.
"""
