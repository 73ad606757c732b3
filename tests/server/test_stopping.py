"""Ctrl+C, while a page waits for news."""

import sys

import pytest
from websockets import ConnectionClosed

from tests.server.news import listening, place
from tests.server.process import Server
from tests.server.seat import Seat, start


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a POSIX signal")
def test_a_waiting_page_is_let_go_and_the_server_stops_quietly(tmp_path):
    server = Server(tmp_path)
    try:
        with server.client() as client:
            seat = Seat(client, start(client, opponent="human"), "soviet")
            with listening(client, f"{seat.url}/news") as listener:
                listener.ask(**place(seat.update))
                seat.get("turns")
                assert server.interrupt() == 0
                with pytest.raises(ConnectionClosed, match="service restart"):
                    listener.hear()
    finally:
        errors = server.kill()
    assert (errors, server.output.splitlines()[-1]) == ("", "Stopped. Every game is saved.")
