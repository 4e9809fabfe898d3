"""Puts a request for dice into words: a title, a hint, and one field for each row of rolls."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from tracker.core.actions.order import seating_order
from tracker.core.dice import expression as dice
from tracker.core.dice import typed_results
from tracker.core.dice.questions import Amount, Answer, Card, Question, Roll, Words
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.log import total
from tracker.core.text.references import ref
from tracker.core.text.wording import listed, signed

_LONGEST_NOTE = 24


@dataclass(frozen=True)
class AskedRow:
    label: str
    example: str
    hint: str
    questions: dict[str, Question]
    note: str = ""
    """What this roll needs, where the rows differ and the prompt's own hint cannot say."""

    def read(self, typed: str, others: Iterable[Answer] = ()) -> dict[str, Answer]:
        """Parse the row's entry. `others` are the answers to the rows before it."""
        questions = list(self.questions.values())
        answers = typed_results.read_row(questions, typed)
        if isinstance(card := questions[0], Card) and answers[0] and answers[0].number is not None:
            number = answers[0].number
            if sum(other.number == number for other in others) >= card.deck.count(number):
                raise Refusal(f"Someone else has already drawn the {number}.")
        return {
            key: answer for key, answer in zip(self.questions, answers, strict=True) if answer is not None
        }

    def reading(self, typed: str) -> str:
        """How the entry is understood; empty if there is nothing to add to it. Raises Refusal."""
        answers = self.read(typed).items() if typed.strip() else ()
        rolls = [(roll, answer) for key, answer in answers if isinstance(roll := self.questions[key], Roll)]
        rolls.sort(key=lambda pair: bool(pair[0].names))
        return "; ".join(typed_results.describe(roll, answer) for roll, answer in rolls)


@dataclass(frozen=True)
class Asked:
    title: str
    hint: str
    rows: tuple[AskedRow, ...]
    dice: bool


def spread(rows: Sequence[AskedRow], typed: str) -> list[str]:
    """Splits one typed line among the first row and those after it, at commas or at spaces."""
    if any(isinstance(question, Words) for question in rows[0].questions.values()):
        return [typed]
    one_total = typed.strip().startswith("=") and "," not in typed and typed.count("=") == 1
    if one_total and any(isinstance(q, Roll) and q.total_for_all for q in rows[0].questions.values()):
        return [typed, *("" for _ in rows[1:])]

    def fits(parts: list[str]) -> bool:
        try:
            return len(parts) <= len(rows) and all(
                r.read(p) is not None for r, p in zip(rows, parts, strict=False)
            )
        except Refusal:
            return False

    by_commas = [part.strip() for part in typed.split(",")]
    whole = [typed.replace(",", " ")]
    fallback = by_commas if len(by_commas) <= len(rows) else whole
    return next((parts for parts in (by_commas, whole, typed.split()) if parts and fits(parts)), fallback)


def _who(question: Question) -> str:
    return ref(question.who) if question.who else "The GM"


def _likely_total(roll: Roll) -> int:
    return round(dice.parse(roll.dice).average) + total(roll.terms)


def _how(roll: Roll) -> str:
    """What may be typed."""
    if roll.pool:
        tallies: dict[tuple[int, ...], str] = {(6,): "how many sixes", (1,): "how many ones"}
        ways = ["the faces", tallies.get(roll.counts, "sixes/ones as in 2/1")]
    elif roll.names:
        ways = ["the die", "a name"]
    else:
        several = len(dice.parse(roll.dice).sides) > 1
        ways = ["the faces" if several else "the die"]
        if several and not roll.faces_only:
            ways.append("their sum")
        if not roll.faces_only:
            ways.append(f"a total as in ={_likely_total(roll)}")
    if roll.calls:
        ways.append("/".join(roll.calls))
    if roll.owed_as:
        ways.append("later")
    adds = f"The app adds {signed(total(roll.terms))}. " if total(roll.terms) else ""
    if any(handful.keep < handful.number for handful in dice.parse(roll.dice).handfuls):
        adds = f"Only the {dice.spoken(roll.dice)} count. {adds}"
    return f"{roll.hint} {adds}Type {listed(ways, 'or')}.".strip()


def _hint(questions: list[Question]) -> str:
    first = questions[0]
    if len(questions) > 1:
        hints = " ".join(q.hint for q in questions if isinstance(q, Roll) and q.hint)
        names = [name for q in questions if isinstance(q, Roll) for name, _ in q.names]
        where = "torso" if "torso" in names or not names else max(names, key=names.count)
        return f"Type the damage and the location, as in 14 {where} or 14 3. {hints}".strip()
    if isinstance(first, Amount):
        return f"From {first.lowest} to {first.highest}."
    if isinstance(first, Card):
        return "Type the card that they drew."
    if isinstance(first, Words):
        return first.hint
    return _how(first) if isinstance(first, Roll) else ""


def _note(questions: list[Question]) -> str:
    first = questions[0]
    hint = first.hint if isinstance(first, Roll) and len(questions) == 1 else ""
    return hint.removesuffix(".") if len(hint) <= _LONGEST_NOTE else ""


def _shared_hint(lists: list[list[Question]]) -> str:
    """What may be typed, for rows that differ."""
    ways = {_hint([replace(q, hint="") if isinstance(q, Roll) else q for q in qs]) for qs in lists}
    if len(ways) == 1:
        return ways.pop()
    rolls = (q for qs in lists for q in qs if isinstance(q, Roll) and not (q.pool or q.faces_only or q.names))
    example = next(rolls, None)
    return f"Type each roll, or a total as in ={_likely_total(example)}." if example else "Type each roll."


def _what(questions: list[Question]) -> str:
    # A location is rolled first but called out last.
    ordered = sorted(questions, key=lambda q: isinstance(q, Roll) and bool(q.names))
    return listed(q.purpose for q in ordered)


def _example(questions: list[Question]) -> str:
    rolls = [q for q in questions if isinstance(q, Roll)]
    if rolls:
        thrown = [dice.spoken(roll.dice) for roll in rolls if not roll.names]
        return " ".join([*thrown, *("where" for roll in rolls if roll.names)])
    return str(questions[0].default) if isinstance(questions[0], Amount | Words) else "card"


def arrange(table: AnyTable, request: Mapping[str, Question]) -> Asked:
    named = table.encounter.named
    grouped: dict[str, dict[str, Question]] = {}
    seats = {who: number for number, who in enumerate(seating_order(table))}
    for key, question in sorted(request.items(), key=lambda item: seats.get(item[1].who or "", len(seats))):
        grouped.setdefault((isinstance(question, Roll) and question.row) or key, {})[key] = question
    lists = [list(group.values()) for group in grouped.values()]
    whos, whats = {_who(qs[0]) for qs in lists}, {_what(qs) for qs in lists}
    rows = []
    for group, questions in zip(grouped.values(), lists, strict=True):
        first = questions[0]
        label = _what(questions)
        if len(whats) == 1:
            label = _who(first)
        elif len(whos) > 1:
            label = f"{_who(first)} {label}"
        if isinstance(first, Roll) and first.row:
            label = first.row
        label = named(label[:1].upper() + label[1:])
        rows.append(AskedRow(label, _example(questions), named(_hint(questions)), group))
    first = lists[0][0]
    if not isinstance(first, Roll | Card):
        return Asked(named(first.purpose), rows[0].hint, tuple(rows), dice=False)
    verb, what = "draw" if isinstance(first, Card) else "roll", _what(lists[0]) if len(whats) == 1 else ""
    what = what or (listed(map(_what, lists)) if len(whos) == 1 and len(lists) == 2 else "")
    title = f"{_who(first)} {verb}s {what}" if len(whos) == 1 else f"{verb.capitalize()} {what or 'these'}"
    if len(rows) == 1 and isinstance(first, Roll):
        thrown = next((q.dice for q in lists[0] if isinstance(q, Roll) and not q.names), first.dice)
        title += f": {dice.spoken(thrown)}"
    pools = all(isinstance(question, Roll) and question.pool for question in request.values())
    alike = pools or len({row.hint for row in rows}) == 1
    hint = rows[0].hint if alike else _shared_hint(lists)
    if pools and isinstance(first, Roll) and len(rows) > 1:
        hint = named(_how(replace(first, counts=(6, 1))))
    if not alike:
        rows = [replace(row, note=named(_note(qs))) for row, qs in zip(rows, lists, strict=True)]
    more = " Commas fill several; empty is rolled for you." if len(rows) > 1 else ""
    return Asked(named(title.strip()), hint + more, tuple(rows), dice=True)
