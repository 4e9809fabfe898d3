import socket
from concurrent.futures import Future
from types import SimpleNamespace

import ifaddr
import pytest

from tests.web.client import Client
from tracker.control.phones.view import Lobby
from tracker.core.dice.questions import Option
from tracker.core.errors import Refusal
from tracker.storage.user.phone_keys import PhoneKeys
from tracker.web import limits, networks
from tracker.web import server as server_module
from tracker.web.server import Server


class Desk:
    def __init__(self):
        self.messages, self.views = [], {}

    def handle(self, phone, message):
        self.messages.append(message)
        (reply := Future()).set_result("")
        return reply

    def arrive(self, phone):
        self.views[phone] = Lobby((Option("c1", "<b>Ada</b>"),), "", "1", refused=False)
        self.server.publish(dict(self.views), {})

    def leave(self, phone):
        pass


@pytest.fixture
def desk():
    made = Desk()
    made.server = Server("127.0.0.1", 0, PhoneKeys().link, made)
    yield made
    made.server.stop()


@pytest.fixture
def client(desk):
    made = Client(desk.server.link)
    yield made
    made.close()


def test_the_page_sets_a_guarded_cookie_and_a_strict_policy(client):
    cookie, policy = client.page.getheader("Set-Cookie"), client.page.getheader("Content-Security-Policy")
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
    assert "default-src 'none'" in policy and "unsafe" not in policy
    # 22 characters of base 64 hold 128 bits.
    assert len(client.path.strip("/")) == 22


@pytest.mark.parametrize(
    "path", ["/", "/events", "/x/events", f"/{'A' * 22}/", f"/{'A' * 22}/events", "/%ff/"]
)
def test_without_the_secret_nothing_is_served(client, path):
    response = client.request("GET", path)
    assert (response.status, response.text) == (404, b"Scan the code on the GM's laptop to join.")


@pytest.mark.parametrize(
    "headers", [{"Host": "example.test"}, {"Origin": "http://example.test"}, {"Origin": ""}, {"Cookie": ""}]
)
def test_a_request_from_another_page_is_refused(client, desk, headers):
    assert client.request("POST", "do", '{"do": "send"}', **headers).status == 403 and not desk.messages


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("{", 400),
        ('{"do": "edit"}', 400),
        ('{"do": "point", "spot": [NaN, 0]}', 400),
        ("x" * 5000, 413),
        (b"\xff", 400),
    ],
    ids=range(5),
)
def test_a_malformed_request_never_reaches_the_fight(client, desk, body, status):
    assert client.request("POST", "do", body).status == status and not desk.messages


def test_only_the_pages_own_files_are_served(client):
    statuses = [client.request("GET", name).status for name in ("style.css", "act.html", "..", "picture/x")]
    assert statuses == [200, 404, 404, 404]


def test_too_many_requests_are_refused(client, desk, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    statuses = [client.post("send").status for _ in range(limits.BURST + 5)]
    assert statuses[-1] == 429 and len(desk.messages) < limits.BURST


def test_the_stream_sends_the_view_with_names_as_text_and_then_beats(client, monkeypatch):
    monkeypatch.setattr(server_module, "BEAT_SECONDS", 0.05)
    client.listen()
    name, data = client.next_event()
    assert name == "view" and b"&lt;b&gt;Ada" in data and b"<b>Ada" not in data
    assert client.next_event()[0] == "beat"


def test_a_phones_oldest_stream_makes_way(client):
    first, *_ = (client.listen() for _ in range(limits.STREAMS_FOR_A_PHONE + 1))
    assert b"retry" in first.read()


def test_idle_connections_do_not_keep_a_player_out(client, desk):
    idle = [
        socket.create_connection(("127.0.0.1", desk.server.port)) for _ in range(limits.MOST_CONNECTIONS + 5)
    ]
    assert client.post("send").status == 200 and idle[0].recv(1) == b""
    for each in idle:
        each.close()


def test_a_busy_port_and_a_bad_address_are_refused_clearly(desk):
    with pytest.raises(Refusal, match=f"Port {desk.server.port} is in use"):
        Server("127.0.0.1", desk.server.port, "secret", desk)
    with pytest.raises(Refusal, match="not an address"):
        Server("laptop", 0, "secret", desk)


def test_wifi_comes_before_a_vpn(monkeypatch):
    given = {
        "lo": "127.0.0.1",
        "tun0": "10.8.0.2",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.5",
        "wlp2s0": "192.168.1.9",
    }
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in given.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert [network.name for network in networks.networks()] == ["wlp2s0", "eth0", "tun0", "docker0", "lo"]
