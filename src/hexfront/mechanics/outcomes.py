"""A combat result in words, and whom it favours."""

from hexfront.engine.words import Harm


def in_words(defender: Harm, attacker: Harm) -> str:
    halves = [f"{who} {harm}" for who, harm in (("defender", defender), ("attacker", attacker)) if any(harm)]
    return "; ".join(halves).capitalize() or "No effect"


def favoured(hurt: tuple[int, ...], suffered: tuple[int, ...]) -> str:
    """By a game's own measure of what the defender and the attacker suffer."""
    return "attacker" if hurt > suffered else "defender" if hurt < suffered else "neither"
