"""What play costs in a usual campaign and in a large one, through the real window with autosave on."""

import gc
import json
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from random import Random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.bench import report
from tests.fight import Fight
from tests.storage.importers.files import png, read
from tests.ui.gm import Gm
from tests.ui.phones.browser import Phone, chromium
from tests.web import flood
from tracker.control.campaign import importing
from tracker.control.campaign.document import Document
from tracker.control.play.transaction import changing
from tracker.core.actions.tokens import PlaceEveryone
from tracker.core.actions.turns import Next
from tracker.core.map import geometry
from tracker.core.state.board import Wall
from tracker.rules.registry import RULE_SETS
from tracker.storage.campaign import campaign_file

PRESSES = 60


def _encounter(rules, people, zones, entries):
    fight = Fight(rules)
    fight.do(f"add {people // 2} Ganger side=Gang", f"add {people // 2} Soldier side=Army")
    fight.do("grid 30x30" if fight.table.board.grid else f"zones {zones}", "place everyone", "start")
    fight.do("Ganger 1 burst Soldier 1 mod=20" if rules == "cinematic" else "Soldier 1 takes 1")
    campaign = fight.controller.campaign
    log = [campaign.encounter.log[-1].but(id=number) for number in range(1, entries + 1)]
    return campaign, campaign.encounter.but(log=log)


@cache
def campaign_of(size, rules="cinematic"):
    """Loaded from its own bytes, so that no two parts share anything."""
    campaign, usual = _encounter(rules, 30, "4x3", 100 if size == "usual" else 50)
    campaign, current = (campaign, usual) if size == "usual" else _encounter(rules, 300, "12x10", 10_000)
    others = [usual.but(id=f"past {number}") for number in range(19 if size == "usual" else 199)]
    return campaign_file.decode(campaign_file.encode(campaign.but(encounters=[current, *others])))


def _seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def _idle(seconds):
    """As between a GM's key presses: autosave, the odds and the players' screen get their turn."""
    stop = time.perf_counter() + seconds
    while time.perf_counter() < stop:
        QApplication.processEvents()
        time.sleep(0.002)


def _open(campaign, width=1366):
    gm = Gm(None)
    gm.play(campaign)
    # A later window would shrink to fit the small offscreen display.
    gm.window.resize(width, 768)
    gm.activate()
    while not gm.session.document.saved:
        _idle(0.05)
    gc.collect()
    gc.freeze()
    return gm


def open_with_phones(gm, count):
    """Soldiers become players' characters, on the app's dice so that no key waits for a roll."""
    for number in range(1, count + 1):
        gm.session.edit(gm[f"Soldier {number}"].id, player=True, dice="app")
    gm.session.controller.history.done.clear()
    gm.window.phones.turn_on(gm.session, "127.0.0.1", 0)
    return flood.seated(gm, count)


def key_times(size, *, watched=False, forecasting=False, flooded=False, width=1366):
    gm, times, repaints = _open(campaign_of(size), width), {"attack": [], "Next": [], "undo": []}, []
    if watched:
        gm.session.type_command("fog on")
        gm.layer("Shade what the selected cannot see")
        gm.key("P")
        gm.activate()
    phones = open_with_phones(gm, flood.PHONES if flooded else 6) if watched or flooded else []
    if flooded:
        command = [sys.executable, "-m", flood.__name__, gm.window.phones.host.server.link, "1000000"]
        sender = subprocess.Popen([*command, *(phone.cookie for phone in phones)])
        _idle(1)
    if forecasting:
        gm.key("Ctrl+F")
        gm.activate(gm.window)
    for _ in range(PRESSES):
        actor = gm.table.get(gm.session.actor)
        gm.key("B")
        gm.session.click(next(c.id for c in gm.table.fighting() if c.side != actor.side))
        for name, key in (("attack", "Return"), ("undo", "Ctrl+Z"), ("Next", "Space")):
            _idle(0.06)
            times[name].append(_seconds(gm.key, key))
            while gm.prompt:
                gm.key("Return")
        repaints.append(_seconds(gm.window.grab))
    assert len(gm.session.controller.history.done) == PRESSES, "the keys did not all reach the fight"
    if flooded:
        sender.kill()
    gm.quit()
    return times, statistics.median(repaints)


def _turn_times(size, rules):
    """Median seconds for Next, with any questions that it asks, and for undo."""

    def next_turn():
        gm.key("Space")
        while gm.prompt:
            gm.key("Return")

    campaign = campaign_of(size, rules)
    if rules == "squad":
        # Behind a curtain nothing is painted, and undo would ask to break a seal.
        campaign = campaign.but(settings=campaign.settings.but(open_orders=True))
    gm, nexts, undos = _open(campaign), [], []
    for _ in range(PRESSES // 4):
        for times, press in ((nexts, next_turn), (nexts, next_turn), (undos, lambda: gm.key("Ctrl+Z"))):
            _idle(0.06)
            times.append(_seconds(press))
    assert len(gm.session.controller.history.done) == PRESSES // 4, "the keys did not all reach the fight"
    gm.quit()
    return {"Next": statistics.median(nexts), "undo": statistics.median(undos)}


def every_rule_set():
    for rules in RULE_SETS:
        usual, large = _turn_times("usual", rules), _turn_times("large", rules)
        campaign_of.cache_clear()
        for name, seconds in large.items():
            figures = f"{seconds * 1e3:.1f} ms, usual {usual[name] * 1e3:.1f}"
            report(f"Key to paint, {name}, large x usual, {rules}", seconds / usual[name], 2, figures)


def key_presses():
    usual, repaint = key_times("usual")
    for name, seconds in usual.items():
        middle, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
        report(
            f"Key to paint, {name}, x full repaint",
            middle / repaint,
            1,
            f"{middle * 1e3:.1f} ms of {repaint * 1e3:.1f}",
        )
        report("  at the 95th percentile", slow / repaint, 2, f"{slow * 1e3:.1f} ms")
    large = key_times("large")[0]
    narrow = statistics.median(key_times("large", width=960)[0]["attack"])
    # Last, since the layers that it switches on are remembered.
    watched, repaint = key_times("usual", watched=True)
    slowest = max(map(statistics.median, watched.values()))
    report(
        "The slowest, with sight, fog, the players' screen and six phones",
        slowest / repaint,
        1,
        f"{slowest * 1e3:.1f} ms",
    )
    for name, seconds in large.items():
        middle = statistics.median(seconds)
        report(
            f"Key to paint, {name}, large x usual",
            middle / statistics.median(usual[name]),
            2,
            f"{middle * 1e3:.1f} ms",
        )
    ratio = narrow / statistics.median(usual["attack"])
    report("Key to paint, attack, large at 960 pixels x usual", ratio, 2, f"{narrow * 1e3:.1f} ms")


def phones():
    times, repaint = key_times("usual", flooded=True)
    slowest = max(map(statistics.median, times.values()))
    report("The slowest key, with 12 phones flooding", slowest / repaint, 1, f"{slowest * 1e3:.1f} ms")
    gm, seconds = _open(campaign_of("usual")), []
    open_with_phones(gm, 5)
    gm.session.edit(gm["Soldier 6"].id, player=True, dice="app")
    with chromium() as browser:
        phone = Phone(browser, gm.window.phones.host.server.link)
        phone.sit(gm, "Soldier 6")
        phone.page.evaluate(
            """new MutationObserver(() => requestAnimationFrame(() => { window.changedAt = Date.now(); }))
                .observe(document.body, {childList: true, subtree: true})"""
        )
        for _ in range(20):
            began = time.time()
            gm.key("Space")
            _idle(0.4)
            seconds.append(phone.page.evaluate("window.changedAt") / 1000 - began)
    middle = statistics.median(each for each in seconds if each > 0)
    repaint = statistics.median(_seconds(gm.window.grab) for _ in range(20))
    gm.quit()
    report("Key to a phone's changed page, x full repaint", middle / repaint, 10, f"{middle * 1e3:.0f} ms")


def dragging():
    gm = _open(campaign_of("usual"))
    picture = read(png(8000, 6000)).checked()
    importing.bring_in(gm.session.controller, gm.session.document.path, [picture])
    if gm["Ganger 2"].at is None:
        gm.session.do(PlaceEveryone)
    random, (width, depth) = Random(1), gm.table.board.backdrop.size
    starts = [(random.uniform(0, width), random.uniform(0, depth)) for _ in range(2000)]
    walls = [Wall(a=start, b=geometry.towards(start, random.randrange(360), 0.3)) for start in starts]
    with changing(gm.session.controller, "walls") as table:
        table.update_board(walls=walls)
    gm.layer("Shade what the selected cannot see")
    _idle(1)
    view, start = gm.space.map.view.viewport(), gm.pixel("Ganger 2")

    def frame(step):
        QTest.mouseMove(view, start + QPoint(-20 - step, step // 3))
        QApplication.processEvents()

    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=start)
    frames = statistics.median(_seconds(frame, step) for step in range(150))
    repaint = statistics.median(_seconds(gm.window.grab) for _ in range(20))
    gm.quit()
    report("A frame of dragging with sight, x full repaint", frames / repaint, 1, f"{frames * 1e3:.1f} ms")


def _open_twice(size):
    """Seconds to open a file from another laptop, and to open it again once it has a history here."""
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"copy{campaign_file.EXTENSION}")
        path.write_bytes(campaign_file.encode(campaign_of(size).but(id=secrets.token_hex(8))))
        for _ in range(2):
            began = time.process_time()
            document = Document.open(path)
            seconds.append(time.process_time() - began)
            document.controller.submit(Next())
            document.close()
    return seconds


def opening():
    seconds = {}
    gc.disable()
    for size in ("usual", "large"):
        content = campaign_file.encode(campaign_of(size))
        runs = [(_seconds(campaign_file.decode, content), _seconds(json.loads, content)) for _ in range(7)]
        seconds[size], plain = map(statistics.median, zip(*runs, strict=True))
        report(
            f"Opening a {size} campaign, x json.loads",
            seconds[size] / plain,
            3,
            f"{seconds[size] * 1e3:.0f} ms, {len(content) / 1e6:.1f} MB",
        )
        copied, known = map(statistics.median, zip(*(_open_twice(size) for _ in range(3)), strict=True))
        report("  with no history, x with one", copied / known, 1.1, f"{copied * 1e3:.0f} ms")
    gc.enable()
    report("Opening, large x usual", seconds["large"] / seconds["usual"], 12)


def memory_over_time():
    """Each action is undone, so that the log and the history do not count."""
    status = Path("/proc/self/statm")
    if not status.exists():
        return
    gm, pages = _open(Fight(sample=True).controller.campaign), []
    for step in range(1500):
        gm.key("S", "Esc", "Space", "Ctrl+Z")
        if step in (249, 1499):
            pages.append(int(status.read_text().split()[1]))
    gm.quit()
    report("Memory after 5,000 more actions, x before", pages[1] / pages[0], 1.05)
