"""What the cards that float over the board say. Each function gives the lines for a width."""

from collections.abc import Sequence
from itertools import cycle

from ..._shared import phrases
from ..._shared.view import View
from ..._text import listed
from .board import pawn_of, seat_style
from .canvas import Line, centred, flow, parted, reads_leftward, styled, width_of, wrap
from .snapshot import Snapshot, last_step_of
from .steps import actor

_CONFETTI = "* . + ' o . * : + "


def to_read(snapshot: Snapshot) -> list[str]:
    """The words of the squares that the last step reached, and what was said of any answer."""
    if snapshot.frame or snapshot.last_read >= snapshot.game.step:
        return []
    step = last_step_of(snapshot.game)
    texts = step["words"]
    if step["asked"] and not step["asked_before"]:
        # It is a computer's question, which must not be taken for that of the player who is up.
        texts = [*texts, f"{actor(snapshot.game)} was asked:", step["asked"]]
    return [*texts, step["verdict"]] if step["verdict"] else texts


def reading(snapshot: Snapshot, width: int) -> list[Line]:
    """Those texts and any question with its answers, set apart so that they are read first."""
    view = snapshot.view
    prompt = "" if snapshot.frame else view["prompt"]
    texts = [text for text in to_read(snapshot) if text not in prompt]
    parts = [centred(styled(text, width, "strong"), width) for text in texts]
    if prompt:
        asked = centred(styled(prompt, width, "heading"), width)
        parts += [asked, _answers(snapshot, width)]
    return [[], *lines, []] if (lines := parted(*parts)) else []


def _answers(snapshot: Snapshot, width: int) -> list[Line]:
    """As a block in the middle. An answer that reads from the right has its key on that side."""
    choices = snapshot.view["choices"]
    margin = max(len(choice["key"]) for choice in choices) + 3
    room = min(width - margin, max(width_of(choice["label"]) for choice in choices))
    leftward = all(reads_leftward(choice["label"]) for choice in choices)
    lines: list[Line] = []
    for index, choice in enumerate(choices):
        tag, style = f"@choice{index}", "cursor" if index == snapshot.cursor else "strong"
        for row, text in enumerate(wrap(choice["label"], room) or [""]):
            key = (f"choice {tag}", f" {choice['key']} ") if not row else (tag, " " * (margin - 1))
            line = [key, (tag, " "), (f"{style} {tag}", text), (tag, " " * (room - width_of(text)))]
            lines.append(line[::-1] if leftward else line)
    return centred(lines, width)


def unread_story(snapshot: Snapshot) -> str:
    """The level's story, from when it begins until the player has put it away."""
    story = "" if snapshot.view["over"] else snapshot.view["story"]
    told = (sentence for step in snapshot.unread() for sentence in step["told"])
    return story if story and any(story in sentence for sentence in told) else ""


def level(snapshot: Snapshot, width: int) -> list[Line]:
    """Who has just won a level and how many each has won, and the next level's story."""
    view, won = snapshot.view, list[Line]()
    decided = view["level_winners"]
    if decided and any(step["level_ended"] for step in snapshot.unread()):
        winners = listed(decided[-1] or ["nobody"])
        won += styled(f"Level {len(decided)} goes to {winners}", width, "heading")
        won += flow([[("", "Levels won:")], *levels_won(view, named=True)], width, " ")
    story = styled(unread_story(snapshot), width)
    return parted(centred(won, width), story and styled(view["level"], width, "heading") + story)


def levels_won(view: View, *, named: bool) -> list[Line]:
    if view["team"]:
        decided = view["level_winners"]
        return [[("", f"{sum(map(bool, decided))} of {len(decided)}")]]
    won = {player["name"]: player["levels_won"] for player in view["players"]}
    if named:
        return [[pawn_of(view, name), ("strong", f" {name} {won[name]} ")] for name in won]
    return [[pawn_of(view, name), ("", str(count))] for name, count in won.items() if count]


def stuck(view: View, width: int, buttons: Sequence[Line]) -> list[Line]:
    told = styled(view["due"], width, "heading") + styled(view["stuck"], width)
    return centred(parted(told, flow(buttons, width, "  ")), width)


def victory(snapshot: Snapshot, width: int, height: int, buttons: Sequence[Line]) -> list[Line]:
    """The result, the move that brought it, the places, and what can be done next.

    Where they do not fit, the confetti goes first, and then the end of a story.
    """
    game, view = snapshot.game, snapshot.view
    head = styled(view["due"], width, "heading")[:2]
    places = _places(view, width)[:3]
    foot = [
        *styled(view["why"], width),
        *(places and [[], *places]),
        [],
        *flow(buttons, width, "  "),
    ]
    last = phrases.whole_move(game, game.step)
    told = styled(" ".join(sentence for sentence in last if sentence != view["due"]), width)
    room = max(0, height - len(head) - len(foot))
    if len(told) > room:
        told = [*told[: room - 1], [("", "...")]] if room > 1 else []
    elif any(player["winner"] for player in view["players"]) and len(told) + 2 <= room:
        confetti = [(seat_style(n), char) for n, char in zip(range(width), cycle(_CONFETTI))]
        head = [confetti, *head, confetti]
    return centred([*head, *told, *foot], width)


def _places(view: View, width: int) -> list[Line]:
    places = {player["name"]: player["place"] for player in view["players"]}
    entries: list[Line] = [
        [("", f"{places[name]} "), pawn_of(view, name), ("strong", f" {wrap(name, width // 2)[0]}")]
        for name in view["standings"]
        if places[name] and len(places) > 1
    ]
    return flow(entries, width, "  ")
