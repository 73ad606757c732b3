"""Dice that can be audited: each roll is an HMAC of the game's secret, a stream and the roll's number."""

import hashlib
import hmac
import operator
import secrets
from functools import lru_cache
from typing import SupportsIndex

import msgspec

from hexfront.errors import HexfrontError

DICE, CHITS, PLAYERS = "dice", "chits", "players"


def secret_stream(side: str) -> str:
    """For the rolls that fog of war hides, which would show as gaps among the others."""
    return f"{side} {DICE}"


class Dice(msgspec.Struct, frozen=True):
    """`commitment` is the secret's SHA-256. `contributions` are the players' own additions to the key.

    A `seed` stands in for the secret in tests and batch play: anyone can find it from a few rolls.
    A saved game that is then shared gets new dice: rolls up to `after` came from the `earlier` ones.
    """

    secret: str
    commitment: str
    contributions: dict[str, str] = {}
    seed: int | None = None
    earlier: "Dice | None" = None
    after: dict[str, int] = {}

    @classmethod
    def new(cls, seed: SupportsIndex | None = None) -> "Dice":
        try:
            seed = None if seed is None else operator.index(seed)
        except TypeError:
            raise HexfrontError(f"The seed must be a whole number, not {seed!r}") from None
        secret = secrets.token_hex(32) if seed is None else _sha256(f"seed {seed}")
        return cls(secret, _sha256(secret), seed=seed)

    def is_sealed(self) -> bool:
        return self.commitment == _sha256(self.secret) and (self.earlier is None or self.earlier.is_sealed())

    def roll(self, stream: str, number: int, faces: int) -> int:
        """0 to `faces` - 1. With 256 bits, the bias of the remainder is beyond measuring."""
        if self.earlier and number <= self.after.get(stream, -1):
            return self.earlier.roll(stream, number, faces)
        key = " ".join([self.secret, *map(self.contributions.__getitem__, sorted(self.contributions))])
        code = _keyed(key).copy()
        code.update(f"{stream} {number}".encode())
        return int.from_bytes(code.digest()) % faces


@lru_cache(maxsize=256)
def _keyed(key: str) -> hmac.HMAC:
    """Setting up the key takes most of a roll's time."""
    return hmac.new(key.encode(), digestmod="sha256")


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
