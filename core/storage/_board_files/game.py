"""From a draft to a `Preset`: its rules and dice, and its content in the variants that take it."""

import contextlib
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import attrs

from ..._errors import BoardError, RuleError, SnakeLadderError
from ..._game import Game
from ..._limits import NAME_LENGTH
from ..._model.board import Board
from ..._model.content import SPECIALS, Question, Special, short_text
from ..._model.dice import Dice
from ..._model.preset import Preset
from ..._rules.registry import variants
from ..._rules.resolve import instance, resolve
from ..._rules.variants import Variant, describe
from ..._text import escaped, folded, listed, safe_repr
from .draft import Draft, SpecialEntry
from .source import Source
from .values import Fault, Items, Text, Value, line_of, number

_RULES = 100
_BETWEEN_RULES = re.compile(r"[,;](?! *(?:\w+ *=|-?\d))| and ")


def with_content(
    preset: Preset,
    *,
    questions: Iterable[Question] | None = None,
    specials: Iterable[Special] | None = None,
) -> Preset:
    """The preset with these questions or special squares in place of any that it has.

    Each kind goes to the variant that has an option of such records, which keeps its other
    options. That variant is added if need be, and is removed if it is given none.
    """
    if questions is not None:
        preset = _with_records(preset, Question, tuple(questions))
    return preset if specials is None else _with_records(preset, Special, tuple(specials))


def _with_records(preset: Preset, kind: type, records: Sequence[Any], **options: Any) -> Preset:
    kept = [rule for rule in preset.rules if not _option_for(describe(instance(rule)), kind)]
    if not records:
        return attrs.evolve(preset, rules=kept)
    if present := next((instance(rule) for rule in preset.rules if rule not in kept), None):
        variant = describe(present)
        options = {name: getattr(present, name) for name in variant.options} | options
    else:
        variant = _variant_for(kind)
    rule = variant.build(options | {_option_for(variant, kind): records})
    return attrs.evolve(preset, rules=[*kept, rule])


def _option_for(variant: Variant, kind: type) -> str:
    return next((name for name, option in variant.options.items() if option.content is kind), "")


def _variant_for(kind: type) -> Variant:
    """The variant that takes such records unless the rules name another: ours, if it is there."""
    takers = [variant for variant in variants().values() if _option_for(variant, kind)]
    if not takers:
        raise RuleError(f"no variant on offer takes {kind.__name__} records", code="unavailable")
    return min(takers, key=lambda variant: variant.package != "snakeladder")


def preset_of(draft: Draft, source: Source, questions: tuple[Question, ...]) -> Preset:
    """The finished game, with these questions."""
    title, board = _title(draft, source), _board(draft)
    if isinstance(board, Board) and not board.name:
        board = attrs.evolve(board, name=title[:NAME_LENGTH])
    preset = Preset(title, "", board, _rules(draft.parts.get("rules")))
    if text := draft.parts.get("text"):
        with _blaming(text.where):
            preset = attrs.evolve(preset, text=short_text(line_of(text)))
    if dice := draft.parts.get("dice"):
        with _blaming(dice.where):
            Dice.parse(line_of(dice))
        preset = attrs.evolve(preset, dice=line_of(dice))
    preset = _with_questions(_with_specials(preset, draft.specials), questions, draft)
    with _blaming(draft.parts["rules"].where if "rules" in draft.parts else ""):
        resolve(preset.rules)
    if draft.remarks:
        notice = f"ignored {listed(draft.remarks)}; words to show in the game go under 'text'"
        draft.notices.append((next(iter(draft.remarks.values())), notice))
    return preset


@contextlib.contextmanager
def _blaming(where: str, advice: str = "") -> Iterator[None]:
    try:
        yield
    except SnakeLadderError as error:
        raise Fault(where, f"{error}{advice}") from None


def _title(draft: Draft, source: Source) -> str:
    """The name that the file gives, or else its first title, or else the file's own name."""
    given = [name] if (name := draft.settings.get("name")) and name.text else []
    titles = given + draft.titles or [Text("", escaped(Path(source.path).stem))]
    noticed = {where for where, _ in draft.notices}
    for where, text in titles[1:]:
        if where not in noticed:
            notice = f"ignored {safe_repr(text)}; to show it, put 'Text' in the cell before it"
            draft.notices.append((where, notice))
    with _blaming(titles[0].where):
        return short_text(line_of(titles[0]))


def _board(draft: Draft) -> Board | str:
    if not (draft.has_board or draft.specials) and draft.parts:
        return Preset("", "").board
    board = draft.board()
    is_named = draft.has_board and not draft.lays_out_a_board
    return line_of(draft.parts["board"]) if is_named else board


def _rules(given: Value | None) -> list[str]:
    """Each variant as text under its proper name, from a list or from a line such as `a, b:x=1`."""
    rules: list[str] = []
    for value in given.items if isinstance(given, Items) else [given] if given else []:
        for typed in filter(str.strip, _BETWEEN_RULES.split(line_of(value))):
            if len(rules) == _RULES:
                raise Fault(value.where, f"a game has at most {_RULES} rules")
            name, colon, options = typed.strip().partition(":")
            if folded(name) != "none":
                with _blaming(value.where, "; rules in your own words go under 'text'"):
                    rules.append(variants().find(name.strip()) + colon + options.strip())
                with _blaming(value.where):
                    instance(rules[-1])
    return rules


def _with_specials(preset: Preset, entries: list[SpecialEntry]) -> Preset:
    if len(entries) > SPECIALS:
        fault = f"a game has at most {SPECIALS:,} special squares; remove some"
        raise Fault(entries[SPECIALS].square.where, fault)
    specials = []
    for square, text, action in entries:
        with _blaming(square.where):
            specials.append(Special(number(square), line_of(text), line_of(action)))

    def fault_in_first(count: int) -> str:
        return _refusal(preset.board, specials[:count])

    if specials and fault_in_first(len(specials)):
        # The variant's refusal names no row, so bisect for the first square that it refuses.
        count = bisect_left(range(len(specials)), True, 1, key=lambda n: bool(fault_in_first(n)))
        raise Fault(entries[count - 1].square.where, fault_in_first(count))
    return with_content(preset, specials=specials)


def _refusal(board: Board | str, specials: list[Special]) -> str:
    """Why the variant that takes these squares would not play them on the board."""
    try:
        # The questions may come later, so one that can be asked on any board stands in for them.
        trial = _with_records(Preset("", ""), Question, (Question("?"),), ask="every-go")
        Game.new(["Ada", "Ben"], board, with_content(trial, specials=specials).rules, seed=0)
    except RuleError as error:
        return re.sub(r"^rule \S+( cannot be played)?: ", "", str(error))
    except BoardError:  # Whether pawns can get home depends on the other rules and on the dice.
        pass
    return ""


def _with_questions(preset: Preset, questions: tuple[Question, ...], draft: Draft) -> Preset:
    if not (ask := draft.parts.get("ask")):
        return with_content(preset, questions=questions) if questions else preset
    with _blaming(ask.where):
        variant = _variant_for(Question)
        value = variant.options["ask"].read(line_of(ask))
        if questions:
            return _with_records(preset, Question, questions, ask=value)
    # The setting waits for questions from another file.
    return attrs.evolve(preset, rules=[*preset.rules, f"{variant.name}:ask={value}"])
