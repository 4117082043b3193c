"""The `easy` computer player."""

from snakeladder import Rule, State, hookimpl
from snakeladder.hooks import Strategy


def _any_choice(state: State, rules: tuple[Rule, ...]) -> range:
    return range(len(state.choices))


@hookimpl
def computers() -> dict[str, Strategy]:
    return {"easy": _any_choice}
