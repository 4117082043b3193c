"""Hard limits, each well above real use, so that absurd input is refused quickly."""

SQUARES = 20_000
COLUMNS = 100
GENERATED_SQUARES = range(10, 10_001)
PLAYERS = 1_000
NAME_LENGTH = 100
DICE = 100
FACES = 1_000
PIPS = 2_000
WEIGHT = 1_000_000
NUMBER = 2**64
"""No whole number in a log, the seed included, is further from zero than this."""

EVENTS_IN_A_STEP = 20_000
REACTION_DEPTH = 50
CHANCE_DEPTH = 10
AUTOMATIC_STEPS = 100_000
OUTCOMES = 100_000
DRAWS_IN_AN_OUTCOME = 40

COMMENT_LENGTH = 1_000
SAVE_BYTES = 512 * 2**20
