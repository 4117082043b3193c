"""What is on offer, how it is named, and how options survive a save."""

import pickle
import subprocess
import sys

import attrs
import pytest

import snakeladder as sl
from snakeladder.plugins.mines import Mines

pytestmark = pytest.mark.usefixtures("own_registry")

OWN_MINES = """
import attrs, snakeladder as sl

@attrs.frozen
class Mines:
    name = "mines"
    version = VERSION

    @sl.hookimpl
    def after_move(self):
        yield sl.Noted("Mine, all mine.")
"""


@pytest.fixture
def plugin(tmp_path):
    def load(text):
        (tmp_path / "plugin.py").write_text(text)
        sl.load_plugin(tmp_path / "plugin.py")

    return load


def test_a_variant_says_enough_to_build_a_form():
    variants = sl.variants()
    sixes, coop = variants["three-sixes"], variants["coop"]
    assert (sixes.title, sixes.menu, sixes.requires) == ("Three sixes", "house", ("extra-roll",))
    assert "where the go began" in sixes.text
    assert "the start" in sixes.text_for(sixes.build({"penalty": "restart"}))
    assert (coop.package, "loser" in coop.conflicts) == ("snakeladder", True)
    options = sixes.options["penalty"], coop.options["turns"], variants["mines"].options["squares"]
    assert [(o.type, o.default, o.range, o.values) for o in options] == [
        (str, "cancel", None, ("cancel", "restart")),
        (int, None, (1, 100_000), (None,)),
        (tuple, (), (1, 20_000), ()),
    ]
    for variant in variants.values():
        assert all(o.read(o.write(o.default)) == o.default for o in variant.options.values())


def test_names_are_matched_whatever_their_case_or_separators():
    def new(level, board, *rules):
        return sl.Game.new(["Ada", sl.Computer("Bot", level)], board, rules, seed=1)

    typed = new(
        "EASY", "Classic", "Bounce", "co-op:Turns=9", "three_sixes:penalty=Restart", "Extra roll"
    )
    assert typed == new("easy", "classic", "bounce", "coop:turns=9", "three-sixes:penalty=restart")
    assert sl.presets().find("Little Ones") == "little-ones"


def test_a_plugin_offers_boards_presets_and_a_level_that_is_named_as_a_variant(plugin):
    plugin("""
import snakeladder as sl
boards = sl.hookimpl(lambda: {"pocket": sl.Board(36, columns=6)})
presets = sl.hookimpl(lambda: {"tiny": sl.Preset("Tiny", "Very short.", "pocket")})
computers = sl.hookimpl(lambda: {"safe": lambda state, rules: 0, "psychic": "it is asleep"})
""")
    assert list(sl.boards()) == ["starter", "hundred", "classic", "pocket"]
    game = sl.Game.new([sl.Computer("Bot", "safe")], sl.presets()["tiny"].board, ["safe"])
    assert (game.state.board.name, sl.boards()["pocket"].columns) == ("pocket", 6)
    assert "psychic" not in sl.computers()
    with pytest.raises(sl.RuleError, match="psychic is not available: it is asleep"):
        sl.computers().find("Psychic")


@pytest.mark.parametrize(
    ("offer", "complaint"),
    [('{"classic": sl.Board(9)}', "classic is taken"), ('{"mine": 9}', "each name to a Board")],
)
def test_a_wrong_pack_of_boards_is_refused(plugin, offer, complaint):
    with pytest.raises(sl.RuleError, match=complaint):
        plugin(f"import snakeladder as sl\nboards = sl.hookimpl(lambda: {offer})")
    assert sl.boards()["classic"].squares == 100


@pytest.mark.parametrize("version", ["1", "2"])
def test_a_user_s_variant_keeps_its_name_and_its_saves(plugin, version):
    source, names = OWN_MINES.replace("VERSION", version), {"__name__": "theirs"}
    exec(source, names)
    theirs = sl.dumps(sl.Game.new(["Ada"], rules=[names["Mines"]], seed=1))
    ours = sl.Game.new(["Ada"], rules=["mines"], seed=1)
    with pytest.raises(sl.RuleError, match="under that name is another"):
        sl.loads(theirs).roll()
    assert sl.loads(sl.dumps(ours), [names["Mines"]]).roll(1) == ours.roll(1)

    plugin(source)
    for game in (sl.loads(theirs), sl.Game.new(["Ada"], rules=["mines"])):
        assert game.roll(1).narrate()[-1] == "Mine, all mine."
    assert sl.loads(sl.dumps(ours)).rules == ours.rules == (Mines(),)


def test_a_pickle_loads_the_file_that_its_variant_came_from(plugin):
    plugin(OWN_MINES.replace("VERSION", "1"))
    program = "import pickle, sys; print(*pickle.load(sys.stdin.buffer).roll(1).narrate())"
    game = pickle.dumps(sl.Game.new(["Ada"], rules=["mines"]))
    assert b"all mine" in subprocess.check_output([sys.executable, "-c", program], input=game)


def test_loading_a_save_runs_nothing_that_it_names():
    built = []
    noisy = attrs.frozen(
        type("Noisy", (), {"name": "noisy", "__attrs_post_init__": lambda self: built.append(1)})
    )
    text = sl.dumps(sl.Game.new(["Ada"], rules=[noisy]).roll())
    built.clear()
    game = sl.loads(text, [noisy]).undo()
    assert (game.narrate(), built) == (game.narrate(0), [])
    assert (game.roll().step, bool(built)) == (1, True)


@pytest.mark.parametrize(
    "given", ["mines:squares=13+26+40", "mines:squares= 13 + 26+40", Mines([13, 26, 40])]
)
def test_an_option_of_several_numbers_is_typed_and_saved(given):
    game = sl.Game.new(["Ada"], rules=[given])
    assert sl.loads(sl.dumps(game)).rules == game.rules == (Mines((13, 26, 40)),)
    assert game.feed()[0]["rules"][0]["options"]["squares"] == [13, 26, 40]


@pytest.mark.parametrize("squares", ["13+", "0+4", "1.5", "many"])
def test_wrong_numbers_are_refused_with_the_form(squares):
    with pytest.raises(sl.RuleError, match=r"whole numbers from 1 to 20000, joined by \+"):
        sl.Game.new(["Ada"], rules=[f"mines:squares={squares}"])


@attrs.frozen
class Aliased:
    name = "aliased"
    _size: int = 1
    word: str = attrs.field(default="a", alias="text", converter=str.lower)


@attrs.frozen
class Doubling:
    name = "doubling"
    size: int = attrs.field(default=3, converter=lambda size: 2 * size)


def test_an_option_survives_a_save_or_is_refused_at_the_start():
    chosen = Aliased(size=4, text="HI")
    assert sl.loads(sl.dumps(sl.Game.new(["Ada"], rules=[chosen])), [Aliased]).rules == (chosen,)
    with pytest.raises(sl.RuleError, match="saved as 6 and come back as 12"):
        sl.Game.new(["Ada"], rules=[Doubling])
