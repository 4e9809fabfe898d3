"""A person's sheet."""

from collections.abc import Iterable
from functools import partial

from tracker.core.state.log import Term, total
from tracker.core.text.wording import signed
from tracker.rules.cinematic.actions.checks import SpendLuck
from tracker.rules.cinematic.actions.gear import Switch
from tracker.rules.cinematic.display import wound_tone
from tracker.rules.cinematic.mechanics import armour, saves, stats
from tracker.rules.cinematic.mechanics import weapons as arms
from tracker.rules.cinematic.model.combatant import Person, Stat
from tracker.rules.cinematic.model.conditions import HYPOXIA, SUFFOCATING
from tracker.rules.cinematic.model.gear import LOCATIONS, Armour, Implant, Location, Weapon
from tracker.rules.cinematic.model.table import Game, person
from tracker.ui.panels.sheet.panel import HitField
from tracker.ui.panels.sheet.rule_set_ui import SheetView
from tracker.ui.rules.cinematic.widgets import ArmourFigure, Plate, WoundLevels, WoundTrack
from tracker.ui.session import Session
from tracker.ui.widgets.basics import STRETCH, Line, column, heading, label, row
from tracker.ui.widgets.hotspots import Tag, Tags
from tracker.ui.widgets.sheet_widgets import GearLine, GearList, Tile, Tiles, weapon_line

_STATS: dict[Stat, str] = {"REF": "Reflexes", "BODY": "Body", "COOL": "Cool", "MA": "Movement allowance"}


def _sum(terms: Iterable[Term]) -> str:
    return ", ".join(
        f"{name} {signed(value) if index else value}" for index, (name, value) in enumerate(terms)
    )


def _tile(name: str, help: str, terms: list[Term], lowered: bool = False) -> Tile:
    return Tile(name, str(total(terms)), f"{help}: {_sum(terms)}.", "warn" if lowered else "text")


def _stat_tile(stat: Stat, terms: list[Term], base: int) -> Tile:
    return _tile(stat, _STATS[stat], terms, total(terms) < base)._replace(number=base, key=("stats", stat))


def arm_of(weapon: Weapon, prime: int, in_hand: bool = False) -> GearLine:
    harm = weapon.payload or ("no damage" if weapon.harm == "0" else weapon.harm)
    how: str = weapon.use if weapon.area else weapon.damage_type
    if weapon.use == "ranged":
        how = f"ROF {weapon.rof}"
    words = f"{harm}, {how}, PRIME {prime} ({weapon.skill}), range {weapon.range:g} m. Click to draw it."
    traits = [trait for trait in (weapon.ammunition, weapon.special) if trait not in ("standard", "none")]
    detail = " · ".join([harm, how, *(t for t in traits if t.casefold() not in weapon.name.casefold())])
    if weapon.smart:
        detail += " · smart"
    if weapon.note:
        words += f" Note: {weapon.note}"
    if weapon.spare:
        detail += f" · {sum(weapon.magazines.values())} spare"
        words += f" Spare magazines: {weapon.spare_by_name}."
    if weapon.broken or weapon.fault != "none":
        detail = "broken" if weapon.broken else weapon.fault
    return weapon_line(weapon.name, detail, words, weapon.loaded, weapon.capacity, in_hand)


def loaded_with(weapons: tuple[Weapon, ...], name: str, rounds: int) -> list[dict[str, object]]:
    return [weapon.model_dump() | ({"loaded": rounds} if weapon.name == name else {}) for weapon in weapons]


def _implant_tag(sheet: Person, implant: Implant) -> Tag:
    text = implant.name + (f" {implant.left}/{implant.sdp}" if implant.limb else "")
    effects = [f"{name} {signed(by)}" for name, by in implant.bonuses.items()]
    effects += [f"SP {max(implant.sp.values())}"] if implant.sp else []
    effects += [f"proof against {hazard}" for hazard in implant.guards]
    what = ", ".join(effects) or (implant.limb or "cyberware").capitalize()
    tip = f"{what}. Click to switch it {'off' if implant.on else 'on'}."
    working = implant in sheet.working_cyberware
    return Tag(text, "good" if working else "bad", tip, implant.name, struck=not implant.on)


def _extras(table: Game, sheet: Person) -> tuple[Tag, ...]:
    luck = f"LUCK {sheet.luck_left}" + (f" of {sheet.base('LUCK')}" if sheet.luck_spent else "")
    tags = [Tag(luck, "info", "Click to spend some on their next roll.", "" if sheet.luck_left else None)]
    if sheet.has(HYPOXIA) or sheet.has(SUFFOCATING):
        left = f"INT {stats.int_left(sheet)} of {sheet.base('INT')}"
        tags.insert(0, Tag(left, "bad", "What want of air has left them. They die at 0."))
    tags += [_implant_tag(sheet, implant) for implant in sheet.cyberware]
    if ev := stats.encumbrance(table, sheet):
        tags.append(Tag(f"EV {ev}", "warn", f"Comes off REF. {stats.load(table, sheet)} of it is from gear."))
    if table.scene.zero_gee:
        tags.append(Tag("Zero gee", tip="CUF uses the zero-gee skills, and most guns push back."))
    if sheet.role:
        tags.insert(0, Tag(sheet.role, tip="Their role."))
    if sheet.style:
        tags.append(Tag("Style", tip=", ".join(f"{move} +{bonus}" for move, bonus in sheet.style.items())))
    if sheet.rads:
        tags.append(Tag(f"{round(sheet.rads, 3):g} rads", "warn", "In their whole life."))
    return tuple(tags)


class PersonSheet(SheetView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tiles = Tiles(self.set_value)
        self._stats: tuple[Tile, ...] = ()
        self._drawn: str | None = None
        self.level = Line(12, bold=True, right=True)
        self.track = WoundTrack(self._set_wounds)
        self.figure = ArmourFigure(self._set_sp)
        self.worn, self.hurt = label(size=12, wrap=True), label(size=12, tone="hurt", wrap=True)
        self.hit = HitField(
            self, "14 torso", "Damage before armour and where, such as 14 torso, 3d6 or 9 head edged."
        )
        self.weapons = GearList(self._set_loaded, self.draw_weapon)
        self.skills = label(size=12, tone="plain", wrap=True)
        self.extras = Tags("LUCK and cyberware", self._use)
        take_a_hit = column(label("Take a hit", 12, "plain"), self.hit, gap=2)
        beside = column(heading("Armour SP"), self.worn, self.hurt, STRETCH, take_a_hit, gap=2)
        parts = (self.tiles, row(heading("Wounds"), self.level), self.track, row(self.figure, beside, gap=12))
        self.setLayout(column(*parts, self.weapons, self.skills, self.extras, gap=5))

    def refresh(self) -> None:
        table = self.session.table
        sheet = person(table, self.who)
        self._stats, self._drawn = self._stat_tiles(table, sheet), None
        level, stun = stats.level_at(table, sheet.wounds), total(saves.stun_save(table, self.who).terms)
        needs = saves.needs(table, stun)
        save = f"stun save needs {needs}" if needs == saves.ONLY_A_1 else f"stun {needs}"
        state = "Dead" if stats.dead(sheet) else f"{level.name} · {save}"
        self.level.say(f"{sheet.wounds} · {state}", wound_tone(sheet.wounds) if sheet.wounds else "plain")
        names = tuple(stats.level_at(table, wounds).name for wounds in range(1, stats.MOST_WOUNDS, 4))
        self.track.present(WoundLevels(sheet.wounds, names))
        self.figure.present(tuple(map(partial(self._plate, table, sheet), LOCATIONS)))
        self.worn.setText(
            ", ".join(f"{a.name} ({'hard' if a.hard else 'soft'})" for a in sheet.armour) or "No armour"
        )
        hurt = ", ".join(f"{at} {wounds}".replace(" ", "\u00a0") for at, wounds in sheet.damage_at.items())
        self.hurt.setText(hurt and f"Hurt: {hurt}")
        self.skills.setText(
            " · ".join(f"{name} {n}".replace(" ", "\u00a0") for name, n in sorted(sheet.skills.items()))
            or "No skills"
        )
        self.extras.present(_extras(table, sheet))
        self.follow_session()

    def follow_session(self) -> None:
        table = self.session.table
        if not isinstance(sheet := table.get(self.who), Person):
            return
        drawn = self.session.weapon(self.who)
        if drawn == self._drawn:
            return
        self._drawn = drawn
        in_hand = next(h for h in arms.within_reach(table, self.who) if h.key == drawn)
        *before, cuf = self._stats
        prime = _tile("PRIME", f"Attack with {drawn}", arms.prime_terms(table, in_hand))
        # Whatever lowers REF lowers both.
        self.tiles.present((*before, prime._replace(tone=cuf.tone), cuf))
        held = (arms.Wielded(weapon.name, weapon, self.who, self.who) for weapon in sheet.weapons)
        self.weapons.present(
            tuple(arm_of(h.weapon, total(arms.prime_terms(table, h)), h.key == drawn) for h in held)
        )

    @staticmethod
    def _plate(table: Game, sheet: Person, at: Location) -> Plate:
        now, full = armour.sp_now(table, sheet, at), armour.full_sp(table, sheet, at)
        lost = at in (sheet.lost if at == "head" else sheet.missing)
        limb = next(((each.left, each.sdp) for each in sheet.cyberware if each.limb == at), None)
        return Plate(at, now, full, sheet.damage_at.get(at, 0), lost, limb)

    @staticmethod
    def _stat_tiles(table: Game, sheet: Person) -> tuple[Tile, ...]:
        each = {stat: stats.stat_terms(table, sheet, stat) for stat in _STATS}
        slowed = total(each["REF"]) < sheet.base("REF")
        melee = total(stats.close_cuf(table, sheet))
        tiles = (_stat_tile(s, terms, sheet.base(s)) for s, terms in each.items())
        btm = "Body type modifier: comes off damage that gets through armour."
        cuf = f"Cool under fire ({melee} in melee). Against shots"
        return (
            *tiles,
            Tile("BTM", str(stats.btm(table, sheet)), btm),
            _tile("CUF", cuf, stats.ranged_cuf(table, sheet), slowed),
        )

    def _use(self, implant: str) -> None:
        if implant:
            self.session.do(Switch, who=self.who, implant=implant)
        else:
            self.session.arm(SpendLuck, self.who)

    def _set_wounds(self, wounds: int) -> None:
        self.change(wounds=wounds)

    def _set_sp(self, at: Location, sp: int) -> None:
        """Set a location's SP. Less than full is recorded as ablation; more raises the outermost layer."""
        sheet = person(self.session.table, self.who)
        extra, layers = sp - armour.full_sp(self.session.table, sheet, at), list(sheet.armour)
        if extra > 0:
            layers = layers or [Armour(name="Armour")]
            index = max(range(len(layers)), key=lambda i: (bool(layers[i].sp.get(at)), i))
            layers[index] = layers[index].but(
                sp={**layers[index].sp, at: min(9999, layers[index].sp.get(at, 0) + extra)}
            )
        self.change(armour=layers, ablation={**sheet.ablation, at: max(0, -extra)})

    def _set_loaded(self, name: str, rounds: int) -> None:
        self.change(weapons=loaded_with(person(self.session.table, self.who).weapons, name, rounds))
