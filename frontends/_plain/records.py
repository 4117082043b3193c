"""Results and statistics in sentences."""

import snakeladder as sl
from snakeladder.storage import Folder, tallies

from .._shared import phrases, results
from .._shared.records import Records, called, score_line
from .._text import counted


def statistics(folder: Folder) -> list[str]:
    """A line for each player over all games, and one for each pair that has met."""
    records = Records.of(folder)
    lines = [
        f"{called(c)}: {c.wins:,} won, {c.losses:,} lost, total score {c.score:,}."
        for c in records.careers
    ]
    lines += [f"Head to head: {score_line(pair)}." for pair in records.pairs]
    return lines or [phrases.NO_RESULTS]


def summary(game: sl.Game) -> list[str]:
    """What decided a finished game, and each player's part in it, the first first."""
    levels, tally = results.levels_won(game.state), {t.name: t for t in tallies(game)}
    lines = [results.verdict(game.state)]
    for name, place in results.places(game.state).items():
        counts = {"roll": tally[name].rolls, "snake": tally[name].snakes}
        counts["ladder"] = tally[name].ladders
        done = [counted(count, noun) for noun, count in counts.items()]
        won = [] if levels is None else [f"{counted(levels[name], 'level')} won"]
        parts = ", ".join([*won, *done, f"score {tally[name].score:,}"])
        lines.append(f"{place and f'{place}, '}{name}: {parts}.")
    return [line for line in lines if line]
