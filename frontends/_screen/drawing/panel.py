"""The column beside the board: players, the legend, the last roll, and the choices or the rules."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence

import snakeladder as sl

from ..._shared import phrases, report
from . import marks
from .board import pawns
from .canvas import Canvas, Line, line_width, width_of, window, wrap
from .view import View

_PIPS = {
    1: ("     ", "  o  ", "     "),
    2: ("o    ", "     ", "    o"),
    3: ("o    ", "  o  ", "    o"),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}
_DIE_WIDTH = 9
_NAME_ROOM = 8
_CHOICE_ROOM = 6
_FEW_CHOICES = 6
"""More than these, if they do not fit, have the panel to themselves."""
_LEAST_CHOICE_ROOM = 4
"""What the choices keep when the players and the legend need the rest."""


def draw_panel(canvas: Canvas, view: View) -> None:
    """Where all of it does not fit, the dice shrink, and then only the roller's hand is shown.

    After that the same goes for badges. The help page has whatever is left out.
    """
    state = view.state
    choices = [] if view.frame else _choices(canvas, view)
    wanted = sum(map(len, choices)) + 2 if choices else 0
    if len(choices) > _FEW_CHOICES and wanted + len(state.names) >= canvas.height:
        lines = [*_players(canvas, view, 1, every_hand=False, every_badge=False), []]
        canvas.write_lines(0, 0, lines + _scrolled(choices, view, canvas.height - len(lines)))
        return
    notes = [*_sides(canvas, state), *_off_board(canvas, view), *_levels_won(state)]
    room = canvas.height - min(wanted, _CHOICE_ROOM) - len(notes)
    legend_room = max(2, min(canvas.height // 3, room - 1 - len(state.names)))
    legend = marks.legend(canvas, (view.frame or state).marks, legend_room)
    room -= len(legend)
    seats = max(1, canvas.height - 4 - len(legend))
    players = _players(canvas, view, seats, every_hand=True, every_badge=True)
    if len(players) + 2 > room:
        players = _players(canvas, view, seats, every_hand=False, every_badge=True)
    if len(players) > room:
        players = _players(canvas, view, seats, every_hand=False, every_badge=False)
    gap: list[Line] = [[]] if legend and len(players) + 2 < room else []
    lines = [*players, *notes, *gap, *legend]
    roll = _last_roll(canvas, view, pictured=True)
    if len(lines) + len(roll) + wanted > canvas.height:
        roll = _last_roll(canvas, view, pictured=False)
    standing = min(len(lines), canvas.height - _LEAST_CHOICE_ROOM)
    if view.teaching and not choices:
        lines += _how_to_play(canvas, view, canvas.height - len(lines))
    if not view.teaching or len(lines) + len(roll) <= canvas.height:
        lines += roll
    if choices:
        lines = [*lines[: max(standing, canvas.height - min(wanted, _CHOICE_ROOM))], []]
        lines += _scrolled(choices, view, canvas.height - len(lines))
    elif len(lines) + len(rules := _rules(canvas, state)) <= canvas.height:
        lines += rules
    canvas.write_lines(0, 0, lines)


def _players(
    canvas: Canvas, view: View, most: int, *, every_hand: bool, every_badge: bool
) -> list[Line]:
    state = view.state
    columns = {"Score": [str(player.score) for player in state.players]}
    if view.chances:
        columns["Win"] = [chance.rjust(4) for chance in view.chances]
    widths = [max(3, *map(len, cells)) + 1 for cells in columns.values()]
    room = canvas.width - 3 - sum(widths)
    # The board shows the squares too, so they give way to the names.
    informative = state.square_points != 1 or state.level > 1
    squares = len(str(state.board.squares)) + 1
    if informative and room - squares - 2 >= min(_NAME_ROOM, max(map(width_of, state.names))):
        columns = {"Sq": [str(player.square) for player in state.players], **columns}
        widths = [squares, max(widths[0], len(" Score")), *widths[1:]]
        room = canvas.width - 3 - sum(widths)
    heads = "".join(head.rjust(width) for head, width in zip(columns, widths, strict=True))
    lines: list[Line] = [[("faint", heads.rjust(canvas.width))]]

    seats = [state.names.index(name) for name in state.order]
    for seat in window(seats, seats.index(state.seat), most):
        player, acting = state.players[seat], seat == state.seat and not state.over
        line = [
            ("heading", canvas.theme.glyphs["pointer"] if acting else " "),
            pawns(state.names)[seat],
            ("strong" if acting else "", " " + canvas.fit(player.name, room)),
        ]
        for (head, cells), width in zip(columns.items(), widths, strict=True):
            stale = head == "Win" and not view.chances_fresh
            line.append(("faint" if stale else "", cells[seat].rjust(width)))
        lines.append(line)
        if every_badge or acting:
            badges = wrap("; ".join(report.badges_of(state, player.name)), canvas.width - 3)
            lines += [[("badge", f"   {words}")] for words in badges]
        if every_hand or acting:
            hand = wrap(", ".join(player.cards), canvas.width - 3)
            lines += [[("hand", f"   {cards}")] for cards in hand]
    return lines


def _sides(canvas: Canvas, state: sl.State) -> list[Line]:
    """Each side by its names, or as its pawns where those would take too much room."""
    if not state.sides:
        return [[("faint", " All on one side")]] if state.team else []
    sides = report.sides(state)
    named = _opposed([[("", "+".join(side))] for side in sides], canvas.width)
    if len(named) <= max(1, canvas.height // 6) and max(map(line_width, named)) <= canvas.width:
        return named
    pawn = dict(zip(state.names, pawns(state.names), strict=True))
    return _opposed([[pawn[name] for name in side] for side in sides], canvas.width)


def _opposed(sides: Sequence[Line], width: int) -> list[Line]:
    lines: list[Line] = [[("faint", " Sides")]]
    for number, side in enumerate(sides):
        group = [("faint", " v " if number else " "), *side]
        if line_width([*lines[-1], *group]) > width:
            lines.append([("", "    ")])
        lines[-1] += group
    return lines


def _off_board(canvas: Canvas, view: View) -> list[Line]:
    """Square 0, which the board does not draw: its marks and pawns."""
    state, shown = view.state, view.frame or view.state
    places = view.frame.places if view.frame else [player.square for player in state.players]
    line = [pawn for pawn, place in zip(pawns(state.names), places, strict=True) if place == 0]
    if symbols := [m.symbol for m in marks.drawable(shown.marks, canvas.theme) if not m.square]:
        line.insert(0, marks.plate(symbols, canvas.theme, _NAME_ROOM))
    return [[("faint", " Off board "), *line]] if line else []


def _levels_won(state: sl.State) -> list[Line]:
    if not state.results or not (state.title or state.level > 1):
        return []
    line = [("faint", " Levels ")]
    if state.team:
        return [[*line, ("", f"{sum(map(bool, state.results))} of {len(state.results)} won")]]
    wins = Counter(name for result in state.results for name in result).most_common()
    for name, count in wins:
        line += [pawns(state.names)[state.names.index(name)], ("", f"{count} ")]
    return [line]


def _last_roll(canvas: Canvas, view: View, *, pictured: bool) -> list[Line]:
    events = (event for game in view.recent() for event in game.last_events)
    roll = next((event for event in events if isinstance(event, sl.Rolled)), None)
    if roll is None:
        return []
    faces, pawn = roll.faces, pawns(view.state.names)[view.state.names.index(roll.player)]
    heading = [("heading", " Last roll "), pawn]
    if pictured and max(faces) <= len(_PIPS) and len(faces) * (_DIE_WIDTH + 1) <= canvas.width:
        return [[], heading, *_dice(canvas, faces)]
    numbers = canvas.clip(" " + "+".join(map(str, faces)), canvas.width - 12)
    return [[], [*heading, ("strong", numbers)]]


def _dice(canvas: Canvas, faces: Sequence[int]) -> list[Line]:
    glyphs = canvas.theme.glyphs

    def picture(face: int) -> Line:
        top, bottom = (("strong", glyphs[edge] * _DIE_WIDTH) for edge in ("die-top", "die-bottom"))
        rows = (row.replace("o", glyphs["pip"]).center(_DIE_WIDTH) for row in _PIPS[face])
        return [top, *(("die", row) for row in rows), bottom]

    rows = zip(*map(picture, faces), strict=True)
    return [[span for part in row for span in (("", " "), part)] for row in rows]


def _choices(canvas: Canvas, view: View) -> list[list[Line]]:
    choices, found = view.state.choices, []
    margin = max(3, len(f"{len(choices)})"))
    for index, choice in enumerate(choices):
        style, room = "cursor" if index == view.cursor else "", canvas.width - margin - 1
        rows = [(style, line) for line in _label_lines(choice.label, room)]
        rows += [("heading", hint) for hint in view.hints[index : index + 1]]
        # The bracket keeps the number apart from a label that begins with one.
        numbers = itertools.chain([f"{index + 1})"], itertools.repeat(""))
        tag = f"@choice{index}"
        found.append(
            [
                [(f"key {tag}", f"{number:>{margin}} "), (f"{look} {tag}", canvas.fit(text, room))]
                for number, (look, text) in zip(numbers, rows, strict=False)
            ]
        )
    return found


def _label_lines(label: str, width: int) -> list[str]:
    """A number stays with the word before it, or it would be taken for the next choice's."""
    glued = re.sub(r" (?=[0-9])", "\N{NO-BREAK SPACE}", label)
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in wrap(glued, width)] or [""]


def _scrolled(choices: list[list[Line]], view: View, height: int) -> list[Line]:
    """All the choices, or else as many whole ones as fit around the highlighted one."""
    heading, cursor = ("heading", " Chance to win" if view.hints else " Choices"), view.cursor or 0
    if sum(map(len, choices)) < height:
        return [[heading], *itertools.chain(*choices)]
    shown = choices[cursor : cursor + 1]
    for count in range(2, min(len(choices), height)):
        if sum(map(len, more := window(choices, cursor, count))) > height - 2:
            break
        shown = list(more)
    place = ("faint", "" if view.hints else f" {cursor + 1} of {len(choices)}")
    every = [("key @c", " [C]"), ("@c", f" See all {len(choices)}")]
    return [[heading, place], *itertools.chain(*shown), [] if view.cursor is None else every]


def _how_to_play(canvas: Canvas, view: View, height: int) -> list[Line]:
    """This game's instructions, or else the gist of every game's, or else where to find them."""
    more: Line = [("key @?", " [?]"), ("@?", " All the rules")]
    for text in (view.teaching, phrases.HOW_TO_PLAY):
        parts = [wrap(paragraph, canvas.width - 2) for paragraph in text.split("\n\n")]
        body: list[Line] = [[("", f" {line}")] for part in parts for line in ("", *part)][1:]
        if len(body) + 3 <= height:
            return [[], [("heading", " How to play")], *body, more]
    return [[], more][max(0, 2 - height) :]


def _rules(canvas: Canvas, state: sl.State) -> list[Line]:
    variants = sl.variants()
    titles = [variants[name].title if name in variants else name for name in state.rules]
    lines: list[Line] = [[("", f" {line}")] for line in wrap(", ".join(titles), canvas.width - 1)]
    return [[], [("heading", " Rules")], *lines] if lines else []
