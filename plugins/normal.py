"""The `normal` computer player."""

from snakeladder import Choice, State, hookimpl
from snakeladder.hooks import Strategy


def _best_square(state: State, rules: tuple[object, ...]) -> int:
    def gain(choice: Choice) -> int:
        if choice.pawn is None or choice.target is None:
            return 0
        return choice.target - state.player(choice.pawn).square

    gains = [gain(choice) for choice in state.choices]
    return gains.index(max(gains))


@hookimpl
def computers() -> dict[str, Strategy]:
    return {"normal": _best_square}
