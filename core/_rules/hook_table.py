"""For each hook, what a rule may answer and how the answers of several rules combine."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import attrs
import pluggy

from . import answers
from .bound_hook import BoundHook
from .combining import Answers, first_answer, in_turn, one_answer, pipeline, together, vetoes

_Combined = TypeVar("_Combined")


@attrs.frozen(eq=False)
class Hook(Generic[_Combined]):
    """A row of the table. In a rulebook it also has the rules that answer it."""

    check: answers.Check
    combine: Callable[[Answers], _Combined]
    plain: tuple[BoundHook, ...] = ()
    """The implementations that are not wrappers, in the order in which they are asked."""
    wrappers: tuple[BoundHook, pluggy.HookCaller] | None = None
    """The outermost wrapper, and what calls them all."""
    unanswered: _Combined = attrs.field(
        init=False, default=attrs.Factory(lambda hook: hook.combine(()), takes_self=True)
    )

    def __bool__(self) -> bool:
        """Whether any rule implements it."""
        return bool(self.plain or self.wrappers)


class HookTable:
    refuse = Hook(answers.text, first_answer)
    begin_level = Hook(answers.effects, in_turn)
    before_play = Hook(answers.choices, first_answer)
    miss_go = Hook(answers.effects_or_choices, first_answer)
    before_roll = Hook(answers.choices, together)
    dice = Hook(answers.dice, one_answer)
    widen_moves = Hook(answers.moves, pipeline)
    add_moves = Hook(answers.moves, pipeline)
    restrict_moves = Hook(answers.moves, pipeline)
    replace_moves = Hook(answers.moves, pipeline)
    travel = Hook(answers.effects, one_answer)
    land = Hook(answers.effects_or_choices, one_answer)
    land_again = Hook(answers.flag, one_answer)
    on_landing = Hook(answers.choices, together)
    after_move = Hook(answers.effects_or_choices, in_turn)
    react = Hook(answers.effects, in_turn)
    permit = Hook(answers.flag, vetoes)
    level_finished = Hook(answers.flag, one_answer)
    roll_again = Hook(answers.effects_or_choices, first_answer)
    after_turn = Hook(answers.effects, in_turn)
    next_player = Hook(answers.name, one_answer)
    decide_level = Hook(answers.names, one_answer)
    after_level = Hook(answers.choices, together)
    decide_game = Hook(answers.names, one_answer)
    progress = Hook(answers.number, one_answer)


HOOKS: dict[str, Hook[Any]] = {
    name: row for name, row in vars(HookTable).items() if isinstance(row, Hook)
}
