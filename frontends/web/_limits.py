"""What one server will take on. Each is far above what friends need, and is in the manual."""

from ._errors import Refusal

BODY_BYTES = 64 * 1024
PLAYERS = 16
SQUARES = 1_000
DICE = 10
FACES = 100
STEPS = 20_000

GAMES = 10_000
NEW_GAMES = 300
NEW_GAMES_MINUTES = 10

WATCHERS = 900
"""Each holds a file descriptor, of which a process often may have only 1,024."""
WATCHERS_OF_A_GAME = 50

WAITING_JOBS = 32
SETUP_SECONDS = 10
CHANCES_SECONDS = 20
STEP_SECONDS = 30
CHOICE_SECONDS = 60


def at_most(most: int, count: int, things: str) -> None:
    if count > most:
        raise Refusal(f"a game here has at most {most:,} {things}", code="too-big")
