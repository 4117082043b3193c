"""Imports run one way, outsiders use only public names, and only the plugins know the variants."""

import ast
import graphlib
import importlib
import importlib.util
import re
import subprocess
import sys
from pathlib import Path

import pytest

import snakeladder as sl

ROOT = Path(__file__).parent.parent
PACKAGES = {
    "core": "snakeladder",
    "plugins": "snakeladder.plugins",
    "frontends": "snakeladder.frontends",
}
CORE_LAYERS = """
    _errors _limits _text _svg _model hooks _rules _describe _decider _log _game_code _game
    _upgrades storage analysis testing __init__ plugins frontends __main__
""".split()  # noqa: SIM905
FRONTEND_LAYERS = """
    _text _streams _online _shared _plain _page _screen _join web _observations pettingzoo
    _launch __init__ _cli app
""".split()  # noqa: SIM905
SCREEN_LAYERS = """
    __init__ drawing controls keys prompt shell parts card background scenes editor welcome
    application terminal
""".split()  # noqa: SIM905
"""In each list, a part may import only those before it."""
LOADED_ON_USE = (
    "analysis",
    "testing._odds",
    "frontends.web",
    "frontends._join",
    "frontends._screen",
)
"""These need an extra, or take a tenth of a second to import."""
PUBLIC = [f"snakeladder{part}" for part in ("", ".hooks", ".storage", ".analysis", ".testing")]


def module_of(file):
    top, *rest = file.relative_to(ROOT).with_suffix("").parts
    return ".".join([PACKAGES.get(top, top), *rest])


SOURCE = {module_of(f): f for top in PACKAGES for f in sorted((ROOT / top).rglob("*.py"))}
EXAMPLES = {module_of(file): file for file in sorted((ROOT / "docs/examples").rglob("*.py"))}


def nodes(file):
    return ast.walk(ast.parse(file.read_bytes()))


def imports(module, code):
    """The full name of each thing that these nodes of a module import."""
    for node in code:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            name = "." * node.level + (node.module or "")
            source = importlib.util.resolve_name(name, module.rpartition(".")[0])
            yield from (f"{source}.{alias.name}" for alias in node.names)


def defining(name):
    """The source file's module in which a name is looked up, if it is one of ours."""
    places = (
        f"{n}{ending}" for n in (name, name.rpartition(".")[0]) for ending in ("", ".__init__")
    )
    return next((place for place in places if place in SOURCE), None)


NEEDS = {m: set(map(defining, imports(m, nodes(file)))) - {None} for m, file in SOURCE.items()}


@pytest.mark.parametrize(
    ("package", "layers"),
    [
        ("snakeladder.", CORE_LAYERS),
        ("snakeladder.frontends.", FRONTEND_LAYERS),
        ("snakeladder.frontends._screen.", SCREEN_LAYERS),
    ],
)
def test_each_layer_imports_only_those_below_it(package, layers):
    layer = {
        module: layers.index(module.removeprefix(package).partition(".")[0])
        for module in SOURCE
        if module.startswith(package)
    }
    assert set(layer.values()) == set(range(len(layers)))
    assert [(m, n) for m in layer for n in NEEDS[m] if layer.get(n, 0) > layer[m]] == []


def test_no_import_of_ours_is_hidden_in_a_function_without_cause():
    hidden = {
        (module, name.removeprefix("snakeladder."))
        for module, file in SOURCE.items()
        for node in nodes(file)
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        for name in imports(module, ast.walk(node))
        if name.startswith("snakeladder.")
    }
    assert hidden
    assert {pair for pair in hidden if not pair[1].startswith(LOADED_ON_USE)} == set()


def test_tools_reach_the_engine_only_through_its_interface():
    tools = [m for m in SOURCE if m.startswith(("snakeladder.analysis", "snakeladder.testing"))]
    used = {n.rpartition(".")[2] for m in tools for n in NEEDS[m] if "._decider." in n}
    assert "stepping" in used
    assert used <= {"stepping", "decide", "outcomes", "computers", "opening"}


def test_no_import_goes_round_in_a_circle():
    assert set(graphlib.TopologicalSorter(NEEDS).static_order()) == set(SOURCE)


def is_public(name):
    module, _, last = name.rpartition(".")
    return name in PUBLIC or (module in PUBLIC and last in importlib.import_module(module).__all__)


@pytest.mark.parametrize("part", ["snakeladder.plugins", "snakeladder.frontends", "docs"])
def test_outsiders_use_only_public_names(part):
    files = {m: file for m, file in (SOURCE | EXAMPLES).items() if m.startswith(part)}
    used = {name for module, file in files.items() for name in imports(module, nodes(file))}
    reached = [n for file in files.values() for n in nodes(file) if isinstance(n, ast.Attribute)]
    used |= {f"snakeladder.{n.attr}" for n in reached if ast.unparse(n.value) == "sl"}
    foreign = [n for n in used if n.startswith("snakeladder") and not n.startswith(part)]
    assert foreign
    assert [name for name in foreign if not is_public(name)] == []
    pried = [n for n in reached if re.match("_[a-z]", n.attr) and ast.unparse(n.value) != "self"]
    assert {ast.unparse(node) for node in pried} <= {"os._exit", "threading._register_atexit"}


def test_plugins_share_only_helpers_and_draw_no_luck_of_their_own():
    plugins = {m: file for m, file in SOURCE.items() if m.startswith("snakeladder.plugins")}
    used = {name for module, file in plugins.items() for name in imports(module, nodes(file))}
    shared = [name.split(".")[2:] for name in used if name.startswith("snakeladder.plugins")]
    assert shared
    assert [(m, name) for m, name in shared if name.startswith("_") or not m.startswith("_")] == []
    assert not {name.partition(".")[0] for name in used} & {"random", "secrets"}


def test_neither_the_core_nor_a_frontend_names_a_variant():
    names = {name for name, v in sl.variants().items() if v.package == "snakeladder"}
    assert len(names) == 22
    names -= {"cards", "questions"}  # A player has cards, and a game file has questions.
    files = [file for module, file in SOURCE.items() if ".plugins." not in module]
    texts = {(f, n.value) for f in files for n in nodes(f) if isinstance(n, ast.Constant)}
    texts.remove((ROOT / "core/analysis/__init__.py", "chain"))  # The Markov chain, in `__all__`.
    assert [(f, text) for f, text in texts if str(text).partition(":")[0] in names] == []


def loaded_by(program, folder):
    program = f"import sys, snakeladder as sl\n{program}\nprint(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=folder, text=True).split()
    assert sl.__name__ in loaded
    return set(loaded)


def test_heavy_libraries_are_loaded_only_when_they_are_needed(tmp_path):
    play = 'sl.Game.new(["Ada", sl.Computer("Bot")], rules=["coop", "levels", "cards"]).play_out()'
    heavy = {
        "numpy",
        "scipy",
        "prompt_toolkit",
        "click",
        "yaml",
        "charset_normalizer",
        "openpyxl",
        "tomlkit",
    }
    assert not loaded_by(f'sl.save({play}, "a"); sl.load("a")', tmp_path) & heavy
