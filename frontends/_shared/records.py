"""The statistics, as every frontend words them."""

from collections.abc import Collection
from typing import Self

import attrs

import snakeladder as sl
from snakeladder.storage import Career, Folder, HeadToHead


def called(player: sl.Seat | Career) -> str:
    """A computer's level tells it apart from its namesakes."""
    return f"{player.name} ({player.computer})" if player.computer else player.name


def score_line(pair: HeadToHead) -> str:
    return f"{called(pair.player)} {pair.wins:,}, {called(pair.rival)} {pair.losses:,}"


@attrs.frozen
class Records:
    careers: list[Career]
    pairs: list[HeadToHead]

    @classmethod
    def of(cls, folder: Folder) -> Self:
        return cls(folder.careers(), folder.head_to_head())

    def among(self, seats: Collection[sl.Seat]) -> Self:
        careers = [c for c in self.careers if sl.Seat(c.name, c.computer) in seats]
        return type(self)(
            careers, [p for p in self.pairs if p.player in seats and p.rival in seats]
        )
