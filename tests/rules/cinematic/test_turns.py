"""What runs by itself as turns go by must never stop the fight, whoever has died or gone."""

from random import Random

import pytest

from tests import chance
from tests.rules.cinematic.street import ORDER, Street
from tests.rules.test_every_rule_set import answer, check_state
from tracker.control.commands import parser
from tracker.control.play.controller import Controller
from tracker.core.errors import Refusal

FATES = ("takes 200", "takes 200", "out Dead", "out Fled", "remove", "remove", "is Stunned", "is Asleep")


def choked_shield():
    street = Street()
    street.start()
    street.do("Mara grapple G2", "Mara choke G2", dice="9 2  9 2  1  1")
    street.do("Mara shield G2", dice="9 2")
    return street


@pytest.mark.parametrize("death", ["G2 takes 60 torso", "G2 out Dead"])
@pytest.mark.parametrize(("die", "shielded"), [(7, True), (8, False)])
def test_a_choked_shield_who_dies_is_held_up_by_a_save_under_body_8(death, die, shielded):
    street = choked_shield()
    street.do(death)
    assert "BODY save" in street.do("next", dice=str(die))
    assert (street.actor, bool(street["Mara"].cover)) == ("Mara", shielded)
    assert not street["Ganger 2"].has("Choked")


@pytest.mark.parametrize("leaving", ["G2 out Fled", "G2 remove", "G2 board Van"])
def test_a_shield_who_has_gone_is_no_cover(leaving):
    street = choked_shield()
    street.do(leaving)
    assert "chok" not in street.do("next")
    assert (street.actor, street["Mara"].cover) == ("Mara", None)


def test_a_dead_holders_shield_is_free_for_another():
    street = choked_shield()
    street.do("Mara out Dead", "next")
    assert "SDP 24" in street.do("Okafor shield G2", dice="9 2")


def entangled(mapped):
    """Every kind of upkeep at once."""
    street = Street()
    street.do("add Tank", "add Drone", "add 3 Extra", "Extra 1 board Van", "Extra 2 board Tank")
    if mapped:
        street.do("zones 3x2", "place everyone")
    for name in ORDER:
        street.give(name, "Mortar", "Machine gun")
    street.learn("Juno", Demolitions=8)
    street.edit("Van", speed=40)
    street.edit("Tank", speed=30)
    street.start()
    street.do("Mara grapple G2 helpers=Juno", "Mara choke G2", dice="9 2  9 2  1  1")
    street.do("Mara shield G2", "G1 grapple Okafor mod=50", "G1 hold Okafor mod=50", dice="9 2  5 5  5 5")
    street.do("Okafor indirect G1 spotter=Juno range=1500", "Juno indirect Van spotter=Mara range=700")
    street.do("Juno plant timer=3 mod=50" + " at=B1" * mapped, dice="5")
    street.do("G1 corridor" + " B2" * mapped, "chase ahead=Tank behind=Van", "Extra 3 is Burning")
    street.do("surroundings hull=Station")
    return street.controller.campaign


def play(controller, action, random):
    controller.submit(action)
    while controller.pending:
        controller.answer({key: answer(q, random) for key, q in controller.pending.result.request.items()})


@pytest.fixture(scope="module")
def starts():
    others = [c for c in chance.starting_points("cinematic") if c.encounter.clock.started]
    return [entangled(False), entangled(True)] * 4 + others


@pytest.mark.parametrize("seed", range(32))
def test_next_is_never_refused_whoever_dies_or_leaves(starts, seed):
    random, start = Random(seed), starts[seed % len(starts)]
    controller = Controller(start.with_encounter(start.encounter.but(seed=seed)))
    kinds = [kind for kind in chance.formed_actions("cinematic") if "who" in kind.model_fields]
    for step in range(40):
        table = controller.table
        if not table.fighting():
            break
        try:
            if step == 0 or random.random() < 0.2:
                caught_up = [c for c in table.everyone() if c.conditions] or table.everyone()
                victim = random.choice(random.choice((caught_up, table.everyone())))
                play(controller, parser.parse(table, random.choice(FATES), victim.id), random)
            else:
                draft = chance.make_up(table, random.choice(kinds), random)
                if action := draft and draft.form(table).action:
                    play(controller, action, random)
        except Refusal:
            controller.cancel()
        if controller.table.fighting():
            play(controller, parser.parse(controller.table, "next"), random)
        check_state(controller)
