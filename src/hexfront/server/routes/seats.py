"""The routes of one seat at one game."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, NamedTuple
from urllib.parse import quote

import msgspec
from fastapi import APIRouter, Depends, Request, Response, WebSocket
from fastapi.concurrency import run_in_threadpool
from fastapi.requests import HTTPConnection
from msgspec.structs import replace
from starlette.routing import Route, WebSocketRoute

from hexfront.server.access import for_links, visitor_of
from hexfront.server.cookies import set_cookie
from hexfront.server.http import json_body, json_response, read_json
from hexfront.server.sockets import Question, answer_questions
from hexfront.session.play import operations, reports
from hexfront.session.play.intentions import intentions_for
from hexfront.session.play.orders import Order
from hexfront.session.play.sight import Count
from hexfront.session.play.table import OpenTables, Table
from hexfront.session.play.updates import Update
from hexfront.session.seats.stored import StoredGame
from hexfront.session.sharing.dealings import Dealing, Join, dealt

SEAT = "/_api/games/{id}/{seat}"
WAIT_SECONDS = 25
"""With no news for this long a page is told so, which shows it that the line is alive."""

_threads = ThreadPoolExecutor(40, "live")


class Seated(NamedTuple):
    """In a shared game `side` may be SPECTATOR, and `seat` a teammate's."""

    table: Table
    side: str
    seat: str


async def at_the_door(request: HTTPConnection) -> Seated:
    """Only what may have to wait is sent to a thread."""
    tables: OpenTables = request.app.state.tables
    id, side, visitor = request.path_params["id"], request.path_params["seat"], visitor_of(request)
    table = tables.if_open(id) or await run_in_threadpool(tables.get, id)
    seat = visitor.seat_on(table, side)
    if visitor.holds_two_seats(table):
        await run_in_threadpool(visitor.tell_of_two_seats, table)
    return Seated(table, side, seat)


async def arrived(request: HTTPConnection) -> Seated:
    at = await at_the_door(request)
    at.table.stored.seating.check_joined(at.seat)
    return at


async def seated(request: HTTPConnection) -> Seated:
    at = await arrived(request)
    at.table.stored.seating.check_begun()
    return at


Playing = Annotated[Seated, Depends(seated)]
Arrived = Annotated[Seated, Depends(arrived)]
"""At a game that may not have begun."""

router = APIRouter(prefix=SEAT)


class _Named(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """With the page's own name for the request."""

    request: Annotated[str, msgspec.Meta(min_length=1, max_length=64)]


class Dealt(_Named, frozen=True):
    deal: Dealing


@router.post("/dealings")
@for_links(counted_apart=True)  # or following a quick computer could keep its seat from its owner
def dealings(
    request: Request, at: Annotated[Seated, Depends(at_the_door)], sent: Annotated[Dealt, json_body(Dealt)]
) -> Response:
    at.table.change(lambda now: dealt(now, at.seat, sent.request, sent.deal))
    response = json_response({})
    if isinstance(sent.deal, Join):
        # Safari drops what a page stores after a week away, but not a cookie that a server has set.
        dice = at.table.stored.match.dice
        noted = msgspec.json.encode({"commitment": dice.commitment, "contributions": dice.contributions})
        set_cookie(request, response, "hexfront-dice", quote(noted), [f"/games/{at.table.id}"], secret=False)
    return response


@router.get("/talk")
@for_links()
def talk(at: Arrived, after: int = 0) -> Response:
    return json_response(reports.talk(at.table.stored, at.seat, after))


@router.get("/dice")
@for_links()
def dice(at: Arrived, number: int | None = None) -> Response:
    return json_response(reports.dice(at.table.seen_by(at.side, number), at.side))


@router.get("/view")
@for_links()
def view(at: Playing, number: int | None = None, version: int | None = None) -> Response:
    at.table.wake()
    return json_response(at.table.opening(at.seat, number, version))


@router.get("/why")
@for_links()
def why(at: Playing, action: str, cancel: bool = False) -> Response:
    return json_response(reports.why_not(at.table.stored, at.seat, action, cancel))


@router.get("/advice")
@for_links()
def advice(at: Playing) -> Response:
    return json_response(reports.advice(at.table.stored, at.seat))


@router.get("/answered")
@for_links()
def answered(at: Playing, after: int) -> Response:
    return json_response(reports.answered(at.table.stored, at.seat, after))


@router.get("/intentions")
@for_links()
def intentions(at: Playing, number: int) -> Response:
    return json_response(intentions_for(at.table.stored, at.side, number))


@router.get("/operations")
@for_links()
def order_book(at: Playing) -> Response:
    return json_response(operations.order_book(at.table.stored, at.side))


@router.get("/notices")
@for_links()
def staff_notices(at: Playing) -> Response:
    return json_response(operations.notices_for(at.table.stored, at.seat))


@router.get("/plan")
@for_links()
def plan(at: Playing) -> Response:
    return json_response(operations.plan_for(at.table.stored, at.seat))


@router.get("/overlays")
@for_links()
def overlays(at: Playing, number: int) -> Response:
    return json_response(reports.overlays(at.table.stored, at.side, number))


@router.get("/log")
@for_links()
def earlier_log(at: Playing, before: int) -> Response:
    return json_response(reports.earlier_log(at.table.stored, at.side, before))


@router.get("/turns")
@for_links()
def turns(at: Playing) -> Response:
    return json_response(reports.turn_starts(at.table.stored, at.side))


class Sent(_Named, frozen=True):
    """An order, and the `version` of the game that it was given at."""

    version: int
    give: Order


class Asked(Question, frozen=True):
    """Where a page stands, and how many messages it has read."""

    version: int
    number: int
    wait: bool = True
    at_once: bool = False
    talk: int | None = None


@for_links()
async def _orders(request: Request) -> Response:
    at, sent = await seated(request), await read_json(request, Sent)
    answer = _threads.submit(at.table.answer, at.seat, sent.version, sent.request, sent.give)
    return json_response(await asyncio.wrap_future(answer))


@for_links()
async def _news(socket: WebSocket) -> None:
    await answer_questions(socket, Asked, _since)


async def _since(socket: WebSocket, asked: Asked) -> Update:
    """The socket keeps no place in the game, so a new one misses nothing."""
    table, _, seat = await seated(socket)

    def has_news(now: StoredGame) -> bool:
        return now.version_for(seat) != asked.version or asked.talk not in (None, len(now.talk_for(seat)))

    if asked.wait and asked.number == Count(table.stored, seat).latest:
        await table.changed(has_news, 1 if table.fault else WAIT_SECONDS)
    visitor_of(socket).own_seat(table)  # the link may have been ended meanwhile
    update = _threads.submit(table.following, seat, asked.version, asked.number, asked.at_once)
    return replace(await asyncio.wrap_future(update), fault=table.fault)


LIVE = [WebSocketRoute(f"{SEAT}/news", _news), Route(f"{SEAT}/orders", _orders, methods=["POST"])]
"""Most requests. They are plain Starlette routes: FastAPI's handling would cost more than their work."""
