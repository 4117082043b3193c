"""Snakes and ladders, drawn between two points."""

import cmath
import itertools
import math
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from .elements import INK, add, coordinates, disc, path

WOOD, DARK_WOOD = "#dba55c", "#7a4d1c"
TONGUE = "M13 0h7l4-3m-4 3l4 3"
SKULL = "M-11 0C-11-15 7-11 13-4Q16 0 13 4C7 11-11 15-11 0Z"


def snake(body: Element, head: Element, start: complex, end: complex, square: int) -> None:
    """The body and the head go into two groups, so that no snake hides another's head."""
    spine = _spine(start, end)
    _body(body, spine)
    add(body, "path", d=path(spine), fill="none", stroke="none", data_snake=square)
    _head(head, spine)


def ladder(group: Element, foot: complex, top: complex) -> None:
    length = abs(top - foot)
    along = (top - foot) / length
    across, overhang = along * 9j, along * 8
    gap = length / round(length / 17)
    rails = " ".join(
        path([foot + side - overhang, top + side + overhang]) for side in (across, -across)
    )
    for colour, thickness in ((DARK_WOOD, 5.5), (WOOD, 3.0)):
        # The rungs are the dashes of one broad line, however long the ladder is.
        rungs = path([foot - along * thickness / 2, top + along * thickness / 2])
        dashes = f"{thickness} {gap - thickness:.3f}"
        add(group, "path", d=rungs, stroke=colour, stroke_width=18, stroke_dasharray=dashes)
        add(group, "path", d=rails, stroke=colour, stroke_width=thickness, stroke_linecap="round")


def _spine(head: complex, tail: complex) -> list[complex]:
    length = abs(tail - head)
    bends = min(max(2, round(length / 70)), 16)
    sway = (tail - head) / length * 1j * min(length / 8, 17)
    parts = [step / (10 * bends) for step in range(10 * bends + 1)]
    return [head + (tail - head) * part + sway * math.sin(math.pi * bends * part) for part in parts]


def _body(group: Element, spine: Sequence[complex]) -> None:
    left, right = [], []
    for step, (point, onward) in enumerate(itertools.pairwise(spine)):
        part = step / len(spine)
        girth = min(5.5 + 10 * part, 7.5) * (1 - part**3)
        side = (onward - point) / abs(onward - point) * 1j * girth
        left.append(point + side)
        right.append(point - side)
    add(group, "path", d=path([*left, spine[-1], *reversed(right)]) + "Z")
    spots = {"stroke_dasharray": "0.1 11", "stroke_linecap": "round", "stroke_width": 4.5}
    back = path(spine[: len(spine) * 4 // 5])
    add(group, "path", d=back, fill="none", stroke="#ffe9a8", **spots)


def _head(group: Element, spine: Sequence[complex]) -> None:
    facing = math.degrees(cmath.phase(spine[0] - spine[1]))
    group.set("transform", f"translate({coordinates(spine[0])}) rotate({facing:.0f})")
    add(group, "path", d=TONGUE, fill="none", stroke="#d1112b", stroke_width=1.6)
    add(group, "path", d=SKULL)
    for eye in (1 - 5j, 1 + 5j):
        disc(group, eye, 3.6, fill="white", stroke_width=0.6)
        disc(group, eye + 1, 1.8, fill=INK, stroke="none")
