"""Each person's list of shared games. There are no accounts: a list is known by its key, as a seat is."""

import datetime
import secrets
import threading

import msgspec

from hexfront.session.database import Database
from hexfront.session.errors import TooLarge
from hexfront.session.links import PLAYERS, Link, Links
from hexfront.session.play.store import GameSummary
from hexfront.session.seats.company import side_for
from hexfront.text import words

LISTS_A_SEAT = 20

_MIGRATIONS = [
    [
        """CREATE TABLE listed (
            player TEXT NOT NULL, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, key TEXT NOT NULL,
            PRIMARY KEY (player, game))"""
    ]
]


class Lists:
    """A list holds the key of each seat, so a seat whose link is issued anew drops off it."""

    def __init__(self, database: Database, links: Links) -> None:
        self._database, self._links, self._lock = database, links, threading.Lock()
        database.migrate("players", _MIGRATIONS)
        self._keys: dict[str, dict[str, str]] = {}
        for player, game, key in database.query("SELECT player, game, key FROM listed"):
            self._keys.setdefault(player, {})[game] = key

    def key_at(self, player: str, game: str) -> str:
        """That of the player's seat, or "" if they have none."""
        key = self._keys.get(player, {}).get(game, "")
        return key if self._links.opened_by(key) else ""

    def seats(self, player: str) -> list[Link]:
        return [link for key in self._keys.get(player, {}).values() if (link := self._links.opened_by(key))]

    def add(self, player: str | None, *seats: Link) -> Link:
        """Gives the list's own link. With no `player` it is a new list. It keeps one seat at each game."""
        player = player or secrets.token_hex(6)
        with self._lock:
            new = {seat.id: self._links.key_of(seat) for seat in seats if not self.key_at(player, seat.id)}
            for game, key in new.items():
                if sum(keys.get(game) == key for keys in self._keys.values()) >= LISTS_A_SEAT:
                    raise TooLarge(
                        f"This seat is on {LISTS_A_SEAT} lists already: ask the host for a new link"
                    )
            with self._database.transaction() as sql:
                adding = "INSERT OR REPLACE INTO listed SELECT ?, id, ? FROM games WHERE id = ?"
                sql.executemany(adding, [(player, key, game) for game, key in new.items()])
            self._keys[player] = self._keys.get(player, {}) | new
        return Link(PLAYERS, player)


class ListedGame(msgspec.Struct, frozen=True):
    """A game as one seat is told of it. It `waits` for them if it is their move or they have a question."""

    id: str
    title: str
    side: str
    opponent: str | None
    turn: str
    status: str
    waits: bool
    is_over: bool
    since: datetime.datetime | None
    due: datetime.datetime | None


def listed(seats: list[Link], games: list[GameSummary]) -> list[ListedGame]:
    """Those that wait for the player come first, the most pressing at the top, and finished ones last."""
    roles = {seat.id: seat.role for seat in seats}
    found = [_listed(game, roles[game.id]) for game in games if game.id in roles]
    never = datetime.datetime.max.replace(tzinfo=datetime.UTC)
    waiting = sorted((game for game in found if game.waits), key=lambda g: (g.due or never, g.since or never))
    return waiting + sorted((game for game in found if not game.waits), key=lambda game: game.is_over)


def _listed(game: GameSummary, seat: str) -> ListedGame:
    side = side_for(seat)
    (other,) = game.sides.keys() - {side}
    opponent, awaited = game.names.get(other), game.awaited
    is_own_move = awaited is not None and awaited.came_to(seat) is not None
    is_asked = game.asking == other and seat == side
    if game.result:
        status = {None: "Drawn", side: "You won", other: "You lost"}[game.result.winner]
    elif side not in game.names or opponent is None:
        status = "Waiting for both players to join"
    elif is_own_move:
        status = "Your move"
    elif is_asked:
        status = f"{opponent} has a proposal for you"
    elif game.computer_has(seat):
        status = "The computer has your seat"
    elif awaited and awaited.side == side:
        status = f"Waiting for {words.listed([game.names[each] for each in awaited.seats or [side]])}"
    else:
        status = f"Waiting for {opponent}" if awaited else "The computer is playing"
    return ListedGame(
        id=game.id,
        title=game.title,
        side=game.sides[side],
        opponent=opponent,
        turn=f"Turn {game.turn} of {game.turns}, {game.turn_name}".removesuffix(", "),
        status=status,
        waits=is_own_move or is_asked,
        is_over=game.result is not None,
        since=awaited.since if awaited else None,
        due=awaited.due if awaited else None,
    )
