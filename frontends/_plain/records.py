"""The statistics in sentences."""

from snakeladder.storage import Folder

from .._session import phrases


def statistics(folder: Folder) -> list[str]:
    """A line for each player, over all games."""
    return [
        f"{career.name}: {career.wins:,} won, {career.losses:,} lost, total score {career.score:,}."
        for career in folder.careers()
    ] or [phrases.NO_RESULTS]
