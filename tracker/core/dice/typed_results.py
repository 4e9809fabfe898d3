"""Reads what players call out: faces, a sum, a finished total, or just "hit"."""

import re
from collections.abc import Sequence

from tracker.core.dice import expression as dice
from tracker.core.dice.questions import Amount, Answer, Card, Question, Roll, Words
from tracker.core.errors import Refusal
from tracker.core.text.names import best_matches
from tracker.core.text.wording import count, listed

OWED_WORDS = ("later", "owed")
_WHOLE = re.compile(r"[+-]?\d{1,6}", re.ASCII)
_TALLY = re.compile(r"(\d{1,4})\s*(?:x\s*([61])|(s)(?:ix(?:es)?)?|(o)(?:nes?)?)\b", re.ASCII)


def face_on(sides: int, number: int) -> int:
    """A d10 or d100 shows its top face as 0."""
    return sides if number == 0 and sides in (10, 100) else number


def _whole(text: str) -> int:
    text = text.strip().replace("−", "-")
    if not _WHOLE.fullmatch(text):
        raise Refusal(f"“{text}” is not a whole number.")
    return int(text)


def _pool(size: int, sixes: int, ones: int) -> Answer:
    if sixes < 0 or sixes + ones > size:
        raise Refusal(f"That cannot be: the pool has {count(size, 'die', 'dice')}.")
    # The other faces count for nothing, so any middle one can stand for them.
    return Answer(faces=(6,) * sixes + (1,) * ones + (3,) * (size - sixes - ones), counted=True)


def _tallied(size: int, text: str) -> Answer | None:
    if text in ("none", "nothing"):
        return _pool(size, 0, 0)
    if size > 1 and re.fullmatch(f"[1-6]{{{size}}}", text):
        return Answer(faces=tuple(map(int, text)))
    if pair := re.fullmatch(r"(\d{1,4})\s*/\s*(\d{1,4})", text, re.ASCII):
        return _pool(size, int(pair[1]), int(pair[2]))
    tallies = _TALLY.findall(text)
    if not tallies or _TALLY.sub("", text).replace("and", "").strip():
        return None
    sixes = sum(int(n) for n, face, six, _ in tallies if six or face == "6")
    return _pool(size, sixes, sum(int(n) for n, *_ in tallies) - sixes)


def _one_die(roll: Roll, sides: int, numbers: list[int]) -> Answer:
    faces = [face_on(sides, number) for number in numbers]
    if roll.explodes and len(faces) == 1 and sides < faces[0] <= 20 * sides:
        tops, rest = divmod(faces[0], sides)
        faces = [sides] * tops
        if rest:
            faces.append(rest)
    for face in faces:
        if not 1 <= face <= sides:
            raise Refusal(f"A d{sides} cannot show {face}.{_total_tip(roll, face)}")
    exploded = roll.explodes and all(face == sides for face in faces[:-1])
    fumbled = roll.fumbles and len(faces) == 2 and faces[0] == 1
    if len(faces) > 1 and not (exploded or fumbled):
        raise Refusal(f"That is {len(faces)} dice, and this roll is one d{sides}.")
    if faces[0] in roll.reroll:
        raise Refusal(f"That result does not count here. {roll.hint or 'Roll again.'}")
    return Answer(faces=tuple(faces))


def _total_tip(roll: Roll, number: int) -> str:
    return "" if roll.pool or roll.faces_only or roll.names else f" For a finished total, type ={number}."


def _numbers(roll: Roll, numbers: list[int]) -> Answer:
    expression = dice.parse(roll.dice)
    sides = expression.sides
    if roll.pool and len(numbers) == 1 and (len(sides) > 1 or numbers[0] == 0):
        return _pool(len(sides), numbers[0], 0)
    if len(sides) == 1:
        return _one_die(roll, sides[0], numbers)
    if len(numbers) == len(sides):
        faces = tuple(map(face_on, sides, numbers))
        for die, face in zip(sides, faces, strict=True):
            if not 1 <= face <= die:
                raise Refusal(f"A d{die} cannot show {face}.")
        return Answer(faces=faces)
    if len(numbers) > 1 or roll.faces_only or not expression.sums:
        raise Refusal(f"{roll.dice} is {count(len(sides), 'die', 'dice')}, and you typed {len(numbers)}.")
    if numbers[0] not in expression.sums:
        span = f"{expression.sums[0]} to {expression.sums[-1]}"
        raise Refusal(f"These dice add up to {span}, not {numbers[0]}.{_total_tip(roll, numbers[0])}")
    return Answer(sum=numbers[0])


def _worded(roll: Roll, text: str) -> Answer:
    calls = [call for call in roll.calls if call.startswith(text)]
    if len(calls) == 1:
        return Answer(called=calls[0] == roll.calls[0])
    if roll.owed_as and text in OWED_WORDS:
        return Answer(owed=True)
    named = best_matches(text, [(face, name) for name, face in roll.names])
    if len(named) == 1:
        return _numbers(roll, named)
    words = [name for name, face in roll.names if face in named or not named]
    others = f", or {listed([*roll.calls, *words], 'or')}" if roll.calls or words else ""
    raise Refusal(f"“{text}” does not answer this roll. Type the dice{others}.")


def read_roll(roll: Roll, typed: str) -> Answer:
    text = " ".join(typed.lower().split())
    if not text:
        return Answer()
    if roll.pool and (tallied := _tallied(len(dice.parse(roll.dice).sides), text)):
        return tallied
    if text.startswith("="):
        if roll.pool or roll.faces_only or roll.names:
            raise Refusal("This roll has no total. Type the dice as they lie.")
        return Answer(total=_whole(text[1:]))
    parts = text.replace("+", " ").replace(",", " ").split()
    if parts and all(_WHOLE.fullmatch(part) for part in parts):
        return _numbers(roll, [int(part) for part in parts])
    return _worded(roll, text)


def read_answer(question: Question, typed: str) -> Answer:
    """For the questions that are answered by typing."""
    if isinstance(question, Roll):
        return read_roll(question, typed)
    if not typed.strip():
        return Answer()
    if isinstance(question, Words):
        return Answer(text=typed.strip())
    number = _whole(typed)
    if isinstance(question, Card) and number not in question.deck:
        raise Refusal(
            f"Card {number} is not in the deck. Left: {listed(map(str, sorted(set(question.deck))))}."
        )
    if isinstance(question, Amount) and not question.lowest <= number <= question.highest:
        raise Refusal(f"Type a number from {question.lowest} to {question.highest}.")
    return Answer(number=number)


def read_row(row: Sequence[Question], typed: str) -> list[Answer | None]:
    """One field that answers a roll and its location, as "14 torso" or "14 3". None is still to be asked."""
    named = next((q for q in row if isinstance(q, Roll) and q.names), None)
    if len(row) == 1 or not typed.strip():
        return [read_answer(question, typed) for question in row]
    plain = next(q for q in row if q is not named)
    parts = typed.split()
    words = " ".join(part for part in parts if part[0].isalpha())
    numbers = " ".join(part for part in parts if not part[0].isalpha())
    if named is None:
        numbers, words = typed, ""
    elif not words and len(parts) > 1:
        try:
            read_answer(plain, numbers)
        except Refusal:
            numbers, words = " ".join(parts[:-1]), parts[-1]
    answers: list[Answer | None] = [None for _ in row]
    for question, text in ((plain, numbers), (named, words)):
        if question is not None and text:
            answers[row.index(question)] = read_answer(question, text)
    return answers
