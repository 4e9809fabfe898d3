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
from tracker.ui.widgets.sheet_parts import Typed
from tracker.ui.widgets.spots import Painted, Spot

_MOST_BOXES = 16


def _boxes(
    painter: QPainter,
    area: QRect,
    filled: int,
    boxes: int,
    tone: str,
    what: str,
    set_to: Callable[[int], Any],
) -> list[Spot]:
    """A click fills up to that box; one on the last full box empties it."""
    step, spots = min(px(19), area.width() // max(1, boxes)), []
    for index in range(boxes):
        rect = QRect(area.x() + index * step, area.center().y() - px(7), step - 3, px(15))
        paint.block(painter, rect, tone if index < filled else "", "" if index < filled else "line", 3)
        number = index + (index + 1 != filled)
        spots.append(Spot(rect, f"Click to set {what} to {number}.", partial(set_to, number)))
    return spots


@dataclass(frozen=True)
class Track:
    name: str
    filled: int
    boxes: int
    tone: str
    words: str
    tip: str


class Tracks(Painted[tuple[Track, ...]]):
    def __init__(self, typed: Typed) -> None:
        super().__init__("Health, Stress and actions")
        self._typed = typed

    def height_for(self, shown: tuple[Track, ...]) -> int:
        return px(23) * len(shown)

    def draw(self, painter: QPainter, shown: tuple[Track, ...]) -> None:
        for index, track in enumerate(shown):
            line, typed = QRect(0, index * px(23), self.width(), px(23)), partial(self._typed, track.name)
            words = line.adjusted(line.width() - max(px(48), paint.width(track.words, 12, True)), 0, 0, 0)
            area = line.adjusted(px(66), 0, -words.width() - 4, 0)
            paint.text(painter, line, track.name.upper(), 11, "plain", bold=True)
            paint.text(painter, words, track.words, 12, bold=True, align=paint.RIGHT)
            self.spots.append(Spot(line, track.tip))
            self.spots.append(Spot(words, f"{track.tip} Click to type it.", number=track.filled, typed=typed))
            if track.boxes <= _MOST_BOXES:
                self.spots += _boxes(painter, area, track.filled, track.boxes, track.tone, track.name, typed)
            else:
                paint.bar(painter, area.adjusted(0, px(5), 0, -px(5)), track.filled / track.boxes, track.tone)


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
            rect = QRect(across * (self.width() - width), down * px(19) + px(4) * (down > 2), width, px(19))
            level, tone = rect.adjusted(width - px(24), 0, 0, 0), "text" if skill.level else "plain"
            paint.text(painter, rect.adjusted(0, 0, -px(24), 0), skill.name, 12, tone)
            paint.text(painter, level, str(skill.level or "–"), 12, tone, bold=True, align=paint.RIGHT)
            self.spots.append(Spot(rect, f"{skill.tip} Click to roll it.", partial(self._roll, skill.name)))
            typed = partial(self._typed, skill.name)
            self.spots.append(Spot(level, f"Click to change {skill.name}.", number=skill.level, typed=typed))


@dataclass(frozen=True)
class Held:
    weapon: Weapon
    in_hand: bool
    dry: bool


def _reach(weapon: Weapon) -> str:
    if weapon.use == "melee":
        return "close"
    return (
        f"to {weapon.furthest}" if weapon.nearest == "adjacent" else f"{weapon.nearest} to {weapon.furthest}"
    )


class Rack(Painted[tuple[Held, ...]]):
    """Each weapon with its ammunition dice. A click on its name draws it."""

    def __init__(self, loaded: Typed, drawn: Callable[[str], Any]) -> None:
        super().__init__("Weapons")
        self._loaded, self._drawn = loaded, drawn

    def height_for(self, shown: tuple[Held, ...]) -> int:
        return px(44) * len(shown) or px(20)

    def draw(self, painter: QPainter, shown: tuple[Held, ...]) -> None:
        if not shown:
            paint.text(painter, self.rect(), "Unarmed. Edit adds a weapon.", 12, "plain")
        for index, held in enumerate(shown):
            weapon, card = held.weapon, QRect(0, index * px(44), self.width(), px(41))
            paint.block(painter, card, "raised", "info" if held.in_hand else "")
            top = QRect(px(8), card.y() + px(3), card.width() - px(12), px(19))
            dice = top.adjusted(top.width() - min(px(19) * weapon.capacity, px(130)), 0, 0, 0)
            kind = "" if weapon.ammo.isdigit() else "one use" if weapon.ammo == DISPOSABLE else "single shot"
            state = "dropped" if weapon.dropped else "no supply" if held.dry else kind * bool(weapon.capacity)
            left = top.adjusted(0, 0, -dice.width() - px(6), 0)
            paint.text(painter, left.adjusted(0, 0, -paint.width(state, 11), 0), weapon.name, 12, bold=True)
            paint.text(
                painter, left, state, 11, "bad" if weapon.dropped or held.dry else "plain", align=paint.RIGHT
            )
            parts = [f"{weapon.bonus:+}"] * bool(weapon.bonus) + [weapon.effect, _reach(weapon)]
            detail = " · ".join(parts + ["auto"] * weapon.full_auto)
            paint.text(painter, top.translated(0, px(17)), detail, 11, "plain")
            self.spots.append(
                Spot(card, f"{weapon.name}: {detail}. Click to draw it.", partial(self._drawn, weapon.name))
            )
            what, loaded = f"the {weapon.name}'s ammunition", partial(self._loaded, weapon.name)
            self.spots += _boxes(painter, dice, weapon.loaded, weapon.capacity, "info", what, loaded)


class AttackTable(Painted[tuple[Signature, ...]]):
    def __init__(self, chosen: Callable[[int], Any]) -> None:
        super().__init__("Attack table", 6 * 44)
        self._chosen = chosen

    def draw(self, painter: QPainter, shown: tuple[Signature, ...]) -> None:
        for face, attack in enumerate(shown, 1):
            card = QRect(0, (face - 1) * px(44), self.width(), px(41))
            die = QRect(px(7), card.y() + px(7), px(27), px(27))
            paint.block(painter, card, "raised")
            paint.block(painter, die, "sunken", "line", 5)
            paint.text(painter, die, str(face), 15, bold=True, align=paint.CENTRE)
            top = QRect(px(42), card.y() + px(3), card.width() - px(48), px(19))
            reach = "" if attack.reach == "adjacent" else f" · to {attack.reach}"
            detail = " · ".join(filter(None, [attack.effect + reach, attack.note]))
            paint.text(painter, top, attack.name, 12, bold=True)
            paint.text(painter, top.translated(0, px(17)), detail, 11, "plain")
            self.spots.append(
                Spot(card, f"{attack.name}: {detail}\nClick to use it.", partial(self._chosen, face))
            )
