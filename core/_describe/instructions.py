"""How to play a particular game: the base rules that still hold, then each variant's text."""

from .._errors import RuleError
from .._model.state import State
from .._rules.resolve import resolve_for
from .._rules.rulebook import Rulebook, bound
from .._rules.variants import describe
from .._rules.wrappers import Wrapped
from .._text import counted
from ..hooks import Rules


def instructions(state: State, rules: Rules) -> str:
    """How to play from this state under its rules, as `Game.instructions` tells it."""
    return how_to_play(state, resolve_for(state, rules))


def how_to_play(state: State, rules: Rulebook | RuleError) -> str:
    """Paragraphs, parted by blank lines. `rules` is an error if they are not to be had."""
    board, book = state.board, bound(()) if isinstance(rules, RuleError) else rules
    start = f"on square {board.start}" if board.start else "just off the board"
    dice = "the dice" if book.dice else "the die" if str(state.dice) == "1d6" else state.dice
    base = [
        f"The board has {board.summary}. Pawns start {start}, and home is square {board.squares}.",
        f"On your go, roll {dice} and move your pawn forward by the roll.",
        "At a ladder's foot you climb to its top. On a snake's head you slide to its tail.",
    ]
    if not (book.travel.plain if isinstance(book.travel, Wrapped) else book.travel):
        base.append("If a roll would take you past home, you stay where you are.")
    if not book.decide_level:
        base.append(f"The first pawn home wins{' the level' if book.after_level else ''}.")
    if state.square_points:
        worth = "" if state.square_points == 1 else f"{state.square_points} x "
        base.append(f"Score = {worth}the square that your pawn is on.")
    if state.turn_limit is not None:
        base.append(f"The limit is {counted(state.turn_limit, 'turn')}.")

    paragraphs = [" ".join(base)]
    for rule in book.rules:
        variant = describe(rule)
        paragraphs.append(f"{variant.title}: {variant.text_for(rule)}")
    if isinstance(rules, RuleError):
        paragraphs.append(f"This game's other rules cannot be shown: {rules}.")
    return "\n\n".join(paragraphs)
