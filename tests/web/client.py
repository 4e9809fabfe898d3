"""A phone without a browser. It only ever connects to 127.0.0.1."""

import hashlib
import http.client
import json
from urllib.parse import urlsplit


class Client:
    def __init__(self, link, cookie=""):
        address = urlsplit(link)
        assert address.hostname == "127.0.0.1"
        self.port, self.path, self.cookie = address.port, address.path, cookie
        self._open = []
        self.page = self.request("GET", "")
        self.cookie = self.page.getheader("Set-Cookie", cookie).partition(";")[0]
        self.phone = hashlib.sha256(self.cookie.partition("=")[2].encode()).hexdigest()

    def _send(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=10)
        usual = {"Cookie": self.cookie, "Origin": f"http://127.0.0.1:{self.port}"}
        given = {name: value for name, value in (usual | headers).items() if value}
        connection.request(method, path if path.startswith("/") else self.path + path, body, given)
        return connection, connection.getresponse()

    def request(self, method, path, body=None, **headers):
        connection, response = self._send(method, path, body, **headers)
        response.text = response.read()
        connection.close()
        return response

    def post(self, do, **parts):
        return self.request("POST", "do", json.dumps({"do": do, **parts}))

    def listen(self):
        connection, self.stream = self._send("GET", "events")
        self._open += [self.stream, connection]
        return self.stream

    def next_event(self):
        """Its name and its data."""
        while not (line := self.stream.readline()).startswith(b"event: "):
            assert line, "the stream has ended"
        return line[7:].strip().decode(), self.stream.readline()[5:].strip()

    def close(self):
        for each in self._open:
            each.close()
