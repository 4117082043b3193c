"""What the logs say of each player: in one game, and over all games."""

from collections import Counter
from collections.abc import Iterable

import attrs

from .._game import Game
from .._model.events import Climbed, Rolled, Slid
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


@attrs.frozen
class Career:
    """One player's finished games. Players of one name are taken for one player."""

    name: str
    wins: int = 0
    losses: int = 0
    score: int = 0
    """The sum of their final scores."""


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
        )
        for player in game.state.players
    ]


def careers(endings: Iterable[State]) -> list[Career]:
    """Over the games in which a person played, with the most wins first."""
    found: dict[str, Career] = {}
    for state in endings:
        if all(player.computer for player in state.players):
            continue
        for player in state.players:
            before = found.get(player.name, Career(player.name))
            found[player.name] = Career(
                player.name,
                before.wins + (player.name in state.winners),
                before.losses + (player.name in state.losers),
                before.score + player.score,
            )
    return sorted(found.values(), key=lambda career: (-career.wins, -career.score, career.name))
