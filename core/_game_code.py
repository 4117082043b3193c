"""The code that a game's log names but cannot hold: its variants and scripted strategies."""

import contextlib
from collections.abc import Iterable

from ._decider.computers import Scripts
from ._errors import RuleError
from ._model.events import RuleUsed
from ._rules.resolve import restore
from ._rules.rulebook import Rulebook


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

    def __reduce__(self) -> tuple[object, ...]:
        # The variants that were offered may be found here alone.
        with contextlib.suppress(RuleError):
            self.rulebook()
        return GameCode, (self._used, (), self.scripts, self._rules)
