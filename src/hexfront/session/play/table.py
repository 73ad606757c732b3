"""The games in play. A change is stored before anyone hears of it, and the computer plays in a thread."""

import asyncio
import contextlib
import logging
import threading
import time
from collections.abc import Callable

from msgspec.structs import replace

from hexfront.engine.events import Clock
from hexfront.engine.match import Match
from hexfront.engine.seat import Player, Seat
from hexfront.errors import HexfrontError
from hexfront.session import clock
from hexfront.session.errors import NotFound, Stale
from hexfront.session.play import planner, updates
from hexfront.session.play.orders import Halt, Order, Timeless
from hexfront.session.play.shared import settled
from hexfront.session.play.shown import Shown
from hexfront.session.play.sight import Count
from hexfront.session.play.store import GameStore
from hexfront.session.seats.commanders import held_for_the_turn
from hexfront.session.seats.computers import new_computer
from hexfront.session.seats.deputy import computer_for, deputy_seat
from hexfront.session.seats.standing import after_order, is_delegated
from hexfront.session.seats.stored import HUMAN, ComputerMove, Seating, StoredGame, last_shared
from hexfront.session.seats.team import team_of

_log = logging.getLogger(__name__)

IDLE_SECONDS = 15 * 60
"""A game that nobody has asked for in this long may be dropped from memory."""


class Table:
    """One game. `stored` is replaced whole, so it can be read without the lock."""

    def __init__(self, store: GameStore, id: str, stored: StoredGame) -> None:
        self.id, self.stored = id, stored
        self.fault = ""
        """Why the computer has stopped, until it is woken again."""
        self.asked_for = time.monotonic()
        self._store = store
        self._lock = threading.RLock()
        self._players: dict[tuple[str, str], Player] = {}
        self._shown = Shown(stored.match.number)
        self._listeners: set[Callable[[], object]] = set()
        self._thinking = self._closed = False

    def answer(self, seat: str, version: int, request: str, order: Order) -> updates.Update:
        """Carry out an order, and say what it changed."""
        before, after = self._give(seat, version, request, order)
        # A page whose order was sent again has missed the first answer, and perhaps more.
        if before.version_for(seat) != version:
            # The page does not draw the answer to an order that is timeless, so that has not been seen.
            return updates.opening(after, seat) if isinstance(order, Timeless) else self.opening(seat)
        return updates.answering(before, after, seat)

    def _give(self, seat: str, version: int, request: str, order: Order) -> tuple[StoredGame, StoredGame]:
        """Carry out an order given at `version`, and return the game before and after it.

        A `request` that is sent again is not carried out again.
        """
        with self._lock:
            before = self.stored
            if before.seating.requests.get(seat) == request:
                return before, before
            if version != before.version_for(seat) and not isinstance(order, Timeless):
                raise Stale("The game has moved on since that order was given")
            match, seating = order.carry_out(seat, before.match, before.seating)
            if isinstance(order, Halt) and order.halted and order.seen is not None:
                match = self._as_seen(order.seen)
            if (company := seating.company) and not isinstance(order, Timeless):
                company = replace(company, ordered=company.ordered | {seat: clock.now()})
                seating = replace(seating, company=after_order(company, seat, before.match, match))
            seating = replace(seating, requests=seating.requests | {seat: request})
            self._commit(replace(before, match=match, seating=seating))
            self._shown = (
                self._shown.until(match.number) if isinstance(order, Timeless) else Shown(match.number)
            )
            self.wake()
            return before, self.stored

    def opening(self, viewer: str, number: int | None = None, version: int | None = None) -> updates.Update:
        """As `updates.opening`. All that a page will show is asked for through the table."""
        with self._lock:
            update = updates.opening(self.stored, viewer, number, version)
            self._shown = self._shown.sending(update.number, update.number, update.number)
            return update

    def following(self, viewer: str, version: int, number: int, at_once: bool) -> updates.Update:
        with self._lock:
            update = updates.following(self.stored, viewer, version, number, at_once)
            first = update.frames[0].number if update.frames else update.number
            self._shown = self._shown.sending(min(number, first), first, update.number)
            return update

    def stepping(self, viewer: str, version: int, number: int, back: bool) -> updates.Update:
        with self._lock:
            update = updates.stepping(self.stored, viewer, version, number, back)
            self._shown = self._shown.sending(update.number, update.number, update.number)
            return update

    def seen_by(self, viewer: str, number: int | None) -> Match:
        """The game as far as a page has shown it, or with None all of it, which then counts as seen."""
        with self._lock:
            match = self.stored.match
            if number is not None:
                match = self.stored.at(Count(self.stored, viewer).true(max(0, number)))
            self._shown = replace(self._shown, certain=max(self._shown.certain, match.number))
            return match

    def change(self, how: Callable[[StoredGame], StoredGame]) -> None:
        """Keep the match, seating and talk that `how` makes of the game, unless it gives the game back."""
        with self._lock:
            if (draft := how(self.stored)) is not self.stored:
                self._commit(draft)
                self.wake()

    @property
    def is_idle(self) -> bool:
        return not self._thinking and time.monotonic() - self.asked_for > IDLE_SECONDS

    def wake(self) -> None:
        """Set the computer playing, if it is to act and is not playing already."""
        with self._lock:
            if not self._thinking and self._computer():
                self._thinking, self.fault = True, ""
                threading.Thread(target=self._play, name=f"computer-{self.id}", daemon=True).start()

    async def changed(self, has_news: Callable[[StoredGame], bool], seconds: float) -> None:
        """Wait until the game has news, the computer stops on a fault, or the time is up."""
        event, loop = asyncio.Event(), asyncio.get_running_loop()

        def listener() -> None:
            if self._closed or self.fault or has_news(self.stored):
                loop.call_soon_threadsafe(event.set)

        self._listeners.add(listener)
        timer = loop.call_later(seconds, event.set)
        try:
            if not has_news(self.stored) and not self._closed:
                await event.wait()
        finally:
            timer.cancel()
            self._listeners.discard(listener)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._announce()

    def _as_seen(self, number: int) -> Match:
        """The game without what the computer has played after an entry, unless a page has shown it."""
        if (number := self._shown.stop_at(number)) >= self.stored.match.number:
            return self.stored.match
        self._players = {}  # their plans are for a later position
        return self.stored.at(number)

    def _computer(self) -> str | None:
        match, seating = self.stored.match, self.stored.seating
        return None if self._closed or seating.halted else computer_for(match, seating)

    def _play(self) -> None:
        try:
            while self._play_one():
                pass
        except Exception as error:
            # The cause may name what one side must not see.
            is_shared = self.stored.seating.company is not None
            if not isinstance(error, HexfrontError):
                _log.exception("The computer player failed")
            elif is_shared and not isinstance(error, NotFound):
                _log.error("The computer has stopped: %s", error)
            cause = "the host's terminal says why" if is_shared else error
            with self._lock:
                self._thinking, self.fault = False, f"The computer has stopped: {cause}"
                self._players = {}  # a bot that was given up on answers no more
                self._announce()

    def _play_one(self) -> bool:
        with self._lock:
            stored, name, players = self.stored, self._computer(), self._players
            if name is None:
                self._thinking = False
                return False
        match = stored.match.copy()
        seat = deputy_seat(stored.match, stored.seating) or Seat(stored.match)
        if name != "random":
            planner.prepare()
        if (seat.side, name) not in players:
            players[seat.side, name] = new_computer(name)
        match.apply(players[seat.side, name].choose(seat))
        made = _move_ended(players[seat.side, name], seat, match) if name != "random" else None
        with self._lock:
            # A formation may have been taken back while the computer thought.
            is_as_it_was = self.stored.match.record is stored.match.record
            if is_as_it_was and self.stored.seating is stored.seating and not self._closed:
                self._commit(_with_move(_reported(self.stored, match), made))
        return True

    def _commit(self, draft: StoredGame) -> None:
        old, match, seating = self.stored, draft.match, draft.seating
        kept, version = last_shared(old.match, match), old.version + 1
        if any(isinstance(event, Clock) for entry in match.entries(kept + 1) for event in entry.events):
            seating = replace(seating, finishing=None)
        seating = held_for_the_turn(match, seating)
        if seating.halted and not computer_for(match, seating):
            seating = replace(seating, halted=False)
        written = old.written[: kept + 1] + (version,) * (match.number - kept)
        if kept < old.match.number:
            draft = replace(draft, moves=tuple(move for move in old.moves if move.number <= kept))
        draft = replace(draft, seating=seating, version=version, written=written, previous=old.match)
        new = settled(old, draft, kept)
        self._store.update(self.id, old, new, kept)
        self.stored = new
        self._announce()

    def _announce(self) -> None:
        for listener in self._listeners.copy():
            listener()


def _move_ended(player: Player, seat: Seat, after: Match) -> ComputerMove | None:
    from hexfront.ai.telling.intentions import intentions  # brings in Numba

    found = intentions(player, seat, after)
    return ComputerMove(after.number, after.record.entry.turn, seat.side, found) if found else None


def _with_move(stored: StoredGame, move: ComputerMove | None) -> StoredGame:
    return replace(stored, moves=(*stored.moves, move)) if move else stored


def _reported(before: StoredGame, match: Match) -> StoredGame:
    """The game after an action of the computer's, which is noted if a standing order gave it."""
    after, seating, side = replace(before, match=match), before.seating, before.match.to_act or ""
    if not (seating.company and seating.players[side] == HUMAN):
        return after
    answered = seating.company.answered
    seats = [seat for seat in team_of(side, seating) if is_delegated(before.match, seating, seat)]
    return after.with_company(answered=answered | {s: (*answered.get(s, ()), match.number) for s in seats})


class OpenTables:
    """A game is read from the store when it is first asked for, and the computer then plays on."""

    def __init__(self, store: GameStore) -> None:
        self.store = store
        self._open: dict[str, Table] = {}
        self._lock = threading.Lock()

    def add(self, match: Match, seating: Seating) -> Table:
        return self._opened(*self.store.add(match, seating))

    def get(self, id: str) -> Table:
        return self.if_open(id) or self._opened(id, self.store.load(id))

    def if_open(self, id: str) -> Table | None:
        with self._lock:
            if table := self._open.get(id):
                table.asked_for = time.monotonic()
            return table

    def resume(self) -> None:
        """Set the computer playing in the games where it was to act when the server stopped."""
        for game in self.store.summaries():
            if game.to_act and (game.players[game.to_act] != HUMAN or game.is_left_to_standing_orders):
                # Whoever opens a damaged game is told what is wrong with it.
                with contextlib.suppress(HexfrontError):
                    self.get(game.id)

    def delete(self, id: str) -> None:
        self.store.delete(id)
        with self._lock:
            table = self._open.pop(id, None)
        if table:
            table.close()

    def close(self) -> None:
        for table in list(self._open.values()):
            table.close()

    def _opened(self, id: str, stored: StoredGame) -> Table:
        with self._lock:
            self._open = {id: table for id, table in self._open.items() if not table.is_idle}
            table = self._open.setdefault(id, Table(self.store, id, stored))
        table.wake()
        return table
