"""The computer players, by name, and what they tell of their moves. None of this needs Numba."""

import msgspec

from hexfront.board.grid import Hex
from hexfront.engine.decisions import Action
from hexfront.engine.seat import Player, Seat
from hexfront.errors import unknown

PLAYERS = {
    "general": "Tries each formation's orders against your best replies.",
    "colonel": "The general's judgement, with no looking ahead: an easier game.",
    "marshal": "The general, trying more orders more often, and taking longer over it.",
    "greedy": "Makes for the objectives and attacks at good odds, with no thought of your reply.",
    "random": "Takes any legal action.",
}
"""The first is the default opponent."""


class Intention(msgspec.Struct, frozen=True):
    """What some `units` of a formation were `doing` in a move, and about which `place`.

    They are `independent` if the formation is a higher one, which does not itself manoeuvre.
    """

    formation: str
    doing: str
    place: Hex
    units: tuple[str, ...]
    independent: bool = False


class RandomPlayer:
    """Takes any legal action, each as likely as the next."""

    def choose(self, seat: Seat) -> Action:
        actions = seat.legal_actions()
        return actions[seat.pick(len(actions))]


def new_player(name: str) -> Player:
    if name not in PLAYERS:
        raise unknown("player", name, PLAYERS)
    if name == "random":
        return RandomPlayer()
    from hexfront.ai.player import Computer  # brings in Numba, which listing the players need not

    return Computer(name)
