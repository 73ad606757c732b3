"""A combat result in words, and whom it favours."""

from hexfront.engine.words import Harm


def in_words(defender: Harm, attacker: Harm) -> str:
    halves = [f"{who} {harm}" for who, harm in (("defender", defender), ("attacker", attacker)) if any(harm)]
    return "; ".join(halves).capitalize() or "No effect"


def rolled(die: int, cell: str, meaning: str) -> str:
    """The end of a combat's line in the log. A dash in the table is not worth quoting."""
    return f"rolling {die}. {meaning}." if cell == "-" else f"rolling {die}: {cell}. {meaning}."


def favoured(hurt: tuple[int, ...], suffered: tuple[int, ...]) -> str:
    """By a game's own measure of what the defender and the attacker suffer."""
    return "attacker" if hurt > suffered else "defender" if hurt < suffered else "neither"
