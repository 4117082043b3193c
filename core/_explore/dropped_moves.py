"""Find the slip of an `add_moves` that returns only its extra moves."""

from .._decider.engine import Engine
from .._errors import RuleError
from .._model.proposals import Move
from .._rules.answerers import Answerer


class MoveKeeper(Engine):
    """An engine that raises at that slip. Real play allows it, since a rule may mean it."""

    __slots__ = ()

    def staged(self, stage: Answerer, moves: tuple[Move, ...]) -> tuple[Move, ...]:
        answer = super().staged(stage, moves)
        if stage.hook == "add_moves" and not set(moves) <= set(answer):
            raise RuleError(
                f"rule {stage.rule}: its add_moves drops the moves that it was given; "
                "return `[*moves, *extra]`, or use replace_moves"
            )
        return answer
