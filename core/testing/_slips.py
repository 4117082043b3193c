"""Mistakes in a variant that raise nothing, and only make it play wrongly."""

import difflib

from .._explore.dropped_moves import MoveKeeper
from .._game import Game, code_of
from .._model.draws import Draws
from .._model.events import Chose, Noted, Rolled
from .._model.state import State, changed
from .._rules.registry import variants
from .._rules.variants import PLACEHOLDER
from ..hooks import Rule
from ._require import require

_MOST_STEPS = 300


def check_docstring(rule: Rule) -> None:
    known = [name for name in dir(rule) if not name.startswith("_")]
    for word in PLACEHOLDER.findall(type(rule).__doc__ or ""):
        for near in [] if hasattr(rule, word) else difflib.get_close_matches(word, known, 1, 0.75):
            raise AssertionError(f"{rule.name}: its docstring says {{{word}}}; write {{{near}}}")


class _Inspector(MoveKeeper):
    """It also notes what rules recall."""

    __slots__ = ("recalled",)
    recalled: set[tuple[str, str]]

    def seen(self) -> State:
        state = self.state

        def recall(rule: str, key: str, player: str | None = None) -> int:
            self.recalled.add((rule, key))
            return state.recall(rule, key, player)

        return changed(state, recall=recall)


def check_steps(game: Game, name: str) -> None:
    """Play the first steps again, and watch the rule of that name."""
    recalled: set[tuple[str, str]] = set()
    for step in range(1, min(game.step, _MOST_STEPS) + 1):
        before, first = game.at(step - 1), game.at(step).last_events[0]
        assert isinstance(first, (Rolled, Chose))
        luck = Draws(game.setup.seed, before.luck.after([first]).draws)
        engine = _Inspector(code_of(game).rulebook(), before.state, luck)
        engine.recalled = recalled
        engine.follow(first)
    keys = {event.key for event in game.events if isinstance(event, Noted) and event.rule == name}
    for rule, key in sorted(recalled):
        stray = rule not in game.state.rules and rule not in variants()
        require(
            not (stray and (key in game.state.names or key in keys)),
            f"`state.recall({rule!r}, {key!r})` is always 0, since there is no rule {rule!r}; "
            "write `state.recall(self.name, key, player)`",
        )
