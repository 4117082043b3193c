"""How `specials` tells `questions` where to ask: by its marks."""

from collections.abc import Iterator

from snakeladder import State

ASKS_A_QUESTION = "?"


def question_squares(state: State) -> Iterator[int]:
    marks = (mark for mark in state.marks if mark.rule == "specials")
    return (mark.square for mark in marks if mark.symbol == ASKS_A_QUESTION)
