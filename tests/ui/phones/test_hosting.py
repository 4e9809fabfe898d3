"""The window's side of the phones."""

import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QColor, QImage

from tests.control.phones.table import phone_of, small_fight
from tests.web import flood
from tests.web.client import Client
from tracker import cli
from tracker.control.phones.messages import Message
from tracker.control.views.scenery import Ground
from tracker.core.state.board import Backdrop
from tracker.ui.phones import pictures
from tracker.web import limits


@pytest.fixture
def dialog(gm):
    gm.play(small_fight("cinematic", ("Ada", "Bo", "Cy")).controller.campaign)
    gm.menu("View", "Players' phones")
    opened = gm.dialog
    opened.network.setCurrentIndex(opened.network.findData("127.0.0.1"))
    assert opened.network.currentData() == "127.0.0.1" and gm.window.phones.host is None
    return opened


def test_a_busy_port_gets_a_message_and_another_campaign_turns_phones_off(gm, dialog):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        dialog.port.setValue(taken.getsockname()[1])
        gm.click("Turn on", dialog)
        assert "is in use" in dialog.problem.text() and gm.window.phones.host is None
    gm.click("Turn on", dialog)
    link = gm.window.phones.host.server.link
    assert not dialog.code.pixmap().isNull() and Client(link).page.status == 200
    gm.click("New link", dialog)
    assert Client(link).page.status == 404
    gm.window.files.sample("zones")
    with pytest.raises(ConnectionError):
        Client(link)


def test_the_gm_keeps_what_was_typed_when_a_phone_answers_and_leaves_its_roll_open(gm):
    gm.play(small_fight("cinematic", ("Ada", "Bo", "Cy")).controller.campaign)
    gm.window.phones.turn_on(gm.session, "127.0.0.1", 0)
    host = gm.window.phones.host
    for name in ("Ada", "Cy"):
        host.seats.arrive(phone_of(name))
        host.seats.ask(phone_of(name), gm[name].id)
        host.seats.let_in(phone_of(name))
    gm.key("Space")
    gm.write("4")
    ticket = host.players.views()[phone_of("Ada")].ask.ticket
    host.players.handle(phone_of("Ada"), Message(do="answer", ticket=ticket, value="9"))
    gm.settle()
    assert [field.text() for field in gm.prompt.fields] == ["4", ""]
    gm.key("Return")
    assert [question.who for question in gm.session.controller.pending.result.request.values()] == [
        gm["Cy"].id
    ]
    gm.type("2")
    rolled = {gm.table.get(slot.members[0]).name: slot.initiative for slot in gm.table.encounter.order}
    assert [rolled[name] for name in ("Ada", "Bo", "Cy")] == [15, 10, 8]


def test_twelve_phones_and_10_000_malformed_or_late_requests_change_nothing(gm, monkeypatch):
    # With no limit on their rate, every one of them is read.
    monkeypatch.setattr(limits, "BURST", 20_000)
    gm.play(small_fight("cinematic", [f"Player {letter}" for letter in "ABCDEFGHIJKL"]).controller.campaign)
    gm.window.phones.turn_on(gm.session, "127.0.0.1", 0)
    clients, controller = flood.seated(gm, flood.PHONES), gm.session.controller
    gm.key("Space")
    tickets = [view.ask.ticket for view in gm.window.phones.host.players.views().values() if view.ask]
    controller.undo()
    gm.key("Space")
    before, loop = (controller.campaign, controller.pending), QEventLoop()
    with ThreadPoolExecutor() as pool:
        statuses = pool.submit(flood.flood, clients, 10_000, tickets)
        watch = QTimer(interval=20, timeout=lambda: statuses.done() and loop.quit())
        watch.start()
        loop.exec()
    for client in clients:
        client.close()
    assert len(tickets) == 12 and statuses.result().keys() == {400, 409, 413}
    assert (controller.campaign, controller.pending) == before


def test_no_unseen_part_of_the_picture_is_sent(qapp, monkeypatch):
    def sent(left, right):
        image = QImage(100, 100, QImage.Format.Format_RGB32)
        image.fill(QColor(left))
        for x, y in ((x, y) for x in range(100) for y in range(100) if x + y > 104):
            image.setPixelColor(x, y, QColor(right))
        monkeypatch.setattr(pictures.pictures, "backdrop", lambda name: image)
        ground = Ground(
            picture=Backdrop(picture="map", size=(10, 10)), known=((((0, 0), (10, 0), (0, 10)),),)
        )
        return pictures.maker(ground, (0, 0, 10, 10))()

    assert sent("green", "red") == sent("green", "blue") != sent("white", "red")


def test_the_command_line_prints_the_link(tmp_path):
    path = tmp_path / "job.campaign"
    cli.main(["new", str(path)])
    command = [sys.executable, "-m", "tracker", str(path), "--phones", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as app:
        try:
            assert b"phone.js" in Client(app.stdout.readline().strip()).page.text
        finally:
            app.kill()


def test_an_address_with_no_port_is_refused(capsys):
    assert cli.main(["--phones", "127.0.0.1"]) == 1 and "address and a port" in capsys.readouterr().err
