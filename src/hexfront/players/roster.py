"""The computer players, by name."""

from hexfront.engine.seat import Player
from hexfront.errors import unknown
from hexfront.players.chance import RandomPlayer

PLAYERS = {
    "general": "Picks axes, surrounds you and bars your way.",
    "colonel": "The general's plans, with less care: an easier game.",
    "marshal": "The general, bolder and more thorough: a harder game.",
    "greedy": "Advances on objectives, holds a line and attacks at good odds.",
    "random": "Takes any legal action.",
}
"""The first is the default opponent."""


def new_player(name: str) -> Player:
    if name not in PLAYERS:
        raise unknown("player", name, PLAYERS)
    if name == "random":
        return RandomPlayer()
    # These bring in NumPy, which listing the players need not.
    if name == "greedy":
        from hexfront.players.greedy import GreedyPlayer

        return GreedyPlayer()
    from hexfront.players.general.player import General

    return General(name)
