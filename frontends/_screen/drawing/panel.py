"""The column beside the board: players, the legend, the last roll, and the choices or the goal."""

import itertools
import re
from collections.abc import Sequence

from ..._shared.rolls import faces_text
from ..._shared.view import PlayerView, View
from . import marks
from .board import pawn_of, pawns
from .canvas import Canvas, Line, flow, line_width, width_of, window, wrap
from .cards import levels_won
from .snapshot import Snapshot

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
_BESIDES_PLAYERS = 4
"""The lines that the choices leave for headings, a hand and the legend."""
_FEW_CHOICES = 6
"""A longer list of choices gets the whole panel, if it does not fit beside the players."""
_LEAST_CHOICE_ROOM = 4
"""The lines that the choices keep when the players and the legend need the rest."""


def draw_panel(canvas: Canvas, snapshot: Snapshot) -> None:
    """The goal and the rules come last if there is room, but at first the goal has a place."""
    view = snapshot.view
    choices = [] if snapshot.frame or view["prompt"] else _choices(canvas, snapshot)
    wanted = sum(map(len, choices)) + 2 if choices else 0
    if len(choices) > _FEW_CHOICES and wanted + len(view["players"]) >= canvas.height:
        lines = [*_players(canvas, snapshot, 1, every_hand=False, every_badge=False), []]
        canvas.write_lines(0, 0, lines + _scrolled(choices, snapshot, canvas.height - len(lines)))
        return
    spare = canvas.height - len(view["players"]) - _BESIDES_PLAYERS
    room = canvas.height - min(wanted, max(_CHOICE_ROOM, spare))
    goal = _section(canvas, "", view["goal"]) if snapshot.instructions else []
    lines = _standing(canvas, snapshot, room - len(goal))
    if snapshot.instructions:
        lines += _how_to_play(canvas, snapshot, room - len(lines))
    rolls = (_last_roll(canvas, snapshot, pictured=pictured) for pictured in (True, False))
    lines += next((roll for roll in rolls if len(lines) + len(roll) <= room), [])
    if choices:
        lines = [*lines[: canvas.height - _LEAST_CHOICE_ROOM], []]
        lines += _scrolled(choices, snapshot, canvas.height - len(lines))
    elif not snapshot.instructions:
        for heading, text in ("Goal", view["goal"]), ("Rules", ", ".join(view["rules"])):
            section = _section(canvas, heading, text)
            lines += section if text and len(lines) + len(section) <= canvas.height else []
    canvas.write_lines(0, 0, lines)


def _standing(canvas: Canvas, snapshot: Snapshot, height: int) -> list[Line]:
    """The players and the legend. Short of room, only the roller's hand is shown.

    After that the same goes for badges. The help page has whatever is left out.
    """
    view = snapshot.view
    notes = [*_sides(canvas, view), *_off_board(canvas, snapshot), *_levels(canvas, view)]
    room = height - len(notes)
    legend_room = max(2, min(canvas.height // 2, room - 1 - len(view["players"])))
    legend = marks.legend(canvas, view["legend"], legend_room)
    room -= len(legend)
    seats = max(1, canvas.height - 4 - len(legend))
    players = _players(canvas, snapshot, seats, every_hand=True, every_badge=True)
    if len(players) + 2 > room:
        players = _players(canvas, snapshot, seats, every_hand=False, every_badge=True)
    if len(players) > room:
        players = _players(canvas, snapshot, seats, every_hand=False, every_badge=False)
    gap: list[Line] = [[]] if legend and len(players) + 2 < room else []
    return [*players, *notes, *gap, *legend]


def _players(
    canvas: Canvas, snapshot: Snapshot, most: int, *, every_hand: bool, every_badge: bool
) -> list[Line]:
    view, state = snapshot.view, snapshot.state
    players = view["players"]
    columns = {"Score": [str(player["score"]) for player in players]}
    if snapshot.chances is not None:
        columns["Win"] = [snapshot.chances.get(player["name"], "").rjust(4) for player in players]
    widths = [max(3, *map(len, cells)) + 1 for cells in columns.values()]
    margin = 2 + max(width_of(letter) for _, letter in pawns(state.names))
    room = canvas.width - margin - sum(widths)
    # The board shows the squares too, so they give way to the names.
    informative = state.square_points != 1 or state.level > 1
    squares = len(str(state.board.squares)) + 1
    if informative and room - squares - 2 >= min(_NAME_ROOM, max(map(width_of, state.names))):
        columns = {"Sq": [str(player["square"]) for player in players], **columns}
        widths = [squares, max(widths[0], len(" Score")), *widths[1:]]
        room = canvas.width - margin - sum(widths)
    heads = "".join(map(str.rjust, columns, widths))
    lines: list[Line] = [[("faint", heads.rjust(canvas.width))]]

    seats = [state.names.index(name) for name in view["order"]]
    for seat in window(seats, seats.index(state.seat), most):
        player, pawn = players[seat], pawns(state.names)[seat]
        acting = player["name"] == view["current"]
        figures = "".join(map(str.rjust, (cells[seat] for cells in columns.values()), widths))
        lines.append(
            [
                ("heading", canvas.theme.glyphs["pointer"] if acting else " "),
                pawn,
                ("", " " * (margin - 1 - width_of(pawn[1]))),
                ("strong" if acting else "", canvas.fit(_name(canvas, player, room), room)),
                ("", figures),
            ]
        )
        if every_badge or acting:
            badges = wrap("; ".join(player["badges"]), canvas.width - 3)
            lines += [[("badge", f"   {words}")] for words in badges]
        if every_hand or acting:
            hand = wrap(", ".join(player["cards"]), canvas.width - 3)
            lines += [[("hand", f"   {cards}")] for cards in hand]
    return lines


def _name(canvas: Canvas, player: PlayerView, room: int) -> str:
    """A computer has a mark, for which its name gives way, and its level if that fits."""
    if not player["computer"]:
        return player["name"]
    marked = f"{canvas.clip(player['name'], room - 2)} {canvas.theme.glyphs['computer']}"
    whole = f"{marked} {player['computer']}"
    return whole if width_of(whole) <= room else marked


def _sides(canvas: Canvas, view: View) -> list[Line]:
    """Each side by its names, or as its pawns where those would take too much room."""
    if not view["sides"]:
        return [[("faint", " All on one side")]] if view["team"] else []
    named = _opposed([[("", "+".join(side))] for side in view["sides"]], canvas.width)
    if len(named) <= max(1, canvas.height // 6) and max(map(line_width, named)) <= canvas.width:
        return named
    return _opposed([[pawn_of(view, n) for n in side] for side in view["sides"]], canvas.width)


def _opposed(sides: Sequence[Line], width: int) -> list[Line]:
    lines: list[Line] = [[("faint", " Sides")]]
    for number, side in enumerate(sides):
        group = [("faint", " v " if number else " "), *side]
        if line_width([*lines[-1], *group]) > width:
            lines.append([("", "    ")])
        lines[-1] += group
    return lines


def _off_board(canvas: Canvas, snapshot: Snapshot) -> list[Line]:
    """Square 0, which the board does not draw: its marks and pawns."""
    state, frame, places = snapshot.state, snapshot.frame, snapshot.places
    line = [pawn for pawn, place in zip(pawns(state.names), places, strict=True) if place == 0]
    if symbols := marks.symbols_by_square((frame or state).marks, canvas.theme).get(0):
        line.insert(0, marks.plate(symbols, canvas.theme, _NAME_ROOM))
    return [[("faint", " Off board "), *line]] if line else []


def _levels(canvas: Canvas, view: View) -> list[Line]:
    if not view["level_winners"]:
        return []
    entries = [[("faint", "Levels")], *levels_won(view, named=False)]
    return [[("", " "), *line] for line in flow(entries, canvas.width - 1, " ")]


def _last_roll(canvas: Canvas, snapshot: Snapshot, *, pictured: bool) -> list[Line]:
    if (roll := next(snapshot.recent_rolls(), None)) is None:
        return []
    faces, heading = roll.faces, [("heading", " Last roll "), pawn_of(snapshot.view, roll.player)]
    if pictured and max(faces) <= len(_PIPS) and len(faces) * (_DIE_WIDTH + 1) <= canvas.width:
        return [[], heading, *_dice(canvas, faces)]
    numbers = canvas.clip(f" {faces_text(faces)}", canvas.width - 12)
    return [[], [*heading, ("strong", numbers)]]


def _dice(canvas: Canvas, faces: Sequence[int]) -> list[Line]:
    glyphs = canvas.theme.glyphs

    def picture(face: int) -> Line:
        top, bottom = (("strong", glyphs[edge] * _DIE_WIDTH) for edge in ("die-top", "die-bottom"))
        rows = (row.replace("o", glyphs["pip"]).center(_DIE_WIDTH) for row in _PIPS[face])
        return [top, *(("die", row) for row in rows), bottom]

    rows = zip(*map(picture, faces), strict=True)
    return [[span for part in row for span in (("", " "), part)] for row in rows]


def _choices(canvas: Canvas, snapshot: Snapshot) -> list[list[Line]]:
    """The lines of each choice: its label, what it leads to, and any hint."""
    choices, found = snapshot.view["choices"], []
    margin = max([2, *(len(choice["key"]) for choice in choices)]) + 1
    room = canvas.width - margin - 1
    for index, choice in enumerate(choices):
        style = "cursor" if index == snapshot.cursor else ""
        rows = [(style, line) for line in _label_lines(choice["label"], room) or [""]]
        rows += [("badge", line) for line in _label_lines(", ".join(choice["leads"]), room)]
        rows += [("heading", hint) for hint in snapshot.hints[index : index + 1] if hint]
        keys = itertools.chain([f"{choice['key']})"], itertools.repeat(""))
        tag = f"@choice{index}"
        found.append(
            [
                [(f"key {tag}", f"{key:>{margin}} "), (f"{look} {tag}", canvas.fit(text, room))]
                for key, (look, text) in zip(keys, rows, strict=False)
            ]
        )
    return found


def _label_lines(label: str, width: int) -> list[str]:
    """A number stays with the word before it, or it would be taken for the next choice's key."""
    glued = re.sub(r" (?=[0-9])", "\N{NO-BREAK SPACE}", label)
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in wrap(glued, width)]


def _scrolled(choices: list[list[Line]], snapshot: Snapshot, height: int) -> list[Line]:
    """All the choices, or else as many whole ones as fit around the highlighted one."""
    figures, cursor = any("%" in hint for hint in snapshot.hints), snapshot.cursor or 0
    heading = "heading", " Chance to win" if figures else " Choices"
    if sum(map(len, choices)) < height:
        return [[heading], *itertools.chain(*choices)]
    shown = choices[cursor : cursor + 1]
    for count in range(2, min(len(choices), height)):
        if sum(map(len, more := window(choices, cursor, count))) > height - 2:
            break
        shown = list(more)
    place = ("faint", "" if figures else f" {cursor + 1} of {len(choices)}")
    every = [("key @c", " [C]"), ("@c", f" See all {len(choices)}")]
    c_is_free = all(choice["key"] != "C" for choice in snapshot.view["choices"])
    offered = snapshot.cursor is not None and c_is_free
    return [[heading, place], *itertools.chain(*shown), every if offered else []]


def _how_to_play(canvas: Canvas, snapshot: Snapshot, height: int) -> list[Line]:
    """This game's instructions, or else its goal, or else where to find them."""
    more: Line = [("key @?", " [?]"), ("@?", " All the rules")]
    for text in filter(None, (snapshot.instructions, snapshot.view["goal"])):
        if len(section := _section(canvas, "How to play", text)) <= height:
            return [*section, more][:height]
    return [[], more][max(0, 2 - height) :]


def _section(canvas: Canvas, heading: str, text: str) -> list[Line]:
    parts = [wrap(paragraph, canvas.width - 2) for paragraph in text.split("\n\n")]
    body: list[Line] = [[("", f" {line}")] for part in parts for line in ("", *part)][1:]
    return [[], [("heading", f" {heading}")], *body]
