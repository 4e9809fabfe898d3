from random import Random

import pytest

from tests.control.phones.table import small_fight
from tests.ui.phones.browser import Phone, chromium, until
from tracker.core.combat import sides
from tracker.rules.registry import RULE_SETS


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def join(gm, browser):
    phones = []

    def seat(*names):
        link = gm.window.phones.turn_on(gm.session, "127.0.0.1", 0)
        for name in names:
            phones.append(Phone(browser, link))
            phones[-1].sit(gm, name)
        return dict(zip(names, phones, strict=True))

    yield seat
    for phone in phones:
        phone.context.close()
    assert not [fault for phone in phones for fault in phone.faults]


def take_a_turn(gm, phone):
    """One attack, or in squad one order, and then the end of the turn."""
    phone.tap("nav [data-tab=act]")
    if gm.table.rules.id == "squad":
        phone.send("[data-value=shoot]")
        phone.send("#act svg")
        phone.send("[data-do=send]")
        if phone.has("#act .notice"):
            phone.send("[data-do=send]")
        return
    phone.send("[data-value=shoot]")
    phone.send("[data-field=target]")
    phone.send("[data-do=send]")
    assert "asks: Shoot" in gm.space.bar.next_step.words.text()
    gm.key("Y")


def play_a_round(gm, phones, random):
    """Returns who acted, and who rolled, from a phone."""
    acted, rolled, players = set(), set(), gm.window.phones.host.players
    last_tick = max(1, gm.table.clock.tick)
    while gm.table.clock.tick <= last_tick or gm.session.controller.pending:
        views = {view.name: view for view in players.views().values()}
        asked = next((name for name in phones if views[name].ask), None)
        acting = [name for name in phones if views[name].act]
        if asked:
            phones[asked].wait_for(f'#ask [data-ticket="{views[asked].ask.ticket}"]')
            phones[asked].roll(random)
            rolled.add(asked)
        elif gm.session.controller.pending:
            gm.lift_curtain()
            gm.key("Return")
        elif acting:
            name = next((name for name in acting if name not in acted), acting[0])
            phones[name].tap("nav [data-tab=act]")
            phones[name].wait_for(f'#act [data-ticket="{views[name].act.ticket}"]')
            if name in acted or not phones[name].has("[data-value=shoot]"):
                phones[name].send("[data-do='end turn']")
            else:
                take_a_turn(gm, phones[name])
                acted.add(name)
        else:
            gm.lift_curtain()
            gm.key("Shift+Y" if gm.table.clock.started and not sides.verdict(gm.table) else "Space")
    return acted, rolled


@pytest.mark.parametrize("rules", RULE_SETS)
def test_two_phones_play_a_round_through_sleep_reload_and_restart(gm, join, rules):
    fight = small_fight(rules)
    if gear := {"squad": "Rifle", "zones": "Armoured pressure suit"}.get(rules):
        fight.do(f"Ada gets {gear}", f"Bo gets {gear}")
    gm.play(fight.controller.campaign)
    phones, random = join("Ada", "Bo"), Random(3)
    ada, bo = phones.values()
    ada.show(hidden=True)
    ada.wait_for("#stale")
    gm.key("Space")
    ada.show(hidden=False)
    until(lambda: not ada.has("#stale"))
    bo.page.reload()
    bo.wait_for("h1:text-is('Bo')")

    path, port = gm.session.document.path, gm.window.phones.host.server.port
    gm.quit()
    bo.wait_for("#stale")
    gm.start(path)
    gm.window.phones.turn_on(gm.session, "127.0.0.1", port)
    until(
        lambda: len(gm.window.phones.host.seats.streams) == 2 and not (ada.has("#stale") or bo.has("#stale"))
    )

    acted, rolled = play_a_round(gm, phones, random)
    assert acted == {"Ada", "Bo"} and (rolled or rules == "squad")
    ada.tap("nav [data-tab=log]")
    ada.wait_for("#log p:has-text('Bo')")
    ada.tap("nav [data-tab=map]")
    ada.wait_for("#map .you")
    assert ada.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert gm.window.phones.host.seats.keys.link not in path.read_text()


def test_a_cinematic_turn_of_ten_takes_the_gm_at_most_12_inputs(gm, join):
    names = ("Ada", "Bo", "Cy", "Di")
    fight = small_fight("cinematic", names, foes=6)
    fight.do(*(f"{name} gets Heavy jacket" for name in names))
    gm.play(fight.controller.campaign)
    phones = join(*names)
    gm.inputs = 0
    acted, rolled = play_a_round(gm, phones, Random(1))
    assert len(acted) >= 3 and rolled == set(names)
    assert gm.inputs <= 12


def test_markup_in_names_stays_text(gm, join):
    name = '<img src=x onerror="document.title=1">'
    fight = small_fight("cinematic")
    fight.edit("Street punk 1", name=name)
    fight.edit("Ada", weapons=[{"name": "</b><i>Gun"}], kit=[{"name": "<script>"}])
    fight.do("Ada initiative 40", "start")
    gm.play(fight.controller.campaign)
    ada = join("Ada")["Ada"]
    ada.send("[data-value=shoot]")
    text = ada.page.text_content("main")
    assert all(each in text for each in (name, "</b><i>Gun", "<script>"))
    assert not ada.page.locator("main img, main script").count()
