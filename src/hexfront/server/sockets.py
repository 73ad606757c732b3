"""A WebSocket on which a page asks, and is answered as soon as there is something to tell."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import msgspec
from fastapi import WebSocket, WebSocketDisconnect

from hexfront.errors import HexfrontError
from hexfront.server.access import admit, fit_to_tell
from hexfront.server.http import decoded, status_of
from hexfront.text.message import as_words

MAX_QUESTION_BYTES = 4 * 2**10
SECONDS_TO_ASK = 20
"""How long a socket stays open for someone who has shown no key."""


class Question(msgspec.Struct, frozen=True, kw_only=True):
    """Its answer bears the same `serial`.

    The `key` is here because a browser can add only the address and the protocol's name to a socket's
    opening, and proxies log both.
    """

    serial: int
    key: str = ""


Q = TypeVar("Q", bound=Question)


async def answer_questions(
    socket: WebSocket, shape: type[Q], answer: Callable[[WebSocket, Q], Awaitable[object]]
) -> None:
    """Any message withdraws the question before it, and an empty one does only that.

    The replies are `{"serial", "answer"}`, or else `{"error", "status"}`, which is the last.
    """

    async def reply(question: Q) -> None:
        await _send(socket, {"serial": question.serial, "answer": await answer(socket, question)})

    try:
        await socket.accept()
        async with asyncio.TaskGroup() as replies, asyncio.timeout(SECONDS_TO_ASK) as patience:
            waiting = None
            while True:
                text = await _receive(socket)
                if waiting:
                    waiting.cancel()
                if text:
                    question = decoded(text, shape)
                    admit(socket, question.key)
                    patience.reschedule(None)
                    waiting = replies.create_task(reply(question))
    except* HexfrontError as refusals:
        error = refusals.exceptions[0]
        assert isinstance(error, HexfrontError)
        with suppress(WebSocketDisconnect):
            await _send(socket, {"error": str(fit_to_tell(socket, error)), "status": status_of(error)})
            await socket.close()
    except* TimeoutError:
        with suppress(WebSocketDisconnect):
            await socket.close()
    except* WebSocketDisconnect:
        pass


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


async def _send(socket: WebSocket, value: object) -> None:
    await socket.send_text(as_words(value).decode())
