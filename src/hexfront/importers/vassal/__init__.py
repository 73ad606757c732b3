"""A VASSAL module as a scenario folder.

The sheets of the largest hex board are joined into one grid, and stretched so that the hexes are regular. A
punctuation mark in a hex's label becomes `_`, labels that clash gain their sheet's name, and half hexes at
the edge are `off-map`. With no saved game and no pieces at start, the first predefined set-up is used.

A classic game's sides are the module's first two players, or else its two fullest tabs of pieces. Each has
one formation, and the stacking limit allows the tallest stack.

The module's Java and expressions are never run. A part of the map that is written in Java is read as the
VASSAL class that it resembles. A hex numbering in Java gives way to numbers from the north-west, and a
label with an expression to the plain hex number. A layer of art that follows an expression keeps the level
that it was saved with, and a condition counts as false.

Players' ids are never taken from a saved game, and only what draws is taken from SVG art. An archive is
refused if a path in it leaves its folder, or if its XML declares entities.
"""
