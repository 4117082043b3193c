"""A game on paper: its board and rules, question cards, and a sheet of answers.

The page is built from elements, so that no text in it can become markup.
"""

import re
import string
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

import snakeladder as sl

from .._shared.offer import PLAIN_RACE
from .._shared.setup import Setup
from .._shared.view import legend
from . import stage

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_SENTENCE_ON_COMPUTERS = re.compile(r"(?<=\. )[^.]*\bcomputer\b[^.]*\.")
"""On paper there are no computer players."""
_CARDS_IN_A_ROW = 2
_MOST_ROWS_ON_A_PAGE = 15


def print_page(setup: Setup) -> str:
    """One HTML page that needs nothing else."""
    content = _sheets(setup.loaded(), answers=True)
    page = Element("html", lang="en")
    head = _add(page, "head")
    _add(head, "meta", charset="utf-8")
    _add(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    SubElement(head, "meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY})
    _add(head, "title").text = content.findtext(".//h1")
    _add(head, "style").text = stage.files()["print.css"]
    _add(page, "body").append(content)
    return f"<!doctype html>\n{_html(page)}\n"


def print_sheets(setup: Setup, *, answers: bool) -> str:
    """The body of that page, for another page that links `print.css`."""
    return _html(_sheets(setup.loaded(), answers=answers))


def _html(element: Element) -> str:
    return tostring(element, encoding="unicode", method="html")


def _add(parent: Element, tag: str, text: str = "", /, **attributes: str) -> Element:
    """A text runs in the direction of its own script."""
    child = SubElement(parent, tag, {key.rstrip("_"): value for key, value in attributes.items()})
    if text:
        child.text = text
        child.set("dir", "auto")
    return child


def _sheets(setup: Setup, *, answers: bool) -> Element:
    preset, game = setup.preset, setup.game()
    assert isinstance(preset, sl.Preset)
    title = (
        (game.state.board.name or "Snakes and Ladders") if preset is PLAIN_RACE else preset.title
    )
    sheets = Element("div", {"class": "sheets"})
    _add(sheets, "h1", title)
    _board(sheets, game.state)
    rules = _add(sheets, "section", class_="rules")
    for paragraph in _rules(preset, game):
        _add(rules, "p", paragraph)
    _legend(sheets, game.state)
    if questions := setup.as_preset().questions:
        _cards(sheets, questions)
    if answers and any(question.answer for question in questions):
        _answers(sheets, title, questions)
    return sheets


def _board(sheets: Element, state: sl.State) -> None:
    """A board that is too tall to read on one page is cut between rows, to be taped together."""
    board = state.board
    drawing = fromstring(board.to_svg(state.marks, legend=False))
    for element in drawing.iter():
        element.tag = element.tag.rpartition("}")[2]  # HTML needs no namespace.
    views = [drawing.attrib["viewBox"]]
    rows_on_a_page = max(_MOST_ROWS_ON_A_PAGE, board.columns)
    if len(board.grid) > rows_on_a_page:
        left, _, width, height = map(int, views[0].split())
        [square] = drawing.iterfind(".//*[@data-square='1']")
        part = rows_on_a_page * round(float(square.attrib["height"]))
        tops = range(0, height + 2 * left, part)  # The margin is as deep as it is wide.
        views = [f"{left} {top} {width} {part}" for top in tops]
    first, *others = (_add(sheets, "svg", viewBox=view, class_="picture") for view in views)
    _add(first, "g", id="board-drawing").extend(drawing)
    for picture in others:
        _add(picture, "use", href="#board-drawing")


def _rules(preset: sl.Preset, game: sl.Game) -> list[str]:
    """A game file's own text may be in any language, so it stands in place of ours.

    The text of a preset that is installed only says whom it suits.
    """
    if not preset.text or preset in (PLAIN_RACE, *sl.presets().values()):
        return [_on_paper(paragraph) for paragraph in game.instructions.split("\n\n")]
    its_own = {rule.name for rule in Setup.of_preset(preset).as_preset().rules}
    added = [(sl.variants()[rule.name], rule) for rule in game.rules if rule.name not in its_own]
    return [preset.text, *(_on_paper(f"{v.title}: {v.text_for(rule)}") for v, rule in added)]


def _on_paper(paragraph: str) -> str:
    return _SENTENCE_ON_COMPUTERS.sub("", paragraph).rstrip()


def _legend(sheets: Element, state: sl.State) -> None:
    entries = _add(sheets, "ul", class_="key")
    for mark in legend(state.marks):
        entry = _add(entries, "li", dir="auto")
        # The direction of an entry is that of its words, as a `bdi` does not count.
        _add(entry, "bdi", mark["symbol"], class_="symbol")
        _add(entry, "b").text = ", ".join(map(str, mark["squares"]))
        _add(entry, "span").text = mark["text"]


def _cards(sheets: Element, questions: Sequence[sl.Question]) -> None:
    table = _add(sheets, "table", class_="cards")
    for index, question in enumerate(questions):
        if index % _CARDS_IN_A_ROW == 0:
            row = _add(table, "tr")
        card = _add(row, "td", dir="auto")
        _add(card, "small").text = str(index + 1)
        _add(card, "p").text = question.text
        choices = _add(card, "ol", type="A")
        for answer in question.answers:
            _add(_add(choices, "li"), "bdi", answer)
    for _ in range(-len(questions) % _CARDS_IN_A_ROW):
        _add(row, "td", class_="blank")


def _answers(sheets: Element, title: str, questions: Sequence[sl.Question]) -> None:
    sheet = _add(sheets, "section", class_="answers")
    _add(_add(sheet, "h2", "Answers: "), "bdi", title)
    table = _add(sheet, "table")
    for number, question in enumerate(questions, 1):
        if question.answer:
            letters = dict(zip(question.answers, string.ascii_uppercase, strict=False))
            row = _add(table, "tr")
            for text in (str(number), question.text, letters.get(question.answer), question.answer):
                _add(row, "td", text or "")
