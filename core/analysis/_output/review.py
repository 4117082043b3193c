"""The review of a game, as values and as a report."""

import os
from typing import TYPE_CHECKING

import attrs

from ..._text import listed
from ..._upgrades import default_missing_fields
from .odds import MOST_ROWS, Method, policy_lines
from .result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@attrs.frozen
class Account:
    """How a player's chance to win went from `start` to `result`: `start + luck + choices`.

    `choices` is the effect of everyone's choices. `cost` is what the player lost by their own.
    """

    name: str
    start: float
    luck: float
    choices: float
    cost: float
    result: float
    goes_saved: float | None = None
    """How many goes nearer home the player's rolls took their pawn than average rolls would have,
    or `None` if the goes that a pawn needs cannot be known."""


default_missing_fields(Account)


@attrs.frozen
class Mistake:
    """A choice, the better one, and how much more chance to win that would have left."""

    step: int
    player: str
    chosen: str
    better: str
    cost: float


@attrs.frozen
class Review(Result):
    """A game's course. `print` gives a report. `margin` and `policy` are as in `Chances`."""

    method: Method
    margin: float
    policy: str | None
    chances: tuple[tuple[float, ...], ...] = attrs.field(repr=False)
    """Each seat's chance to win after each step, from step 0."""
    turning_point: int | None
    """The step at which the lead changed for good, if it did."""
    turning_story: str
    players: tuple[Account, ...]
    mistakes: tuple[Mistake, ...]

    @property
    def dice_story(self) -> str:
        """What the dice did for each player, the luckiest first. It is empty if that is unknown."""
        saved = {p.name: round(p.goes_saved) for p in self.players if p.goes_saved is not None}
        deeds = [
            f"{'cost' if goes < 0 else 'saved'} {name} {abs(goes) or 'no'} "
            + ("go" if abs(goes) == 1 else "goes")
            for name, goes in sorted(saved.items(), key=lambda item: -item[1])
        ]
        return f"The dice {listed(deeds)}." if deeds else ""

    def __str__(self) -> str:
        return _report(self)

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """The chances step by step. Saved to any `path`."""
        from .plots import plot_review, saved  # Matplotlib is slow to load.

        names = [player.name for player in self.players]
        return saved(plot_review(names, self.method, self.chances, self.turning_point), path)


def _report(review: Review) -> str:
    sampled = f"sampled, each chance +/- {review.margin:.0%} (95%)"
    lines = [review.dice_story, ""] if review.dice_story else []
    lines += [
        f"Method: {'exact' if review.method == 'exact' else sampled}.",
        *policy_lines(review.policy),
    ]
    lines += ["", f"Chance to win after each step: {', '.join(p.name for p in review.players)}"]
    for step, chances in enumerate(review.chances):
        mark = "  <- turning point" if step == review.turning_point else ""
        lines.append(f"{step:6}" + "".join(f"{chance:8.1%}" for chance in chances) + mark)
    if review.turning_point is not None:
        turning = f"The turning point was step {review.turning_point}"
        lines += ["", f"{turning}: {review.turning_story}"]
    lines += ["", "   start  +  luck  + choices = result   own choices cost"]
    for p in review.players:
        figures = (
            f"{p.start:8.1%} {p.luck:+8.1%} {p.choices:+z10.1%} {p.result:8.1%} {p.cost:18.1%}"
        )
        lines.append(f"{figures}  {p.name}")
    if review.mistakes:
        lines += ["", "Better choices, the costliest first"]
    for m in sorted(review.mistakes, key=lambda mistake: -mistake.cost)[:MOST_ROWS]:
        lines.append(
            f'  Step {m.step}, {m.player}: "{m.better}" beats "{m.chosen}" by {m.cost:.1%}'
        )
    return "\n".join(lines)
