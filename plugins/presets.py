"""The ready-made setups."""

from snakeladder import Preset, hookimpl


@hookimpl
def presets() -> dict[str, Preset]:
    return {
        "traditional": Preset(
            "Traditional",
            "The game in the box: a six rolls again, and too high a roll bounces back from home.",
            board="hundred",
            rules=("bounce", "extra-roll"),
        ),
        "quick": Preset(
            "Quick",
            "A short board, and no waiting for an exact roll.",
            rules=("overshoot", "extra-roll"),
        ),
        "story": Preset(
            "Story",
            "Follow the stolen moon over ever longer boards.",
            rules=("levels:count=7", "overshoot"),
        ),
        "strategy": Preset(
            "Strategy",
            "Pick your die, play your cards, and capture whoever is not on a safe square.",
            board="classic",
            rules=("pick", "cards", "capture", "safe"),
        ),
        "together": Preset(
            "Together",
            "One team against the clock: share the rolls, and bring every pawn home in time.",
            board="classic",
            rules=("coop:turns=18",),
        ),
        "little-ones": Preset(
            "Little ones",
            "A short board, with a sum up to 10 at the foot of each ladder.",
            rules=("overshoot", "quiz:upto=10"),
        ),
    }
