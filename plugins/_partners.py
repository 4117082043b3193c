"""What the rules about playing together share."""

from snakeladder import Move, Noted, State


def shared_with_allies(state: State, moves: tuple[Move, ...]) -> list[Move]:
    """The moves for every pawn of the roller's side that is not home."""
    roller = state.roller.name
    widened = [] if roller in state.home else list(moves)
    for mate in state.allies(roller):
        if mate.name not in state.home:
            gift = Noted(f"{roller} gave the roll to {mate.name}.")
            widened += [
                Move(mate.name, mate.square, m.pips, (*m.events, gift), m.label) for m in moves
            ]
    return widened


def side(state: State, name: str) -> list[str]:
    """That player and their allies, in listed order."""
    rivals = {rival.name for rival in state.rivals(name)}
    return [other for other in state.names if other not in rivals]
