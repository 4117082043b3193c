"""Odds and reviews as text."""

import math

import numpy as np

from ..._describe.narration import sketch
from ..._text import counted
from .._odds import Odds
from .._review import Review

_BARS, _BAR_WIDTH = 16, 40
_MOST_ROWS = 20


def _policy(policy: str | None) -> list[str]:
    if policy is None:
        return []
    return [f"Choices: {policy if ' ' in policy else f'as the {policy} computer makes them'}."]


def odds_report(odds: Odds) -> str:
    exact = odds.method == "exact"
    mean = (
        f"{odds.mean_rolls:.6f}" if exact else f"{odds.mean_rolls:.1f} +/- {odds.mean_margin:.1f}"
    )
    lines = [
        f"{counted(len(odds.names), 'player')} on {sketch(odds.board)}.",
        "Method: exact." if exact else f"Method: sampled, {odds.games:,} games, 95% intervals.",
        *_policy(odds.policy),
        "",
        f"Rolls in a game: mean {mean}, median {odds.median_rolls}, mode {odds.mode_rolls}, "
        f"fewest {'' if exact else 'seen '}{odds.min_rolls}",
        *_histogram(odds),
        "",
        "Chance to win",
    ]
    for name, chance in zip(odds.names, odds.win_chance, strict=True):
        share = f"{chance:9.4%}" if exact else f"{chance:6.1%} +/- {odds.margin:.1%}"
        lines.append(f"  {share}  {name}")
    board, uses = odds.board, odds.jump_uses
    if uses:
        labels, ends = board.labels, {**board.snakes, **board.ladders}
        busiest = sorted(uses, key=lambda square: -uses[square])[:_MOST_ROWS]
        cut = f", the {_MOST_ROWS} busiest" if len(uses) > _MOST_ROWS else ""
        lines += ["", f"Mean uses in a game{cut}"]
        lines += [f"  {uses[s]:7.3f}  {labels[s]:<4} {s} to {ends[s]}" for s in busiest]
    return "\n".join(lines)


def _histogram(odds: Odds) -> list[str]:
    finished = np.array([0, *odds.finished_by])
    first, last = (np.searchsorted(finished, [1e-4, 0.99]) - 1).tolist()
    width = math.ceil((last - first + 1) / _BARS)
    first = max(odds.min_rolls, first - width) if first - width <= odds.min_rolls else first
    edges = list(range(first, last + width + 1, width))
    reached = finished[np.minimum(edges, len(finished) - 1)]
    bars = [
        (f"{low}-{low + width - 1}" if width > 1 else f"{low}", share)
        for low, share in zip(edges, np.diff(reached), strict=False)
    ]
    bars.append((f"{edges[-1]}+", max(0, 1 - reached[-1])))
    tallest, margin = max(share for _, share in bars), max(len(label) for label, _ in bars)
    return [
        f"  {label:>{margin}} {share:6.1%} {'#' * round(_BAR_WIDTH * share / tallest)}".rstrip()
        for label, share in bars
    ]


def review_report(review: Review) -> str:
    sampled = f"sampled, each chance +/- {review.margin:.0%} (95%)"
    lines = [
        f"Method: {'exact' if review.method == 'exact' else sampled}.",
        *_policy(review.policy),
    ]
    lines += ["", f"Chance to win after each step: {', '.join(p.name for p in review.players)}"]
    for step, chances in enumerate(review.chances):
        mark = "  <- turning point" if step == review.turning_point else ""
        lines.append(f"{step:6}" + "".join(f"{chance:8.1%}" for chance in chances) + mark)
    if review.turning_point is not None:
        lines += ["", f"The turning point was step {review.turning_point}: {review.turning_story}"]
    lines += ["", "   start  +  luck  + choices = result   own choices cost"]
    for p in review.players:
        figures = (
            f"{p.start:8.1%} {p.luck:+8.1%} {p.choices:+z10.1%} {p.result:8.1%} {p.cost:18.1%}"
        )
        lines.append(f"{figures}  {p.name}")
    if review.mistakes:
        lines += ["", "Better choices, the costliest first"]
    for m in sorted(review.mistakes, key=lambda mistake: -mistake.cost)[:_MOST_ROWS]:
        lines.append(
            f'  Step {m.step}, {m.player}: "{m.better}" beats "{m.chosen}" by {m.cost:.1%}'
        )
    return "\n".join(lines)
