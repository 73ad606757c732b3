"""The dice spell out their HMAC, so they are held equal to the standard library's."""

import hmac

import pytest
from msgspec.structs import replace

from hexfront.engine.dice import Dice


@pytest.mark.parametrize("secret", ["short", "f" * 64, "f" * 65])
def test_a_roll_is_the_hmac_of_its_stream_and_number(secret):
    def code(key):
        return int.from_bytes(hmac.digest(key.encode(), b"chits 7", "sha256")) % 10**9

    dice = Dice(secret, "")
    assert dice.roll("chits", 7, 10**9) == dice.roll("chits", 7, 10**9) == code(secret)
    shared = replace(dice, contributions={"soviet": "ü", "german": "z"})
    assert shared.roll("chits", 7, 10**9) == code(f"{secret} z ü")
