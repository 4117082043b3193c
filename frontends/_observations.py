"""A state as numbers from -1 to 1, for a learner. It needs NumPy."""

import statistics
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

import snakeladder as sl

Features = dict[str, float]

_TRIAL_STEPS = 1_500
_MOST_DRAWS = 2
"""A choice that draws more often than this can go in too many ways to list, so one is taken."""
_CHOICE = (
    *("offered", "own gain", "allies' gain", "rivals' gain", "score gain", "cards gained"),
    *("target", "outlook", "climbs", "slides", "acts again", "result"),
)


class Observer:
    """Turns the states of one setup into vectors, whose entries are named in `features`."""

    def __init__(self, game: sl.Game, max_choices: int) -> None:
        self._rules, self._max_choices = game.rules, max_choices
        # Only by playing can one learn what cards a variant deals, and what it remembers.
        cards, notes = set[str](), set[tuple[str, str, bool]]()
        for state in _trial(game):
            cards.update(card for player in state.players for card in player.cards)
            notes.update((note.rule, note.key, bool(note.player)) for note in state.memory)
        self._cards, self._notes = sorted(cards), sorted(notes)
        self.features = (
            *self._position(game.state, game.state.names[0]),
            *(f"choice {index}: {name}" for index in range(max_choices) for name in _CHOICE),
        )

    def observe(self, state: sl.State, name: str) -> NDArray[np.float32]:
        """The state as that player sees it. Choices are shown only to the chooser."""
        choices = np.zeros((self._max_choices, len(_CHOICE)))
        if state.roller.name == name:
            for index in range(len(state.choices)):
                for chance, events in self._ways(state, sl.Choose(index)):
                    effects = _effects(state, state.choices[index], events)
                    choices[index] += [chance * effects[effect] for effect in _CHOICE]
        numbers = [*self._position(state, name).values(), *choices.flat]
        return np.array(numbers, np.float32).clip(-1, 1)

    def _position(self, state: sl.State, name: str) -> Features:
        features = {
            "roll due": float(state.phase == "roll"),
            "turns left": (state.turns_left or 0) / state.turn_limit if state.turn_limit else 1,
            "level": _squashed(state.level - 1),
            **self._memory(state, None),
        }
        seat = state.order.index(name)
        for place, other in enumerate(state.order[seat:] + state.order[:seat]):
            about = self._player(state, state.player(other), name)
            features |= {f"player {place}: {key}": value for key, value in about.items()}
        return features

    def _player(self, state: sl.State, player: sl.Player, viewer: str) -> Features:
        return {
            "square": player.square / state.board.squares,
            "outlook": _outlook(state, player.square),
            "score": _squashed(player.score / state.board.squares),
            "levels won": _squashed(sum(player.name in winners for winners in state.results)),
            "home": player.name in state.home,
            "rival": player in state.rivals(viewer),
            "acting": player == state.current,
            "cards": _squashed(len(player.cards)),
            **{f"card {card}": _squashed(player.cards.count(card)) for card in self._cards},
            **self._memory(state, player.name),
        }

    def _memory(self, state: sl.State, name: str | None) -> Features:
        return {
            f"note {rule} {key}": _squashed(state.recall(rule, key, name))
            for rule, key, is_personal in self._notes
            if is_personal == bool(name)
        }

    def _ways(
        self, state: sl.State, command: sl.Choose
    ) -> Iterable[tuple[float, Sequence[sl.Event]]]:
        """How a choice can go. The game's own luck plays no part, so nothing is foretold."""
        events = sl.decide(state, command, self._rules, sl.Luck(0))
        if not 0 < sl.Luck(0).after(events).draws <= _MOST_DRAWS:
            return [(1, events)]
        return [(float(chance), way) for chance, way in sl.outcomes(state, command, self._rules)]


def _trial(game: sl.Game) -> Iterator[sl.State]:
    """States from some games of this setup, which are the same every time."""
    state, luck, rules = game.state, sl.Luck(0), game.rules
    for step in range(0 if state.over else _TRIAL_STEPS // (1 + len(state.names) // 10)):
        yield state
        command = sl.Choose(step % len(state.choices)) if state.choices else sl.Roll()
        events = sl.decide(state, command, rules, luck)
        state, luck = sl.fold(events, start=state), luck.after(events)
        state = game.state if state.over else state


def _effects(state: sl.State, choice: sl.Choice, events: Sequence[sl.Event]) -> Features:
    """What one way for a choice to go does, as the chooser sees it."""
    after, chooser = sl.fold(events, start=state), state.roller
    name, last = chooser.name, state.board.squares
    target = after.player(choice.pawn or name).square

    def gain(players: Iterable[sl.Player]) -> float:
        return sum(after.player(player.name).square - player.square for player in players) / last

    return {
        "offered": 1,
        "own gain": gain([chooser]),
        "allies' gain": gain(state.allies(name)),
        "rivals' gain": gain(state.rivals(name)),
        "score gain": _squashed((after.player(name).score - chooser.score) / last),
        "cards gained": _squashed(len(after.player(name).cards) - len(chooser.cards)),
        "target": target / after.board.squares,
        "outlook": _outlook(after, target),
        "climbs": any(isinstance(event, sl.Climbed) for event in events),
        "slides": any(isinstance(event, sl.Slid) for event in events),
        "acts again": not after.over and not any(isinstance(e, sl.GoBegan) for e in events),
        "result": (name in after.winners) - (name in after.losers),
    }


def _outlook(state: sl.State, square: int) -> float:
    """What the jumps within a roll of a square add on average, as a share of the board."""
    board, dice = state.board, state.rolling
    ahead = range(square + 1, square + 1 + dice.count * dice.faces)
    return statistics.fmean(board.jumps.get(n, n) - n for n in ahead) / board.squares


def _squashed(number: float) -> float:
    """Any number, brought between -1 and 1 in order: 1 is 1/2, and 2 is 2/3."""
    return number / (1 + abs(number))
