"""The `expert` computer player."""

from importlib.util import find_spec

from snakeladder import Rule, State, hookimpl
from snakeladder.hooks import Strategy


def _best_chance(state: State, rules: tuple[Rule, ...]) -> int:
    from snakeladder.analysis import best_choice  # NumPy is slow to load, and is optional.

    return best_choice(state, rules)


@hookimpl
def computers() -> dict[str, Strategy | str]:
    if find_spec("numpy") and find_spec("scipy"):
        return {"expert": _best_chance}
    return {
        "expert": 'it needs the analysis extra: pip install ".[analysis]" in the project folder'
    }
