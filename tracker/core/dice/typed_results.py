"""Reads what players call out: faces, a sum, a finished total, or just "hit"."""

import re
from collections.abc import Sequence

from tracker.core.dice import expression as dice
from tracker.core.dice import pools
from tracker.core.dice.questions import Amount, Answer, Card, Question, Roll, Words, show_faces
from tracker.core.errors import Refusal
from tracker.core.state.log import total
from tracker.core.text.names import best_matches
from tracker.core.text.wording import count, listed

OWED_WORDS = ("later", "owed")
_WHOLE = re.compile(r"[+-]?\d{1,6}", re.ASCII)
_LONGEST_RUN = 20


def face_on(sides: int, number: int) -> int:
    """A d10 or d100 shows its top face as 0."""
    return sides if number == 0 and sides in (10, 100) else number


def _whole(text: str) -> int:
    text = text.strip().replace("−", "-")
    if not _WHOLE.fullmatch(text):
        raise Refusal(f"“{text}” is not a whole number.")
    return int(text)


def _could_be_total(roll: Roll, number: int) -> bool:
    if roll.pool or roll.faces_only or roll.names:
        return False
    expression, value = dice.parse(roll.dice), number - total(roll.terms)
    return value >= expression.lowest and (roll.explodes or value <= expression.highest)


def _exploded(roll: Roll, sides: int, number: int) -> list[int]:
    """The faces of an exploding die whose run adds up to `number`."""
    tops, rest = divmod(number, sides)
    faces = [sides] * tops
    if rest:
        faces.append(rest)
    if total(roll.terms) and _could_be_total(roll, number):
        run = " ".join(map(str, faces))
        raise Refusal(f"“{number}” could be the dice or a finished total. Type {run} or ={number}.")
    return faces


def _one_die(roll: Roll, sides: int, numbers: list[int]) -> Answer:
    faces = [face_on(sides, number) for number in numbers]
    if len(faces) == 1 and roll.explodes and sides < faces[0] <= _LONGEST_RUN * sides:
        faces = _exploded(roll, sides, faces[0])
    elif len(faces) == 1 and faces[0] > sides and _could_be_total(roll, faces[0]):
        return Answer(total=faces[0])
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


def _one_number(roll: Roll, number: int) -> Answer:
    """For several dice: their sum; else a finished total; else the faces run together, as 45 is on a D66."""
    expression = dice.parse(roll.dice)
    sides, sums = expression.sides, range(0) if roll.faces_only else expression.sums
    if number in sums:
        return Answer(sum=number)
    if sums and _could_be_total(roll, number):
        return Answer(total=number)
    digits = tuple(map(int, str(abs(number))))
    if len(digits) == len(sides) and all(1 <= face <= die for face, die in zip(digits, sides, strict=True)):
        # Reading 21 as two dice would teach the habit, and then 11 and 12 would be taken for sums.
        if int("1" * len(sides)) in sums:
            raise Refusal(f"Put a space between the dice: {show_faces(digits)}.")
        return Answer(faces=digits)
    if not sums:
        raise Refusal(f"This roll is {count(len(sides), 'die', 'dice')}. Type each of them.")
    raise Refusal(f"These dice add up to {sums[0]} to {sums[-1]}, not {number}.{_total_tip(roll, number)}")


def _numbers(roll: Roll, numbers: list[int]) -> Answer:
    sides = dice.parse(roll.dice).sides
    if len(sides) == 1:
        return _one_die(roll, sides[0], numbers)
    if len(numbers) == 1:
        return _one_number(roll, numbers[0])
    if len(numbers) != len(sides):
        raise Refusal(f"This roll is {count(len(sides), 'die', 'dice')}, and you typed {len(numbers)}.")
    faces = tuple(map(face_on, sides, numbers))
    for die, face in zip(sides, faces, strict=True):
        if not 1 <= face <= die:
            raise Refusal(f"A d{die} cannot show {face}.")
    return Answer(faces=faces)


def _worded(roll: Roll, text: str) -> Answer:
    calls = [call for call in roll.calls if call.startswith(text)]
    if len(calls) == 1:
        return Answer(called=calls[0] == roll.calls[0])
    if roll.owed_as and text in OWED_WORDS:
        return Answer(owed=True)
    faces = dict(roll.names)
    named = best_matches(text, [(face, name) for name, face in faces.items()])
    if len(named) == 1:
        return _numbers(roll, named)
    words = [name for name, face in faces.items() if face in named or not named]
    others = f", or {listed([*roll.calls, *words], 'or')}" if roll.calls or words else ""
    raise Refusal(f"“{text}” does not answer this roll. Type the dice{others}.")


def read_roll(roll: Roll, typed: str) -> Answer:
    text = " ".join(typed.lower().split())
    if not text:
        return Answer()
    if roll.pool and (tallied := pools.read(roll, text)):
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
        else:
            if _names_a_place_too(plain, named, parts):
                raise Refusal(
                    f"“{typed.strip()}” could be all damage, or end with the location. "
                    f"Type {'+'.join(parts)}, or name the location."
                )
    answers: list[Answer | None] = [None for _ in row]
    for question, text in ((plain, numbers), (named, words)):
        if question is not None and text:
            answers[row.index(question)] = read_answer(question, text)
    return answers


def _names_a_place_too(plain: Question, named: Roll, parts: list[str]) -> bool:
    """Whether the last number could be the location die, with a whole answer before it."""
    try:
        read_answer(plain, " ".join(parts[:-1]))
        read_roll(named, parts[-1])
    except Refusal:
        return False
    return True


def describe(roll: Roll, answer: Answer) -> str:
    """How an entry was understood, for showing before it is accepted."""
    expression, added = dice.parse(roll.dice), total(roll.terms)
    if answer.owed:
        return "left owed"
    if answer.called is not None:
        return f"called: {roll.calls[not answer.called]}"
    if answer.total is not None:
        return f"total {answer.total}, {'for them all' if roll.total_for_all else 'nothing added'}"
    if roll.pool:
        return pools.describe(roll, answer.faces)
    if roll.names:
        return next((name for name, face in roll.names if (face,) == answer.faces), show_faces(answer.faces))
    if answer.sum is not None:
        words, value = f"sum {answer.sum}", expression.value_of_sum(answer.sum)
    else:
        words = f"{'dice' if answer.faces[1:] else 'die'} {show_faces(answer.faces)}"
        value = expression.flat + sum(answer.faces) if roll.explodes else expression.value(answer.faces)
    if roll.fumbles and answer.faces[:1] == (1,):
        return f"{words}, a fumble"
    if roll.explodes and answer.faces[-1:] == expression.sides[:1]:
        return f"{words}, and roll again"
    if roll.faces_only and (answer.faces[1:] or (value,) == answer.faces):
        return words
    if (value + added,) in (answer.faces, (answer.sum,)):
        return words
    return f"{words}, {'makes' if roll.faces_only else 'total'} {value + added}"
