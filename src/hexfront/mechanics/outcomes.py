"""A combat result in words, and whom it favours."""

from typing import NamedTuple

from hexfront.mechanics.rules import counted


class Harm(NamedTuple):
    """One side's half of a result. `more` is whatever else befalls it: "is dispersed"."""

    steps: int
    retreat: int
    more: str = ""

    def __str__(self) -> str:
        parts = [f"loses {counted(self.steps, 'step')}"] * bool(self.steps)
        parts += [f"retreats {counted(self.retreat, 'hex', 'hexes')}"] * bool(self.retreat)
        parts += [self.more] * bool(self.more)
        return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def in_words(defender: Harm, attacker: Harm) -> str:
    halves = [f"{who} {harm}" for who, harm in (("defender", defender), ("attacker", attacker)) if any(harm)]
    return "; ".join(halves).capitalize() or "No effect"


def favoured(hurt: tuple[int, ...], suffered: tuple[int, ...]) -> str:
    """By a game's own measure of what the defender and the attacker suffer."""
    return "attacker" if hurt > suffered else "defender" if hurt < suffered else "neither"
