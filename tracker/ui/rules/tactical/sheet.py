"""A character's sheet."""

from tracker.core.actions.gear import PickUp
from tracker.core.actions.tokens import EditCover
from tracker.core.state.board import Cover
from tracker.core.text.wording import count
from tracker.rules.tactical import display
from tracker.rules.tactical.actions.checks import SkillCheck
from tracker.rules.tactical.actions.movement import OutOfSight
from tracker.rules.tactical.mechanics import action_costs, ammunition, cover, damage, movement, weapons
from tracker.rules.tactical.model.combatant import Person
from tracker.rules.tactical.model.gear import Armour, Weapon
from tracker.rules.tactical.model.table import Game
from tracker.rules.tactical.reactions import defences
from tracker.ui.panels.sheet.panel import HitField
from tracker.ui.panels.sheet.rule_set_ui import SheetView
from tracker.ui.rules.tactical.widgets import BoxTrack, TurnTrack, WeaponList
from tracker.ui.session import Session
from tracker.ui.widgets.basics import Line, column, heading, row
from tracker.ui.widgets.hotspots import Tag, Tags
from tracker.ui.widgets.sheet_widgets import Bar, Bars, Boxes, Card, Tile, Tiles, number_tile

_STRESS_BOXES = 10


def _tiles(table: Game, sheet: Person) -> tuple[Tile, ...]:
    slowed, worn = movement.penalties(sheet), ", ".join(piece.name for piece in sheet.armour)
    move = f"Feet for one action, with {count(slowed, 'movement penalty', 'movement penalties')}."
    return (
        number_tile("PHYS", sheet.physique, "For throwing, bare hands and wounds.", "physique"),
        number_tile("REF", sheet.reflexes, "For initiative, catching and bare hands.", "reflexes"),
        number_tile("ARMOUR", sheet.protection, f"{worn or 'None'}. Comes off each hit.", "armour"),
        number_tile("DOWN AT", sheet.capacity, "The wounds that put them down.", "down_at"),
        Tile("MOVE", f"{movement.stride(table, sheet)} ft", move, "warn" if slowed > 0 else "text"),
    )


def _reactions(table: Game, sheet: Person) -> tuple[str, str]:
    if bar := action_costs.bar_to_reacting(table, sheet.id):
        return bar.capitalize(), "warn"
    parry = min(weapon.use_dc for weapon in defences.parrying_weapons(table, sheet))
    dive = " or dive for cover" if defences.can_dive(sheet) else ""
    return f"Can parry (DC {parry}), catch{dive}", "plain"


def _weapon_card(table: Game, sheet: Person, weapon: Weapon, chosen: str | None) -> Card:
    where, tone = ("", "plain") if weapon.state == "carried" else (weapon.state, "bad")
    if weapon in sheet.in_hand:
        where, tone = ("one hand", "warn") if weapons.in_one_hand(sheet, weapon) else ("in hand", "good")
    summary = f"DC {weapon.use_dc} · {weapons.damage_of(sheet, weapon)} damage"
    if left := ammunition.left(table, weapon):
        summary += f" · {left}"
    reach = [] if weapon.melee else [weapon.range]
    traits = " · ".join([f"{weapon.skill} {sheet.rank(weapon.skill)}", *reach, *weapon.keywords])
    tip = f"{weapon.name}: {summary}, {traits}. Click to use it."
    return Card(weapon.name, weapon.name, traits, tip, weapon.name == chosen, summary, where, tone)


class CharacterSheet(SheetView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tiles = Tiles(self._set_stat)
        self.turn, self.reactions = TurnTrack(session.submit), Line(12, "plain")
        self.stance = Tags("Readiness", lambda call: session.use(call.values["who"], call))
        self.wounds = BoxTrack("Wounds", lambda number: self.change(wounds=number))
        self.stress = BoxTrack("Stress", lambda number: self.change(stress=number))
        self.hurt, self.strain, self.shelter = (Line(12, bold=True, right=True) for _ in range(3))
        self.hit = HitField(
            self, "4, or 4 head", "Damage before armour, such as 4, 1d6 legs or 3 unmitigated."
        )
        self.durability = Bars(self._set_durability, "Cover")
        self.in_view = Tags("In view", self._toggle_part)
        self.weapons = WeaponList("Weapons", self._use, height=38)
        self.skills = Tags("Skills", lambda skill: session.arm(SkillCheck, self.who, skill=skill))
        parts = (
            self.tiles,
            column(self.turn, self.reactions, self.stance, gap=2),
            column(row(heading("Wounds"), self.hurt), self.wounds, gap=2),
            column(row(heading("Stress"), self.strain), self.stress, gap=2),
            self.hit.labelled(),
            column(row(heading("Cover"), self.shelter), self.durability, self.in_view, gap=2),
            column(heading("Weapons"), self.weapons, gap=3),
            column(heading("Skills"), self.skills, gap=3),
            heading("Conditions"),
        )
        self.setLayout(column(*parts, gap=8))

    @property
    def _sheet(self) -> Person:
        table: Game = self.session.table
        return table.get(self.who)

    @property
    def _cover(self) -> Cover | None:
        return self.session.table.board.covers.get(self._sheet.cover or "")

    def refresh(self) -> None:
        table, sheet = self.session.table, self._sheet
        self.tiles.present(_tiles(table, sheet))
        self.turn.present(display.pips(table, sheet))
        self.reactions.say(*_reactions(table, sheet))
        tone = display.wound_tone(sheet)
        self.wounds.present(Boxes("Wounds", sheet.wounds, [tone] * sheet.capacity))
        state = table.out(self.who) or table.rules.presenter.row(table, self.who).health
        self.hurt.say(f"{sheet.wounds} of {sheet.capacity} · {state}", tone if sheet.wounds else "plain")
        self.stress.present(Boxes("Stress", sheet.stress, ["hurt"] * max(_STRESS_BOXES, sheet.stress + 1)))
        self.strain.say(str(sheet.stress), "hurt" if sheet.stress else "plain")
        tip = "Click to hide it from called shots, or to show it again."
        parts = (
            Tag(text, tip=tip, key=key, struck=key in sheet.unseen)
            for key, text in damage.locations(table, {})
        )
        self.in_view.present((Tag("In view", "plain", bare=True), *parts))
        ranks = (
            Tag(f"{name} {rank}", tip="Click for a check.", key=name) for name, rank in sheet.skills.items()
        )
        self.skills.present(tuple(ranks) or (Tag("None. Edit adds some.", "plain", bare=True),))
        self.follow_session()

    def follow_session(self) -> None:
        table = self.session.table
        sheet, thing, named = self._sheet, self._cover, table.encounter.named
        chips = display.stance_chips(table, sheet)
        self.stance.present(tuple(Tag(named(c.text), c.tone, named(c.tip), c.call) for c in chips))
        if thing and thing.durability:
            self.shelter.say(f"{thing.level.capitalize()} · DC +{cover.DC[thing.level]}", "info")
        elif shield := cover.shield_of(table, self.who):
            self.shelter.say(f"Behind {shield.name} · DC +{cover.DC['partial']}", "info")
        else:
            self.shelter.say("Camouflage only" if thing else "In the open", "plain")
        bars = (Bar(thing.name, thing.durability, thing.full_durability, "Its durability."),) if thing else ()
        self.durability.present(bars)
        listed = {weapon.name: weapon for weapon in (*sheet.weapons, weapons.fist(table))}
        self.weapons.present(
            tuple(_weapon_card(table, sheet, w, self.session.weapon(self.who)) for w in listed.values())
        )

    def _set_stat(self, field: str, value: int) -> None:
        if field != "armour":
            self.set_value(field, value)
            return
        pieces = sorted(self._sheet.armour, key=lambda piece: -piece.protection) or [Armour(name="Armour")]
        lesser = [piece for piece in pieces[1:] if piece.protection <= value]
        self.change(armour=[pieces[0].model_dump() | {"protection": value}, *lesser])

    def _set_durability(self, key: None, value: int) -> None:
        if self._cover:
            self.session.do(EditCover, cover=self._cover.id, durability=value)

    def _toggle_part(self, part: str) -> None:
        self.session.do(OutOfSight, who=self.who, parts=tuple(sorted(set(self._sheet.unseen) ^ {part})))

    def _use(self, name: str) -> None:
        state = next((weapon.state for weapon in self._sheet.weapons if weapon.name == name), "carried")
        if state == "dropped":
            self.session.do(PickUp, who=self.who, what=name)
        elif state == "broken":
            self.session.noticed.emit(f"{name} is broken. Edit the sheet to mend it.")
        else:
            self.draw_weapon(name)
