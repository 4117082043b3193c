"""What the logs say of each player: in one game, and over all games."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

import attrs

from .._game import Game
from .._model.events import Climbed, Rolled, Seat, Slid, Started
from .._model.state import State


@attrs.frozen
class Tally:
    """One player's part in one game."""

    name: str
    rolls: int
    """How often they rolled, not counting the roll-off."""
    snakes: int
    """How often their pawn slid down a snake."""
    ladders: int
    """How often it climbed a ladder."""
    score: int
    computer: str | None = None
    """The level of the `Career` that this game adds to, or `None` for a person's."""


@attrs.frozen
class Career:
    """One player's finished games. A player is known by their name and any computer's level."""

    name: str
    wins: int = 0
    losses: int = 0
    score: int = 0
    """The sum of their final scores."""
    computer: str | None = None
    """A computer's level, or `None` for a person."""


@attrs.frozen
class HeadToHead:
    """The games that one of two players won and the other lost. `player` won no fewer."""

    player: Seat
    rival: Seat
    wins: int
    losses: int


Ending = tuple[Started, State]
"""How a finished game began, and how it ended."""


def tallies(game: Game) -> list[Tally]:
    """What each player has done up to the game's cursor, in the order of `state.players`."""
    counts = Counter(
        (event.player, type(event))
        for event in game.events
        if isinstance(event, Rolled | Slid | Climbed)
    )
    return [
        Tally(
            player.name,
            rolls=counts[player.name, Rolled],
            snakes=counts[player.name, Slid],
            ladders=counts[player.name, Climbed],
            score=player.score,
            computer=seat.computer,
        )
        for player, seat in zip(game.state.players, _seats(game.setup, game.state), strict=True)
    ]


def _seats(setup: Started, state: State) -> list[Seat]:
    """Whose record each seat of a game adds to, in the order of `state.players`.

    It is a person's if a person began in it or has it now. So a game that was left to the
    computer still counts, and is no way out of a loss.
    """
    return [
        Seat(seat.name, player.computer and seat.computer)
        for seat, player in zip(setup.players, state.players, strict=True)
    ]


def _counted(endings: Iterable[Ending]) -> Iterator[tuple[dict[str, Seat], State]]:
    """The games that had a person in them, each with its seats by name."""
    for setup, state in endings:
        named = {seat.name: seat for seat in _seats(setup, state)}
        if not all(seat.computer for seat in named.values()):
            yield named, state


def careers(endings: Iterable[Ending]) -> list[Career]:
    """With the most wins first."""
    found: dict[Seat, Career] = {}
    for named, state in _counted(endings):
        for player in state.players:
            seat = named[player.name]
            before = found.get(seat, Career(seat.name))
            found[seat] = Career(
                seat.name,
                wins=before.wins + (player.name in state.winners),
                losses=before.losses + (player.name in state.losers),
                score=before.score + player.score,
                computer=seat.computer,
            )
    return sorted(found.values(), key=lambda c: (-c.wins, -c.score, _alphabetical(c)))


def head_to_head(endings: Iterable[Ending]) -> list[HeadToHead]:
    """With the pair that has met most often first."""
    beat = Counter(
        (named[winner], named[loser])
        for named, state in _counted(endings)
        for winner, loser in itertools.product(state.winners, state.losers)
    )
    pairs = [
        HeadToHead(one, other, wins, beat[other, one])
        for (one, other), wins in beat.items()
        if (-wins, _alphabetical(one)) < (-beat[other, one], _alphabetical(other))
    ]
    return sorted(
        pairs, key=lambda p: (-p.wins - p.losses, _alphabetical(p.player), _alphabetical(p.rival))
    )


def _alphabetical(player: Seat | Career) -> tuple[str, str]:
    return player.name, player.computer or ""
