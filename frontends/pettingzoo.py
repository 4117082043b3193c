"""Any game as a PettingZoo environment, for reinforcement learning. Needs the extra `rl`."""

import functools
import operator
import random
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Literal, SupportsIndex

import snakeladder as sl
from snakeladder.hooks import Rule

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ImportError as error:
    raise ImportError(
        'this needs the rl extra: pip install ".[rl]" in the project folder'
    ) from error

from ._observations import Observer

__all__ = ["env"]

_CHOICES_PER_SEAT = 10
"""Enough for any mix of the built-in variants."""


def env(
    players: SupportsIndex | Iterable[str | sl.Computer] = 2,
    board: sl.Board | str | SupportsIndex = "starter",
    rules: Iterable[str | Rule | type[Rule]] = (),
    *,
    dice: sl.Dice | str = "1d6",
    order: Literal["roll-off", "listed"] = "roll-off",
    render_mode: Literal["ansi", "human"] | None = None,
    max_choices: int | None = None,
    max_steps: int = 100_000,
) -> AECEnv:
    """An AEC environment in which each seat that is no `Computer` is an agent.

    The setup is given as to `Game.new`, but `players` may be a number. An action is the index of
    a choice, below `max_choices`, or 0 for a roll. Winners get a reward of 1 and losers of -1.
    An episode is truncated after `max_steps`. The attribute `game` is the episode so far, and
    `features` names the entries of an observation.
    """
    if not isinstance(players, Iterable):
        players = (f"player_{seat}" for seat in range(_count("players", players)))
    # A game refuses too many seats as they come, so it sees them before they are listed.
    first = sl.Game.new(players, board, rules, dice, 0, order)
    new_game = functools.partial(first.rematch, board=board)
    if max_choices is None:
        max_choices = _CHOICES_PER_SEAT * len(first.state.names)
    limits = _count("max_choices", max_choices), _count("max_steps", max_steps)
    return OrderEnforcingWrapper(_Environment(new_game, render_mode, *limits))


def _count(name: str, number: Any) -> int:
    if not isinstance(number, SupportsIndex) or operator.index(number) < 1:
        raise sl.IllegalCommand(f"{name} is counted from 1 up, not {number!r}")
    return operator.index(number)


class _Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "snakeladder_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        new_game: Callable[..., sl.Game],
        render_mode: str | None,
        max_choices: int,
        max_steps: int,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise sl.IllegalCommand(f'render_mode is "ansi" or "human", not {render_mode!r}')
        self.render_mode = render_mode
        self.game = new_game(seed=0)
        self.possible_agents = [p.name for p in self.game.state.players if p.computer is None]
        if not self.possible_agents:
            raise sl.IllegalCommand("every seat is a computer's, so there is no agent")
        self._new_game, self._max_choices, self._max_steps = new_game, max_choices, max_steps
        self._seeds = random.Random()
        self._news = range(1)
        """The steps since an agent last acted, that one included."""
        self._observer = Observer(self.game, max_choices)
        self.features = self._observer.features

        # A space holds its own random numbers, so agents share none.
        box = functools.partial(spaces.Box, -1, 1, (len(self.features),), np.float32)
        mask = functools.partial(spaces.Box, 0, 1, (max_choices,), np.int8)
        self.state_space = box()
        self.action_spaces = {agent: spaces.Discrete(max_choices) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict({"observation": box(), "action_mask": mask()})
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        """Begin the game of this seed. The episodes that follow with no seed derive from it."""
        game = self._new_game(seed=self._seeds.getrandbits(53) if seed is None else seed)
        if seed is not None:
            self._seeds.seed(game.setup.seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self._go_on_from(game)

    def step(self, action: SupportsIndex | None) -> None:
        """An action that is masked raises `IllegalCommand`, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if not isinstance(action, SupportsIndex) or not self.action_space(agent).contains(action):
            raise sl.IllegalCommand(f"there is no action {action!r}", code="bad-choice")
        index = operator.index(action)  # A policy may give an array of no dimensions.
        is_a_choice = index or self.game.state.choices
        self._go_on_from(self.game.choose(index) if is_a_choice else self.game.roll())

    def _go_on_from(self, game: sl.Game) -> None:
        """Let the computers play, and then hand over to the next agent."""
        first, game = game.step, game.advance()
        state = game.state
        if len(state.choices) > self._max_choices:
            fault = f"there are {len(state.choices)} choices: give `env` a larger max_choices"
            raise sl.IllegalCommand(fault, code="too-big")
        self.game, self._news = game, range(first, game.step + 1)
        self.agent_selection = self.agents[0] if state.over else state.roller.name
        self.terminations = dict.fromkeys(self.agents, state.over)
        is_cut_short = game.step >= self._max_steps and not state.over
        self.truncations = dict.fromkeys(self.agents, is_cut_short)
        self.rewards = {a: (a in state.winners) - (a in state.losers) for a in self.agents}
        # Trainers stack each step's info into arrays, so the choices' labels cannot go there.
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        state, mask = self.game.state, np.zeros(self._max_choices, np.int8)
        if state.current and state.current.name == agent:
            mask[: len(state.choices) or 1] = 1
        return {"observation": self._observer.observe(state, agent), "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """Nothing is hidden, so this is what the agent who is up observes."""
        return self._observer.observe(self.game.state, self.game.state.roller.name)

    def render(self) -> str | None:
        """The board, the latest steps, the pawns and the choices. `human` prints them."""
        if self.render_mode is None:
            raise sl.IllegalCommand('to render, give `env` a render_mode: "ansi" or "human"')
        state = self.game.state
        lines = [
            str(state.board),
            *self.game.narrate(self._news),
            *(", ".join([f"{p.name} is on {p.square}", *p.cards]) for p in state.players),
            *(f"[{index}] {choice.label}" for index, choice in enumerate(state.choices)),
        ]
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, "", sep="\n")
        return None

    def close(self) -> None:
        """Nothing is held open, but PettingZoo asks this of whatever renders."""
