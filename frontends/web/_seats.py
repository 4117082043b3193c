"""Who holds a seat, and what last happened to it."""

import hashlib
import secrets
from typing import Literal

import attrs

HOST = None
"""Stands for the host, wherever a seat's name says who acts."""

Change = Literal["taken", "freed", "computer", "person"]

_SENTENCES = {
    ("taken", "owner"): "Someone has taken {name}'s seat.",
    ("freed", "owner"): "{name} left the seat.",
    ("freed", "host"): "The host freed {name}'s seat.",
    ("computer", "owner"): "{name} handed the seat to the computer.",
    ("computer", "host"): "The host handed {name}'s seat to the computer.",
    ("computer", "other"): "{by} handed {name}'s seat to the computer, since {name} was away.",
    ("person", "owner"): "{name} took the seat back from the computer.",
    ("person", "host"): "The host took {name}'s seat from the computer, and freed it.",
}


def new_secret() -> str:
    """A token, or a game's id."""
    return secrets.token_urlsafe(16)


def hashed(token: str) -> str:
    """A token is too random to be guessed from its hash, so it needs no salt."""
    return hashlib.sha256(token.encode()).hexdigest()


@attrs.frozen
class Seat:
    """A row of the table `seats`. A seat has no row until it first changes."""

    id: int
    player: str
    token: str | None = None
    heard: float = 0
    change: Change | None = None
    changed_by: str | None = HOST
    handovers: int = 0

    @property
    def explanation(self) -> str:
        """Its last change, in a sentence."""
        assert self.change
        actor = {HOST: "host", self.player: "owner"}.get(self.changed_by, "other")
        return _SENTENCES[self.change, actor].format(name=self.player, by=self.changed_by)


@attrs.frozen
class SeatChange:
    """What is to happen to a seat, and who does it."""

    player: str
    change: Change
    by: str | None
    token: str | None = None
    """The hash of the token that takes the seat."""

    def applied_to(self, seat: Seat, now: float) -> Seat:
        seat = attrs.evolve(seat, change=self.change, changed_by=self.by)
        if self.change == "taken":
            return attrs.evolve(seat, token=self.token, heard=now)
        # Whoever steps away may come back. Whoever leaves, or is replaced by the host, may not.
        if self.change == "freed" or self.by is HOST:
            return attrs.evolve(seat, token=None)
        return attrs.evolve(seat, handovers=seat.handovers + (self.change == "computer"))
