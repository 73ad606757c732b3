"""The companion for a game on the table.

Every change to a record goes through `actions`. `log.fold` adds up the entries without running a rule, and
`rework` works them out again after a correction. A test holds random corrected records equal to the same
records made without the mistakes.

A game's charts are defined once in its `aid/procedures.py`, for Python, the command line and the forms. Its
ledgers and forms are in `aid/books.py`, and `data/referee.toml` gives each step its forms. A form reads
only its desk and its inputs, whose names are stored and must not change. Wacht's worksheets hold no rule,
and a test holds them equal to the board on generated assaults.
"""
