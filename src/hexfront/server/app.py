"""The web application: its parts put together."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from hexfront.errors import HexfrontError
from hexfront.server.access import Access, fit_to_tell
from hexfront.server.guard import Guard, names_for
from hexfront.server.http import error_response
from hexfront.server.routes import (
    drafts,
    games,
    home,
    pictures,
    players,
    printed,
    referee,
    reports,
    seats,
    sharing,
)
from hexfront.server.static import mounts
from hexfront.session.database import Database
from hexfront.session.editor.store import Drafts
from hexfront.session.links import Links
from hexfront.session.notices.channels import Channels
from hexfront.session.notices.notifier import Notifier
from hexfront.session.notices.services import allowed_services
from hexfront.session.play.outages import clocks_running
from hexfront.session.play.store import GameStore
from hexfront.session.play.table import OpenTables
from hexfront.session.printed_tables import PrintedTables
from hexfront.session.referee_store import RefereeStore
from hexfront.session.sharing.my_games import Lists
from hexfront.session.views.shelf import Shelf


def create_app(data_dir: Path, host: str = "127.0.0.1", url: str = "", notify: Sequence[str] = ()) -> FastAPI:
    """`host` is the address that it will listen on, and `url` where others find it, if it is shared.

    `notify` names the services that notices may be sent by.
    """
    services = allowed_services(notify, url)
    database = Database(data_dir)
    tables, links = OpenTables(GameStore(database)), Links(database)
    shelf, records = Shelf(data_dir / "drawn"), RefereeStore(database)
    lists, channels = Lists(database, links), Channels(database, services)
    notifier = Notifier(tables, links, lists, channels, url)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with clocks_running(database):
            notifier.start()
            yield
        notifier.close()
        tables.close()
        database.close()

    app = FastAPI(openapi_url=None, redirect_slashes=False, lifespan=lifespan)
    app.add_middleware(Access, links=links, lists=lists, routes=app.routes)
    app.add_middleware(Guard, names=names_for(host), url=url)
    _report_errors(app)
    app.routes.extend([*seats.LIVE, games.COMPONENTS, *mounts()])
    app.state.tables, app.state.links, app.state.shelf = tables, links, shelf
    app.state.notifier = notifier
    typed, drafted = PrintedTables(database), Drafts(database)
    for router in (
        printed.routes(typed),
        home.routes(tables, shelf, typed),
        games.routes(tables),
        seats.router,
        reports.router,
        drafts.routes(drafted, tables, typed),
        pictures.routes(drafted),
        referee.routes(records, typed),
        sharing.routes(links, tables, records, lists, channels, url),
        players.routes(tables.store, links, lists, notifier, url),
    ):
        app.routes.extend(router.routes)  # include_router would work every route out a second time
    return app


def _report_errors(app: FastAPI) -> None:
    @app.exception_handler(HexfrontError)
    def refused(request: Request, error: HexfrontError) -> Response:
        return error_response(request, fit_to_tell(request, error))

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        message = f"The request is malformed: {first['loc'][-1]}: {first['msg']}"
        return error_response(request, HexfrontError(message))

    @app.exception_handler(HTTPException)
    def not_routed(request: Request, error: HTTPException) -> Response:
        message = "There is no such page" if error.status_code == 404 else error.detail
        return error_response(request, HexfrontError(message), error.status_code)
