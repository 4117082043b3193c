"""The `normal` computer player."""

from snakeladder import Choice, Climbed, Moved, Rule, Sent, Slid, State, evolve, hookimpl, progress
from snakeladder.hooks import Strategy


def _worked_out(choice: Choice) -> int | None:
    """Where a choice's own events leave its pawn."""
    journey = (e for e in choice.events if isinstance(e, Moved | Slid | Climbed | Sent))
    return {event.player: event.target for event in journey}.get(choice.pawn or "")


def _most_progress(state: State, rules: tuple[Rule, ...]) -> int:
    targets = [choice.target for choice in state.choices]
    if targets.count(None) == len(targets):
        targets = [_worked_out(choice) for choice in state.choices]
    by_squares = not any(hasattr(rule, "progress") for rule in rules)

    def gain(pawn: str | None, target: int | None) -> int:
        if pawn is None or target is None:
            return 0
        square = state.player(pawn).square
        if by_squares:
            return target - square
        there = evolve(state, Sent(pawn, square, target))
        return progress(there, pawn, rules) - progress(state, pawn, rules)

    gains = [gain(c.pawn, target) for c, target in zip(state.choices, targets, strict=True)]
    return gains.index(max(gains))


@hookimpl
def computers() -> dict[str, Strategy]:
    return {"normal": _most_progress}
