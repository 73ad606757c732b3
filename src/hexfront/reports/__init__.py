"""What happened in a game, as one side saw it: a turn in words, and the whole as a page to share.

Reports store nothing. They compare what a side saw before and after, and read the events. A new game has
them if it keeps the shared mechanics' habits:

- A combat adds one to the tally `combats`, in a task whose `attack` is an `Attack`.
- A loss lowers a unit's steps, or puts it into the box `eliminated`.
- A capture writes the ledger `control`. Other `capture` and `result` lines are quoted from the log.
- Supply sets the statuses `unsupplied` and `isolated`.
"""
