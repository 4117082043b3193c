"""What the logs say of each player: in one game, and over all games."""

from collections import Counter
from collections.abc import Iterable

import attrs

import snakeladder as sl


@attrs.frozen
class Tally:
    """One player's game."""

    name: str
    rolls: int
    snakes: int
    ladders: int
    score: int


@attrs.frozen
class Career:
    """One player's finished games."""

    name: str
    wins: int = 0
    losses: int = 0
    score: int = 0


def tallies(game: sl.Game) -> list[Tally]:
    """In listed order."""
    counts = Counter(
        (event.player, type(event))
        for event in game.events
        if isinstance(event, sl.Rolled | sl.Slid | sl.Climbed)
    )
    return [
        Tally(
            player.name,
            rolls=counts[player.name, sl.Rolled],
            snakes=counts[player.name, sl.Slid],
            ladders=counts[player.name, sl.Climbed],
            score=player.score,
        )
        for player in game.state.players
    ]


def careers(endings: Iterable[sl.State]) -> list[Career]:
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
