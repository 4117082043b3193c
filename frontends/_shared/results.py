"""How a game ended and why, from its last state alone, so that it holds for any rule."""

from collections import Counter

import snakeladder as sl

from .._text import counted, listed, ordinal


def levels_won(state: sl.State) -> Counter[str] | None:
    """By name, in a game of several levels."""
    return Counter(name for won in state.results for name in won) if state.level > 1 else None


def _side(state: sl.State, name: str) -> list[sl.Player]:
    return [state.player(name), *state.allies(name)]


def _side_score(state: sl.State, name: str) -> int:
    return sum(player.score for player in _side(state, name))


def places(state: sl.State) -> dict[str, str]:
    """Each name's place, such as `2nd`, the first first. Allies share one; a team has none."""
    if state.team:
        return dict.fromkeys(state.standings, "")
    levels, order = levels_won(state), {name: at for at, name in enumerate(state.standings)}

    def rank(name: str) -> tuple[int, ...]:
        if levels is None:
            return (min(order[player.name] for player in _side(state, name)),)
        return name not in state.winners, -levels[name], -_side_score(state, name)

    ranks = {name: rank(name) for name in state.standings}
    numbers = {rank: number for number, rank in enumerate(sorted(set(ranks.values())), 1)}
    return {name: ordinal(numbers[ranks[name]]) for name in sorted(ranks, key=ranks.__getitem__)}


def verdict(state: sl.State) -> str:
    """What decided the game, unless it simply went to the first pawn home."""
    levels = levels_won(state)
    if state.team and levels is not None:
        return f"The team cleared {sum(map(bool, state.results))} of {state.level} levels."
    if levels is not None and state.winners:
        return _by_levels(state, levels)
    if state.turns_left == 0 and not (state.home and state.winners):
        return f"The time ran out after {counted(state.turn, 'turn')}."
    if state.home and state.winners and (first := state.home[0]) not in state.winners:
        ahead = _side_score(state, state.winners[0]) > _side_score(state, first)
        return f"{first} got home first, but was beaten on score." if ahead else ""
    return ""


def _by_levels(state: sl.State, levels: Counter[str]) -> str:
    best, others = state.winners[0], [name for name in places(state) if name not in state.winners]
    if not others or levels[others[0]] < levels[best]:
        return f"{listed(state.winners)} won {levels[best]} of {state.level} levels."
    scores = _side_score(state, best), _side_score(state, others[0])
    if levels[others[0]] > levels[best] or scores[0] <= scores[1]:
        return ""
    return (
        f"{best} and {others[0]} won {counted(levels[best], 'level')} each, "
        f"so the higher score wins: {scores[0]:,} to {scores[1]:,}."
    )
