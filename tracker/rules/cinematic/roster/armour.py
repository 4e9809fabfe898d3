"""Armour as roster columns."""

import re

from tracker.core.roster.cells import GUESS, Cells, has_word, split_list
from tracker.core.roster.gear_columns import Column, Figures, from_template, rare_figures
from tracker.rules.cinematic.model.gear import ARMS, LEGS, LOCATIONS, UNSIDED, Armour, Location

SP_COLUMNS: dict[Location, str] = {location: f"SP {location.capitalize()}" for location in LOCATIONS}
ARMOUR_EXTRAS = Figures(
    Armour, *rare_figures({"open_faced": "Open-faced", "spacesuit": "Spacesuit", "rad_sp": "Radiation SP"})
)
ARMOUR_COLUMNS = (
    Column("SP", ("Armour SP", "Armor SP", "Stopping power"), "A vehicle's; for a person, the torso's."),
    *(Column(name, (f"{at} SP", at, f"Armour {at}", f"Armor {at}")) for at, name in SP_COLUMNS.items()),
    Column("SP Arms", ("Arms SP", "Arms", "SP Arm", "Armour arms", "Armor arms")),
    Column("SP Legs", ("Legs SP", "Legs", "SP Leg", "Armour legs", "Armor legs")),
    Column("Armour", ("Armor",), "Names from the library, or a number for the torso's SP.", "Flak vest"),
    Column("Hard", help="yes for hard armour"),
    Column("EV", ("Encumbrance",)),
    Column("Layers", help="Several pieces: Vest: soft, EV 0, torso 10; Helmet: hard, EV 0, head 20"),
)

NO_LAYERS = "none"
_UNARMOURED = ("none", "no", "nil", "nothing", "no armour", "no armor", "unarmoured", "unarmored")
_ALL_SP = ("SP", "SP Arms", "SP Legs", *SP_COLUMNS.values())
_RATING = re.compile(r"\bSP[\s:]{0,3}(\d{1,3})\b|\b(\d{1,3}) ?SP\b", re.IGNORECASE | re.ASCII)
_BARE_RATING = re.compile(r"(?<=[\s(])(\d{1,3})(?=\)?$|[,;] )", re.ASCII)
_EV = re.compile(r"\bEV[\s:]{0,3}[-+]?(\d{1,2})\b", re.IGNORECASE | re.ASCII)
_PLACES: dict[str, tuple[Location, ...]] = {
    **{location: (location,) for location in LOCATIONS},
    "arms": ARMS,
    "legs": LEGS,
    "all": LOCATIONS,
}
_GARMENTS: dict[str, tuple[Location, ...]] = {
    "helmet|helm|hat": ("head",),
    "trousers|pants|leggings": LEGS,
    "jacket|coat|trenchcoat": ("torso", *ARMS),
}


def read_sp(cells: Cells) -> dict[Location, tuple[int, int]]:
    """Current and full SP. A location's own column wins over the one for both arms or legs."""
    numeric_armour = ["Armour"] if cells.text("Armour")[:1].isdigit() else []
    by_part = {"arm": ["SP Arms"], "leg": ["SP Legs"], "torso": ["SP", *numeric_armour]}
    found = {}
    for location, own in SP_COLUMNS.items():
        shared = by_part.get(UNSIDED.get(location, location), [])
        found[location] = cells.part(next((c for c in (own, *shared) if cells.has(c)), own), highest=9999)
    return found


def read_armour(cells: Cells, name: str) -> Armour:
    sp = {location: full for location, (_, full) in read_sp(cells).items() if full}
    extras = ARMOUR_EXTRAS.read(cells)
    return Armour(name=name, sp=sp, hard=cells.flag("Hard"), ev=cells.whole("EV", highest=20), **extras)


def read_piece(cells: Cells, label: str, usual: Armour) -> Armour:
    """One from the library, or one with its figures: Long coat (SP 14, torso, arms, legs, EV 1)."""
    if template := cells.borrow("armour", label):
        return from_template(Armour, template)
    rated = _RATING.search(label) or _BARE_RATING.search(label)
    if rated is None or len(_RATING.findall(label)) > 1:
        example = f"“{label[:40]} (SP 14)”" if rated is None else "“Vest (SP 10), Helmet (SP 14)”"
        cells.refuse("Armour", f"“{label}” is not in the library. Give its SP, as in {example}")
    before, after = label[: rated.start()].partition("(")[0].strip(" ,:-–—"), label[rated.end() :]
    name = before or after.partition("(")[0].strip(" ,:-–—)") or "Armour"
    figures = label.replace(name, "", 1)
    places = [at for word, covered in _PLACES.items() if has_word(word, figures) for at in covered]
    if not places and (stock := cells.stocked("armour", name)):
        usual = from_template(Armour, stock)
        places = [at for at, sp in usual.sp.items() if sp]
    if not places:
        places = next(
            (list(covered) for words, covered in _GARMENTS.items() if has_word(words, name)), ["torso"]
        )
        cells.defaults[f"Where “{label}” covers"] = f"the {', '.join(places)}{GUESS}"
    sp, ev = int(rated[rated.lastindex or 1]), _EV.search(figures)
    return usual.but(
        name=name,
        sp=dict.fromkeys(places, sp),
        hard=has_word("hard", figures) or (usual.hard and not has_word("soft", figures)),
        ev=int(ev[1]) if ev else usual.ev,
    )


def read_listed(cells: Cells, name: str) -> Armour:
    """A row of a gear list. With no SP columns, its name may give the SP."""
    piece = read_armour(cells, name)
    return read_piece(cells, name, piece) if not piece.sp and len(_RATING.findall(name)) == 1 else piece


def read_worn(cells: Cells) -> list[Armour]:
    """With no SP columns, each piece's name has to give its SP or be in the library."""
    label = cells.text("Armour")
    name = label if label and not label[0].isdigit() else "Armour"
    piece = read_armour(cells, name)
    if name != label or label.casefold() in _UNARMOURED or any(map(cells.has, _ALL_SP)):
        return [piece] if piece != Armour(name=name, hard=piece.hard) else []
    labels: list[str] = []
    items = [label] if cells.stocked("armour", label) else split_list(label[:2000])
    for item in items:
        # In "Kevlar, SP 14" the comma does not start another piece.
        if labels and (
            _RATING.fullmatch(item) or _EV.fullmatch(item) or item.casefold() in (*_PLACES, "hard", "soft")
        ):
            labels[-1] += f", {item}"
        else:
            labels.append(item)
    return [read_piece(cells, each, piece) for each in labels]


def write_layers(layers: tuple[Armour, ...]) -> str:
    def described(layer: Armour) -> str:
        facts = ["hard" if layer.hard else "soft", f"EV {layer.ev}"]
        facts += [f"{at} {sp}" for at, sp in layer.sp.items()]
        if layer.open_faced:
            facts.append("open-faced")
        if layer.spacesuit:
            facts.append("spacesuit")
        if layer.rad_sp:
            facts.append(f"radiation {layer.rad_sp}")
        return f"{layer.name}: {', '.join(facts)}"

    return "; ".join(map(described, layers))


def read_layers(cells: Cells) -> list[Armour]:
    text, places = cells.text("Layers"), "|".join(LOCATIONS)
    pattern = re.compile(
        rf"(.+?): (hard|soft), EV (\d{{1,2}})((?:, (?:{places}) \d{{1,4}})*)"
        r"(, open-faced)?(, spacesuit)?(?:, radiation (\d{1,4}))?(?:; |$)",
        re.DOTALL,
    )
    layers, position = [], 0
    while position < len(text) and text != NO_LAYERS:
        found = pattern.match(text, position)
        if found is None:
            cells.refuse("Layers", "write each piece like “Vest: soft, EV 0, torso 10”")
        sp = dict(re.findall(rf"({places}) (\d+)", found[4]))
        fields = {"name": found[1], "sp": sp, "hard": found[2] == "hard", "ev": found[3]}
        extras = {"open_faced": bool(found[5]), "spacesuit": bool(found[6]), "rad_sp": found[7] or 0}
        layers.append(Armour.model_validate(fields | extras))
        position = found.end()
    return layers
