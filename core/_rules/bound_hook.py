"""Call one rule's implementation of one hook, and check what it answers."""

import inspect
import traceback
from collections.abc import Callable, Generator
from operator import itemgetter
from types import GeneratorType
from typing import Any

import attrs

from .._errors import RuleError, SnakeLadderError
from .._text import escaped
from . import answers

Arguments = tuple[Any, ...]
"""All of a hook's arguments, in the order of its specification."""


@attrs.frozen(eq=False)
class BoundHook:
    """One rule's implementation of one hook."""

    rule: str
    hook: str
    function: Callable[..., Any]
    select: Callable[[Arguments], Arguments]
    """Picks the arguments that the function takes."""
    check: answers.Check
    rank: int = 0
    """-1 for `tryfirst` and 1 for `trylast`."""

    def call(self, arguments: Arguments) -> Any:
        """The rule's checked answer, or `None` if it gives none."""
        try:
            answer = self.function(*self.select(arguments))
            # A generator expression is a value that was returned, not a hook that yields.
            if type(answer) is GeneratorType and answer.__name__ != "<genexpr>":
                # A filter that lets nothing through has answered.
                answer = _yielded(answer, nothing=() if self.hook == "restrict_moves" else None)
            if answer is None:
                return None
            if self.check is answers.moves:
                return answers.moves(answer, self.rule, given=arguments[1])
            return self.check(answer, self.rule)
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


def selector(places: list[int]) -> Callable[[Arguments], Arguments]:
    """Picks the arguments in these places. For fewer than two, `itemgetter` needs a slice."""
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
