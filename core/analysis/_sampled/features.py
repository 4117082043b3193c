"""A position as a few numbers for each seat, which may bear on that seat's chance to win.

They are read from the state alone, so they exist under any rules. How much each matters, and in
which direction, is left to the fit.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from ..._decider.computers import progress_under
from ..._model.state import State, side_of
from ..._rules.rulebook import Rulebook
from .._exact.table import Flags, Floats
from .._lone_pawn import LonePawn, lone_pawn

_MOST_COUNTERS = 16
_MOST_NAMED_SEATS = 8
_NO_LIMIT = 1e9
AT_HOME = 0.01
"""A pawn that needs fewer goes than this is home."""


class Readings(NamedTuple):
    """Arrays by position and seat."""

    goes: Floats
    """How many a lone pawn would need from the seat's square."""
    wait: Floats
    """The share of a turn that passes before the seat's go."""
    place: Floats
    """The same from the start of a turn."""
    score: Floats
    levels_won: Floats
    levels_to_come: Floats
    turns_left: Floats
    side: Floats
    """A number that allies share."""
    counters: Floats
    """First by kind: the cards held, a rule's notes on the player, and its measure of progress."""


class Features:
    """Only by playing can one learn how many levels there are, and which cards and notes."""

    def __init__(self, rules: Rulebook, played: Sequence[State]) -> None:
        self._rules = rules
        self._last_level = max(state.level for state in played)
        self._pawns: dict[tuple[int, int], LonePawn] = {}
        seen = Counter(key for state in played for key, _, _ in self._counts(state))
        self._counters = {key: n for n, (key, _) in enumerate(seen.most_common(_MOST_COUNTERS))}

    def pawn(self, state: State) -> LonePawn:
        # A rule may move the jumps at every turn, so one board stands for all of its level.
        key = state.level, state.board.squares
        if key not in self._pawns:
            self._pawns[key] = lone_pawn(state, self._rules)
        return self._pawns[key]

    def read(self, states: Sequence[State]) -> Readings:
        counters = np.zeros((len(self._counters), len(states), len(states[0].names)))
        for row, state in enumerate(states):
            for key, seat, count in self._counts(state):
                if key in self._counters:
                    counters[self._counters[key], row, seat] += count
        by_seat = np.array(list(map(self._seats, states))).transpose(2, 0, 1)
        return Readings._make([*by_seat, counters])

    def _seats(self, state: State) -> list[tuple[float, ...]]:
        goes, seats, turns = self.pawn(state).goes, len(state.names), state.turns_left
        places = {name: place for place, name in enumerate(state.order)}
        acting = places[state.roller.name]
        return [
            (
                goes[player.square],
                (places[player.name] - acting) % seats / seats,
                places[player.name] / seats,
                player.score,
                sum([player.name in winners for winners in state.results]),
                max(0, self._last_level - state.level),
                _NO_LIMIT if turns is None else turns,
                places[side_of(state, player.name)[0]],
            )
            for player in state.players
        ]

    def _counts(self, state: State) -> list[tuple[Hashable, int, int]]:
        """Each counter's key, with a seat and what to add for it."""
        names = state.names
        counts: list[tuple[Hashable, int, int]] = [
            (card, seat, 1) for seat, player in enumerate(state.players) for card in player.cards
        ]
        counts += [
            ((n.rule, n.key), names.index(n.player), n.value) for n in state.memory if n.player
        ]
        if self._rules.progress:
            counts += [
                (None, n, progress_under(self._rules, state, x)) for n, x in enumerate(names)
            ]
        return counts


class _Sides:
    def __init__(self, side: Floats) -> None:
        self._allied: Flags = side[:, :, None] == side[:, None, :]
        self._size = self._allied.sum(axis=2)
        self._rivals = side.shape[1] - self._size

    def mean(self, values: Floats) -> Floats:
        """Of each seat's side."""
        means: Floats = (self._allied * values[:, None]).sum(axis=2) / self._size
        return means

    def lead(self, values: Floats) -> Floats:
        """Of each seat's side, over the average rival. With no rival, it is over 0."""
        own = self.mean(values)
        theirs = values.sum(axis=1, keepdims=True) - own * self._size
        lead: Floats = own - theirs / self._rivals.clip(1)
        return lead

    def leads(self, values: Floats) -> tuple[Floats, Floats]:
        """The same over the best rival, and over the worst."""
        own = self.mean(values)
        best = np.where(self._allied, -np.inf, own[:, None]).max(axis=2)
        worst = np.where(self._allied, np.inf, own[:, None]).min(axis=2)
        return own - np.where(self._rivals, best, 0), own - np.where(self._rivals, worst, 0)


def inputs_of(at: Readings) -> tuple[Floats, Floats]:
    """By position, seat and feature: those that mostly matter, and those that seldom do."""
    sides = _Sides(at.side)
    time = sides.mean(at.goes + at.wait)
    # In a random walk, a lead is as safe as its size over the root of the time that is left.
    root, urgency = (
        np.sqrt(time),
        (1 + np.minimum(time.min(axis=1)[:, None], at.turns_left)) ** -0.5,
    )
    race = sides.leads(-root)
    in_level = [*race, sides.lead(-root), sides.leads(-np.log1p(time))[0]]
    in_level += [sides.lead(at.wait) * urgency, sides.lead((at.goes < AT_HOME).astype(float))]
    under_a_limit = [
        *(lead * np.minimum(1, at.turns_left / (1 + time)) for lead in race),
        *(lead * urgency for lead in sides.leads(at.score)),
        np.sqrt(at.turns_left) - root,
        np.log1p(at.turns_left) - np.log1p(time),
    ]
    in_level += [feature * (at.turns_left < _NO_LIMIT) for feature in under_a_limit]

    ahead = sides.leads(at.levels_won)[0]
    undecided = np.abs(ahead) <= at.levels_to_come + 1
    weight = undecided / np.sqrt(1 + at.levels_to_come)
    main = [np.ones_like(time), *(feature * weight for feature in in_level)]
    main += [np.tanh(race[0]) * weight, ahead * weight, np.sign(ahead) * ~undecided]

    named = np.eye(time.shape[1])[:_MOST_NAMED_SEATS, None]
    extra = [sides.lead(at.place), *map(sides.mean, named)]
    for lead in map(sides.lead, (at.score, *at.counters)):
        extra += [lead * weight, lead * weight * urgency]
    return np.stack(main, axis=2), np.stack(extra, axis=2)
