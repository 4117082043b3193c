"""How `specials` tells `questions` where to ask: by its marks."""

from collections.abc import Iterator

from snakeladder import State

ASKS_A_QUESTION = "?"
NOWHERE_TO_ASK = "to ask at; add some, or set ask to every-go"
"""How `questions` ends its refusal of a board with no snake or ladder to ask at. Nothing is marked
by then, so `specials` withdraws that refusal if it has a question square."""


def question_squares(state: State) -> Iterator[int]:
    marks = (mark for mark in state.marks if mark.rule == "specials")
    return (mark.square for mark in marks if mark.symbol == ASKS_A_QUESTION)
