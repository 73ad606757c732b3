"""An owner's scenarios while they are edited.

The page numbers its edits and replays them on the server's version. Its forms are made from the structs
that read the files. A table is stored as it was typed, and the map is drawn from the last version that
could be read.
"""
