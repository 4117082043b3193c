"""The manual's examples run, and it leaves nothing public out."""

import doctest
import importlib
import os
import re
import runpy
import shlex
import shutil
from pathlib import Path

import attrs
import pytest

import snakeladder as sl
from snakeladder.hooks import RuleHooks

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "docs" / "examples"
PAGES = {
    page: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
MANUAL = "\n".join(PAGES.values())


def pages_with(fence):
    pages = [page for page, text in PAGES.items() if f"```{fence}\n" in text]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def blocks(page, fence):
    return re.findall(f"```{fence}\n(.*?)```", PAGES[page], re.DOTALL)


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(EXAMPLES)
    failed, attempted = doctest.testfile(os.fspath(page), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


@pages_with("sh")
def test_shell_examples(page, snakeladder, tmp_path):
    shutil.copy(EXAMPLES / "unlucky.py", tmp_path)
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        done = snakeladder(*arguments)
        assert program == "snakeladder"
        assert done.stdout or done.stderr


def test_the_tutorial_s_files_play(snakeladder, tmp_path):
    rule, computer = blocks(ROOT / "docs" / "plugins.md", "python")
    assert rule == (EXAMPLES / "unlucky.py").read_text()
    (tmp_path / "rule.py").write_text(rule)
    (tmp_path / "computer.py").write_text(computer)
    plugins = "--plugin", "rule.py", "--plugin", "computer.py", "--computer", "Bot:reckless"
    told = snakeladder("auto", *plugins, "--rule", "unlucky", "--rule", "pick", "--rolls", "6+6")
    assert told.stdout.endswith("moved to 13.\nUnlucky 13!\nBot misses a go.\n")


def test_the_chat_bot_keeps_its_rooms_apart_across_a_restart(tmp_path):
    bot_class = runpy.run_path(EXAMPLES / "chat_bot.py")["Bot"]
    bot = bot_class(tmp_path / "bot.db")
    bot.hear("attic", "Ada", "new Ada")
    bot.hear("cellar", "Ben", "new Ben Cleo")
    assert "Ada is to roll" in bot.hear("attic", "Ben", "roll")
    assert "no game" in bot.hear("hall", "Ben", "roll")
    rolled = bot.hear("attic", "Ada", "roll")
    assert re.match(r"Ada rolled \d\+\d\. \[0\] Move", rolled)
    bot.hear("attic", "Ada", "undo")
    assert bot.hear("attic", "Ada", "roll") == rolled
    bot.db.close()

    bot = bot_class(tmp_path / "bot.db")
    moved = bot.hear("attic", "Ada", "choose 0")
    assert moved.startswith("Ada moved to")
    assert bot.hear("attic", "Ada", "recap").endswith(moved)
    assert (bot.game("attic").step, bot.game("cellar").step) == (2, 0)
    bot.db.close()


@pytest.mark.parametrize(
    "module", ["", ".hooks", ".testing", ".storage", ".analysis", ".frontends"]
)
def test_every_public_name_is_documented(module):
    names = importlib.import_module(f"snakeladder{module}").__all__
    assert [name for name in names if not re.search(rf"[`.]{name}\b", MANUAL)] == []


@pytest.mark.parametrize("kind", [sl.Game, sl.State, sl.Board, RuleHooks])
def test_every_member_and_hook_is_documented(kind):
    fields = attrs.fields_dict(kind) if attrs.has(kind) else ()
    names = [name for name in (*vars(kind), *fields) if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"[`.( ]{name}[`(,=]", MANUAL)] == []


def test_every_event_is_documented_with_its_fields():
    rows = PAGES[ROOT / "docs" / "saves.md"].splitlines()
    events = [getattr(sl, name) for name in sl.__all__ if name not in ("Event", "Effect")]
    for event in (e for e in events if isinstance(e, type) and issubclass(e, sl.Event)):
        [row] = [
            r for r in rows if r.startswith("| `") and f"`{event.__name__}`" in r.split("|")[1]
        ]
        assert tuple(re.findall(r"\w+", row.split("|")[2])) == event.__match_args__


def test_every_command_and_variant_is_documented(snakeladder):
    commands = re.findall(r"^  (\w+) ", snakeladder("--help").stdout.split("Commands:")[1], re.M)
    variants = re.findall(r"^(\S+)  \(from snakeladder\)", snakeladder("rules").stdout, re.M)
    assert (len(commands), len(variants)) == (13, 14)
    assert [name for name in commands + variants if f"\n| `{name}" not in MANUAL] == []


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\((?!https:|#)([^)#]+)", text):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
