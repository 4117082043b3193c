"""The two-player `classic` game written with the `eventsourcing` package, to measure against."""

import random

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

import snakeladder as sl

BOARD = sl.Board.named("classic")
SNAKES, LADDERS, HOME = dict(BOARD.snakes), dict(BOARD.ladders), BOARD.squares


class Race(Aggregate):
    """The same game, told in the same events: Rolled, Moved, Slid, Climbed and Won."""

    def __init__(self, names):
        self.names = names
        self.squares = [0] * len(names)
        self.seat = -1
        self.over = False

    def roll(self, face):
        self.rolled(face)
        target = self.squares[self.seat] + face
        if target <= HOME:
            self.moved(target)
        if target in SNAKES:
            self.slid(SNAKES[target])
        elif target in LADDERS:
            self.climbed(LADDERS[target])
        if self.squares[self.seat] == HOME:
            self.won()

    @event("Rolled")
    def rolled(self, face):
        self.seat = (self.seat + 1) % len(self.names)

    @event("Moved")
    def moved(self, target):
        self.squares[self.seat] = target

    @event("Slid")
    def slid(self, target):
        self.squares[self.seat] = target

    @event("Climbed")
    def climbed(self, target):
        self.squares[self.seat] = target

    @event("Won")
    def won(self):
        self.over = True


class TraditionalRace(Race):
    """With `bounce` and `extra-roll`, which add the events Bounced and Noted."""

    def roll(self, face):
        self.rolled(face)
        target = self.squares[self.seat] + face
        self.moved(min(target, HOME))
        if target > HOME:
            self.bounced(target := 2 * HOME - target)
        if target in SNAKES:
            self.slid(SNAKES[target])
        elif target in LADDERS:
            self.climbed(LADDERS[target])
        if self.squares[self.seat] == HOME:
            self.won()
        elif face == 6:
            self.rolls_again()

    @event("Bounced")
    def bounced(self, target):
        self.squares[self.seat] = target

    @event("Noted")
    def rolls_again(self):
        self.seat -= 1


def play(kind, games):
    """Play whole games, unsaved, and return the number of rolls."""
    dice, rolls = random.Random(1), 0
    for _ in range(games):
        race = kind(["Ada", "Ben"])
        while not race.over:
            race.roll(dice.randint(1, 6))
            rolls += 1
    return rolls


def stored(events):
    """A function that rebuilds a game of this many events from the package's in-memory store."""
    application, race, dice = Application(), Race(["Ada", "Ben"]), random.Random(1)
    while race.version < events:
        race.roll(dice.randint(1, 6))
    application.save(race)
    return lambda: application.repository.get(race.id).version
