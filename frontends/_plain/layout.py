"""The view in sentences, for plain mode and the `show` command."""

import snakeladder as sl
from snakeladder.storage import Folder, tallies

from .._shared import phrases
from .._shared.records import Records, called, score_line
from .._shared.view import MarkView, PlayerView, View, answers_view, view_of
from .._text import counted, listed


def player(view: View, player: PlayerView) -> str:
    """Where a player is, with their score, levels, badges, cards and side."""
    name, side = player["name"], view["sides"][player["side"] - 1] if player["side"] else []
    allies = [ally for ally in side if ally != name]
    parts = [
        f"{name} ({player['computer']} computer)" if player["computer"] else name,
        f" is on {player['square']}",
        f", score {player['score']}" if player["score"] != player["square"] else "",
        f", {counted(player['levels_won'], 'level')} won" if player["levels_won"] else "",
        f" ({'; '.join(player['badges'])})" if player["badges"] else "",
        f", holding {listed(player['cards'])}" if player["cards"] else "",
        f", on a side with {listed(allies)}" if allies else "",
    ]
    return f"{''.join(parts)}."


def standing(view: View) -> str:
    headings = [f"{heading}." for heading in (view["level"], view["turn"]) if heading]
    return " ".join([*headings, *(player(view, one) for one in view["players"])])


def choices(view: View) -> list[str]:
    """Any question, and then a line for each choice."""
    lines = [view["prompt"]] if view["prompt"] else []
    for choice in view["choices"]:
        leads = f": {'; '.join(choice['leads'])}" if choice["leads"] else ""
        lines.append(f"  {choice['key']}. {choice['label']}{leads}")
    return lines


def marks(legend: list[MarkView]) -> list[str]:
    def sentence(mark: MarkView) -> str:
        squares = listed(map(str, mark["squares"]))
        these = f"Square {squares} is" if len(mark["squares"]) == 1 else f"Squares {squares} are"
        return f"{these} marked {mark['symbol']}" + (f" ({mark['text']})." if mark["text"] else ".")

    return [sentence(mark) for mark in legend]


def board(game: sl.Game) -> list[str]:
    return [*phrases.jumps(game.state.board), *marks(view_of(game)["legend"])]


def results(game: sl.Game, view: View) -> list[str]:
    """What decided a finished game, each player's part in it, and the questions missed."""
    players = {player["name"]: player for player in view["players"]}
    tally = {tally.name: tally for tally in tallies(game)}
    answers = {answers["name"]: answers for answers in answers_view(game.events)}
    lines, missed = [view["why"]] if view["why"] else [], []
    for name in view["standings"]:
        place, levels = players[name]["place"], players[name]["levels_won"]
        parts = [] if levels is None else [f"{counted(levels, 'level')} won"]
        parts.append(counted(tally[name].rolls, "roll"))
        parts.append(counted(tally[name].snakes, "snake"))
        parts.append(counted(tally[name].ladders, "ladder"))
        if own := answers.get(name):
            parts.append(f"{own['right']} of {counted(own['asked'], 'answer')} right")
            missed += [f"{name} missed: {m['question']} {m['told']}" for m in own["missed"]]
        parts.append(f"score {tally[name].score:,}")
        lines.append(f"{place and f'{place}, '}{name}: {', '.join(parts)}.")
    return [*lines, *missed]


def statistics(folder: Folder) -> list[str]:
    """A line for each player over all games, and one for each pair that has met."""
    records = Records.of(folder)
    lines = [
        f"{called(c)}: {c.wins:,} won, {c.losses:,} lost, total score {c.score:,}."
        for c in records.careers
    ]
    lines += [f"Head to head: {score_line(pair)}." for pair in records.pairs]
    return lines or [phrases.NO_RESULTS]
