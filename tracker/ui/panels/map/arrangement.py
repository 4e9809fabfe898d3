"""Where the tokens and labels of one map lie at one scale. They are laid out again only when they must be."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import QRectF

from tracker.control.views.scenery import Ground, Token
from tracker.core.engine.display import Mark
from tracker.core.state.model import Id
from tracker.ui.panels.map import ground, labels, tokens
from tracker.ui.panels.map.labels import Layout, Placed
from tracker.ui.panels.map.lens import Lens
from tracker.ui.theme import px

_NAMED_FROM = 9
"""Pixels to the metre below which a crowd's names would only pile up."""


def _is_passing(mark: Mark) -> bool:
    """Such a mark comes and goes with the mouse, so the other labels are not laid out again for it."""
    return not (mark.public or mark.overlay or mark.shape in ("badge", "spot"))


class Arrangement:
    def __init__(
        self, plan: Lens, metre: float, hidden_overlays: Collection[str], frame: QRectF | None = None
    ) -> None:
        self.frame = frame
        """What the labels must stay inside, if anything."""
        self._plan, self._metre, self._hidden = plan, metre, hidden_overlays
        self.footprints: dict[Id, QRectF] = {}
        self.labels: list[Placed] = []
        """Those on show."""
        self._tokens: list[Token] = []
        self._marks: list[Mark] = []
        self._ground: Ground | None = None
        self._layout = Layout()

    @property
    def side(self) -> float:
        """Of a person's token."""
        grid, scale = self._ground.grid if self._ground else None, self._plan.scale
        return max(12, round(grid.size * scale * 0.72 if grid else min(px(26), 2.4 * self._metre * scale)))

    def update(self, floor: Ground, standing: list[Token], shown: list[Mark]) -> None:
        worded = [mark for mark in shown if mark.label]
        lasting = [mark for mark in worded if not _is_passing(mark)]
        if (lasting, floor) != (self._marks, self._ground) or not self._keeps_labels(standing):
            self._marks, self._ground = lasting, floor
            self.footprints = {token.id: self._footprint(token) for token in standing}
            self._layout = self._lasting_labels(floor, standing, lasting)
        self._tokens = standing
        passing = [mark for mark in worded if _is_passing(mark)]
        self.labels = self._with_passing(passing) if passing else list(self._layout.placed)

    def _with_passing(self, passing: list[Mark]) -> list[Placed]:
        """They take free room if there is any, and otherwise hide the labels under them."""
        over = Layout(self.footprints.values(), self.frame)
        for mark in reversed(passing):
            label, spots = labels.spots_for(mark, self._plan)
            spots = list(over.framed(spots))
            over.place(label, [*filter(self._layout.is_free, spots), *spots])
        covered = Layout(rect for _, rect in over.placed)
        return [*over.placed, *(each for each in self._layout.placed if covered.is_free(each[1]))]

    def _footprint(self, token: Token) -> QRectF:
        plan = self._plan
        return tokens.footprint(token, self.side, plan.scale).translated(plan.pixel(token.at or ()))

    def _keeps_labels(self, standing: list[Token]) -> bool:
        """Most attacks only wound someone. Their token takes its new room, if no label is in the way."""
        if standing == self._tokens:
            return True
        before = {token.id: token for token in self._tokens}
        if len(before) != len(standing):
            return False
        for token in (token for token in standing if token != before.get(token.id)):
            old, rect = before.get(token.id), self._footprint(token)
            if old is None or old._replace(harm=token.harm, state=token.state) != token:
                return False
            renamed = old.fallen != token.fallen and self._shows_names(standing)
            if renamed or any(rect.intersects(taken) for _, taken in self._layout.placed):
                return False
            self.footprints[token.id] = rect
            self._layout.take(rect)
        return True

    def _shows_names(self, standing: list[Token]) -> bool:
        roomy = self._plan.scale * self._metre >= _NAMED_FROM or len(standing) < 20
        return roomy and not (self._ground and self._ground.grid)

    def _lasting_labels(self, floor: Ground, standing: list[Token], lasting: Iterable[Mark]) -> Layout:
        """In order of importance: the living, hazards, the ground, marks, and last the fallen."""
        plan = self._plan
        layout = Layout(
            [*self.footprints.values(), *(ground.steps_rect(plan, steps) for steps in floor.stairs)],
            self.frame,
        )
        roomy = self._shows_names(standing)
        named = [(t, self.footprints[t.id]) for t in reversed(standing) if roomy and not t.elsewhere]
        named = [(t, rect) for t, rect in named if not tokens.bears_its_name(t, rect)]
        labels.place_names(layout, (each for each in named if not each[0].fallen))
        labels.place_hazards(layout, plan, floor, self._hidden)
        labels.place_ground(layout, plan, floor)
        for mark in lasting:
            layout.place(*labels.spots_for(mark, plan))
        labels.place_names(layout, (each for each in named if each[0].fallen))
        return layout
