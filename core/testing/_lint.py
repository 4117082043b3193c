"""Find mistakes in a variant that raise nothing, and only make it play wrongly."""

import difflib
from typing import Any

from .._decider.stepping import Observer, StepBuilder, follow, run
from .._game import Game, code_of
from .._model.draws import Draws
from .._model.events import Chose, Noted, Rolled
from .._model.state import changed
from .._rules.hook_table import Hook
from .._rules.registry import variants
from .._rules.variants import PLACEHOLDER
from ..hooks import Rule
from ._require import require

_MOST_STEPS = 300


def lint_docstring(rule: Rule) -> None:
    known = [name for name in dir(rule) if not name.startswith("_")]
    for word in PLACEHOLDER.findall(type(rule).__doc__ or ""):
        for near in [] if hasattr(rule, word) else difflib.get_close_matches(word, known, 1, 0.75):
            raise AssertionError(f"{rule.name}: its docstring says {{{word}}}; write {{{near}}}")


class _Linter(Observer):
    """Notes what the rules recall, and fails if `add_moves` drops a move, which play allows."""

    def __init__(self, add_moves: Hook[Any]) -> None:
        self.add_moves = add_moves
        self.recalled: set[tuple[str, str]] = set()

    def asking(self, hook: Hook[Any], arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        state = arguments[0]

        def recall(rule: str, key: str, player: str | None = None) -> int:
            self.recalled.add((rule, key))
            return int(state.recall(rule, key, player))

        for bound in hook.plain if hook is self.add_moves else ():
            answer = bound.call(arguments)
            require(
                answer is None or set(arguments[1]) <= set(answer),
                f"rule {bound.rule}: its add_moves drops the moves that it was given; "
                "return `[*moves, *extra]`, or use replace_moves",
            )
        return changed(state, recall=recall), *arguments[1:]


def lint_steps(game: Game, name: str) -> None:
    """Play the first steps again, and watch the rule of that name."""
    rules = code_of(game).rulebook()
    linter = _Linter(rules.add_moves)
    for number in range(1, min(game.step, _MOST_STEPS) + 1):
        before, first = game.at(number - 1), game.at(number).last_events[0]
        assert isinstance(first, (Rolled, Chose))
        luck = Draws(game.setup.seed, before.luck.after([first]).draws)
        step = StepBuilder(rules, before.state, luck, linter)
        run(step, follow(step, first))
    keys = {event.key for event in game.events if isinstance(event, Noted) and event.rule == name}
    for rule, key in sorted(linter.recalled):
        stray = rule not in game.state.rules and rule not in variants()
        require(
            not (stray and (key in game.state.names or key in keys)),
            f"`state.recall({rule!r}, {key!r})` is always 0, since there is no rule {rule!r}; "
            "write `state.recall(self.name, key, player)`",
        )
