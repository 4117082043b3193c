"""The one view of a game: plain data, ready for JSON, which every frontend only lays out.

`view` shows where a game stands and `step_view` what one step did. `chances_view` and
`answers_view` add what takes the analysis, or the whole log.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypedDict

import snakeladder as sl

from .._text import counted, listed, ordinal
from .choices import ChoiceView, Motion, choice_views, motions_in
from .phrases import percent


class PlayerView(TypedDict):
    name: str
    letter: str
    square: int
    score: int
    computer: str | None
    """A computer's level, or `None` for a person."""
    badges: list[str]
    cards: list[str]
    side: int | None
    """The number of their side, from 1, in a game of sides."""
    levels_won: int | None
    """`None` in a game without levels."""
    winner: bool
    place: str
    """Such as `2nd`, once the game is over. A team has no places."""


class MarkView(TypedDict):
    symbol: str
    text: str
    squares: list[int]


class View(TypedDict):
    """A text is empty where it does not apply."""

    goal: str
    rules: list[str]
    """The variants' titles."""
    level: str
    story: str
    turn: str
    due: str
    """What the game waits for, or how it ended."""
    current: str | None
    over: bool
    stuck: str
    """Why no pawn can ever move again."""
    players: list[PlayerView]
    """In listed order."""
    order: list[str]
    team: bool
    sides: list[list[str]]
    """In a game of sides, each of them. A player with no ally is a side too."""
    line_up: str
    """Such as `Ada and Cleo against Ben and Dev`."""
    level_winners: list[list[str]]
    """The winners of each level that has been decided, in a game of levels."""
    prompt: str
    choices: list[ChoiceView]
    legend: list[MarkView]
    standings: list[str]
    """The names from first to last, once the game is over."""
    why: str
    """What decided the game, unless it simply went to the first pawn home."""


def view_of(game: sl.Game) -> View:
    """The view at a game's cursor, with its rules if they are installed."""
    try:
        return view(game.state, game.rules)
    except sl.RuleError:
        return view(game.state)


def view(state: sl.State, rules: Sequence[sl.Rule] | None = None) -> View:
    """Without its rules, a game has no goal, is never stuck, and its choices lead nowhere."""
    rules = rules if state.rules else ()
    stuck = "" if rules is None else sl.why_stuck(state, rules) or ""
    sides, variants = _sides(state), sl.variants()
    return {
        "goal": "" if rules is None else sl.goal(state, rules),
        "rules": [variants[name].title if name in variants else name for name in state.rules],
        "level": _level(state),
        "story": state.story,
        "turn": _turn(state),
        "due": "The game is stuck" if stuck else due(state),
        "current": state.current.name if state.current else None,
        "over": state.over,
        "stuck": stuck,
        "players": _players(state, sides),
        "order": list(state.order),
        "team": state.team,
        "sides": sides,
        "line_up": " against ".join(map(listed, sides)),
        "level_winners": [list(names) for names in state.results] if _level(state) else [],
        "prompt": state.prompt,
        "choices": choice_views(state, rules),
        "legend": legend(state.marks),
        "standings": list(state.standings) if state.over else [],
        "why": _why(state) if state.over else "",
    }


def due(state: sl.State) -> str:
    """What the game waits for, or how it ended."""
    if not state.over:
        verb = "answer" if state.prompt else "choose" if state.choices else "roll"
        return f"{state.roller.name} to {verb}"
    if state.team:
        return "The team wins!" if state.winners else "The team loses"
    if set(state.winners) in map(set, state.sides):
        return f"{listed(state.winners)} win together!"
    if len(state.winners) > 1 and len(state.losers) == 1:
        return f"{state.losers[0]} loses"
    if not state.winners:
        return "Nobody wins"
    return f"{listed(state.winners)} {'wins' if len(state.winners) == 1 else 'win'}!"


def _turn(state: sl.State) -> str:
    if not state.turn:
        return "Setting up"
    if state.turns_left is None or state.over:
        return f"Turn {state.turn:,}"
    return f"Turn {state.turn:,}, {counted(state.turns_left, 'turn')} left"


def _level(state: sl.State) -> str:
    if state.title:
        return f"Level {state.level}: {state.title}"
    return f"Level {state.level}" if state.level > 1 else ""


def _sides(state: sl.State) -> list[list[str]]:
    if not state.sides:
        return []
    allied = {name for side in state.sides for name in side}
    return [*map(list, state.sides), *([name] for name in state.names if name not in allied)]


def _levels_won(state: sl.State) -> Counter[str]:
    return Counter(name for winners in state.results for name in winners)


def _players(state: sl.State, sides: list[list[str]]) -> list[PlayerView]:
    badges = defaultdict(list)
    for badge in state.badges:
        badges[badge.player].append(badge.text)
    side_numbers = {name: number for number, side in enumerate(sides, 1) for name in side}
    levels_won = _levels_won(state) if _level(state) else None
    places = state.places if state.over and not state.team else None
    winners = set(state.winners)
    return [
        {
            "name": player.name,
            "letter": letter,
            "square": player.square,
            "score": player.score,
            "computer": player.computer,
            "badges": badges[player.name],
            "cards": list(player.cards),
            "side": side_numbers.get(player.name),
            "levels_won": None if levels_won is None else levels_won[player.name],
            "winner": player.name in winners,
            "place": "" if places is None else ordinal(places[player.name]),
        }
        for player, letter in zip(state.players, sl.pawn_letters(state.names), strict=True)
    ]


def legend(marks: Iterable[sl.Marked]) -> list[MarkView]:
    """Each symbol and text, with the squares that have them."""
    squares = defaultdict(list)
    for mark in marks:
        squares[mark.symbol, mark.text].append(mark.square)
    return [{"symbol": key[0], "text": key[1], "squares": on} for key, on in squares.items()]


def _why(state: sl.State) -> str:
    """What decided the game. It is read from the last state alone, so it holds for any rule."""
    if state.level > 1 and state.team:
        return f"The team cleared {sum(map(bool, state.results))} of {state.level} levels."
    if state.level > 1 and state.winners:
        return _why_by_levels(state)
    if state.turns_left == 0 and not (state.home and state.winners):
        return f"The time ran out after {counted(state.turn, 'turn')}."
    if state.home and state.winners and (first := state.home[0]) not in state.winners:
        ahead = _side_score(state, state.winners[0]) > _side_score(state, first)
        return f"{first} got home first, but was beaten on score." if ahead else ""
    return ""


def _why_by_levels(state: sl.State) -> str:
    levels, best = _levels_won(state), state.winners[0]
    second = next((name for name in state.standings if name not in state.winners), None)
    if second is None or levels[second] < levels[best]:
        return f"{listed(state.winners)} won {levels[best]} of {state.level} levels."
    scores = _side_score(state, best), _side_score(state, second)
    if levels[second] > levels[best] or scores[0] <= scores[1]:
        return ""
    return (
        f"{best} and {second} won {counted(levels[best], 'level')} each, "
        f"so the higher score wins: {scores[0]:,} to {scores[1]:,}."
    )


def _side_score(state: sl.State, name: str) -> int:
    return sum(player.score for player in (state.player(name), *state.allies(name)))


# One step.

Way = Literal["walk", "climb", "slide", "leap"]


class RollView(TypedDict):
    player: str
    faces: list[int]


class MotionView(TypedDict):
    player: str
    way: Way
    """A `climb` or a `slide` goes along the whole of a ladder or a snake."""
    origin: int
    target: int


class StepView(TypedDict):
    step: int
    told: list[str]
    roll: RollView | None
    motions: list[MotionView]
    """On the board as it was before the step."""
    words: list[str]
    """What a rule has read out from the squares on which pawns stopped."""
    asked: str
    """The question that was answered in this step."""
    asked_before: bool
    """Whether a question was on show before it. A computer's never is."""
    verdict: str
    """What a rule has said of the answer that was given."""
    level_ended: bool


def step_view(step: int, events: Sequence[sl.Event], before: sl.State) -> StepView:
    """Step 0 has no state before it, so give the state after it."""
    motions = motions_in(events)
    stops = {motion.target for motion in motions}
    notes = [event for event in events if isinstance(event, sl.Noted)]
    roll = events[0] if isinstance(events[0], sl.Rolled) else None
    return {
        "step": step,
        "told": sl.narrate(events, before),
        "roll": None if roll is None else {"player": roll.player, "faces": list(roll.faces)},
        "motions": [
            {"player": x.player, "way": _way(x, before), "origin": x.origin, "target": x.target}
            for x in motions
        ],
        "words": [
            mark.text
            for mark in before.marks
            if mark.square in stops and mark.text and any(mark.text in x.text for x in notes)
        ],
        "asked": next((note.text for note in notes if note.key == "asked"), ""),
        "asked_before": bool(before.prompt),
        "verdict": next((note.text for note in notes if _is_verdict(note)), ""),
        "level_ended": any(isinstance(event, sl.LevelEnded) for event in events),
    }


def _way(motion: Motion, before: sl.State) -> Way:
    if isinstance(motion, sl.Moved | sl.Bounced):
        return "walk"
    if isinstance(motion, sl.Sent) or before.board.jumps.get(motion.origin) != motion.target:
        return "leap"
    return "climb" if isinstance(motion, sl.Climbed) else "slide"


# Win chances.


class ChanceView(TypedDict):
    chance: float
    text: str


class ChancesView(TypedDict):
    step: int
    """They are to be shown only while this is the step on show."""
    exact: bool
    players: dict[str, ChanceView]


def chances_view(step: int, win_chance: Mapping[str, float], exact: bool) -> ChancesView:
    def text(chance: float) -> str:
        return f"{percent(round(chance, 9))}%" if exact else f"~{min(99, percent(chance))}%"

    players = {name: ChanceView(chance=c, text=text(c)) for name, c in win_chance.items()}
    return {"step": step, "exact": exact, "players": players}


# Answers to questions.


class MissedView(TypedDict):
    question: str
    told: str
    """What was said of the wrong answer, which gives the right one."""


class AnswersView(TypedDict):
    name: str
    right: int
    asked: int
    missed: list[MissedView]


def answers_view(events: Iterable[sl.Event]) -> list[AnswersView]:
    """How each player who was asked anything has answered, in the order of their first answers.

    Any rule is counted that notes the question as `asked`, and then its verdict as `right`.
    """
    players: dict[str, AnswersView] = {}
    question = ""
    for note in (event for event in events if isinstance(event, sl.Noted)):
        if note.key == "asked" and note.text:
            question = note.text
        elif note.player and _is_verdict(note):
            blank = AnswersView(name=note.player, right=0, asked=0, missed=[])
            answers = players.setdefault(note.player, blank)
            answers["asked"] += 1
            if note.value:
                answers["right"] += 1
            else:
                answers["missed"].append({"question": question, "told": note.text})
    return list(players.values())


def _is_verdict(note: sl.Noted) -> bool:
    return note.key == "right" and note.player is not None and note.text != ""
