"""A person's sheet, and a creature's."""

from tracker.core.engine.action import Action
from tracker.core.state.log import total
from tracker.core.text.wording import signed
from tracker.rules.zones import display
from tracker.rules.zones.actions.checks import SkillRoll
from tracker.rules.zones.actions.creatures import CreatureAttack
from tracker.rules.zones.mechanics import action_costs, checks, injuries, supplies
from tracker.rules.zones.model.combatant import (
    ACTIONS_A_ROUND,
    ATTRIBUTES,
    CONSUMABLES,
    SKILLS,
    Creature,
    Fighter,
    Person,
)
from tracker.rules.zones.model.conditions import DYING, dead
from tracker.rules.zones.model.gear import Armour
from tracker.rules.zones.model.table import person, person_or_none
from tracker.ui.panels.sheet.panel import HitField
from tracker.ui.panels.sheet.rule_set_ui import SheetView
from tracker.ui.rules.zones.widgets import (
    AttackTable,
    Skill,
    Skills,
    TrackRow,
    Tracks,
    attack_card,
    weapon_card,
)
from tracker.ui.session import Session
from tracker.ui.widgets.basics import column, heading
from tracker.ui.widgets.hotspots import Tag, Tags
from tracker.ui.widgets.sheet_widgets import Cards, Tile, Tiles, number_tile

_SHORT = dict(zip(("STR", "AGL", "WIT", "EMP"), ATTRIBUTES, strict=True))
_STRESS_BOXES = 10
_CREATURE_STATS = {
    "SPEED": ("speed", "Initiative cards a round."),
    "AR": ("ar", "Armour rating."),
    "FIRE AR": ("fire_ar", "Its armour rating against fire."),
    "ACID": ("acid", "Acid splash: dice against all who are Adjacent when it is wounded."),
    "MOB": ("mobility", "Mobility: its dice to dodge or defend."),
    "OBS": ("observation", "Observation."),
}


class _Tracked(SheetView):
    """What both sheets have: Health, the round's actions, and a field for a hit."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tracks = Tracks(self._set_track)
        self.hit = HitField(self, "2 ap=1 stun=3", "Damage before armour, with any AP and Stun.")
        self.hit_row = self.hit.labelled()

    def arm(self, kind: type[Action], **values: str) -> None:
        """The action bar must name whoever the form is for."""
        if self.session.actor != self.who:
            self.session.act_as(self.who)
        self.session.arm(kind, self.who, **values)

    def show_tracks(self, sheet: Fighter, *between: TrackRow) -> None:
        words = f"{sheet.health} / {sheet.full_health}" if sheet.health else "Broken"
        words, tone = "Dead" if dead(sheet) else words, display.health_tone(sheet)
        health = TrackRow("health", "Health", sheet.health, sheet.full_health, tone, words, "Health left.")
        tip = "Actions left this round: one slow and one quick, or two quick."
        left, words = action_costs.actions_left(sheet), display.actions_in_words(sheet)
        actions = TrackRow("actions", "Actions", left, ACTIONS_A_ROUND, "info", words, tip)
        self.tracks.present((health, *between, actions))

    def _set_track(self, key: str, number: int) -> None:
        sheet = self.session.table.get(self.who)
        if key == "stress":
            self.change(stress=number)
        elif key == "health":
            full = max(number, sheet.full_health)
            changed = injuries.at_health(sheet, number)
            raised = {"max_health": full} if full > sheet.full_health else {}
            self.change(damage=changed.damage, out=changed.out, **raised)
        else:
            used = max(0, ACTIONS_A_ROUND - number)
            self.change(turn=sheet.turn.but(used=used, slow=sheet.turn.slow and used > 0, missing=False))


class PersonSheet(_Tracked):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tiles, self.stores = Tiles(self._set_tile), Tiles(self._set_tile, "Supplies")
        unarmed = "Unarmed. Edit adds a weapon."
        self.weapons = Cards("Weapons", self.draw_weapon, self._set_loaded, unarmed)
        self.skills = Skills(self._set_skill, lambda name: self.arm(SkillRoll, skill=name))
        self.injuries = Tags("Injuries", self._heal_injury)
        parts = (self.tiles, self.tracks, self.hit_row, self.injuries, heading("Weapons"), self.weapons)
        self.setLayout(column(*parts, self.stores, heading("Skills"), self.skills, gap=5))

    @property
    def sheet(self) -> Person:
        return person(self.session.table, self.who)

    def refresh(self) -> None:
        sheet = self.sheet
        worn = ", ".join(f"{piece.name} {piece.ar}" for piece in sheet.armour) or "nothing worn"
        tiles = [self._attribute(sheet, short) for short in _SHORT]
        if not sheet.android:
            tip = "Resolve: comes off Stress Response and panic rolls."
            tiles.append(number_tile("RES", sheet.resolve, tip, "fixed_resolve"))
        armour = number_tile("AR", sheet.ar, f"Armour rating: {worn}.", "armour", "info")
        self.tiles.present((*tiles, armour))
        if sheet.android:
            tip = "Androids have no Stress, and cannot push."
            stress = TrackRow("stress", "Stress", 0, 0, "warn", "None: an android", tip)
        else:
            tip, boxes = "One stress die in every roll for each point.", max(_STRESS_BOXES, sheet.stress)
            stress = TrackRow("stress", "Stress", sheet.stress, boxes, "warn", str(sheet.stress), tip)
        self.show_tracks(sheet, stress)
        self.injuries.present(self._injuries(sheet))
        self.injuries.setVisible(bool(self.injuries.shown))
        self.stores.present(self._stores(sheet))
        self.skills.present(tuple(self._skill(sheet, name) for name in SKILLS))
        self.follow_session()

    def follow_session(self) -> None:
        if sheet := person_or_none(self.session.table, self.who):
            drawn = self.session.weapon(self.who)
            cards = (weapon_card(w, w.name == drawn, supplies.out_of_supply(sheet, w)) for w in sheet.weapons)
            self.weapons.present(tuple(cards))

    @staticmethod
    def _attribute(sheet: Person, short: str) -> Tile:
        own, *others = checks.skill_terms(sheet, _SHORT[short])
        words = "".join(f", {name} {signed(value)}" for name, value in others)
        tone = "warn" if total(others) < 0 else "text"
        return number_tile(short, own.value, f"{own.name}{words}.", ("attributes", _SHORT[short]), tone)

    @staticmethod
    def _skill(sheet: Person, name: str) -> Skill:
        dice = checks.describe(max(1, total(checks.skill_terms(sheet, name))), sheet.stress_dice)
        return Skill(name, sheet.skills.get(name, 0), f"{SKILLS[name]} + {name}: {dice}.")

    @staticmethod
    def _injuries(sheet: Person) -> tuple[Tag, ...]:
        passed = f"Death rolls passed: {sheet.death_rolls} of {injuries.PASSES_TO_LIVE}"
        tags = [Tag(passed, "bad")] if sheet.has(DYING) else []
        for index, injury in enumerate(sheet.injuries):
            effect = f" ({injury.affects} −{injury.dice})" if injury.affects and injury.dice else ""
            tags.append(
                Tag(f"{injury.name}{effect}  ×", "hurt", f"{injury.name}. Click when it has healed.", index)
            )
        return tuple(tags)

    @staticmethod
    def _stores(sheet: Person) -> tuple[Tile, ...]:
        carried, tone = "Supply dice carried: rolled to reload.", "info" if sheet.supply else "bad"
        packed = "Supply dice in the pack: not rolled until unpacked."
        tiles = [
            number_tile("Supply", sheet.supply, carried, "supply", tone),
            number_tile("Pack", sheet.pack, packed, "pack"),
        ]
        # The usual counters fill what room the sheet's own leave.
        for name in list(dict.fromkeys([*sheet.consumables, *CONSUMABLES]))[: max(4, len(sheet.consumables))]:
            left, tip = sheet.consumables.get(name), f"{name} left. More has its supply roll."
            if left is None:
                tiles.append(Tile(name, "–", tip, "plain", 0, ("consumables", name)))
            else:
                tiles.append(number_tile(name, left, tip, ("consumables", name), "text" if left else "bad"))
        return tuple(tiles)

    def _set_tile(self, key: str | tuple[str, str], value: int) -> None:
        sheet = self.sheet
        if key == "supply":
            self.change(supply=value, weapons=sheet.with_supply(max(0, min(99, value))).weapons)
        elif key == "armour":
            first, *rest = sheet.armour or (Armour(name="Armour"),)
            rest = rest if sum(piece.ar for piece in rest) <= value else [piece.but(ar=0) for piece in rest]
            self.change(armour=[first.model_dump() | {"ar": value - sum(piece.ar for piece in rest)}, *rest])
        else:
            self.set_value(key, value)

    def _set_skill(self, name: str, level: int) -> None:
        self.set_value(("skills", name), level)

    def _set_loaded(self, name: str, dice: int) -> None:
        self.change(
            weapons=[w.but(spent=w.capacity - dice) if w.name == name else w for w in self.sheet.weapons]
        )

    def _heal_injury(self, index: int) -> None:
        self.change(injuries=self.sheet.injuries[:index] + self.sheet.injuries[index + 1 :])


class CreatureSheet(_Tracked):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tiles = Tiles(self.set_value)
        self.attacks = AttackTable("Attack table", lambda face: self.arm(CreatureAttack, face=str(face)))
        self.setLayout(
            column(self.tiles, self.tracks, self.hit_row, heading("Attacks, on a D6"), self.attacks, gap=5)
        )

    def refresh(self) -> None:
        sheet: Creature = self.session.table.get(self.who)
        values = dict(sheet) | ({"fire_ar": sheet.ar} if sheet.fire_ar is None else {})
        tiles = (
            number_tile(name, values[field], tip, field) for name, (field, tip) in _CREATURE_STATS.items()
        )
        self.tiles.present(tuple(tiles))
        self.show_tracks(sheet)
        self.attacks.present(tuple(attack_card(face, a) for face, a in enumerate(sheet.attacks, 1)))
