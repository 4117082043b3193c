"""The ways in which several rules' answers to one hook combine.

Each takes the answers lazily: a rule is asked only when its answer is taken.
"""

from collections.abc import Iterable
from typing import Any

import attrs

from .._errors import Clash
from .._model.events import Choice
from .._text import listed
from .bound_hook import BoundHook

Answers = Iterable[tuple[BoundHook, Any]]
Verdict = tuple[Any, str | None]
"""The answer that counts and the rule that gave it, or `None` twice."""


def one_answer(answers: Answers) -> Verdict:
    """The answer of the highest rank. Rules of that rank must agree."""
    first, verdict = None, None
    for bound, answer in answers:
        if first is None:
            first, verdict = bound, answer
        elif bound.rank == first.rank and _unsigned(answer) != _unsigned(verdict):
            raise _clash(first, bound)
    return verdict, None if first is None else first.rule


def first_answer(answers: Answers) -> Verdict:
    """The first answer that is not empty. Later rules are not asked."""
    for bound, answer in answers:
        if answer:
            return answer, bound.rule
    return None, None


def in_turn(answers: Answers) -> Answers:
    """Each answer, for the engine to act on before the next rule is asked."""
    return answers


def together(answers: Answers) -> tuple[Choice, ...]:
    return tuple([choice for _, choices in answers for choice in choices])


def pipeline(answers: Answers) -> Any:
    """The last answer, or `None`. Each rule is given the answer before its own."""
    last = None
    for _, answer in answers:
        last = answer
    return last


def vetoes(answers: Answers) -> Iterable[str]:
    """The rules that say no."""
    return (bound.rule for bound, allowed in answers if not allowed)


def _clash(one: BoundHook, other: BoundHook) -> Clash:
    error = Clash(
        f"rules {listed(sorted([one.rule, other.rule]))} give different answers to {one.hook}"
    )
    cure = "mark one answer `tryfirst` or `trylast`"
    if one.rank:
        cure = f"both are `{'tryfirst' if one.rank < 0 else 'trylast'}`, so unmark one"
    error.add_note(f"For their authors: {cure}, or name the other rule in `conflicts`.")
    return error


def _unsigned(answer: Any) -> Any:
    """An answer, such that it equals the same answer from another rule."""
    if isinstance(answer, tuple):
        return [_unsigned(item) for item in answer]
    if attrs.has(type(answer)):
        fields = attrs.asdict(answer, recurse=False)
        return type(answer), [_unsigned(value) for key, value in fields.items() if key != "rule"]
    return answer
