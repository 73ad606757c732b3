"""A player's place at the table: all that a computer player is given."""

import random
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Protocol, cast

from hexfront.engine.decisions import Action
from hexfront.engine.dice import PLAYERS, Dice
from hexfront.engine.events import Clock
from hexfront.engine.knowledge import known_to
from hexfront.engine.log import Entry, Record, extend
from hexfront.engine.match import Match
from hexfront.engine.play import Play, Position
from hexfront.engine.view import plain, view_of
from hexfront.scenario.orders import NO_ORDERS


class Seat:
    """Good for one decision of the side to act.

    One that `stands_in` answers for a person, and should leave alone the work that they have begun.
    """

    withheld: frozenset[str] = frozenset()
    """The side's units that are another commander's."""
    orders = NO_ORDERS
    """What the side's player has told its staff."""
    is_highest = False
    """Whether it has been handed the side's highest formations, so that the work in progress is its own."""

    def __init__(self, match: Match, stands_in: bool = False) -> None:
        decision = match.decision
        assert decision is not None
        self._match, self.stands_in = match, stands_in
        self.rules, self.decision, self.side = match.rules, decision, decision.side

    def since(self, mark: object) -> Iterator[tuple[object, str | None, list[str]]]:
        """This turn's entries, from the newest back to the one after `mark`.

        For each: a mark, the side that acted, and the steps of the sequence of play that it began.
        """
        segments = self._match.scenario.sequence.segments
        for link in self._links():
            if link is mark:
                return
            begun = [segments[event.segment].step.id for event in link.entry.events if type(event) is Clock]
            yield link, link.entry.side, begun

    def one_after(self, mark: object) -> object:
        """The newest entry's mark, if it is this side's, comes straight after that one and began no step."""
        link = self._match.record
        is_plain = link.entry.side == self.side and Clock not in map(type, link.entry.events)
        return link if is_plain and link.before is None and link.previous is mark else None

    def _links(self) -> Iterator[Record]:
        link: Record | None = self._match.record
        while link:
            yield link
            link = link.previous if link.entry.turn == self._match.state.turn else None

    def follows(self, mark: object) -> bool:
        """Whether that entry is one of this turn's, or the one that began it."""
        return any(link is mark for link in self._links())

    def is_enemys(self, mark: object) -> bool:
        """Whether that entry ran on into a segment of the enemy's."""
        scenario = self._match.scenario
        begun = [event.segment for event in cast("Record", mark).entry.events if type(event) is Clock]
        return bool(begun) and scenario.sequence.segments[begun[-1]].side == scenario.enemy(self.side)

    def position_at(self, mark: object) -> Position:
        """As the side knew it after that entry."""
        match = self._match
        if mark is match.record:
            return self.position
        then = Match.resume(match.scenario, match.options, match.dice, cast("Record", mark))
        return known_to(then.position, self.side)

    def view(self) -> dict[str, Any]:
        return cast("dict[str, Any]", plain(view_of(self._match, self.side)))

    def legal_actions(self) -> tuple[Action, ...]:
        return self._match.legal_actions()

    def check(self, action: Action | str) -> Action:
        """The action, if it is legal; else IllegalAction with the reason."""
        return self._match.check(action)

    def preview(self, action: Action | str) -> dict[str, Any]:
        """What the page would show for an action: its cost, path or odds."""
        return cast("dict[str, Any]", plain(self.decision.option(self._match.known, self.check(action))))

    def pick(self, choices: int) -> int:
        """A number below `choices`, by chance, that is the same whenever this game reaches this point."""
        return self._match.dice.roll(PLAYERS, self._match.number, choices)

    @cached_property
    def position(self) -> Position:
        """The position as the side knows it: units that it cannot see are in the box UNSEEN."""
        return known_to(self._match.position, self.side)

    def sample(self, seed: int) -> Match:
        """A game to think on, whose hidden facts and dice are made up from what the side knows."""
        dice = Dice.new(random.Random(f"sample {seed}").getrandbits(63))
        play, rules = Play(self.position, dice), self.rules
        rules.imagine(play, self.side, random.Random(seed))
        entry = Entry(0, play.state.turn, None, "", rules.revision, (), kind="sample")
        return Match(Position(rules, play.options, play.state), dice, extend(None, entry, play.state))


class Player(Protocol):
    def choose(self, seat: Seat) -> Action | str: ...
