"""Random play, whole games through the public interface, timed side by side."""

import random
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import chess

import hexfront

SLICE = 0.1
"""Seconds that one runner has before the next takes over."""


def decisions(game: hexfront.Game, seed: int) -> Iterator[bool]:
    """Plays a game to its end, and says of each decision whether it had a choice."""
    chance = random.Random(seed)
    while game.to_act:
        actions = game.legal_actions()
        game.apply(chance.choice(actions))
        yield len(actions) > 1


def games(scenario: str | Path, seeds: Iterable[int]) -> Iterator[bool]:
    for seed in seeds:
        yield from decisions(hexfront.new_game(scenario, seed), seed)


def chess_games(seeds: Iterable[int]) -> Iterator[bool]:
    for seed in seeds:
        board, chance = chess.Board(), random.Random(seed)
        while not board.is_game_over():
            moves = list(board.legal_moves)
            board.push(chance.choice(moves))
            yield len(moves) > 1


def rates(*runners: Iterator[bool]) -> list[float]:
    """Each runner's decisions with a choice, per second of processor time.

    They take turns, so that a machine whose speed drifts treats them alike, until one has finished.
    """
    counts, seconds, finished = [0] * len(runners), [0.0] * len(runners), False
    while not finished:
        for lane, runner in enumerate(runners):
            start, deadline = time.process_time(), time.perf_counter() + SLICE
            for had_choice in runner:
                counts[lane] += had_choice
                if time.perf_counter() > deadline:
                    break
            else:
                finished = True
            seconds[lane] += time.process_time() - start
    return [count / spent for count, spent in zip(counts, seconds, strict=True)]
