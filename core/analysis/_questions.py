"""Games that ask questions, whose answers the analysis could find out but a player cannot."""

from .._decider.computers import DEFAULT_LEVEL
from .._model.state import State, changed
from .._rules.rulebook import Rulebook
from ._explore.ways import NotSolvable


def is_question(state: State) -> bool:
    """Whether the choices are answers, of which none says where it leads."""
    return bool(state.prompt) and all(choice.target is None for choice in state.choices)


def keeps_secrets(rules: Rulebook) -> bool:
    return any(rule.secret for rule in rules.used)


def refuse_secrets(rules: Rulebook) -> None:
    """Best play would use what a rule keeps from the players, and get every answer right."""
    if keeps_secrets(rules):
        raise NotSolvable("a rule keeps a secret from the players")


def with_stand_ins(state: State, rules: Rulebook) -> State:
    """The state with a computer in each person's seat, if a rule keeps secrets.

    Such a rule settles by itself how often a computer is right.
    """
    if not keeps_secrets(rules):
        return state
    players = (changed(p, computer=p.computer or DEFAULT_LEVEL) for p in state.players)
    return changed(state, players=tuple(players))
