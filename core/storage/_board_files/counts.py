"""The bare numbers in a programming exercise's list: its size, and how many jumps follow."""

from typing import NamedTuple

from .draft import LONGEST_SIDE, Draft
from .values import Fault, Text, number


class Count(NamedTuple):
    """A number that stands alone, or beside a heading."""

    number: Text
    kind: str | None
    jumps_above: int


def _highest_square(draft: Draft) -> int:
    return max((max(jump.origin, jump.target) for jump in draft.jumps), default=0)


def settle_counts(counts: list[Count], draft: Draft) -> int:
    """Check numbers that stand alone, and tell how many of them count the jumps below them."""
    top, kind, jumps_above = counts[0]
    first, ends = number(top), [above for _, _, above in counts] + [len(draft.jumps)]
    lists = [(count, end - above) for (count, _, above), end in zip(counts, ends[1:], strict=True)]
    if jumps_above:
        raise Fault(top.where, f"{first} stands alone; a jump needs two squares")
    if not kind and first >= _highest_square(draft) > 0:
        draft.set("squares", lists.pop(0)[0])
    elif not ends[1] and first and len(lists) - 1 in (first, 2 * first):  # An exercise's cases.
        if first > 1:
            raise Fault(top.where, f"{first} test cases are more than one board; keep only one")
        del lists[0]
    for count, found in lists:
        if number(count) != found:
            raise Fault(count.where, f"{count.text} is read as a count, but {found} jumps follow")
    if len(lists) > 2:
        raise Fault(lists[2][0].where, "a third list begins, so this is more than one board")
    return len(lists)


def settle_first_pair(draft: Draft) -> None:
    """Two numbers at the top may count the snakes and the ladders, or the rows and columns."""
    (where, _, first, second), *others = draft.jumps
    snakes = sum(jump.target < jump.origin for jump in others)
    size, area = draft.settings.get("squares"), first * second
    if sorted([first, second]) == sorted([snakes, len(others) - snakes]):
        draft.notices.append((where, f"{first} and {second} are taken for counts, not a jump"))
        del draft.jumps[0]
    elif others and all(jump.stated_kind for jump in others) and (not size or number(size) == area):
        doubt = "only this line has no kind, so it may be the rows and columns"
        if max(first, second) <= LONGEST_SIDE and area >= _highest_square(draft):
            raise Fault(where, f"{doubt}; write 'size {area}' instead, or add the kind")
        draft.notices.append((where, f"{doubt}; it is taken for a jump"))
