"""Makes up legal actions, and answers to their prompts, for any rule set."""

import importlib
import importlib.util

from tests.fight import Fight
from tracker.control.play.draft import Draft
from tracker.core.combat import gear
from tracker.core.dice import expression
from tracker.core.dice.questions import Amount, Card, Roll
from tracker.core.engine.fields import fields_of
from tracker.core.map import geometry
from tracker.core.state.gear import Dropped
from tracker.rules.registry import rule_set
from tracker.storage.campaign.samples import load_sample, sample_names

WORDS = {"size": "3x2"}


def starting_points(rules):
    """Its samples, and what tests/rules/<rules>/situations.py sets up so that rarer actions apply."""
    campaigns = [load_sample(name) for name in sample_names() if name.split("/")[0] == rules]
    if importlib.util.find_spec(f"tests.rules.{rules}.situations"):
        campaigns += [
            fight.controller.campaign
            for fight in importlib.import_module(f"tests.rules.{rules}.situations").fights()
        ]
    unstarted = Fight(rules)
    unstarted.do("add 2 Extra", "add Hero player", "Hero kept by player")
    unplaced = Fight(rules, sample=True)
    unplaced.do("add Latecomer")
    fights = [unstarted, unplaced, _littered(rules), *([_two_floors(rules)] if rules != "squad" else [])]
    return [*campaigns, *(fight.controller.campaign for fight in fights)]


def _two_floors(rules):
    """With fog, stairs, and someone upstairs."""
    fight = Fight(rules, sample=True)
    someone = next(c for c in fight.table.fighting() if c.at)
    spot = "{},{}".format(*someone.at)
    fight.do("floor Loft", *([] if fight.table.board.grid else ["zones 2x2 floor=Loft across=60"]))
    fight.do(f"stairs {spot}", f'"{someone.name}" place {spot} floor=Loft', "fog on")
    return fight


def _littered(rules):
    """A body to loot, gear on the ground, and packed gear to put on."""
    fight = Fight(rules)
    fight.do("add Hero player", "add Body", "Body out Dead", "add Spy hidden")
    weapon = gear.carried(fight.table, fight["Hero"])[0]
    fight.edit("Hero", kit=[weapon])
    encounter = fight.table.encounter.but(ground=[Dropped(item=weapon, left_by=fight["Body"].id)])
    fight.controller.change("littering", fight.controller.campaign.with_encounter(encounter))
    return fight


def formed_actions(rules):
    """Those that the window offers through a button or a menu."""
    return [kind for kind in rule_set(rules).actions.values() if kind.shown != "elsewhere"]


def _value(table, spec, values, random):
    if spec.kind in ("pick", "picks"):
        options = [option.value for option in spec.options(table, values)]
        if spec.kind == "picks":
            return tuple(value for value in options if random.random() < 0.3)
        return random.choice(options) if options else None
    if spec.kind in ("whole", "number"):
        lowest = max(int(spec.lowest or 0), -3) + (spec.kind == "number")
        return random.randint(
            lowest, max(lowest, min(int(spec.highest or 99), lowest + random.choice((2, 12))))
        )
    if spec.kind == "spot":
        places = list(table.space.places())
        at = table.space.centre(random.choice(places)) if places else None
        return at and (
            at if table.board.grid else geometry.towards(at, random.randrange(360), random.random())
        )
    plain = {"flag": random.random() < 0.3, "dice": random.choice(("3", "17", "3d6"))}
    return plain.get(spec.kind, WORDS.get(spec.name, f"Name {random.randrange(99)}"))


def make_up(table, kind, random, who=None):
    """A draft of that kind with its fields filled in at random, or None if it is not on offer."""
    if who is None and "who" in kind.model_fields:
        slot, everyone = table.encounter.slot, list(table.encounter.combatants)
        if not everyone:
            return None
        who = random.choice(slot.members if slot and random.random() < 0.5 else everyone)
    weapons = [option.value for option in table.rules.presenter.weapons(table, who)] if who else []
    context = {"who": who, "weapon": random.choice(weapons) if weapons else None} if who else {}
    if not kind.offered(table, context):
        return None
    draft, seen = Draft(kind, {k: v for k, v in context.items() if k in fields_of(kind)}), {"weapon"}
    while spec := next((s for s in draft.form(table).specs if s.name not in seen), None):
        seen.add(spec.name)
        values = {name: value for name, value in draft.form(table).values.items() if value is not None}
        if spec.required or spec.kind == "spot" or random.random() < (0.15 if spec.rare else 0.6):
            value = _value(table, spec, values, random)
            draft = draft if value is None else draft.but(**{spec.name: value})
    return draft


def call_out(question, random):
    """What a player with real dice would type."""
    if isinstance(question, Roll):
        faces = [
            random.choice([f for f in range(1, n + 1) if f not in question.reroll])
            for n in expression.parse(question.dice).sides
        ]
        return " ".join(map(str, faces))
    if isinstance(question, Card):
        return ""
    return (
        str(random.randint(question.lowest, min(question.highest, question.lowest + 5)))
        if isinstance(question, Amount)
        else ""
    )
