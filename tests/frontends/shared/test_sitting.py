"""A game that is held elsewhere, on the screen and in plain mode."""

import io
import threading

import attrs
import pytest

import snakeladder as sl
from snakeladder.frontends import _launch
from snakeladder.frontends._shared.sitting import Sitting


@attrs.frozen
class NotInstalled:
    name = "not-installed"

    @sl.hookimpl
    def after_move(self, player):
        yield sl.Badged(player, "moved")


class Guest(Sitting):
    """It has Ada's seat in the game `host`, of which it sees only the feed."""

    def __init__(self, folder, host):
        super().__init__(folder, sl.Game.from_events(host.feed()))
        self.host = host

    def acts_for(self, name):
        return name == "Ada"

    def give(self, command):
        self.hear(self.host.apply(command))

    def hear(self, host):
        self.host = host
        self.moved_on(self.game.extend(host.feed(self.game.step + 1)))

    def close(self):
        self.closed = True

    def leave(self):
        return "Goodbye."


@pytest.fixture
def guest(folder, race):
    return Guest(folder, race(players=("Ada", "Ben", sl.Computer("Bot")), rules=[NotInstalled()]))


def test_the_screen_acts_only_for_its_own_seats_and_offers_nothing_local(seat, guest, folder):
    player = seat(guest)
    assert not any(key in player.lines[-1] for key in ("Undo", "Save", "Real dice"))
    assert player.press("space", "space", "u", "d", "s").game.step == 1
    assert ("Roll" in player.lines[-1], "moved" in player.text) == (False, True)
    guest.hear(guest.host.roll(1))
    assert player.wait(5).wait(5).wait(5).game.step == 2
    assert ("Bot to roll" in player.text, list(folder.saves())) == (True, [])
    assert player.press("escape").shell.session.closed


def test_steps_that_arrive_together_are_animated_in_turn(seat, guest):
    player = seat(guest, animation=True)
    guest.hear(guest.host.roll(1).roll(1).roll(1))
    guest.tell("the connection is back")
    titles = [player.wait(0.1).lines[0].split("  ")[-1].strip() for _ in range(30)]
    assert [title for title in dict.fromkeys(titles) if "moving" in title] == [
        f"{name} is moving" for name in ("Ada", "Ben", "Bot")
    ]
    assert (titles[-1], "The connection is back." in player.text) == ("Ada to roll", True)


def test_plain_mode_waits_for_the_others(guest, monkeypatch, capsys):
    def wait(seen):
        threading.Thread(target=guest.hear, args=[guest.host.roll(1)]).start()
        Sitting.wait(guest, seen)

    monkeypatch.setattr(guest, "wait", wait)
    monkeypatch.setattr("sys.stdin", io.StringIO("undo\n3\n\nboard\nquit\n"))
    assert _launch.sit_down(guest, plain=True).step == 3
    said, complaints = capsys.readouterr()
    assert all(f"{name} rolled" in said for name in ("Ada", "Ben", "Bot"))
    assert (said.count("to roll:"), complaints.count("is not a command")) == (5, 2)
    assert complaints.endswith("Goodbye.\n")
