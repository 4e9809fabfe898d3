"""The hooks by which gear leaves one sheet and joins another."""

from typing import Any, Generic, TypeVar

from tracker.core.state.campaign import C
from tracker.core.state.gear import Item
from tracker.core.state.model import Id
from tracker.core.state.schema import Schema

T = TypeVar("T")
AnySchema = Schema[Any, Any, Any]


class GearRules(Generic[C, T]):
    """The defaults move each kind of gear in the schema, and split and pool pieces that have a `count`."""

    reach: float | None = 2.5
    """In metres. None means anywhere in the same zone."""
    fixed: tuple[str, ...] = ()
    """The kinds of gear that never change hands, such as cyberware."""

    def pay(self, table: T, who: Id) -> None:
        """Charge for handing over, taking or putting on gear in mid-fight."""

    def parted(self, table: T, who: Id) -> None:
        """They have lost a piece that was in use: end whatever relied on it."""

    def fallen(self, table: T, who: Id) -> list[str]:
        """The weapons that they were made to drop, which stay on their sheet."""
        return []

    def retrieve(self, table: T, who: Id, name: str) -> None:
        """Put one of those weapons back in their hand."""

    def count(self, piece: Any) -> int | None:
        """How many the piece stands for. None for a single thing, such as a gun."""
        return getattr(piece, "count", None)

    def recounted(self, piece: Any, change: int) -> Any:
        return piece.but(count=piece.count + change)

    def loose(self, piece: Any) -> Any:
        """One of the piece, without what belongs to its owner."""
        return piece if self.count(piece) is None else piece.but(count=1)

    def portable(self, piece: Any) -> bool:
        """False for what is part of the body, such as claws."""
        return True

    def packs(self, sheet: C, item: Item) -> bool:
        """Whether it goes into their kit instead of into use. Nobody puts on a second armour unasked."""
        return item.kind == "armour" and bool(getattr(sheet, "armour", ()))

    def in_use(self, schema: AnySchema, sheet: C) -> list[Item]:
        """What a person has on the rule set's own part of their sheet."""
        return [
            self.item(kind, piece)
            for kind, (_, field) in schema.gear.items()
            for piece in getattr(sheet, field, ())
            if kind not in self.fixed and self.portable(piece) and self.count(piece) != 0
        ]

    def without(self, schema: AnySchema, sheet: C, item: Item) -> C:
        field = schema.gear[item.kind].field
        pieces = list(getattr(sheet, field))
        index = next(i for i, piece in enumerate(pieces) if self.item(item.kind, piece).is_like(item))
        if (self.count(pieces[index]) or 1) > item.count:
            pieces[index] = self.recounted(pieces[index], -item.count)
        else:
            del pieces[index]
        return sheet.but(**{field: pieces})

    def equipped(self, schema: AnySchema, sheet: C, item: Item) -> C:
        model, field = schema.gear[item.kind]
        pieces, new = list(getattr(sheet, field)), model.model_validate({**item.data, "name": item.name})
        alike = [i for i, piece in enumerate(pieces) if self.item(item.kind, piece).is_like(item)]
        if self.count(new) is None:
            pieces += [new] * item.count
        elif alike:
            pieces[alike[0]] = self.recounted(pieces[alike[0]], item.count)
        else:
            pieces.append(self.recounted(new, item.count - 1))
        return sheet.but(**{field: pieces})

    def item(self, kind: str, piece: Any) -> Item:
        data = self.loose(piece).model_dump(mode="json", exclude={"name"}, exclude_defaults=True)
        return Item(kind=kind, name=piece.name, count=self.count(piece) or 1, data=data)
