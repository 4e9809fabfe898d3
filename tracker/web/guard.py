"""What every connection and request must pass before anything of the campaign is served."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from tracker.web import limits

_STRANGER_SECONDS = 5
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class _TurnedAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


def _is_our_fault(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


class Guard:
    def __init__(self, app: web.Application, secret: str, host: Callable[[], str]) -> None:
        self._secret, self._host = secret.encode(), host
        self._strangers: dict[web.RequestHandler, float] = {}
        """Connections that have yet to show the link's secret, the oldest first."""
        self.log = logging.getLogger("tracker.web")
        self.log.addFilter(_is_our_fault)
        app.middlewares.append(self._check)
        app.on_response_prepare.append(self._add_headers)

    def connection(self, runner: web.AppRunner) -> asyncio.Protocol:
        """Accept a connection. At the limit the oldest stranger is dropped, to leave room for players."""
        assert runner.server is not None
        if len(self._strangers) >= limits.MOST_CONNECTIONS // 2:
            self._drop(next(iter(self._strangers)))
        if len(runner.server.connections) >= limits.MOST_CONNECTIONS:
            return _TurnedAway()
        handler = runner.server()
        self._strangers[handler] = time.monotonic()
        return handler

    def drop_strangers(self) -> None:
        for handler, since in list(self._strangers.items()):
            if time.monotonic() - since > _STRANGER_SECONDS:
                self._drop(handler)

    def _drop(self, handler: web.RequestHandler) -> None:
        del self._strangers[handler]
        handler.force_close()

    @web.middleware
    async def _check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        given = request.path.split("/")[1:2] or [""]
        if not secrets.compare_digest(given[0].encode(errors="replace"), self._secret):
            raise web.HTTPNotFound(text="Scan the code on the GM's laptop to join.")
        # A page from elsewhere can send requests here, but cannot forge either of these.
        host = self._host().removesuffix(":80")
        origin = request.headers.get("Origin", f"http://{host}" if request.method == "GET" else "")
        if request.headers.get("Host") != host or origin != f"http://{host}":
            raise web.HTTPForbidden(text="")
        self._strangers.pop(request.protocol, None)
        return await handler(request)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
