"""Saving things to the library, and bringing them from it into a fight."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import ValidationError

from tracker.control.play.controller import Controller
from tracker.control.play.transaction import changing
from tracker.core.actions.combatants import Edit, Enlist, blank_copy, sheet_templates, usual_side
from tracker.core.combat import movement
from tracker.core.engine import library
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal, explain
from tracker.core.state.board import Cover
from tracker.core.state.combatant import Combatant
from tracker.core.state.library import COVER, SQUAD, Template, shelved, shipped_templates
from tracker.core.state.model import Id, Point
from tracker.core.text.names import fold, next_name, stem
from tracker.core.text.wording import listed
from tracker.storage.user import personal_library

Shelf = Literal["campaign", "personal", "shipped"]
_OF_ONE_FIGHT = ("id", "at", "name", "side", "player", "left_to_player", "group", "hidden", "arrives")
_SYNONYMS = {
    **dict.fromkeys(("alien", "monster", "beast", "xenomorph"), ("creature",)),
    "molotov": ("petrol bomb", "firebomb", "incendiary"),
    **dict.fromkeys(("cop", "police", "swat"), ("officer",)),
    **dict.fromkeys(("thug", "goon", "mook"), ("ganger", "punk", "bandit", "raider", "pirate")),
    **dict.fromkeys(("bike", "motorbike"), ("motorcycle",)),
    **dict.fromkeys(("chopper", "av"), ("helicopter", "gunship")),
    **dict.fromkeys(("handgun", "revolver"), ("pistol",)),
    **dict.fromkeys(("robot", "synthetic"), ("android", "drone")),
    **dict.fromkeys(("katana", "blade"), ("sword",)),
    "smg": ("submachine",),
    "submachine": ("smg",),
    "armor": ("armour",),
    "kevlar": ("ballistic vest", "soft vest"),
    "pants": ("trousers",),
    "sedan": ("saloon",),
    "doctor": ("medic",),
    "marine": ("trooper", "soldier"),
}
"""Search terms, each with the words that the library uses for it."""


@dataclass(frozen=True)
class LibraryItem:
    template: Template
    shelf: Shelf


def entries(table: AnyTable) -> list[LibraryItem]:
    shipped = (
        *shipped_templates(table.rules.id),
        *map(of_cover, table.rules.map.cover_presets(table)),
    )
    shelves: dict[Shelf, Sequence[Template]] = {
        "campaign": table.campaign.library,
        "personal": personal_library.readable(table.rules.id),
        "shipped": sorted(shipped, key=lambda template: kinds(table).index(template.kind)),
    }
    return [LibraryItem(template, shelf) for shelf, templates in shelves.items() for template in templates]


def kinds(table: AnyTable) -> list[str]:
    return list(dict.fromkeys((*table.rules.schema.kinds, SQUAD, *table.rules.schema.gear, COVER)))


def search(among: Iterable[LibraryItem], typed: str) -> list[LibraryItem]:
    """The entries with every typed word in their name or kind, or a synonym of it; the closest first."""
    wanted = fold(typed)
    meanings = [(word, *_other_words(word)) for word in wanted.split()]
    named = ((fold(entry.template.name), entry) for entry in among)
    found = [
        (name, entry)
        for name, entry in named
        if all(any(word in f"{name} {entry.template.kind}" for word in words) for words in meanings)
    ]
    # The last word says what a thing is: a security guard is a guard, and a guard dog is not.
    found.sort(
        key=lambda f: (
            f[0] != wanted,
            not f[0].endswith(f" {wanted}"),
            not f[0].startswith(wanted),
            wanted not in f[0],
        )
    )
    return [entry for _, entry in found]


def _other_words(typed: str) -> list[str]:
    begun = (ours for theirs, ours in _SYNONYMS.items() if len(typed) > 2 and theirs.startswith(typed))
    return [*(word for words in begun for word in words), *([typed[:-1]] if typed[3:].endswith("s") else [])]


def as_given(table: AnyTable, sheet: Mapping[str, Any]) -> Template:
    data = {field: value for field, value in sheet.items() if field not in _OF_ONE_FIGHT}
    return Template(kind=sheet.get("kind", table.rules.schema.kinds[0]), name=sheet["name"], data=data)


def of_sheet(table: AnyTable, combatant: Combatant) -> Template:
    """A template of the combatant, unhurt and without the number after their name."""
    return as_given(table, blank_copy(table, combatant) | {"name": stem(combatant.name)})


def of_squad(table: AnyTable, name: str, members: Iterable[Combatant]) -> Template:
    sheets = [of_sheet(table, member).model_dump(mode="json") for member in members]
    return Template.model_validate({"kind": SQUAD, "name": name, "data": {"members": sheets}})


def of_cover(cover: Cover) -> Template:
    whole = cover.but(durability=max(cover.durability, cover.full_durability))
    return Template(
        kind=COVER, name=cover.name, data=whole.model_dump(mode="json", exclude={"id", "name", "at"})
    )


def gear_of(table: AnyTable, combatant: Combatant) -> list[Template]:
    """A template for each piece of their gear, undamaged and loaded."""
    sheet, found = blank_copy(table, combatant), []
    for kind, gear in table.rules.schema.gear.items():
        held = sheet.get(gear.field)
        pieces = held if isinstance(held, list) else [held]
        for piece in filter(None, pieces):
            data = {field: value for field, value in piece.items() if field != "name"}
            found.append(Template(kind=kind, name=piece["name"], data=data))
    return found


def savable(table: AnyTable, who: Id | None) -> list[Template]:
    """What can be saved: the selected sheet and its gear, each side and group as a squad, and the cover."""
    everyone, chosen = table.everyone(), [table.get(who)] if who else []
    found = [t for c in chosen for t in (of_sheet(table, c), *gear_of(table, c))]
    for name in dict.fromkeys(name for c in everyone for name in (c.side, c.group) if name):
        found.append(of_squad(table, name, (c for c in everyone if name in (c.side, c.group))))
    return list(shelved(found, map(of_cover, table.board.covers.values())))


def _stock(controller: Controller, shelf: Shelf) -> Sequence[Template]:
    return controller.campaign.library if shelf == "campaign" else personal_library.load(controller.rules.id)


def key_of(template: Template) -> tuple[str, str]:
    """Two entries with the same key cannot share a shelf."""
    return template.kind, template.name.casefold()


def replaced_by(controller: Controller, shelf: Shelf, add: Sequence[Template]) -> list[Template]:
    """The entries that saving these would lose."""
    added = {key_of(template): template for template in add}
    return [old for old in _stock(controller, shelf) if added.get(key_of(old), old) != old]


def free_name(controller: Controller, shelf: Shelf, template: Template) -> str:
    return next_name(template.name, (t.name for t in _stock(controller, shelf) if t.kind == template.kind))


def _keep(controller: Controller, shelf: Shelf, templates: Sequence[Template], label: str) -> None:
    if shelf == "campaign":
        controller.change(label, controller.campaign.model_copy(update={"library": tuple(templates)}))
    else:
        personal_library.save(controller.rules.id, templates)


def restock(
    controller: Controller, shelf: Shelf, add: Sequence[Template] = (), drop: Sequence[Template] = ()
) -> None:
    if shelf == "personal" and (lost := [*drop, *replaced_by(controller, shelf, add)]):
        personal_library.set_aside(controller.rules.id, lost)
    new = shelved((template for template in _stock(controller, shelf) if template not in drop), add)
    label = f"saving {add[0].name} to the library" if add else f"deleting {drop[0].name} from the library"
    _keep(controller, shelf, new, label)


def to_put_back(rules: str) -> list[Template]:
    kept = {key_of(template): template for template in personal_library.readable(rules)}
    return [
        template for template in personal_library.removed(rules) if kept.get(key_of(template)) != template
    ]


def save_as(controller: Controller, shelf: Shelf, template: Template, name: str) -> None:
    restock(controller, shelf, [_named(_stock(controller, shelf), template, name)])


def rename(controller: Controller, entry: LibraryItem, name: str) -> None:
    stock, old = _stock(controller, entry.shelf), entry.template
    new = _named((template for template in stock if template != old), old, name)
    _keep(controller, entry.shelf, [new if t == old else t for t in stock], f"renaming {old.name}")


def _named(others: Iterable[Template], template: Template, name: str) -> Template:
    if not name.strip():
        raise Refusal("Type a name first.")
    named = template.but(name=name)
    if key_of(named) in map(key_of, others):
        raise Refusal(f"“{named.name}” is already on that shelf.")
    return named


def is_squad(table: AnyTable, template: Template) -> bool:
    return template.kind == SQUAD and SQUAD not in table.rules.schema.kinds


def is_cover(table: AnyTable, template: Template) -> bool:
    return template.kind == COVER and COVER not in table.rules.schema.gear


def members_of(table: AnyTable, template: Template) -> list[Template]:
    if not is_squad(table, template):
        return [template]
    given, known = template.data.get("members"), {t.name: t for t in reversed(sheet_templates(table))}
    members = given if isinstance(given, list) else []
    return [known[m] if isinstance(m, str) and m in known else Template.model_validate(m) for m in members]


def use(
    controller: Controller,
    template: Template,
    *,
    times: int = 1,
    who: Id | None = None,
    at: Point | None = None,
) -> None:
    """People join the fight, cover goes on the map, and gear goes to `who`."""
    try:
        if template.kind in controller.rules.schema.gear:
            give(controller, [template], who)
        elif is_cover(controller.table, template):
            _put_cover(controller, template, who, at)
        else:
            _add(controller, template, times, at)
    except ValidationError as error:
        raise Refusal(f"The library's {template.name} is damaged. {explain(error)}") from error


def _add(controller: Controller, template: Template, times: int, at: Point | None) -> None:
    table = controller.table
    members = members_of(table, template) * times
    at = at and table.space.snap(at)
    side = usual_side(table, False)
    sheets = [
        {"side": side, **library.sheet_from(table, member), "at": at and list(at)} for member in members
    ]
    names = Counter([*(member.name for member in members), *(stem(c.name) for c in table.everyone())])
    controller.submit(
        Enlist(sheets=tuple(sheets), numbered=tuple(m.name for m in members if names[m.name] > 1))
    )


def give(controller: Controller, templates: Sequence[Template], who: Id | None) -> None:
    names = listed(template.name for template in templates)
    if who is None:
        raise Refusal(f"Select someone to give the {names} to.")
    owner = controller.table.get(who)
    with changing(controller, f"giving {owner.name} the {names}") as table:
        for template in templates:
            field = table.rules.schema.gear[template.kind].field
            if field not in type(owner).model_fields:
                raise Refusal(f"{owner.name} cannot carry {template.kind}.")
            held = table.get(who).model_dump(mode="json")[field]
            Edit(who=who, changes={field: [*held, {**template.data, "name": template.name}]}).run(table)


def _put_cover(controller: Controller, template: Template, who: Id | None, at: Point | None) -> None:
    with changing(controller, f"placing {template.name}") as table:
        if at is None and who is None:
            raise Refusal(f"Drag the {template.name} to the map, or select someone to take cover behind it.")
        at = at and table.space.snap(at)
        taken = (each.at for each in (*table.everyone(), *table.board.covers.values()))
        if at and table.board.grid and at in taken:
            raise Refusal(f"{table.space.describe(at)} is already taken.")
        cover = Cover.model_validate(
            {**template.data, "name": template.name, "id": table.new_id("v"), "at": at}
        )
        movement.put_cover(table, cover)
        if at is None and who is not None:
            movement.leave_cover(table, who)
            table.update(who, cover=cover.id)
