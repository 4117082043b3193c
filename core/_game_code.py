"""The code that a game's log names but cannot hold: its variants and scripted strategies."""

from collections.abc import Iterable

from ._decider.computers import Computer, Scripts
from ._errors import RuleError
from ._model.events import RuleUsed
from ._rules.resolve import restore
from ._rules.rulebook import Rulebook
from ._text import safe_repr
from .hooks import Rule


class GameCode:
    """The variants are looked for only when they are first needed, so a log opens without them."""

    __slots__ = ("_offered", "_rules", "_used", "scripts")

    def __init__(
        self,
        used: tuple[RuleUsed, ...],
        offered: Iterable[object],
        scripts: Scripts,
        rules: Rulebook | None = None,
    ) -> None:
        if not isinstance(offered, Iterable):
            raise RuleError(
                f"rules are given as a list, not as {safe_repr(offered)}", code="bad-option"
            )
        self._used = used
        self._offered = tuple(offered)
        self.scripts = scripts
        self._rules = rules

    def rulebook(self) -> Rulebook:
        """Raises `RuleError` if a variant is not to be had."""
        if self._rules is None:
            self._rules = restore(self._used, self._offered)
        return self._rules

    def with_scripts(self, scripts: Scripts) -> "GameCode":
        return GameCode(self._used, self._offered, {**self.scripts, **scripts}, self._rules)

    def found(self) -> tuple[Rule, ...]:
        """The variants, or none if one is not to be had."""
        try:
            return tuple(self.rulebook().rules)
        except RuleError:
            return ()

    def computers(self) -> list[Computer]:
        return [Computer(seat.name, strategy) for seat, strategy in self.scripts.items()]

    def __reduce__(self) -> tuple[object, ...]:
        return GameCode, (self._used, self.found(), self.scripts)
