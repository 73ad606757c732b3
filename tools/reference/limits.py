"""The limits of the server and of the files that it reads, from their constants."""

from collections.abc import Iterator

from hexfront.aid import bounds
from hexfront.games.wacht import vocabulary as wacht
from hexfront.importers.geo import layers
from hexfront.importers.pictures import kinds
from hexfront.importers.vassal import images, module, saves
from hexfront.importers.vassal.maps import grids
from hexfront.record import savefile
from hexfront.scenario import chart_sheet, folder, operations, units
from hexfront.server import access, http, launch, sockets
from hexfront.server.routes import drafts
from hexfront.session.editor import counter_art
from hexfront.session.notices import channels, notifier
from hexfront.session.pictures import maps
from hexfront.session.play.table import IDLE_SECONDS
from hexfront.session.seats import company, standing
from hexfront.session.sharing import dealings, my_games
from tools.reference.markdown import table


def _mb(size: int) -> str:
    return f"{size / 2**20:g} MB"


def _table(rows: dict[str, int | str]) -> str:
    cells = [(what, f"{most:,}" if isinstance(most, int) else most) for what, most in rows.items()]
    return table(("What", "Limit"), cells)


def _server() -> Iterator[str]:
    yield "## The server"
    yield _table(
        {
            "An uploaded game": _mb(savefile.MAX_BYTES),
            "The same, unpacked": _mb(savefile.MAX_UNPACKED_BYTES),
            "An edit of a scenario": _mb(drafts.MAX_EDIT_BYTES),
            "An order, or any other message": _mb(http.MAX_JSON_BYTES),
            "A message on a page's WebSocket": f"{sockets.MAX_QUESTION_BYTES // 2**10} KB",
            "The headers of a request": f"{launch.MAX_HEAD_BYTES // 2**10} KB",
            "Requests with one link, in a burst": access.REQUESTS_AT_ONCE,
            "Requests with one link after that, in a second": access.REQUESTS_A_SECOND,
            "Characters in a name": dealings.NAME_LENGTH,
            "Characters in a note": dealings.NOTE_LENGTH,
            "Characters in a line of chat": dealings.CHAT_LENGTH,
            "Chat, notes and proposals from one seat, in a minute": dealings.MESSAGES_A_MINUTE,
            "The same, in a game": dealings.MESSAGES_A_GAME,
            "Players on a side": company.MOST_PLAYERS,
            "Lists of games that hold one seat": my_games.LISTS_A_SEAT,
            "Answers by standing orders that are listed for you": standing.MOST_REPORTED,
            "Minutes before an idle game may be dropped from memory": IDLE_SECONDS // 60,
        }
    )
    yield (
        "What is too large is refused with status 413, and what comes too fast with 429, after which the\n"
        "page tries again. Taking a seat back, answering a take-back and resigning are never refused.\n"
        "Headers are counted after each read of up to 256 KB, so that much more may pass before status 400."
    )
    yield "## Notices"
    yield _table(
        {
            "Ways in which one player is told": channels.MOST_CHANNELS,
            "New ones in a day": channels.NEW_CHANNELS_A_DAY,
            "Minutes before each new try at a failed message": ", ".join(map(str, notifier.RETRY_MINUTES)),
        }
    )


def _files() -> Iterator[str]:
    yield "## Scenarios"
    yield _table(
        {
            "All of a scenario's files": _mb(folder.MAX_BYTES),
            "Units": units.MAX_UNITS,
            "Steps of a unit": units.MAX_STEPS,
            "A rating, a cost or a house number": bounds.MOST,
            "Volleys in a barrage, under Wacht's rules": wacht.MOST_VOLLEYS,
            "Hexes in a retreat, under Wacht's rules": wacht.LONGEST_RETREAT,
            "Operation orders": operations.MAX_ORDERS,
            "Hexes given for one axis or line": operations.MAX_HEXES,
            "Rows, or columns, of a chart": chart_sheet.MOST_ROWS,
            "A counter's picture that is added in the editor": _mb(counter_art.MAX_BYTES),
            "A geographic layer": _mb(layers.MAX_LAYER_BYTES),
        }
    )
    yield "## Reading a picture"
    yield _table({"Its file": _mb(kinds.MAX_BYTES), "Pixels": images.MAX_PIXELS, "Hexes": maps.MAX_HEXES})
    yield "## VASSAL modules"
    yield _table(
        {
            "A module, unpacked": _mb(module.MAX_BYTES),
            "A saved game, unpacked": _mb(saves.MAX_BYTES),
            "Hexes in a grid": grids.MAX_HEXES,
            "Pixels in an image": images.MAX_PIXELS,
            "Pixels along an image that is not made smaller": images.MAX_SIDE,
            "The file of an image that is not made smaller": _mb(images.MAX_BYTES),
        }
    )


def page() -> Iterator[str]:
    yield "# Limits"
    yield "How much the server takes, and how large a scenario or a module may be."
    yield from _server()
    yield from _files()
