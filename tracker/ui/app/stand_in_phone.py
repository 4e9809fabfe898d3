"""Joins the app's own server as a phone would, for the self-check."""

import http.client
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from PySide6.QtWidgets import QApplication

from tracker.core.errors import Refusal
from tracker.ui.phones.host import Host


def _join(port: int, path: str, seat: str) -> bytes:
    def connect() -> closing[http.client.HTTPConnection]:
        return closing(http.client.HTTPConnection("127.0.0.1", port, timeout=20))

    headers = {"Origin": f"http://127.0.0.1:{port}"}
    sit = ("POST", "do", f'{{"do": "sit", "value": "{seat}"}}')
    for method, name, body in (*(("GET", name, None) for name in ("", "style.css", "phone.js")), sit):
        with connect() as connection:
            connection.request(method, path + name, body, headers)
            reply = connection.getresponse()
            if reply.status != 200:
                raise Refusal(f"A phone's request for “{name}” got {reply.status}.")
            headers.setdefault("Cookie", reply.getheader("Set-Cookie", "").partition(";")[0])
    with connect() as connection:
        connection.request("GET", f"{path}events", headers=headers)
        with connection.getresponse() as stream:
            return next((line for line in stream if b'"seated": true' in line), b"")


def first_view(host: Host) -> bytes:
    """The phone is let in as soon as it asks."""
    with ThreadPoolExecutor() as pool:
        view = pool.submit(
            _join, host.server.port, f"/{host.seats.keys.link}/", host.players.characters()[0].id
        )
        while not view.done():
            time.sleep(0.01)
            QApplication.processEvents()
            for phone in list(host.seats.asking):
                host.seats.let_in(phone)
                host.refresh()
    return view.result()
