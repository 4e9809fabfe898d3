"""The painted parts of a zones sheet: tracks of boxes, skills, weapons and a creature's attack table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.rules.zones.model.gear import DISPOSABLE, Signature, Weapon
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.hotspots import Hotspot, Painted
from tracker.ui.widgets.sheet_widgets import Boxes, Card, Cards, Rows, Typed

_MOST_BOXES = 16


@dataclass(frozen=True)
class TrackRow:
    key: str
    name: str
    filled: int
    boxes: int
    tone: str
    words: str
    tip: str


class Tracks(Rows[TrackRow]):
    def __init__(self, typed: Typed) -> None:
        super().__init__("Health, Stress and actions", 23)
        self._typed = typed

    def draw_row(self, painter: QPainter, rect: QRect, item: TrackRow) -> None:
        words = rect.adjusted(rect.width() - max(px(48), paint.width(item.words, 12, True)), 0, 0, 0)
        area, typed = rect.adjusted(px(66), 0, -words.width() - 4, 0), partial(self._typed, item.key)
        paint.text(painter, rect, item.name.upper(), 11, "plain", bold=True)
        paint.text(painter, words, item.words, 12, bold=True, align=paint.RIGHT)
        self.hotspots.append(Hotspot(rect, item.tip))
        if item.boxes <= _MOST_BOXES:
            self.hotspots += Boxes(item.name, item.filled, [item.tone] * item.boxes).draw_small(
                painter, area, typed
            )
        else:
            paint.bar(painter, area.adjusted(0, px(5), 0, -px(5)), item.filled / item.boxes, item.tone)
        self.add_number(words, f"{item.tip} Click to type it.", item.filled, typed)


@dataclass(frozen=True)
class Skill:
    name: str
    level: int
    tip: str


class Skills(Painted[tuple[Skill, ...]]):
    """Two columns. A click on a name rolls it, and one on its level edits that."""

    def __init__(self, typed: Typed, roll: Callable[[str], Any]) -> None:
        super().__init__("Skills", 6 * 19 + 5)
        self._typed, self._roll = typed, roll

    def draw(self, painter: QPainter, shown: tuple[Skill, ...]) -> None:
        width = (self.width() - px(18)) // 2
        for index, skill in enumerate(shown):
            across, down = divmod(index, 6)
            rect = QRect(across * (self.width() - width), down * px(19) + down // 3 * px(4), width, px(19))
            level, tone = rect.adjusted(width - px(24), 0, 0, 0), "text" if skill.level else "plain"
            paint.text(painter, rect.adjusted(0, 0, -px(24), 0), skill.name, 12, tone)
            paint.text(painter, level, str(skill.level or "–"), 12, tone, bold=True, align=paint.RIGHT)
            self.add_button(rect, f"{skill.tip} Click to roll it.", self._roll, skill.name)
            self.add_number(level, f"Click to change {skill.name}.", skill.level, self._typed, skill.name)


def _reach(weapon: Weapon) -> str:
    if weapon.use == "melee":
        return "close"
    return (
        f"to {weapon.furthest}" if weapon.nearest == "adjacent" else f"{weapon.nearest} to {weapon.furthest}"
    )


def weapon_card(weapon: Weapon, in_hand: bool, out_of_supply: bool) -> Card:
    name, state, tone = weapon.name, "", "plain"
    if weapon.dropped or out_of_supply:
        state, tone = "dropped" if weapon.dropped else "no supply", "bad"
    elif weapon.ammo == DISPOSABLE and weapon.count > 1:
        state = f"{weapon.loaded} left"
    elif weapon.capacity and not weapon.ammo.isdigit():
        state = "one use" if weapon.ammo == DISPOSABLE else "single shot"
    bonus = f"{weapon.bonus:+}" if weapon.bonus else ""
    auto = "auto" if weapon.full_auto else ""
    detail = " · ".join(filter(None, (bonus, weapon.effect, _reach(weapon), auto)))
    dice = Boxes(f"the {name}'s ammunition", weapon.loaded, ["info"] * weapon.capacity)
    return Card(name, name, detail, f"{name}: {detail}. Click to draw it.", in_hand, "", state, tone, dice)


def attack_card(face: int, attack: Signature) -> Card:
    reach = "" if attack.reach == "adjacent" else f" · to {attack.reach}"
    detail = " · ".join(filter(None, [attack.effect + reach, attack.note]))
    return Card(face, attack.name, detail, f"{attack.name}: {detail}\nClick to use it.", label=str(face))


class AttackTable(Cards):
    margin = 42

    def draw_row(self, painter: QPainter, rect: QRect, item: Card) -> None:
        super().draw_row(painter, rect, item)
        die = QRect(px(7), rect.y() + px(7), px(27), px(27))
        paint.block(painter, die, "sunken", "line", 5)
        paint.text(painter, die, item.label, 15, bold=True, align=paint.CENTRE)
