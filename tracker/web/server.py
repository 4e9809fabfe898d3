"""The HTTP server, on a thread of its own. All that it knows of the fight comes through its `Desk`."""

import asyncio
import contextlib
import errno
import hashlib
import ipaddress
import re
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Protocol

from aiohttp import web
from pydantic import ValidationError

from tracker.control.phones.messages import Message
from tracker.control.phones.seats import Phone
from tracker.control.phones.view import PhoneView, SeatView
from tracker.core.errors import Refusal
from tracker.core.resources import resource
from tracker.storage.user.phone_keys import new_secret
from tracker.web import limits, pages
from tracker.web.guard import Guard

BEAT_SECONDS = 2.5
_STREAM_SECONDS = 60
"""A sleeping phone's stream can look open for hours, so each is ended, and a waking page opens another."""
_COOKIE, _COOKIE_SECONDS = "phone", 365 * 24 * 3600
_FILES = {"": "page.html", "style.css": "style.css", "phone.js": "phone.js"}
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
Pictures = Mapping[str, Callable[[], bytes]]


class Desk(Protocol):
    """Called from the server's thread. Each hands its work to the thread that owns the controller."""

    def handle(self, phone: Phone, message: Message) -> Future[str]:
        """Gives the refusal, if there is one."""

    def arrive(self, phone: Phone) -> None: ...

    def leave(self, phone: Phone) -> None: ...


@dataclass(eq=False)
class _Stream:
    phone: Phone
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    replaced: bool = False


def _cannot_listen(address: str, port: int, error: OSError) -> Refusal:
    if error.errno in (errno.EADDRINUSE, errno.EACCES):
        return Refusal(f"Port {port} is in use by another program, or is not allowed. Choose another port.")
    return Refusal(f"This laptop does not have the address {address} just now. Choose another network.")


class Server:
    def __init__(self, address: str, port: int, secret: str, desk: Desk) -> None:
        """Listens at once, or raises Refusal. Port 0 takes any that is free."""
        try:
            if ipaddress.IPv4Address(address).is_unspecified:
                raise Refusal(
                    "Give one of this laptop's own addresses. Phones are never served on all of them."
                )
        except ValueError as error:
            raise Refusal(f"“{address}” is not an address such as 192.168.1.20.") from error
        self.address, self.port, self._secret, self._desk = address, port, secret, desk
        self._views: Mapping[Phone, PhoneView] = {}
        self._pictures: Pictures = {}
        self._streams: list[_Stream] = []
        self._rate = limits.Rate()
        started: Future[None] = Future()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._serve(started)), name="phones", daemon=True
        )
        self._thread.start()
        started.result()

    @property
    def link(self) -> str:
        return f"http://{self.address}:{self.port}/{self._secret}/"

    def publish(self, views: Mapping[Phone, PhoneView], pictures: Pictures) -> None:
        self._loop.call_soon_threadsafe(self._take, views, pictures)

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    async def _serve(self, started: Future[None]) -> None:
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        app = web.Application(client_max_size=limits.MOST_BYTES)
        guard = Guard(app, self._secret, lambda: f"{self.address}:{self.port}")
        app.router.add_get("/{secret}/events", self._events, allow_head=False)
        app.router.add_post("/{secret}/do", self._do)
        app.router.add_get("/{secret}/picture/{name}", self._picture)
        app.router.add_get("/{secret}/{file:[a-z.]*}", self._file)
        runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1, logger=guard.log
        )
        await runner.setup()
        try:
            listener = await self._loop.create_server(
                lambda: guard.connection(runner), self.address, self.port
            )
        except OSError as error:
            await runner.cleanup()
            started.set_exception(_cannot_listen(self.address, self.port, error))
            return
        self.port = listener.sockets[0].getsockname()[1]
        started.set_result(None)
        while not await _is_set(self._stopping, BEAT_SECONDS):
            guard.drop_strangers()
        listener.close()
        await runner.cleanup()

    def _take(self, views: Mapping[Phone, PhoneView], pictures: Pictures) -> None:
        before, self._views, self._pictures = self._views, views, pictures
        for stream in self._streams:
            if views.get(stream.phone) != before.get(stream.phone):
                stream.changed.set()

    def _phone(self, request: web.Request) -> Phone:
        """The phone's id, after rate limiting: by address if it has no seat, since cookies cost nothing."""
        cookie = request.cookies.get(_COOKIE, "")
        phone = hashlib.sha256(cookie.encode(errors="replace")).hexdigest()
        seated = isinstance(self._views.get(phone), SeatView)
        if not self._rate.allows(phone if seated else request.remote or ""):
            raise web.HTTPTooManyRequests(text="That is too much at once. Wait a moment.")
        return phone if re.fullmatch(r"[\w-]{22}", cookie) else ""

    def _known_phone(self, request: web.Request) -> Phone:
        if phone := self._phone(request):
            return phone
        raise web.HTTPForbidden(text="This page needs its cookie. Scan the code again.")

    async def _file(self, request: web.Request) -> web.Response:
        phone, name = self._phone(request), _FILES.get(request.match_info["file"])
        if name is None:
            raise web.HTTPNotFound(text="")
        kind = _TYPES[name.rpartition(".")[2]]
        response = web.Response(body=resource("web", name).read_bytes(), content_type=kind, charset="utf-8")
        if not phone and kind == "text/html":
            path = f"/{self._secret}/"
            response.set_cookie(
                _COOKIE, new_secret(), max_age=_COOKIE_SECONDS, path=path, httponly=True, samesite="Lax"
            )
        return response

    async def _picture(self, request: web.Request) -> web.Response:
        view, name = self._views.get(self._known_phone(request)), request.match_info["name"]
        if not (isinstance(view, SeatView) and view.picture == name and name in self._pictures):
            raise web.HTTPNotFound(text="")
        body = await asyncio.to_thread(self._pictures[name])
        return web.Response(
            body=body, content_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"}
        )

    async def _do(self, request: web.Request) -> web.Response:
        phone = self._known_phone(request)
        try:
            async with asyncio.timeout(2 * BEAT_SECONDS):
                message = Message.model_validate_json(await request.read())
        except (ValidationError, TimeoutError):
            raise web.HTTPBadRequest(text="That was not understood.") from None
        refusal = await asyncio.wrap_future(self._desk.handle(phone, message))
        return web.Response(text=refusal, status=409 if refusal else 200)

    @contextlib.asynccontextmanager
    async def _opened(self, phone: Phone) -> AsyncIterator[_Stream]:
        """Registers an event stream. At the limit, that of a phone with no seat is closed to make room."""
        own = [each for each in self._streams if each.phone == phone and not each.replaced]
        live = [each for each in self._streams if not each.replaced]
        leaving = own[: 1 - limits.STREAMS_FOR_A_PHONE]
        if not leaving and len(live) >= limits.MOST_STREAMS:
            leaving = [each for each in live if not isinstance(self._views.get(each.phone), SeatView)][:1]
            if not leaving:
                raise web.HTTPServiceUnavailable(text="Too many phones are connected.")
        for old in leaving:
            old.replaced = True
            old.changed.set()
        self._streams.append(stream := _Stream(phone))
        self._desk.arrive(phone)
        try:
            yield stream
        finally:
            self._streams.remove(stream)
            self._desk.leave(phone)

    async def _events(self, request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        async with self._opened(self._known_phone(request)) as stream:
            with contextlib.suppress(ConnectionError, TimeoutError):
                await response.prepare(request)
                async with asyncio.timeout(_STREAM_SECONDS):
                    await self._send(stream, response.write)
        return response

    async def _send(self, stream: _Stream, write: Callable[[bytes], Awaitable[None]]) -> None:
        sent = b""
        await write(b"retry: 300\n\n")
        while not stream.replaced:
            stream.changed.clear()
            if (view := self._views.get(stream.phone)) and (event := pages.event(view)) != sent:
                await write(sent := event)
            while not await _is_set(stream.changed, BEAT_SECONDS):
                await write(b"event: beat\ndata:\n\n")


async def _is_set(event: asyncio.Event, within_seconds: float) -> bool:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(within_seconds):
            await event.wait()
    return event.is_set()
