"""Telling a player who is away that a game waits for them.

Play never calls this package, whose thread works from the stored summaries. So a slow service holds up no
game.
"""
