"""Whether estimated chances lie within their margins of long play, as about 95% should.

None of these setups was used to tune the estimates. Long play has an error of its own, which is
added to each margin in quadrature, as for the difference of two samples.
"""

import math

import attrs
import numpy as np

import snakeladder as sl
from snakeladder.analysis import hints, review, win_chances

LONG_PLAY = 400
POSITIONS = 3
"""From each of so many games."""


@attrs.frozen
class Gems:
    """Each 1 that you roll is a gem. When a pawn gets home, the most gems win."""

    name = "gems"

    @sl.hookimpl
    def after_move(self, state, player):
        if 1 in state.faces:
            gems = state.recall(self.name, "gems", player)
            yield sl.Noted(key="gems", value=gems + 1, player=player)

    @sl.hookimpl
    def decide_level(self, state, standings):
        return [max(standings, key=lambda name: state.recall(self.name, "gems", name))]


@attrs.frozen
class Crown:
    """If the turn is a multiple of 3 when a pawn gets home, the last to land on a ten wins."""

    name = "crown"

    @sl.hookimpl
    def after_move(self, state, player):
        if state.player(player).square % 10 == 0 and player not in state.home:
            yield sl.Noted(key="seat", value=1 + state.names.index(player))

    @sl.hookimpl
    def decide_level(self, state):
        seat = state.recall(self.name, "seat")
        return [state.names[seat - 1]] if seat and state.turn % 3 == 0 else None


SETUPS = [
    (3, "starter", ["cards", "overshoot"]),
    (3, "starter", ["coop", "extra-roll"]),
    (3, "hundred", ["slither", "turn-limit:turns=8", "points"]),
    (2, sl.Board.generate(20, seed=3), ["levels:count=3", "pick"]),
    (2, "starter", [Gems(), "pick"]),
    (3, "starter", [Crown(), "overshoot"]),
]


def long_play(state, rules):
    """Each seat's share of the wins, by the public decider alone."""
    wins = np.zeros(len(state.names))
    for seed in range(LONG_PLAY):
        now, luck = state, sl.Luck(seed)
        while not now.over:
            events = sl.decide(now, sl.automatic(now, rules, luck), rules, luck)
            now, luck = sl.fold(events, start=now), luck.after(events)
        wins += [name in now.winners for name in now.names]
    return wins / LONG_PLAY


def figures(seats, board, rules):
    """Each estimate's kind, error and margin, with the share in long play."""
    for seed in range(2):
        game = sl.Game.new(list("ABC"[:seats]), board, rules, seed=seed).play_out()
        positions = [game.at(game.step * (n + 1) // (POSITIONS + 1)) for n in range(POSITIONS)]
        quick = [win_chances(position, quick=True) for position in positions]
        looked_back = review(game)
        for position, first in zip(positions, quick, strict=True):
            truth, full = long_play(position.state, game.rules), win_chances(position)
            assert full.method == "sampled"
            for seat, share in enumerate(truth):
                yield "quick", first.win_chance[seat] - share, first.margin, share
                yield "win_chances", full.win_chance[seat] - share, full.margin, share
                chance = looked_back.chances[position.step][seat]
                yield "review", chance - share, looked_back.margin, share
            if position.state.choices:
                seat, found = position.state.seat, hints(position)
                made = sl.automatic(position.state, game.rules, sl.Luck(0)).index
                yield "hints", found[made] - truth[seat], found.margin, truth[seat]


def report(title, rows):
    print(title)
    for kind in dict.fromkeys(row[0] for row in rows):
        errors, margins, shares = np.array([row[1:] for row in rows if row[0] == kind]).T
        allowed = np.hypot(margins, 1.96 * np.sqrt(shares * (1 - shares) / LONG_PLAY))
        print(
            f"  {kind:12}{np.mean(abs(errors) <= allowed):5.0%} of {len(errors):3} within, "
            f"margin {margins.mean():5.1%}, error {math.sqrt(np.mean(errors**2)):5.1%}",
            flush=True,
        )


def main():
    everything = []
    for seats, board, rules in SETUPS:
        everything += (rows := list(figures(seats, board, rules)))
        report(f"{seats} players, {[getattr(rule, 'name', rule) for rule in rules]}", rows)
    report("All", everything)


if __name__ == "__main__":
    main()
