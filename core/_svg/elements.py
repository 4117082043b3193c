"""SVG elements. A point is a complex number, so multiplying by `1j` turns a direction a quarter."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

from .._text import escaped

INK, PAPER = "#33291f", "#fffdf7"


def add(parent: Element, tag: str, text: str = "", /, **attributes: object) -> Element:
    child = SubElement(parent, tag)
    for name, value in attributes.items():
        written = f"{value:.1f}" if isinstance(value, float) else str(value)
        child.set(name.rstrip("_").replace("_", "-"), written)
    # XML forbids control codes, and ElementTree would write them out.
    child.text = escaped(text)
    return child


def write(parent: Element, at: complex, text: str, **attributes: object) -> None:
    add(parent, "text", text, x=at.real, y=at.imag, **attributes)


def box(parent: Element, at: complex, size: complex, **attributes: object) -> Element:
    return add(
        parent, "rect", "", x=at.real, y=at.imag, width=size.real, height=size.imag, **attributes
    )


def disc(parent: Element, at: complex, radius: float, **attributes: object) -> None:
    add(parent, "circle", "", cx=at.real, cy=at.imag, r=radius, **attributes)


def coordinates(at: complex) -> str:
    return f"{at.real:.1f},{at.imag:.1f}"


def path(points: Iterable[complex]) -> str:
    return "M" + " ".join(map(coordinates, points))
