"""Looking back on a game: what the analysis makes of it, and the steps worth a second look."""

import functools
import itertools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal

import attrs

import snakeladder as sl

from .halts import needed_by
from .phrases import percent, whole_move

if TYPE_CHECKING:
    from snakeladder.analysis import Mistake, Review

Sight = Literal["snake", "ladder", "mistake", "turning point"]
REVIEWED: tuple[Sight, ...] = ("mistake", "turning point")
"""The sights that only the analysis can find."""
_LEAST_COST = 0.005
"""A choice that cost less chance to win than this is not worth calling a mistake."""
_NONE: dict[Sight, str] = {
    "snake": "nobody slid down a snake in this game",
    "ladder": "nobody climbed a ladder in this game",
    "mistake": "no mistake was found in this game",
    "turning point": "this game has no turning point",
}


@attrs.frozen
class Hindsight:
    """A review in plain values, which take no NumPy to read. An empty one says `why_not`."""

    why_not: str = ""
    dice: str = ""
    """A sentence on the goes that the dice saved each player, if that can be known."""
    luck: Mapping[str, str] = attrs.Factory(dict)
    """Those goes, by name."""
    chances: Sequence[Sequence[float]] = ()
    """Each seat's chance to win after each step."""
    turning_point: int | None = None
    swing: str = ""
    """What the turning point did to the chances."""
    mistakes: Mapping[int, str] = attrs.Factory(dict)
    """What would have been better, by step."""


@functools.lru_cache(maxsize=1)
def look_back(game: sl.Game) -> Hindsight:
    """It can take many seconds. A replay is worth having without it, so it never raises."""
    try:
        from snakeladder import analysis

        review = analysis.review(game)
    except Exception as error:
        return Hindsight(f"There is no review: {needed_by('it', error) or type(error).__name__}")
    mark = "" if review.method == "exact" else "~"
    return Hindsight(
        dice=review.dice_story,
        luck={p.name: f"{p.goes_saved:+z.0f}" for p in review.players if p.goes_saved is not None},
        chances=review.chances,
        turning_point=review.turning_point,
        swing=_swing(review, game.state, mark),
        mistakes={m.step: _advice(m, mark) for m in review.mistakes if m.cost >= _LEAST_COST},
    )


def _advice(mistake: "Mistake", mark: str) -> str:
    gain = f"{mark}{percent(mistake.cost)}%"
    return f'"{mistake.better}" would have added {gain} to {mistake.player}\'s chance to win.'


def _swing(review: "Review", state: sl.State, mark: str) -> str:
    """For the player who gained most from the game."""
    if (step := review.turning_point) is None:
        return ""
    before, after = review.chances[step - 1 : step + 1]
    gains = [player.result - player.start for player in review.players]
    seat = gains.index(max(gains))
    whose = "The team" if state.team else state.names[seat]
    old, new = (f"{mark}{percent(round(row[seat], 9))}%" for row in (before, after))
    return f"{whose}'s chance to win went from {old} to {new}."


def next_sight(game: sl.Game, sight: Sight, after: int, hindsight: Hindsight) -> int:
    """The first step with such a sight after this one, going round to the start if it must."""

    def shows(step: int) -> bool:
        if sight in REVIEWED:
            return step in (hindsight.mistakes if sight == "mistake" else [hindsight.turning_point])
        jump = sl.Slid if sight == "snake" else sl.Climbed
        return any(isinstance(event, jump) for event in game.at(step).last_events)

    if sight in REVIEWED and hindsight.why_not:
        raise sl.IllegalCommand(hindsight.why_not)
    for step in filter(shows, itertools.chain(range(after + 1, game.step + 1), range(after + 1))):
        return step
    raise sl.IllegalCommand(_NONE[sight])


def remarks(game: sl.Game, step: int, hindsight: Hindsight) -> list[str]:
    """What the review has to say of a step."""
    said = []
    if step == hindsight.turning_point:
        told = " ".join(whole_move(game, step))
        said.append(f"The turning point, step {step:,}: {told} {hindsight.swing}")
    if step in hindsight.mistakes:
        said.append(f"A mistake: {hindsight.mistakes[step]}")
    return said
