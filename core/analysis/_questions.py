"""Games that ask questions, whose answers the analysis could find out but a player cannot."""

import re
from collections.abc import Iterable

from .._decider.computers import DEFAULT_LEVEL
from .._model.events import Event, Noted
from .._model.state import State, changed
from .._rules.rulebook import Rulebook
from .._rules.variants import describe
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


def asks_a_question(events: Iterable[Event], rules: Rulebook) -> bool:
    """A computer is offered no answers, so all that shows is that a rule with secrets speaks."""
    secretive = [rule.name for rule in rules.used if rule.secret]
    return bool(secretive) and any(
        isinstance(event, Noted) and event.text and event.rule in secretive for event in events
    )


def assumed_answers(rules: Rulebook) -> str:
    """What `with_stand_ins` assumes, with whatever those rules' own texts say of computers."""
    if not keeps_secrets(rules):
        return ""
    pairs = zip(rules.rules, rules.used, strict=True)
    texts = " ".join(describe(rule).text_for(rule) for rule, used in pairs if used.secret)
    said = [
        sentence for sentence in re.split(r"(?<=\.)\s+", texts) if "computer" in sentence.lower()
    ]
    return " ".join([f"People are taken to answer as well as a {DEFAULT_LEVEL} computer.", *said])
