"""Put a hook's question to one rule, and settle between the answers of several."""

import inspect
import traceback
from collections.abc import Callable, Generator, Iterable
from operator import itemgetter
from types import GeneratorType
from typing import Any

import attrs

from .._errors import Clash, RuleError, SnakeLadderError
from .._text import escaped, listed
from . import answers

Arguments = tuple[Any, ...]
STAGES = ("widen_moves", "add_moves", "restrict_moves", "replace_moves")


@attrs.frozen(eq=False)
class Answerer:
    """One rule's implementation of one hook."""

    rule: str
    hook: str
    function: Callable[..., Any]
    wanted: Callable[[Arguments], Arguments]
    """Picks the arguments that the function takes."""
    rank: int = 0
    """-1 for `tryfirst` and 1 for `trylast`."""

    def answer(self, arguments: Arguments) -> Any:
        """The rule's checked answer, or `None`, given all of the hook's arguments."""
        try:
            answer = self.function(*self.wanted(arguments))
            # A generator expression is a value that was returned, not a hook that yields.
            if type(answer) is GeneratorType and answer.__name__ != "<genexpr>":
                # A filter that lets nothing through has answered.
                answer = _yielded(answer, nothing=() if self.hook == "restrict_moves" else None)
            if answer is None:
                return None
            if self.hook in STAGES:
                return answers.moves(answer, self.rule, arguments[1])
            return answers.CHECKS[self.hook](answer, self.rule)
        except Exception as error:
            raise self.failure(error) from error

    def failure(self, error: Exception) -> RuleError:
        """Say what went wrong, and where in the rule's own file."""
        if isinstance(error, attrs.exceptions.FrozenError):
            cause = "a rule changes nothing itself; emit events, and remember with `Noted`"
        elif isinstance(error, SnakeLadderError):
            cause = str(error)
        else:
            cause = f"{type(error).__name__}: {error}"
        if code := getattr(inspect.unwrap(self.function), "__code__", None):
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == code.co_filename]
            cause += f" ({code.co_filename}, line {lines[-1] if lines else code.co_firstlineno})"
        return RuleError(escaped(f"rule {self.rule} failed in {self.hook}: {cause}"))


def picking(places: list[int]) -> Callable[[Arguments], Arguments]:
    """What picks the arguments in these places. For fewer than two, `itemgetter` needs a slice."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


def _yielded(generator: Generator[Any, None, Any], nothing: object) -> Any:
    """All that a generator yields, and then any list that it returns."""
    items = []
    while True:
        try:
            items.append(next(generator))
        except StopIteration as stop:
            returned = stop.value
            return items + list(returned) if type(returned) in (list, tuple) else items or nothing


Hook = tuple[Answerer, ...]
"""The rules that answer one question, in the order in which they are asked."""


def settled(found: Iterable[tuple[Answerer, Any]]) -> tuple[Any, str | None]:
    """The one answer and the rule that gave it, or `None` twice."""
    first, settling = None, None
    for answerer, answer in found:
        if first is None:
            first, settling = answerer, answer
        elif answerer.rank == first.rank and _unsigned(answer) != _unsigned(settling):
            raise _clash(first, answerer)
    return settling, None if first is None else first.rule


def _clash(one: Answerer, other: Answerer) -> Clash:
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
