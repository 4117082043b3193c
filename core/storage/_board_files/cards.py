"""Questions as they are written, and how to tell which of their answers is the right one."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

from ..._errors import SnakeLadderError
from ..._model.content import QUESTIONS, Question
from ..._text import counted, listed, safe_repr
from .values import Fault, Notices

TOO_MANY_QUESTIONS = f"a game has at most {QUESTIONS:,} questions; remove some"
_NAMES_LETTERS = re.compile(r"(?i:both |only )?[A-E](, ?[A-E])* (and|&) [A-E](?i: only)?")


class Card(NamedTuple):
    """A question as it is written. With `options`, `right` points at one of them."""

    where: str
    text: str
    right: str = ""
    wrong: Sequence[str] = ()
    options: Sequence[str] = ()


_Reading = Callable[[Card], Sequence[str]]


def by_number(card: Card) -> list[str]:
    number = re.fullmatch(
        r"(?i)(?:option|answer|choice)? *(\d\d?)(?:[.,]0+)?(?:e\+00)?", card.right
    )
    return _option(card, int(number[1]) - 1) if number else []


def by_letter(card: Card) -> list[str]:
    letter = re.fullmatch(r"(?:option |answer |choice )?\(?([a-j])[.)]?", card.right.lower())
    return _option(card, ascii_lowercase.index(letter[1])) if letter else []


def _option(card: Card, index: int) -> list[str]:
    return [card.options[index]] if 0 <= index < len(card.options) and card.options[index] else []


def by_text(card: Card) -> list[str]:
    alike = [o for o in card.options if o and o.casefold() == card.right.casefold()]
    exact = [card.right] if card.right in alike else alike
    return exact if len(exact) == 1 else []


def questions_of(
    cards: Iterable[Card], readings: Sequence[_Reading], notices: Notices, first_wins: bool = False
) -> list[Question]:
    """The questions. A file marks every right option in one way: by number, letter or text.

    Of the `readings`, those that fit the most cards are used. If there are several they must
    agree, unless `first_wins`, which is for a file whose layout tells the way.
    """
    cards = list(islice(cards, QUESTIONS + 1))
    if len(cards) > QUESTIONS:
        raise Fault(cards[-1].where, TOO_MANY_QUESTIONS)
    fits = {way: sum(bool(way(card)) for card in cards) for way in readings}
    best = [way for way in readings if fits[way] == max(fits.values())]
    questions = [_question(card, best[:1] if first_wins else best) for card in cards]
    if (prompts := [c for c in cards if not c.right]) and len(prompts) < len(cards):
        notice = (
            f"found no answer to {counted(len(prompts), 'question')}; those are played as prompts"
        )
        notices.append((prompts[0].where, notice))
    for card, question in zip(cards, questions, strict=True):
        if answer := next(filter(_NAMES_LETTERS.fullmatch, question.answers), None):
            advice = "answers are shown in another order, so write out the ones that it means"
            notices.append((card.where, f"{safe_repr(answer)} may name other answers; {advice}"))
    return questions


def _question(card: Card, readings: Sequence[_Reading]) -> Question:
    answer, wrong = card.right, list(filter(None, [*card.wrong, *card.options]))
    if any(card.options) or (card.options and card.right.isdecimal()):
        meanings = list(dict.fromkeys(option for way in readings for option in way(card)))
        if len(meanings) != 1:
            raise Fault(card.where, _unclear(card, meanings))
        wrong.remove(answer := meanings[0])
    try:
        return Question(card.text, answer, wrong)
    except SnakeLadderError as error:
        raise Fault(card.where, str(error)) from None


def _unclear(card: Card, meanings: list[str]) -> str:
    right = safe_repr(card.right)
    if meanings:
        either = listed(map(safe_repr, meanings), "or")
        advice = "name the column 'Correct answer number', or give letters, A for the first"
        return f"the right answer, {right}, could mean {either}; {advice}"
    if not card.right:
        return "no answer is marked as right; give its letter, A for the first, as 'Correct answer'"
    return (
        f"{right} does not name one of this question's answers; "
        "mark just one as right, in the same way for every question, such as by A, B or C"
    )
