import io
import json
import re
import subprocess
import sys
import warnings
import zipfile
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import snakeladder as sl

MANUAL = (Path(__file__).parents[3] / "docs" / "board-files.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```(?!pycon)(\w+)\n(.*?)```", MANUAL, re.DOTALL))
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


def workbook():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("xl/workbook.xml"), "<workbook/>")
    return file.getvalue()


def test_the_manual_shows_every_format():
    assert set(EXAMPLES) == {"toml", "json", "yaml", "csv", "txt", "js"}


@pytest.mark.parametrize("extension", EXAMPLES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n\n"])
def test_the_manuals_examples_load_however_they_were_saved(load, extension, encoding, line_end):
    text = EXAMPLES[extension].replace("\n", line_end)
    assert load(extension, text.encode(encoding)) == GARDEN
    shouted = text.upper().replace("CONST", "const")
    assert load(extension.upper(), shouted.encode(encoding)) == GARDEN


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
        ("txt", "size 30\n1\nfrom 10 to 22\n1\nfrom 17 to 4"),
        ("txt", "size 30\n2\n10 22\n17 4"),
        ("txt", "size 30\n10 22\nsnake 17 4"),
        ("dat", "30\n\n10 22\n17 4"),
        ("in", "30\n1\n17 4\n1\n10 22"),
        ("txt", "30\nSnakes: 1\n17 4\nLadders (1)\n10 22"),
        ("txt", "30\n1 ladders\n10 22\nChutes\n1\n17 4"),
        ("txt", "size 30\n#Snakes\n17;4\n##ladders:\n10;22"),
        ("csv", 'size,30\nFrom,Notes,To\n17,"No. # 1",4\n10,6 ft 1",22'),
        ("csv", 'size,30\n# a, "b\nFrom,To # c, "d\n17,4 # e; "f\n10,22'),
        ("csv", 'size;30\nNotes;From;To\n"a\n# b";17;4 # c\n{d: 1};10;22'),
        ("json", '{"tiles": 30, "snakes": [[17, 4]], "ladders": [[10, 22]]}'),
        ("json", '{"level": {"totalSquares": 30, "snakesAndLadders": [[17, 4], [10, 22]]}}'),
        ("txt", '{"size": 30, "snakes": {"17": 4}, "ladders": {"10": 22}}'),
        ("txt", "size = 30\nladders = {10:22}\nsnakes = {17:4}"),
        ("txt", "size = 30\njumps = [\n    (17, 4), (10, 22),\n]"),
        ("py", "SIZE = 30\nSNAKES: dict[int, int] = {\n\t17: 4,  # it's long\n}\nLADDERS={10: 22}"),
        ("py", "  self.size = 30\n  self.snake_map = {17: 4}\n  self.ladder_list = [(10, 22)]"),
        ("js", "const x = {size: 30, snakes: {17: 4}, ladders: {'10': 22}};"),
        ("js", "let size = 30; // 5 x 6\nvar jumps = [\n{from:17,to:4}, /* a */ {from:10,to:22}];"),
        ("js", '// JSON, nearly\n{"size": 30, "jumps": {"17": 4, "10": 22,},}'),
        ("js", "module.exports = {\n  size: 30,\n  jumps: [[17, 4], [10, 22]],\n};"),
        ("js", "export default {\n  size: 30,\n  jumps: {17: 4, 10: 22},\n};"),
        ("ts", "const size = 30\nexport const jumps: Record<number, number> = {17: 4, 10: 22}"),
    ],
    ids=brief,
)
def test_other_shapes(load, extension, text):
    assert load(extension, text) == SMALL


def test_the_name_is_kept_as_typed(load):
    assert load("yaml", "name: no\nsize: 30").name == "no"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *product(["Ωmega", "Змеи→", "蛇と梯子", "™"], ["utf-8", "utf-8-sig", "utf-16"]),
        *product(["Échelles", "ÀÉÎ", "Straße €5"], ["cp1252", "utf-8"]),
    ],
)
@pytest.mark.parametrize("comment", ["", "# coding: cp1252\n"])
def test_a_short_name_survives_its_encoding(load, name, encoding, comment):
    assert load("toml", f'{comment}name="{name}"\nsize=30'.encode(encoding)).name == name


def test_a_spreadsheet_saved_on_windows(load):
    text = "Échelles à gogo;\r\nSize;30\r\nFrom;To\r\n17;4\r\n10;22\r\n"
    assert load("csv", text.encode("cp1252")) == SMALL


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
    ("extension", "text", "notice"),
    [
        ("txt", "size 30\n1 1\n10 22\n17 4", "line 2: 1 and 1 are taken for counts, not a jump"),
        ("csv", "30\n1,1\nFrom,To\n17,4\n10,22", "line 2: 1 and 1 are taken for counts"),
        ("txt", "30\n1\n17 4\n1\n10 22\n2\nAda\nBo", "line 6: ignored the players' names, 'Ada' a"),
        ("txt", "30\n17 4\n10 22\n2\nPlayer 1\nP2\n", "names, 'Player 1' and 'P2'"),
        ("csv", "Garden, 2nd edition,\nsize,30\n17,4\n10,22", "'Garden, 2nd edition,' is taken"),
        ("csv", 'size,30\nFrom,To,Notes\n10,22,\n17,4,"a\n9,2,b"', "line 4: a quoted cell runs on"),
        ("yaml", "size: 30\nrows: 3\njumps: {17: 4, 10: 22}", "line 2: ignored the rows"),
        (
            "yaml",
            "size: 30\nnumLadders: 1\njumps: {17: 4, 10: 22}\nplayers: [Ada, Bo]\nmaxTurns: 9",
            ": ignored 'numLadders', 'players' and 'maxTurns'",
        ),
        (
            "toml",
            "game = 'Race'\nsize = 30\njumps = [[17, 4], [10, 22]]\n[dice_set]\ncount = 1",
            ": ignored 'game' and 'dice_set'",
        ),
        (
            "json",
            '{"game": {"sound": true}, "board": {"size": 30, "jumps": [[17, 4], [10, 22]]}}',
            ": ignored 'sound'",
        ),
    ],
    ids=brief,
)
def test_what_is_not_part_of_the_board_is_left_out_with_a_warning(load, extension, text, notice):
    with pytest.warns(UserWarning, match=re.escape(notice)):
        assert load(extension, text) == SMALL


@pytest.mark.parametrize(
    ("text", "snakes", "ladders"),
    [
        ("2 1\n17 4\n27 1\n10 22", {17: 4, 27: 1}, {10: 22}),
        ("2 1\n10 22\n17 4\n27 1", {17: 4, 27: 1}, {10: 22}),
        ("0 2\n10 22\n11 26", {}, {10: 22, 11: 26}),
        ("2 1\n17 4\n27 1\n29 9", {2: 1, 17: 4, 27: 1, 29: 9}, {}),
        ("4 14\nsnake 98 78", {98: 78}, {4: 14}),
        ("47 26\nladder 3 22", {47: 26}, {3: 22}),
        ("1\n1\n10 22\n1\n17 4", {17: 4}, {10: 22}),
    ],
)
def test_the_first_line_is_a_jump_unless_it_fits_as_counts(load, text, snakes, ladders):
    with pytest.warns(UserWarning):
        assert load("txt", text) == sl.Board(100, snakes, ladders)


@pytest.mark.parametrize(
    ("extension", "text", "squares", "columns"),
    [
        ("json", '{"rows": 4, "columns": 6, "snakes": [[17, 4]]}', 24, 6),
        ("json", '{"squares": 20, "columns": 6, "snakes": [[17, 4]]}', 20, 6),
        ("yaml", "width: 7\nheight: 3\nsize: 21\nsnakes: {17: 4}", 21, 7),
        ("toml", "numRows = 2\ncolumn_count = 9\nsnakes = [[17, 4]]", 18, 9),
        ("csv", "Rows,5\nCols,5\nFrom,To\n17,4", 25, 5),
    ],
)
def test_rows_and_columns(load, extension, text, squares, columns):
    board = load(extension, text)
    assert (board, board.columns) == (sl.Board(squares, snakes={17: 4}), columns)


def test_a_snake_may_lead_off_a_board_that_starts_there(load):
    board = load("toml", "size = 12\nstart = 0\nsnakes = [[7, 0]]")
    assert board == sl.Board(12, snakes={7: 0}, start=0)


@pytest.mark.parametrize(
    ("extension", "content", "place", "cause"),
    [
        ("toml", "size = 30\nsnakes = [[9, 2], [5, 20]]", "snakes[1][0]", "snake on 5 goes up"),
        ("toml", "snakes.9 = 2\n[[ladders]]\nfrom=9\nto=12", "ladders[0].from", "also snakes.9"),
        ("toml", "size = 30\nsize = 40\n", 2, "not TOML"),
        ("toml", "size = 30\nsnakes = [", 2, "in 'snakes = ['"),
        ("toml", "size = 30\nstart = 30", "start", "start must be from 0 to 29"),
        ("toml", "size = 30\ncolumns = 101", "columns", "1 to 100 columns"),
        ("toml", "size = 30\nrows = 4\ncolumns = 8", "rows", "make 32 squares, not 30"),
        ("toml", "size = 30\nsnakes.7 = 0", "snakes.7", "0 is off a board"),
        ("toml", "a." * 50_000 + "a = 1", None, "nested at most"),
        ("toml", "'a' . " * 50_000 + "a = 1", None, "nested at most"),
        ("toml", "notes = " + "[" * 5_000, None, "nested at most"),
        ("toml", "size = " + "9" * 5_000, None, "too long"),
        ("toml", "size = 0x" + "f" * 5_000, None, "too long"),
        ("toml", "jumps = [" + "1," * 250_001, None, "at most 250,000 values"),
        ("json", '{"snakes": {"16": 6, "16": 3}}', "snakes.16", "two jumps start on 16"),
        ("json", '{"size": 30, "squares": 40}', "squares", "repeats a key"),
        ("json", '{"snakes": [], "snakes": [[9, 2]]}', "snakes", "repeats a key"),
        ("json", '{"size": 30, "theme": "a", "theme": "b"}', "theme", "repeats a key"),
        ("json", '{"size": 30, "board": {"size": 40}}', "board.size", "given twice"),
        ("json", '[{"from": 9, "to": 2, "to": 3}]', "[0].to", "a second time"),
        ("json", '{"size": 30,\n]', 2, "column 1 in ']'"),
        ("json", '{"size": 30.5}', "size", "expected a whole number"),
        ("json", '{"size": 30, "name": []}', "name", "a single value, not a list"),
        ("json", '{"size": 30, "name": "\\u001b[2J"}', "name", r"'\x1b[2J'"),
        ("json", '{"tiles": [{"id": 1, "next": 2}]}', "tiles", "a list of tiles is not read; give"),
        ("json", "[[-1, -1, 8], [4, -1, -1], [-1, -1, -1]]", "[0]", "a matrix is not read; give"),
        ("json", '{"board": [[-1, -1], [-1, 3]]}', "board[0]", "a matrix is not read"),
        ("json", '{"size": 9, "grid": [[0, 0, 7], [0, 2, 0]]}', "grid[0]", "a matrix is not read"),
        ("json", "[-1, -1, 9, -1]", "[0]", "a matrix is not read"),
        ("json", "[" * 12 + "]" * 12, "[0]" * 11, "nested at most"),
        ("json", "[" * 100_000, None, "nested at most"),
        ("json", "[" + "1," * 250_001, None, "at most 250,000 values"),
        ("json", json.dumps([[1, 2]] * 20_001), "[20000][0]", "fewer than 20,000 jumps"),
        ("yaml", "size: 30\nsnaks: {9: 2}", 2, "unknown key 'snaks'; did you mean 'snakes'?"),
        ("yaml", "snaks: {9: 2}", 1, "did you mean 'snakes'?"),
        ("yaml", "sise: 30\nsnakes: {9: 2}", 1, "did you mean 'size'?"),
        ("yaml", "size: 30\nportals: {9: 2}", 2, "unknown key 'portals'"),
        ("yaml", "size: 30\n9: 2", 2, "unknown key '9'"),
        ("yaml", "size: 30\nstartPosition: 0", 2, "unknown key 'startPosition'"),
        ("yaml", "size: 30\nnumberOfSnakes: 4", None, "no list of snakes or ladders"),
        ("yaml", "".join(f"{'x' * n}: a\n" for n in range(1, 60)), 51, "at most 50 other"),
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
        ("yaml", "", None, "found no size, snakes or ladders"),
        ("py", "snakes = {9: 2, 9: 3}", 1, "two jumps start on 9"),
        ("py", "snakes = {9: 2}\nsnakes = {8: 3}", 2, "repeats a key"),
        ("py", "snakes = {9: 2}\nladders = {3: 4 * 5}", 2, "found '4 * 5'"),
        ("py", "snakes = {9: 2}\nsnakes.update({8: 3})", 2, "unknown key"),
        ("py", "snakes = {9: 2}\nsnakes[8] = 3", 2, "not plain data"),
        ("js", "const a = {9: 2};\nconst b = {3: 8};", 1, "unknown key 'a'"),
        ("js", "/* a\nb */\nconst snakes = {9: 2,, 8: 3};", 3, "'const snakes = {9: 2,, 8: 3};'"),
        ("csv", "Type,Form,To\nSnake,9,2", 1, "did you mean 'from'?"),
        ("csv", "Type,From,To\nSnake,9,2\nTotal,9,2", 3, "unknown kind of jump 'Total'"),
        ("csv", "Type,From,To\n#REF!,9,2", 2, "'#REF!'"),
        ("csv", "Snake,9,2\nFrom,To\n8,3,1", 3, "no name"),
        ("csv", "From;To\n1.000;2", 2, "ambiguous"),
        ("csv", 'From,To\n"9,2\n8,3', 2, "not closed"),
        ("csv", 'From,To,Notes\n9,2,"a\nb"\n8,x,', 4, "found 'x'"),
        ("csv", '9,2\n8, "3",,7', 2, "'8, \"3\",,7' is not two squares"),
        ("txt", "4 l4\n28 84", 1, "found 'l4'"),
        ("txt", "Snak 47 26\n28 84", 1, "did you mean 'snake'?"),
        ("txt", "sise 30\n4 14", 1, "did you mean 'size'?"),
        ("txt", "4 14\n47\n98 78", 2, "47 stands alone"),
        ("txt", "3\n47 26\n98 78", 1, "3 is read as a count, but 2 jumps follow"),
        ("txt", "10\n1\n47 26\n1\n4 14", 1, "10 is read as a count"),
        ("txt", "Snakes 90\n47 26", 1, "90 is read as a count"),
        ("txt", "1\n47 26\n3\nAda\nBo", 4, "'Ada' is not two squares"),
        ("txt", "1\n47 26\n1\nsnake 4l", 4, "'snake 4l' is not two squares"),
        ("txt", "#ladders\n47 26", 2, "the ladder on 47 goes down"),
        ("txt", "4 7\nS 17 4\nL 10 22", 1, "may be the rows and columns; write 'size 28'"),
        ("txt", "size 28\n7 4\nSnakes\n17 4", 2, "may be the rows and columns"),
        ("txt", "2\n1\n4 14\n1\n9 2\n1\n4 15\n0", 1, "more than one board"),
        ("txt", "2\n1\n4 14\n1\n9 2", 1, "more than one board"),
        ("txt", "1\n4 14\n1\n9 2\n1\n4 15\n0", 5, "more than one board"),
        ("txt", "4 14\n147 26", 2, "gives no size"),
        ("txt", "," * 10_001, 1, "at most 10,000 characters"),
        ("txt", "\n" * 100_001, 100_001, "at most 100,000 lines"),
        ("txt", "size 30\n" + "Garden\n" * 51, 52, "is not two squares"),
        ("txt", " " * (4 * 2**20 + 1), None, "at most 4 MiB"),
        ("txt", b"4 14\n# \x81\xe9", None, "this is not text"),
        ("xlsx", workbook(), None, "not a workbook that can be read"),
        ("csv", workbook(), None, "not a workbook that can be read"),
        ("xml", '<?xml version="1.0"?>\n<snake from="9" to="2"/>', None, "XML is not read; write"),
        ("txt", "<board>\n<size>30</size>\n</board>", None, "XML is not read"),
    ],
    ids=brief,
)
def test_a_refusal_names_the_file_the_place_and_the_cause(load, extension, content, place, cause):
    with pytest.raises(sl.BoardError, match=re.escape(cause)) as refusal:
        load(extension, content)
    place = f"line {place}" if isinstance(place, int) else place
    assert f"board.{extension}{f', {place}' if place else ''}: " in str(refusal.value)


def test_pasted_code_is_never_run(load, tmp_path):
    trace = tmp_path / "trace"
    with pytest.raises(sl.BoardError):
        load("py", f"snakes = {{9: 2}}\nsize = open({str(trace)!r}, 'w').write('thirty')")
    assert not trace.exists()


@pytest.mark.parametrize("name", ["missing.toml", ".", "nul\0.csv"])
def test_what_cannot_be_read_is_a_board_error(tmp_path, name):
    with pytest.raises(sl.BoardError, match="cannot read"):
        sl.load_board(tmp_path / name)


def test_the_largest_board_is_within_the_limits(load):
    ladders = {foot: foot + 10_000 for foot in range(1, 10_001)}
    records = [{"type": "ladder", "from": foot, "to": top} for foot, top in ladders.items()]
    text = json.dumps({"squares": 20_000, "jumps": records}, indent=4)
    assert load("json", text.encode("utf-16")) == sl.Board(20_000, ladders=ladders, start=0)


def test_slow_libraries_are_imported_only_when_needed(tmp_path):
    path = tmp_path / "board.toml"
    path.write_text(EXAMPLES["toml"])
    report = "print(*{'yaml', 'charset_normalizer'} & set(sys.modules))"
    code = f"import sys, snakeladder as sl; {report}; sl.load_board(sys.argv[1]); {report}"
    output = subprocess.check_output([sys.executable, "-c", code, path], text=True)
    assert output.splitlines() == ["", "charset_normalizer"]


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
