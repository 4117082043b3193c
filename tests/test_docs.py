"""The manual's examples run, and it leaves nothing public out."""

import doctest
import importlib
import inspect
import os
import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import attrs
import pytest

import snakeladder as sl
from snakeladder.testing import check_variant, given

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "docs" / "examples"
PAGES = {
    page: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
COOKBOOK = ROOT / "docs" / "cookbook.md"


def pages_with(fence):
    pages = [page for page, text in PAGES.items() if f"```{fence}\n" in text]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def blocks(page, fence):
    return re.findall(f"```{fence}\n(.*?)```", PAGES[page], re.DOTALL)


@pytest.fixture
def cookbook(tmp_path, own_registry):
    """The cookbook's recipes, loaded as one plugin. Gives its names."""
    file = tmp_path / "cookbook.py"
    file.write_text("\n\n".join(blocks(COOKBOOK, "python")))
    sl.load_plugin(file)
    return vars(sys.modules[type(sl.variants()["spring"].build({})).__module__])


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(EXAMPLES)
    names = request.getfixturevalue("cookbook") if page == COOKBOOK else {}
    path = os.fspath(page)
    failed, attempted = doctest.testfile(path, module_relative=False, globs=names, encoding="utf-8")
    assert attempted
    assert not failed


@pytest.mark.parametrize("recipe", re.findall(r'name = "(.*)"', PAGES[COOKBOOK]))
def test_every_recipe_keeps_the_contract(cookbook, recipe):
    check_variant(recipe, games=2, board=sl.Board(30, {23: 9, 15: 4}, {3: 11, 12: 19}))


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


def test_the_wrapper_in_the_hooks_reference_does_what_it_says():
    [source] = blocks(ROOT / "docs" / "hooks.md", "python")
    exec(source, names := {"sl": sl})
    rule = type("Calm", (), {"name": "calm", "roll_again": names["roll_again"]})
    first = given(attrs.frozen(rule)(), "extra-roll").when_rolled(6)
    assert first.state.current.name == "Ben"
    assert first.when_rolled(1, 6).state.current.name == "Ada"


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


def test_the_chat_bot_reads_only_the_last_step_for_a_command(tmp_path):
    bot = runpy.run_path(EXAMPLES / "chat_bot.py")["Bot"](tmp_path / "bot.db", rules=())
    for message in ("new Ada", "roll", "roll"):
        bot.hear("attic", "Ada", message)
    bot.db.execute("DELETE FROM steps WHERE step < 2")
    assert bot.hear("attic", "Ada", "roll").startswith("Ada rolled")
    bot.db.close()


def test_the_look_ahead_beats_normal():
    look_ahead = runpy.run_path(EXAMPLES / "look_ahead.py")["look_ahead"]
    game = sl.Game.new([sl.Computer("Bot", look_ahead), sl.Computer("Ben")], "classic", ["pick"])
    wins = [game.rematch(seed=seed).play_out().state.winners == ("Bot",) for seed in range(600)]
    assert sum(wins) > 330  # An even match would give 300, give or take 25.


def in_tables(page):
    """The names in the first column of a page's tables."""
    rows = [row for row in PAGES[ROOT / "docs" / page].splitlines() if row.startswith("| `")]
    return {name for row in rows for name in re.findall(r"`([\w-]+)", row.split(" | ")[0])}


@pytest.mark.parametrize(
    "module", ["", ".hooks", ".testing", ".storage", ".analysis", ".frontends"]
)
def test_every_public_name_has_a_docstring_and_its_module_is_in_the_reference(module):
    package = importlib.import_module(f"snakeladder{module}")
    assert f".. automodule:: {package.__name__}\n" in PAGES[ROOT / "docs" / "api.md"]
    values = [getattr(package, name) for name in package.__all__]
    defined = [value for value in values if inspect.isclass(value) or inspect.isfunction(value)]
    assert [value for value in defined if not value.__doc__] == []


@pytest.mark.parametrize("kind", [sl.Game, sl.State, sl.Board])
def test_every_member_has_a_docstring_or_is_named_on_the_library_s_page(kind):
    code = " ".join(re.findall(r"`([^`\n]+)`", PAGES[ROOT / "docs" / "library.md"]))
    fields = attrs.fields_dict(kind) if attrs.has(kind) else ()
    undescribed = {*fields, *(name for name, value in vars(kind).items() if not value.__doc__)}
    assert {name for name in undescribed if name[0] != "_"} <= set(re.findall(r"\w+", code))


def test_every_error_code_is_documented():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "core").rglob("*.py"))
    codes = set(re.findall(r'\bcode ?= ?"([\w-]+)"', source))
    assert len(codes) > 20
    assert [code for code in codes if f"`{code}`" not in PAGES[ROOT / "docs" / "library.md"]] == []


def test_every_event_is_documented_with_its_fields():
    rows = PAGES[ROOT / "docs" / "saves.md"].splitlines()
    events = [getattr(sl, name) for name in sl.__all__ if name not in ("Event", "Effect")]
    for event in (e for e in events if isinstance(e, type) and issubclass(e, sl.Event)):
        [row] = [
            r for r in rows if r.startswith("| `") and f"`{event.__name__}`" in r.split("|")[1]
        ]
        assert tuple(re.findall(r"\w+", row.split("|")[2])) == event.__match_args__


def test_every_command_variant_and_preset_has_a_row(snakeladder):
    commands = re.findall(r"^  (\w+) ", snakeladder("--help").stdout.split("Commands:")[1], re.M)
    variants = {name for name, v in sl.variants().items() if v.package == "snakeladder"}
    assert "play" in commands
    assert len(variants) == 22
    assert set(commands) <= in_tables("commands.md")
    assert variants <= in_tables("rules.md")
    for name, preset in sl.presets().items():
        rules = ", ".join(f"`{rule}`" for rule in preset.rules)
        assert f"| `{name}` | `{preset.board}` | {rules} |" in PAGES[ROOT / "docs" / "rules.md"]


def test_every_pair_of_variants_that_conflict_is_named():
    [refused] = re.findall(r"which are refused:(.*?)\.", PAGES[ROOT / "docs" / "rules.md"], re.S)
    built_in = [variant for variant in sl.variants().values() if variant.package == "snakeladder"]
    pairs = [(variant.name, other) for variant in built_in for other in variant.conflicts]
    assert set(re.findall(r"`(.*?)`", refused)) == {name for pair in pairs for name in pair}


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\((?!https:|#)([^)#]+)", text):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
