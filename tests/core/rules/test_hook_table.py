"""The hooks' specifications, their table and their page in the manual agree."""

import inspect
import re
from pathlib import Path

import pytest

from snakeladder._rules import combining
from snakeladder._rules.hook_table import HOOKS
from snakeladder.hooks import RuleHooks

PAGE = " ".join((Path(__file__).parents[3] / "docs" / "hooks.md").read_text("utf-8").split())
ANSWERS = {"text": "a reason", "flag": "a bool", "name": "a name", "number": "a number"}
WAYS = {"first_answer": "the first", "pipeline": "a pipeline", "vetoes": "a veto"}


def test_the_table_has_every_hook_in_order():
    assert list(HOOKS) == [name for name in vars(RuleHooks) if not name.startswith("_")]


@pytest.mark.parametrize("name", HOOKS)
def test_a_hook_is_specified_and_documented_as_the_table_has_it(name):
    spec, row = getattr(RuleHooks, name), HOOKS[name]
    single = row.combine in (combining.one_answer, combining.pipeline)
    assert spec.snakeladder_spec["firstresult"] == single

    heading = f"### `{name}({', '.join(list(inspect.signature(spec).parameters)[1:])})` "
    question, answer, way = re.search(
        re.escape(heading) + r"(.*?\?) .*?Answer: (.*?)\. Several rules: (.*?)\.", PAGE
    ).groups()
    check, combine = row.check.__name__, row.combine.__name__
    assert question == spec.__doc__
    assert answer == ANSWERS.get(check, check.replace("_", " "))
    assert way == WAYS.get(combine, combine.replace("_", " "))
