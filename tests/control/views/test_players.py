"""Secrets never reach the players."""

from collections import deque
from random import Random

import pytest

from tests import chance
from tests.fight import Fight
from tracker.control.campaign import encounters
from tracker.control.play.controller import Controller
from tracker.control.views.players import PlayersView, Showing, TurnView, players_view
from tracker.core.actions.map_tools import ReleaseGas
from tracker.core.combat import conditions, gas
from tracker.core.engine.fields import fields_of
from tracker.core.engine.table import Table
from tracker.core.errors import Refusal
from tracker.rules.registry import RULE_SETS
from tracker.rules.zones.mechanics.damage import report
from tracker.rules.zones.mechanics.stun import Note

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)
NOTHING = PlayersView(TurnView(), {}, (), None, "", "")


def view_of(table):
    return players_view(table, [], Showing())


def gases(table):
    return [option.value for option in table.rules.hazards.payloads if option.value != gas.SMOKE]


def with_a_secret_changed(table, random):
    """Notes, an opponent's numbers, cover, a gas, the GM's own words, or anything about the hidden."""
    table = Table(table.rules, table.campaign)
    table.set(notes="The butler did it", seed=random.getrandbits(30))
    table.update_board(covers={k: c.but(protection=c.protection + 1) for k, c in table.board.covers.items()})
    for cloud in table.board.clouds.values():
        if cloud.payload != gas.SMOKE:
            gas.put_cloud(table, cloud.but(payload=random.choice(gases(table)), strength=9))
    for c in table.everyone():
        conditions.apply(table, c.id, f"Secret {random.random()}")
        if c.out.startswith("Playing"):
            table.update(c.id, out="Playing for time")
    for c in (c for c in table.everyone() if not c.player):
        table.update(c.id, notes=f"Secret {random.random()}", dice="real", last_attack=None)
        if c.hidden:
            changed = table.rules.sheets.recovered(table.get(c.id), "heal")
            table.put(changed.but(name=f"Spy {c.id}", side="Spies", at=None, conditions=[{"name": "Poised"}]))
        for name, spec in fields_of(type(c)).items():
            value = getattr(c, name)
            if spec.kind == "whole" and spec.title and value is not None and value < (spec.highest or 99):
                before = table.rules.presenter.row(table, c.id).health, table.out(c.id), table.get(c.id)
                table.update(c.id, **{name: value + 1})
                if (table.rules.presenter.row(table, c.id).health, table.out(c.id)) != before[:2]:
                    table.put(before[2])
        table.put(table.rules.sheets.recovered(table.get(c.id), "resupply"))
    return table


@every_rule_set
@pytest.mark.parametrize("seed", range(3))
def test_changing_a_secret_leaves_the_view_unchanged(rules, seed):
    random, fight = Random(seed), Fight(rules, sample=True)
    fight.edit(random.choice([c for c in fight.table.fighting() if not c.player]).name, hidden=True)
    if not fight.table.clock.started:
        fight.do("start")
    fight.do(f'"{fight.table.fighting()[-1].name}" out "Playing dead"')
    controller, kinds = Controller(fight.controller.campaign), chance.formed_actions(rules)
    for _ in range(40):
        draft = chance.make_up(controller.table, random.choice(kinds), random)
        try:
            if action := draft and draft.form(controller.table).action:
                controller.submit(action, deque())
        except Refusal:
            continue
        view = view_of(controller.table)
        assert view_of(with_a_secret_changed(controller.table, random)) == view
        assert not [c.name for c in controller.table.everyone() if c.hidden and f"'{c.id}'" in repr(view)]
        assert "Playing" not in repr(view)
        assert not [name for name in gases(controller.table) if f"{name} gas".lower() in repr(view).lower()]


def test_a_concealed_zone_stays_off_the_screen_until_a_player_enters():
    fight = Fight()
    fight.do("add Hero player", "add Guard", "zones 2x1", "zone B1 name=Vault concealed=yes")
    fight.do("Hero place A1", "Guard place Vault", "fire Vault 1", "gas Vault smoke", "show encounter")
    assert not any(word in repr(view_of(fight.table)) for word in ("Vault", "Guard", "FIR 1", "Smoke"))
    fight.do("Hero place Vault")
    assert all(word in repr(view_of(fight.table)) for word in ("Vault", "Guard", "FIR 1", "Smoke"))


def test_a_cloud_in_a_concealed_zone_spreads_unannounced():
    fight = Fight()
    fight.do("add Hero player", "zones 2x1", "zone B1 name=Vault concealed=yes", "Hero place A1")
    fight.do("start", "gas Vault smoke", "next")
    assert any("Smoke spreads" in entry.headline for entry in fight.table.encounter.log)
    assert "Smoke" not in view_of(fight.table).result


@every_rule_set
@pytest.mark.parametrize("opening", ["start", "show encounter"])
def test_an_encounter_shows_nothing_until_it_starts_or_is_shown(rules, opening):
    fight = Fight(rules)
    fight.do("add Hero player", "add Ogre")
    assert view_of(fight.table) == NOTHING
    fight.do(opening)
    assert "Ogre" in repr(view_of(fight.table))
    controller, key = fight.controller, fight.table.encounter.id
    encounters.duplicate(controller, key)
    assert view_of(controller.table) == NOTHING
    encounters.switch(controller, key)
    encounters.finish(controller)
    assert controller.table.everyone() and view_of(controller.table) == NOTHING


def started(rules):
    fight = Fight(rules, sample=True)
    if not fight.table.clock.started:
        fight.do("start")
    return fight, next(f'"{c.name}"' for c in fight.table.fighting() if not c.player)


@every_rule_set
def test_the_gms_own_conditions_come_and_go_in_secret_unless_ticked(rules):
    fight, foe = started(rules)
    before = view_of(fight.table)
    for line in (f"{foe} is Traitor", f"{foe} is not Traitor", f"{foe} is Traitor 1"):
        fight.do(line)
        assert view_of(fight.table) == before
    for line in (f"{foe} is Glowing announce", f"{foe} is not Glowing"):
        fight.do(line)
        assert "Glowing" in view_of(fight.table).result
    table = Table(fight.table.rules, fight.controller.campaign)
    table.set(clock=table.clock.but(tick=table.clock.tick + 2))
    conditions.expire(table, lambda until: True)
    assert [entry.public for entry in table.entries if "Traitor" in entry.headline] == [False]


@every_rule_set
@pytest.mark.parametrize(
    ("typed", "told"), [('"Playing dead"', "Out"), ("Bribed announce", "Bribed"), ("fled", "Fled")]
)
def test_the_gms_own_reason_for_leaving_is_secret_unless_ticked(rules, typed, told):
    fight, foe = started(rules)
    fight.do(f"{foe} out {typed}")
    view = view_of(fight.table)
    assert [seen.health for seen in view.people.values() if f'"{seen.name}"' == foe] == [told]
    assert "Playing" not in repr(view)


@every_rule_set
def test_the_players_are_told_of_gas_but_not_which(rules):
    for payload in gases(Fight(rules).table):
        fight, _ = started(rules)
        victim = next(c for c in fight.table.fighting() if c.at)
        fight.do(f'gas "{fight.table.space.name(fight.table.place(victim.id))}" "{payload}"')
        released = next(e for e in reversed(fight.table.encounter.log) if "is released" in e.headline)
        assert released.headline.lower().startswith(payload.lower())
        assert released.told_headline.startswith("Gas is released")
        assert f"{payload} gas".lower() not in repr(view_of(fight.table)).lower()


def test_a_player_is_asked_for_a_save_without_the_name_of_the_gas():
    fight = Fight()
    fight.do("add Hero player", "zones 1x1", "Hero place A1", "start")
    fight.controller.submit(ReleaseGas(at=fight.table.everyone()[0].at, payload="sleep").call())
    questions = list(fight.controller.pending.result.request.values())
    assert players_view(fight.controller.table, questions, Showing()).asked == "Hero: roll a save (1d10)"


def test_what_a_hidden_character_drops_is_unseen_until_they_are():
    fight, _ = started("squad")
    spy = next(c for c in fight.table.fighting() if c.items)
    fight.do(f'"{spy.name}" hide')
    before = view_of(fight.table)
    fight.do(f'"{spy.name}" drop "{spy.items[0].name}"')
    assert fight.table.scene.floor and view_of(fight.table) == before
    fight.do(f'"{spy.name}" reveal')
    assert "◆1" in [mark.label for mark in view_of(fight.table).scenery.marks]


def test_what_is_told_of_a_hit_does_not_depend_on_its_wording():
    fight = Fight("zones")
    fight.do("add Ogre")
    table = Table(fight.table.rules, fight.controller.campaign)
    table.begin("A hit")
    notes = [Note("runs for cover"), Note("dazed, 3 turns", "dazed"), Note("must mark 4", "")]
    report(table, {table.everyone()[0].id: notes}, {}, named=False)
    assert table.entries[0].told == "runs for cover, dazed"


def test_a_lane_of_fire_is_unseen_while_its_gunner_is():
    fight, _ = started("cinematic")
    fight.do("g1 suppress Office")
    assert any("Suppressive" in mark.label for mark in view_of(fight.table).scenery.marks)
    fight.do("g1 hide")
    assert not any("Suppressive" in mark.label for mark in view_of(fight.table).scenery.marks)
