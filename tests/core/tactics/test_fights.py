"""The tactics over whole fights. The stress run plays 1,000 of them in each rule set."""

import math
from random import Random

import icepool
import pytest
from icepool import d6, d10

from tests import chance
from tests.core.tactics.duels import endings, mirror, openings
from tests.fight import Fight
from tracker.control.forecast import fights
from tracker.core.combat import sides, turns
from tracker.core.dice.asking import Answers
from tracker.core.engine.table import Table
from tracker.core.errors import Refusal
from tracker.core.tactics import playing
from tracker.rules.registry import RULE_SETS, rule_set

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


def within_chance(share, expected, trials):
    """Three standard deviations."""
    return abs(share - expected) <= 3 * math.sqrt(expected * (1 - expected) / trials)


@every_rule_set
def test_a_mirror_match_comes_out_even(rules):
    winners = [ending.winner for ending in endings(mirror(rules, 2), 100) if ending.winner]
    assert len(winners) > 50
    assert within_chance(winners.count("Blue") / len(winners), 0.5, len(winners))


@every_rule_set
def test_no_fight_passes_a_rule(rules):
    for number, start in enumerate(openings(rules)):
        _, table = fights.play(rule_set(rules), start, 1, number, logged=True)
        assert table.warnings == [] and table.entries


def act_at_random(table, who, random):
    """Up to three legal actions from the action bar and its More."""
    kinds, done = (
        [k for k in table.rules.actions.values() if k.shown in ("bar", "more") and "who" in k.model_fields],
        0,
    )
    for _ in range(12):
        if done == 3 or not table.acting(who):
            return
        draft = chance.make_up(table, random.choice(kinds), random, who)
        before, table.strict = (table.campaign, table.encounter), True
        try:
            if action := draft and draft.form(table).action:
                action.run(table)
                done += 1
        except Refusal:
            table.campaign, table.encounter = before
        table.strict = False


@every_rule_set
def test_the_tactics_beat_random_legal_play_in_three_fights_of_four(rules):
    start, wins = mirror(rules, 2).controller.campaign, 0
    for seed in range(20):
        table, random = (
            Table(rule_set(rules), start, Answers(seed, unattended=True), logged=False),
            Random(seed),
        )
        turns.advance(table)
        while not sides.standing(table).decided and table.clock.tick < fights.MOST_TURNS:
            clock, acting = table.clock, turns.standing(table, table.encounter.slot)
            if not acting or table.get(acting[0]).side == "Blue":
                playing.play_turn(table)
            else:
                for who in acting:
                    act_at_random(table, who, random)
                if table.clock == clock:
                    table.rules.actions["next"]().run(table)
            turns.settle(table)
        wins += sides.standing(table).fighting == ("Blue",)
    assert wins >= 15


def first_blood(hit):
    """The chance of whoever goes first, where any turn ends it with this chance."""
    return hit / (1 - (1 - hit) ** 2)


def cinematic(fight):
    """Blue has one round. Red then kills her on anything but a 1, so a second chance is rare."""
    gun = {"name": "Gun", "damage": "100", "capacity": 1, "loaded": 1, "spare": "0"}
    fight.add("Blue", side="Blue", cuf=0, weapons=[gun | {"prime": 11}])
    fight.add("Red", side="Red", cuf=11, weapons=[gun | {"prime": 99, "capacity": 0, "loaded": 0}])
    fight.do("Blue initiative 99", "Red initiative 1")
    die = d10.explode(depth=4)
    return icepool.map(
        lambda attack, defence: attack != 1 and 11 + attack > 11 + defence, die, die
    ).probability(True)


def zones(fight):
    """Blue has one shot from ambush: Agility 1, 2 for the ambush and 2 for aiming. Red has 30 dice."""
    gun = {"name": "Gun", "damage": 9, "ammo": "D"}
    fight.add("Blue", side="Blue", attributes={"Agility": 1}, skills={}, max_health=1, weapons=[gun])
    fight.add("Red", side="Red", attributes={"Agility": 30}, skills={}, max_health=1, weapons=[gun])
    fight.do(
        "zones 1x1",
        "Blue place 2,4",
        "Red place 7,4",
        "Blue is Ambushing",
        "Blue initiative 1",
        "Red initiative 2",
    )
    return (5 @ (d6 == 6) > 0).probability(True)


def tactical(fight):
    """Three shots against DC 11, of which the last two have a penalty die."""
    for name, initiative in (("Blue", 9), ("Red", 1)):
        fight.add(name, side=name, skills={}, down_at=1, weapons=[{"name": "Gun", "use_dc": 11}])
        fight.do(f"{name} initiative {initiative}")
    first, later = ((roll < 11).probability(True) for roll in (2 @ d6, d6.lowest(3, 2)))
    return first_blood(1 - first * later**2)


def gunfight(fight):
    """Two shots a turn, each a d10 with nothing added against Visibility 9."""
    for name, initiative in (("Blue", 9), ("Red", 1)):
        gun = {"name": "Gun", "capacity": 99, "loaded": 99}
        fight.add(name, side=name, skills={}, dexterity=0, full_health=1, visibility=9, weapons=[gun])
        fight.do(f"{name} initiative {initiative}")
    fight.do("Blue place B2", "Red place E2")
    return first_blood(1 - (d10 < 9).probability(True) ** 2)


def squad(fight):
    """Both shoot at once: Dexterity 3 and a d6 must beat Dexterity 3 with 3 of armour."""
    items = [
        {"name": "Gun", "use": "ranged weapon", "wounds": 4},
        {"name": "Vest", "use": "armour", "against_shots": 3},
    ]
    for name, square in (("Blue", "C3"), ("Red", "E3")):
        fight.add(name, side=name, items=items)
        fight.do(f"{name} place {square}")
    hit = (3 + d6 > 6).probability(True)
    return hit * (1 - hit) / (1 - (1 - hit) ** 2)


@pytest.mark.parametrize("duel", [cinematic, zones, tactical, gunfight, squad])
def test_a_duels_forecast_agrees_with_the_exact_chance(duel):
    fight = Fight(duel.__name__)
    exact, played = float(duel(fight)), endings(fight, 500)
    assert within_chance(sum(ending.winner == "Blue" for ending in played) / 500, exact, 500)
