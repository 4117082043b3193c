"""What the rules that make a player miss goes share."""

from snakeladder import Badged, Effects, Noted, State


def owe_goes(player: str, goes: int) -> Effects:
    """Remember how many goes the player has yet to miss, and show that beside them."""
    yield Noted(key="goes", value=goes, player=player)
    yield Badged(player, f"{goes} {'go' if goes == 1 else 'goes'} to miss" if goes else "")


def miss_owed_go(state: State, rule: str) -> Effects:
    """The answer to `miss_go`: the roller misses this one, if they owe that rule any."""
    if goes := state.recall(rule, "goes", name := state.roller.name):
        yield Noted(f"{name} misses a go.")
        yield from owe_goes(name, goes - 1)
