"""The end of a turn. Every order reads the board as the turn found it, and all effects land together.

Characters are always taken in roster order, so it cannot matter when an order was entered.
"""

from collections import Counter
from collections.abc import Iterable

from tracker.core.combat import conditions
from tracker.core.combat.movement import walk, wear_cover
from tracker.core.dice.questions import Rolled
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed
from tracker.rules.squad.mechanics import checks, damage, limits, loot, movement, squares
from tracker.rules.squad.mechanics.checks import Attempt
from tracker.rules.squad.model.combatant import Order, Person
from tracker.rules.squad.model.conditions import GASSED
from tracker.rules.squad.model.scene import Arrow
from tracker.rules.squad.model.table import Game

_DOES = {
    "move": "moves to {aim}",
    "jump": "jumps to {aim}",
    "strike": "strikes at {aim} with the {item}",
    "shoot": "fires the {item} at {aim}",
    "heal": "tends {aim}",
    "terminal": "works the terminal at {aim}",
}


def _net_effect(wounds: int) -> str:
    if wounds == 0:
        return "is hit and healed, which cancels out"
    return f"takes {count(wounds, 'wound')}" if wounds > 0 else f"is healed of {count(-wounds, 'wound')}"


class Resolution:
    def __init__(self, table: Game) -> None:
        self.table = table
        self.orders: dict[Id, Order] = {}
        self.paths: movement.Paths = {}
        self.stopped: dict[Id, str] = {}
        self.wounds: Counter[Id] = Counter()
        self.battered: Counter[Id] = Counter()
        self.terminals: dict[Id, list[str]] = {}

    def run(self) -> None:
        self._reveal()
        self._settle_moves()
        self._make_tests()
        self._settled(loot.pick_up(self.table, self.orders), True)
        self._settled(loot.exchange(self.table, self.orders), True)
        self._settled((arrow.who for arrow in self.table.scene.arrows if arrow.worked is None), False)
        self._land()

    def _reveal(self) -> None:
        table = self.table
        for sheet in table.fighting():
            if sheet.order is None or sheet.order.kind == "wait":
                continue
            if reason := limits.why_void(table, sheet, sheet.order):
                table.begin(f"{sheet.ref}'s order comes to nothing")
                table.outcome(reason)
            else:
                self.orders[sheet.id] = sheet.order
                self._log_allowed(sheet, sheet.order)
        table.update_scene(
            arrows=[
                Arrow(who=who, kind=order.kind, start=squares.where(table, table.get(who)), end=order.square)
                for who, order in self.orders.items()
            ]
        )

    def _log_allowed(self, sheet: Person, order: Order) -> None:
        """Log the rules that the GM let the order go past, whatever later comes of it."""
        faults = limits.faults(self.table, sheet, order)
        if passed := [text for key, text in faults.items() if key in order.allowed]:
            self.table.begin(f"{sheet.ref}'s order goes past the rules")
            for text in passed:
                self.table.step("Allowed", text=text)

    def _begin(self, who: Id, target: Id | None = None) -> None:
        table, order = self.table, self.orders[who]
        aim = order.square
        if target:
            aim = "themself" if target == who else f"{ref(target)} ({order.square})"
        does = "strikes at {aim} unarmed" if order.kind == "strike" and not order.item else _DOES[order.kind]
        table.begin(f"{ref(who)} {does.format(aim=aim, item=order.item)}")

    def _settled(self, whose: Iterable[Id], worked: bool) -> None:
        named = set(whose)
        arrows = self.table.scene.arrows
        self.table.update_scene(arrows=[a.but(worked=worked) if a.who in named else a for a in arrows])

    def _settle_moves(self) -> None:
        self.paths, self.stopped = movement.settle(self.table, self.orders)
        for who, order in self.orders.items():
            if who in self.stopped:
                self.table.begin(f"{ref(who)} cannot get to {order.square}")
                self.table.announce(self.stopped[who])
            elif who in self.paths:
                self._begin(who)
                if order.kind == "strike":
                    self.table.announce("it is empty, so they step in")
        self._settled(self.paths, True)

    def _make_tests(self) -> None:
        table = self.table
        tried = {
            who: checks.attempt(table, table.get(who), order, self.paths)
            for who, order in self.orders.items()
            if order.kind in checks.TESTED and who not in self.paths and who not in self.stopped
        }
        dice = iter(table.roll_all(each.roll for each in tried.values() if isinstance(each, Attempt)))
        for who, each in tried.items():
            order = self.orders[who]
            if isinstance(each, Attempt):
                self._judge(each, next(dice))
            elif order.kind in checks.ATTACKS and squares.obstacle(table, order.square):
                self._batter(who, order)
            else:
                self._begin(who)
                self.table.announce(each)

    def _judge(self, attempt: Attempt, rolled: Rolled) -> None:
        table, passed, order = self.table, attempt.passes(rolled), attempt.order
        self._begin(attempt.who, attempt.target)
        attempt.write_up(table, rolled)
        if order.kind not in checks.ATTACKS:
            self.table.announce("it works" if passed else "it fails")
        else:
            self.table.announce(f"hit, {count(attempt.change, 'wound')}" if passed else "miss")
        self._settled([attempt.who], passed)
        if passed and attempt.target:
            self.wounds[attempt.target] += attempt.change
        elif passed:
            self.terminals.setdefault(order.square, []).append(table.get(attempt.who).side)

    def _batter(self, who: Id, order: Order) -> None:
        weapon = self.table.get(who).item(order.item)
        heavy = weapon is not None and weapon.weight == "heavy"
        self._begin(who)
        self.table.announce("the obstacle is damaged" if heavy else "only a heavy weapon harms an obstacle")
        self._settled([who], heavy)
        if heavy:
            self.battered[order.square] += 1

    def _land(self) -> None:
        table = self.table
        for sheet in table.everyone():
            conditions.remove(table, sheet.id, GASSED)
            if sheet.order:
                table.update(sheet.id, order=None)
        for who, change in self.wounds.items():
            table.begin(f"{ref(who)} {_net_effect(change)}")
            damage.change(table, who, change)
        for square, blows in self.battered.items():
            self._wear_down(square, blows)
        for square, sides in self.terminals.items():
            terminal = table.scene.terminals[square].but(used_by=tuple(dict.fromkeys(sides)))
            table.update_scene(terminals={**table.scene.terminals, square: terminal})
            table.begin(f"{terminal.name} is taken by {listed(terminal.used_by)}")
        table.begin(f"Turn {table.clock.round} is resolved")
        if not self.wounds:
            table.announce("nobody is hit")
        for who, path in self.paths.items():
            trodden = path[-1:] if self.orders[who].kind == "jump" else path[1:]
            walk(table, who, [table.space.centre(square) for square in trodden])

    def _wear_down(self, square: Id, blows: int) -> None:
        table = self.table
        if thing := squares.obstacle(table, square):
            left = max(0, thing.durability - blows)
            table.begin(f"The obstacle at {square} {'is worn down' if left else 'falls'}")
            table.step(thing.name, text=f"durability {thing.durability} → {left}")
            wear_cover(table, thing, blows)
