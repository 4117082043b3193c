import json
import re
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import snakeladder as sl

MANUAL = (Path(__file__).parents[3] / "docs" / "board-files.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.DOTALL))
GARDEN = sl.Board(30, snakes={17: 4, 27: 1}, ladders={3: 22, 11: 26})
SMALL = sl.Board(30, snakes={17: 4}, ladders={10: 22})


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("boards")

    def load(extension, content):
        path = folder / f"board.{extension}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return sl.load_board(path)

    return load


def brief(value):
    return ascii(value)[:40]


def test_the_manual_shows_every_format():
    assert set(EXAMPLES) == {"toml", "json", "yaml", "csv", "txt"}


@pytest.mark.parametrize("extension", EXAMPLES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n\n"])
def test_the_manuals_examples_load_however_they_were_saved(load, extension, encoding, line_end):
    text = EXAMPLES[extension].replace("\n", line_end)
    assert load(extension, text.encode(encoding)) == GARDEN
    assert load(extension.upper(), text.upper().encode(encoding)) == GARDEN


@pytest.mark.parametrize(
    ("extension", "text"),
    [
        ("toml", "size = 30.0 # '[\nsnakes.17 = '4'\nnotes = '''\n\"]'''\n[ladders]\n10 = 22"),
        ("toml", "size = 30\n[[jumps]]\nfrom = 17\nto = 4\n[[jumps]]\nfrom = 10\nto = 22"),
        ("json", '{"squares": 30, "start": 1, "snakes": [[17, 4]], "ladders": [[10, 22]]}'),
        ("json", '{"board": {"size": "30", "jumps": [[10, 22], ["17", 4]], "snakes": null}}'),
        ("yml", "---\nsize: 30\nsnakes:\n- 17:4\nladders:\n- 010: 22\n"),
        ("tsv", "Size\t30\nTo\tFrom\tNotes\n4\t17\ta, b; c\n2.2E+01\t10.0\t\n"),
        ("csv", 'Race to the top\nsize,30\n,"Head","Tail"\n,17,4\n,,\n,Foot,Top\n,10,22\n'),
        ("txt", "Board size: 30\nSnakes:\n(17, 4)\nLadders:\nfrom 10 to 22 # long\n"),
        ("yaml", "size:\xa030\njumps: {17: 4, 10: 22}"),
        ("csv", "size,30\nType,From,To\nChute,17,4\n,10,22"),
        ("txt", "size 30\n1\n10 22\n1\n17 4"),
    ],
)
def test_other_shapes(load, extension, text):
    assert load(extension, text) == SMALL


def test_the_name_is_kept_as_typed(load):
    assert load("yaml", "name: no\nsize: 30").name == "no"


def test_defaults_and_what_is_left_out_are_reported_to_the_caller(load):
    with pytest.warns(UserWarning) as notices:
        board = load("csv", "Edition of 1952\nfrom,to,colour\n1,38,red\n")
    assert board == sl.Board(100, ladders={1: 38}, start=0)
    assert {notice.filename for notice in notices} == {__file__}
    assert [str(notice.message).partition("board.csv")[2] for notice in notices] == [
        ", line 1: 'Edition of 1952' is taken for a title",
        ", line 2: ignored the column 'colour'",
        ": no size is given, so it has 100 squares",
    ]


@pytest.mark.parametrize(
    ("extension", "content", "line", "cause"),
    [
        ("toml", "size = 30\nsnakes = [\n[9, 2],\n[5, 20]]", 4, "the snake on 5 goes up"),
        ("toml", "[[snakes]]\nfrom=9\nto=2\n[[ladders]]\nfrom=9\nto=12", 5, "see also line 2"),
        ("toml", "size = 30\nsize = 40\n", 2, "not TOML"),
        ("toml", "size = 30\nstart = 30", 2, "start must be from 0 to 29"),
        ("toml", "a." * 50_000 + "a = 1", 1, "nested at most"),
        ("toml", "size = " + "9" * 5_000, 1, "too long"),
        ("json", '{"size": 30,\n"snakes": {"16": 6,\n"16": 3}}', 3, "two snakes start on 16"),
        ("json", '{"size": 30,\n"squares": 40}', 2, "given twice"),
        ("json", '{"size": 30,\n]', 2, "not JSON"),
        ("json", '{"size": 30.5}', 1, "expected a whole number"),
        ("json", '{"size": 30, "name": "\\u001b[2J"}', 1, r"'\x1b[2J'"),
        ("json", "[" * 100_000, 1, "nested at most"),
        ("json", "[" + "1," * 250_001, 1, "at most 250,000 values"),
        ("yaml", "size: 30\nsnaks: {9: 2}", 2, "unknown key 'snaks'; did you mean 'snakes'?"),
        ("yaml", "size: 10\nsnakes: {98: 78}", 2, "did you mean 100?"),
        ("yaml", "snakes:\n- {head: 9, tial: 2}", 2, "did you mean 'tail'?"),
        ("yaml", "snakes:\n- {head: 9}", 2, "needs both ends"),
        ("yaml", "snakes:\n- {foot: 2, top: 9}", 2, "both a snake and a ladder"),
        ("yaml", "size: 1:30", 1, "expected a whole number"),
        ("yaml", "size: yes", 1, "expected a whole number"),
        ("yaml", "notes: &a [1, 1]\nid: [*a, *a]", 2, "aliases"),
        ("yaml", "size: 30\n---\nsize: 40", 3, "second YAML document"),
        ("yaml", "snakes:\n\t9: 2", 2, r"in '\t9: 2'"),
        ("yaml", "size: 30\n\x07", 2, "not YAML"),
        ("yaml", "[" * 50, 1, "nested at most"),
        ("csv", "Type,Form,To\nSnake,9,2", 1, "did you mean 'from'?"),
        ("csv", "Type,From,To\nSnake,9,2\nTotal,9,2", 3, "unknown kind of jump 'Total'"),
        ("csv", "Type,From,To\n#REF!,9,2", 2, "'#REF!'"),
        ("csv", "Snake,9,2\nFrom,To\n8,3,1", 3, "no name"),
        ("csv", "From;To\n1.000;2", 2, "ambiguous"),
        ("csv", 'From,To\n"9,2\n8,3', 2, "not closed"),
        ("txt", "4 l4\n28 84", 1, "found 'l4'"),
        ("txt", "Snak 47 26\n28 84", 1, "did you mean 'snake'?"),
        ("txt", "sise 30\n4 14", 1, "did you mean 'size'?"),
        ("txt", "2\n47 26\n98 78", 1, "stands alone"),
        ("txt", "2\n47 26\n1\n4 14", 1, "the count is 2"),
        ("txt", "4 14\n147 26", 2, "gives no size"),
        ("txt", b"4 14\n# caf\xe9", 2, "save the file as UTF-8"),
        ("txt", "," * 3_000, 1, "at most 2,000 characters"),
        ("txt", " " * (4 * 2**20 + 1), None, "at most 4 MiB"),
        ("yaml", "", None, "found no size, snakes or ladders"),
    ],
    ids=brief,
)
def test_a_refusal_names_the_file_the_line_and_the_cause(load, extension, content, line, cause):
    with pytest.raises(sl.BoardError, match=re.escape(cause)) as refusal:
        load(extension, content)
    assert f"board.{extension}{f', line {line}' if line else ''}: " in str(refusal.value)


@pytest.mark.parametrize("name", ["missing.toml", ".", "nul\0.csv"])
def test_what_cannot_be_read_is_a_board_error(tmp_path, name):
    with pytest.raises(sl.BoardError, match="cannot read"):
        sl.load_board(tmp_path / name)


def test_the_largest_board_is_within_the_limits(load):
    ladders = {foot: foot + 10_000 for foot in range(1, 10_001)}
    records = [{"type": "ladder", "from": foot, "to": top} for foot, top in ladders.items()]
    text = json.dumps({"squares": 20_000, "jumps": records}, indent=4)
    assert load("json", text.encode("utf-16")) == sl.Board(20_000, ladders=ladders, start=0)


def test_pyyaml_is_imported_only_for_yaml(tmp_path):
    path = tmp_path / "board.toml"
    path.write_text(EXAMPLES["toml"])
    code = "import sys, snakeladder as sl; sl.load_board(sys.argv[1]); print('yaml' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code, path], text=True) == "False\n"


@st.composite
def damaged_examples(draw):
    extension = draw(st.sampled_from(sorted(EXAMPLES)))
    text = EXAMPLES[extension]
    scraps = st.text("[]{}\"'\\,;:.=#&*!?-+e019 \t\n\x1b\u00b2", max_size=3) | st.text(max_size=2)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(scraps) + text[at + draw(st.integers(0, 4)) :]
    return extension, text


@settings(derandomize=True, deadline=None, max_examples=500)
@given(damaged_examples() | st.tuples(st.sampled_from(sorted(EXAMPLES)), st.binary()))
def test_any_file_gives_a_board_or_a_harmless_message(load, file):
    with warnings.catch_warnings(record=True, action="always") as notices:
        try:
            assert isinstance(load(*file), sl.Board)
            messages = [notice.message for notice in notices]
        except sl.BoardError as error:
            messages = [error]
    assert not any(re.search("[\x00-\x1f\x7f-\x9f]", str(message)) for message in messages)
