import datetime
import io
import json
import re
import warnings
import zipfile
from importlib import resources
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import snakeladder as sl

DOCS = Path(__file__).parents[3] / "docs"
BOARD = sl.Board(24, snakes={19: 6}, ladders={4: 15})
SPECIALS = (sl.Special(4, "Up, up"), sl.Special(9, "Say the # aloud", "back 2"))
BIRD = sl.Question("Which is a bird?", "wren", ("newt", "vole"))
SUM = sl.Question("What is 1 + 2?", "3", ("1", "2"))

pytestmark = pytest.mark.filterwarnings("ignore:.*(ignored|skipped|no answer|no size)")


def workbook(formats=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cell, number_format in dict(formats).items():
        sheet[cell].number_format = number_format
    book.save(file := io.BytesIO())
    return file.getvalue()


def brief(value):
    return value[:30] if isinstance(value, str) else ""


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def game(suffix, content, **options):
    return sl.load_preset(f"game.{suffix}", data=as_bytes(content), **options)


def questions(suffix, content):
    return sl.load_questions(f"deck.{suffix}", data=as_bytes(content))


ROWS = [
    ["Title", "Pond: part 2"],
    ["Text", "Hop along, and croak."],
    ["Size", 24],
    ["Rules", "Extra roll, mines:squares=7, 11,goes=2"],
    ["Dice", "1d4"],
    ["Ask", "Snakes"],
    ["Square", "To", "Text", "Action"],
    [4, 15, "Up, up"],
    [5],
    [9, None, "Say the # aloud", "back 2"],
    [19, 6],
]
DECK = [["Question", "Answer", "Wrong 1", "Wrong 2"], [BIRD.text, BIRD.answer, *BIRD.wrong]]
DOCUMENT = {
    "title": "Pond: part 2",
    "text": "Hop along, and croak.",
    "size": 24,
    "rules": ["extra-roll", "mines:squares=7, 11,goes=2"],
    "dice": "1d4",
    "ask": "snakes",
    "jumps": [{"from": 4, "to": 15, "label": "Up, up"}, [19, 6]],
    "special": {"9": {"text": "Say the # aloud", "action": "back 2"}},
    "questions": [{"question": BIRD.text, "answer": BIRD.answer, "wrong": BIRD.wrong}],
}


def table(rows, delimiter):
    return "\r\n".join(delimiter.join(str(cell or "") for cell in row) for row in rows)


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        ("xlsx", workbook(Board=ROWS, Questions=DECK)),
        ("xlsx", workbook(First=DECK, Second=ROWS)),
        ("xlsx", workbook(Only=[[None, *row] for row in [*ROWS, [], ["Questions"], *DECK]])),
        ("csv", table([*ROWS, [], *DECK], ";")),
        ("tsv", table([*ROWS, *DECK], "\t").encode("utf-16")),
        ("json", json.dumps(DOCUMENT)),
        ("yaml", json.dumps(DOCUMENT)),
    ],
    ids=brief,
)
def test_every_format_gives_the_same_game(suffix, content):
    preset = game(suffix, content)
    assert (preset.title, preset.text) == ("Pond: part 2", "Hop along, and croak.")
    assert (preset.board, preset.board.name, preset.dice) == (BOARD, preset.title, "1d4")
    assert preset.rules[:2] == ("extra-roll", "mines:squares=7, 11,goes=2")
    assert (preset.specials, preset.questions, preset.rules[-1].ask) == (
        SPECIALS,
        (BIRD,),
        "snakes",
    )


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        ("txt", "size 24\n4 15\n7: तीन फलों के नाम, जल्दी\n19 6"),
        ("yaml", "size: 24\njumps:\n  4: 15\n  7: तीन फलों के नाम, जल्दी\n  19: 6"),
        ("csv", 'size,٢٤\nFrom,To,Label\n4,15\n19,6\n7,,"\u202bतीन फलों\nके नाम, जल्दी\u202c"'),
    ],
    ids=brief,
)
def test_words_beside_a_square_s_number(suffix, content):
    preset = game(suffix, content)
    assert (preset.board, preset.specials) == (BOARD, (sl.Special(7, "तीन फलों के नाम, जल्दी"),))


def test_a_text_may_begin_like_a_key_and_run_over_several_rows():
    preset = game("csv", "Text,Right!\nText,Correct a question.\nText,Square\nSnakes,7")
    assert preset.text == "Right! Correct a question."
    assert preset.specials == (sl.Special(7, "Snakes"),)
    assert game("csv", "Size,9\nSquare,Text\n7,Snakes").specials == preset.specials


def test_a_game_file_names_its_questions_unless_it_was_uploaded(tmp_path):
    (tmp_path / "deck.txt").write_text("Hop.\nSkip.")
    (file := tmp_path / "game.toml").write_text(
        'size = 9\nask = "every-go"\nquestions = "deck.txt"'
    )
    assert [question.text for question in sl.load_preset(file).questions] == ["Hop.", "Skip."]
    with pytest.raises(sl.BoardError, match="questions: an uploaded file cannot name another"):
        sl.load_preset(file, data=file.read_bytes())
    [rule] = sl.load_preset(file, data=file.read_bytes(), questions=[SUM]).rules
    assert (rule.questions, rule.ask) == ((SUM,), "every-go")


def test_content_is_added_to_any_preset_and_its_rule_keeps_its_options():
    waiting = game("toml", 'board = "classic"\nrules = "bounce"\nask = "snakes"')
    preset = sl.with_content(waiting, questions=[SUM], specials=SPECIALS)
    assert (preset.board, preset.questions, preset.specials) == ("classic", (SUM,), SPECIALS)
    assert preset.rules[1].ask == "snakes"
    assert sl.with_content(preset, questions=[], specials=[]).rules == ("bounce",)


@pytest.mark.parametrize("name", sl.presets())
def test_our_presets_are_game_files(name):
    file = resources.files("snakeladder.plugins") / "presets" / f"{name}.toml"
    assert sl.load_preset(file) == sl.presets()[name]


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        ("csv", '"Our\nquiz",,\nQuestion #,Question Text,Answer 1,Answer 2,"Answer 3\n(Optional)",'
         'Time,Correct Answer(s)\n1,Which is a bird?,newt,wren,vole,20,2\n'
         "2,What is 1 + 2?,3,1,2,20,1\n3,,,,,20,"),
        ("csv", "Question;Correct Answer;Incorrect Answer 1;Incorrect Answer 2 (Optional)\n"
         "Which is a bird?;wren;newt;vole\nWhat is 1 + 2?;3;1;2"),
        ("csv", "Answer,C,B,A,Question\nb,vole,wren,newt,Which is a bird?\nA,2,1,3,What is 1 + 2?"),
        ("csv", "Question,Option 1,Option 2,Option 3,Answer\nWhich is a bird?,newt,wren,vole,wren\n"
         "What is 1 + 2?,3,1,2,3"),
        ("xlsx", workbook(Quiz=[
            ["#", "Question Text", "Question Type", "Option 1", "Option 2", "Option 3", "Correct"],
            [None, "Your question", "Its type", "Any", "Any", "Any", "Which of them is right"],
            [1, BIRD.text, "Multiple Choice", "newt", "vole", "wren", 3],
            [2, SUM.text, "Multiple Choice", 1, 3, 2, 2],
        ])),
        ("txt", "Which is\na bird?\nA. newt\nB. wren\nC. vole\nANSWER: B\n"
         "What is 1 + 2?\na) 1\nb) 2\nc) 3\nAnswer: c"),
        ("json", json.dumps([
            {"question": BIRD.text, "choices": ["newt", "wren", "vole"], "answer": "wren"},
            {"question": SUM.text, "correct_answer": 3, "incorrect_answers": [1, 2]},
        ])),
    ],
    ids=brief,
)  # fmt: skip
def test_layouts_of_questions(suffix, content, tmp_path):
    assert questions(suffix, content) == (BIRD, SUM)
    (file := tmp_path / f"deck.{suffix}").write_bytes(as_bytes(content))
    for load in (sl.load_board, sl.load_preset):
        with pytest.raises(sl.BoardError, match="--questions FILE") as refusal:
            load(file)
        assert refusal.value.code == "holds-questions"


@pytest.mark.parametrize(
    ("suffix", "content", "pairs"),
    [
        ("txt", '#separator:tab\n"Hi" in Welsh?\tHelo\n# of toes?\t10',
         [('"Hi" in Welsh?', "Helo"), ("# of toes?", "10")]),
        ("txt", "Stop, look; listen.\n\n# Ours\nCafe\u0301?",
         [("Stop, look; listen.", ""), ("Café?", "")]),
        ("csv", 'Prompts\n"Stop, look"\nHop; skip', [("Stop, look", ""), ("Hop; skip", "")]),
        ("xlsx", workbook({"B1": "0%"}, S=[["Half?", 0.5], ["So?", True]]),
         [("Half?", "50%"), ("So?", "True")]),
    ],
    ids=brief,
)  # fmt: skip
def test_open_questions_and_prompts(suffix, content, pairs):
    assert [(question.text, question.answer) for question in questions(suffix, content)] == pairs


OPTIONS = "Question,Answer 1,Answer 2,Correct answer\n"


@pytest.mark.parametrize(
    ("suffix", "content", "message"),
    [
        ("csv", OPTIONS + "1 + 1?,2,3,2", "line 2: the right answer, '2', could mean '3' or '2'"),
        ("csv", OPTIONS + 'A?,x,y,1\nB?,x,y,"1,2"', "line 3: '1,2' does not name one of"),
        ("csv", OPTIONS + "A?,x,y,", "line 2: no answer is marked as right"),
        ("csv", OPTIONS + "A?,x,x,1", "line 2: 'x' is both right and wrong"),
        ("csv", "Question,Answer,Wrong\nA?,,x", "line 2: there are wrong answers but no right"),
        ("csv", "Question,Answer\nWell, why?,So", "line 2: 'So' is in a column with no name"),
        ("csv", "Question,Answer,Correct\nA?,x,y", "line 1: the columns 'Answer' and 'Correct'"),
        ("csv", "A?,x,y", "line 1: it is unclear which answer is right; add a first row"),
        ("csv", "Hop\nStop, look", "line 2: of this row and line 1, only one has an answer"),
        ("csv", "Question,Answer", ": found no questions"),
        ("txt", "A?\nA. x\nB. y\nB?\nA. x\nANSWER: A", "line 1: this question has no right answer"),
        ("txt", "A?\nA. x\nC. y\nANSWER: C", "line 3: the answers are not lettered"),
        ("txt", "Hop\n" + "x" * 501, "line 2: a text has at most 500 characters"),
        ("txt", "Hop\n" * 2001, "line 2001: a game has at most 2,000 questions"),
        ("csv", "A?" + ",x" * 100, "line 1: a table has at most 100 columns"),
        ("txt", "Hop\x1b[2J", "line 1: 'Hop\\x1b[2J' has a control code"),
        ("json", '[{"q": "A?", "options": ["x", "y"], "answer": 1}]', "[0]: '1' does not name"),
        ("xlsx", workbook(S=[["Half?", datetime.date(2020, 2, 1)]]), "row 1: cell B1 holds a date"),
        ("xlsx", workbook({"B1": "# ?/?"}, S=[["Half?", 0.5]]), "'S', row 1: cell B1 holds a date"),
        ("csv", "Question,Anwser,Wrong\nA?,x,y", "line 1: no column has the right answers"),
        ("csv", ("x," * 99 + "x\n") * 2001, "line 2001: a table has at most 200,000 cells"),
        ("xlsx", workbook(S=[[], ["Sum?", "=1+1"]]), "sheet 'S', row 2: a cell holds a formula"),
    ],
    ids=brief,
)
def test_a_question_is_refused_with_its_place(suffix, content, message):
    with pytest.raises(sl.BoardError, match=f"^deck.{suffix}.*{re.escape(message)}"):
        questions(suffix, content)


HEAD = "Size,24\nSquare,To,Text,Action\n19,6\n8,,Hop\n"


@pytest.mark.parametrize(
    ("suffix", "content", "message"),
    [
        ("csv", HEAD + "9,,,dance\n10,,Skip", "line 5: 'dance' is not an action; write miss a go"),
        ("csv", HEAD + "19,,,back 1", "line 5: 'back 1' could never happen on square 19"),
        ("csv", HEAD + "25,,Skip\n9,,Hop", "line 5: square 25 is off a board"),
        ("csv", HEAD + "8,,Skip", "line 5: square 8 is given twice"),
        ("csv", HEAD + ",,Skip", "line 5: the square is missing"),
        ("csv", "Size,24\n4,15,Up we go", "line 2: '4,15,Up we go' is not two squares; add a row"),
        ("csv", "Square,To,Acton\n9,,back 2", "line 2: unknown column 'Acton'; did you mean"),
        ("csv", "Size,24\nSquare,To,Text,,Question,Answer", "line 2: questions are not tied to"),
        ("csv", "Rules,levels\n" + HEAD, "line 1: specials and levels cannot be played together"),
        ("csv", "Rules,be kind\n" + HEAD, "rules in your own words go under 'text'"),
        ("csv", "Ask,often\n" + HEAD, "line 1: ask must be squares, ladders, snakes"),
        ("csv", "Dice,two\n" + HEAD, "line 1: "),
        ("toml", "size = 9\n[[special]]\nsquare = 3\ntxet = 'a'", "special[0].txet: unknown key"),
        ("toml", "size = 9\nquestons = ['A?']", "did you mean 'questions'?"),
        ("xlsx", workbook(B=[["Square", "To"], ["x", 9]], Q=DECK), "sheet 'B', row 2: expected a"),
        ("js", "const b = {\n size: 9,\n};\nmodule.exports = b;", "line 4: this is a program"),
        ("ts", "import {B} from './b';\nconst size = 9;", "line 1: this is a program"),
        ("ts", "const snakes: {[n: number]: number} = {7: 2};", "line 1: this is a program"),
    ],
    ids=brief,
)
def test_a_game_is_refused_with_its_place(suffix, content, message):
    with pytest.raises(sl.BoardError, match=f"^game.{suffix}.*{re.escape(message)}"):
        game(suffix, content)


@pytest.mark.parametrize(
    ("suffix", "content", "notice"),
    [
        ("txt", "Board: Pond\nsize 24\n19 6", "line 1: ignored 'Pond'"),
        ("csv", "Pond\nBe kind\n" + HEAD, "line 2: ignored 'Be kind'"),
        ("csv", "Size,24,,squares\nFrom,To\n19,6", "line 1: ignored 'squares'"),
        ("csv", "Size,24\nFrom,To,Notes\n19,6,Hiss", "line 2: ignored 'Notes'"),
        ("csv", HEAD + "Question,Answer,Hint\nA?,x,y", "line 5: ignored the column 'Hint'"),
        ("csv", HEAD + "Question,Answer\nA?,x\nB?", "line 7: found no answer to 1 question"),
        ("txt", "size 24\n19 6\nPlayers: 2\nRed\nBlue", "line 3: ignored the players"),
        ("xlsx", workbook(B=ROWS, Ideas=[["A dragon"]]), "sheet 'Ideas': ignored this sheet"),
        ("xlsx", workbook(B=ROWS, S=DECK[1:]), "if it holds questions, add a first row"),
        ("csv", HEAD + "Question,Answer,Wrong\nA?,Both A and B,x", "line 6: 'Both A and B' may"),
        ("csv", HEAD + "9,,??? ????", "some letters seem to have become '?'"),
    ],
    ids=brief,
)
def test_nothing_is_dropped_silently(suffix, content, notice):
    with pytest.warns(UserWarning, match=re.escape(notice)):
        game(suffix, content)


def test_questions_that_others_replace_are_not_dropped_silently():
    with pytest.warns(UserWarning, match="ignored its own questions"):
        assert game("csv", table([*ROWS, *DECK], ";"), questions=[SUM]).questions == (SUM,)


def test_cells_that_are_merged_across_rows_are_told_of():
    merges = b'<mergeCells><mergeCell ref="A1:B1"/><mergeCell ref="A2:A21"/></mergeCells>'
    data = repacked(lambda xml: xml.replace(b"</sheetData>", b"</sheetData>" + merges))
    with pytest.warns(UserWarning, match="such as A2:A21, count only for their top row"):
        questions("xlsx", data)


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (1.5, "[$£-809]#,##0.00;[RED]\\-[$£-809]#,##0.00", "£1.50"),
        (-2, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "-$2.00"),
        (2, '#,##0.00\\ "€"', "2.00 €"),
        (3, '_("$"* #,##0.00_);_(@_)', "$3.00"),
        (12, '0" km/h"', "12 km/h"),
        (0.125, "0.00", "0.13"),
        (1 / 3, "0.0%", "33.3%"),
        (30, "0.000", "30"),
        (7, "[$-2000401]0", "7"),
        (0.1 + 0.2, "General", "0.3"),
    ],
)
def test_a_number_is_read_as_its_cell_shows_it(value, number_format, shown):
    [question] = questions("xlsx", workbook({"B1": number_format}, S=[["How much?", value]]))
    assert question.answer == shown


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_plural_headers_and_unseen_marks_around_a_cell_do_not_matter(suffix):
    rows = [["Size", "\u200f24"], ["\u200f"], ["Square", "Actions"], ["9\u200e", "\u200f back 2"]]
    rows += [["Questions", "Answers", "Wrong 1", "Wrong 2"], DECK[1]]
    preset = game(suffix, workbook(S=rows) if suffix == "xlsx" else table(rows, ","))
    assert (preset.specials, preset.questions) == ((sl.Special(9, "", "back 2"),), (BIRD,))


def test_a_game_file_loads_as_a_board_with_a_warning(tmp_path):
    (file := tmp_path / "game.csv").write_text("Size,24\nFrom,To,Label\n4,15,Up\n19,6,Down")
    with pytest.warns(UserWarning, match="left out the squares' labels.*--preset"):
        assert sl.load_board(file) == BOARD


def repacked(change, part="sheet1"):
    original = zipfile.ZipFile(io.BytesIO(workbook(S=[["Hop"]])))
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in original.namelist():
            data = original.read(name)
            archive.writestr(name, change(data) if part in name else data)
    return file.getvalue()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda xml: xml + b" " * 2**23, "at most 8 MiB unpacked"),
        (lambda xml: xml.replace(b"</row>", b"<c/>" * 300_000 + b"</row>"), "too many cells"),
        (lambda xml: xml.replace(b"</row>", b"</row>" + b'<row><c r="XFD2"/></row>' * 200), "many"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml, "not a workbook that can be read"),
    ],
)
def test_a_workbook_that_would_swell_is_refused(change, message):
    with pytest.raises(sl.BoardError, match=message):
        questions("xlsx", repacked(change))


def test_a_workbook_with_too_many_styles_is_refused():
    data = repacked(lambda x: x.replace(b"</cellXfs>", b"<xf/>" * 20_000 + b"</cellXfs>"), "styles")
    with pytest.raises(sl.BoardError, match="too many styles"):
        questions("xlsx", data)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.data())
def test_a_damaged_game_gives_a_game_or_a_harmless_message(data):
    suffix, text = data.draw(
        st.sampled_from([("csv", table([*ROWS, *DECK], ";")), ("json", json.dumps(DOCUMENT))])
    )
    at = data.draw(st.integers(0, len(text)))
    scrap = data.draw(st.text('[]{}";:,=#09 \t\n\x1b\u00b2', max_size=3))
    damaged = text[:at] + scrap + text[at + data.draw(st.integers(0, 12)) :]
    for load in (game, questions):
        with warnings.catch_warnings(action="ignore"):
            try:
                load(suffix, damaged)
            except sl.BoardError as error:
                assert str(error).isprintable()


def manual_workbook():
    page = (DOCS / "own-game.md").read_text("utf-8")
    tables = re.findall(r"\| A \| B .*\n.*\n((?:\|.*\n)+)", page)
    board, deck = (
        [[cell.strip(" *") for cell in line.split("|")[1:-1]] for line in text.splitlines()]
        for text in tables
    )
    return workbook(Sheet1=board, Sheet2=deck)


@pytest.mark.parametrize("name", ["to-the-stars.csv", "talk-it-over.toml", "farm.xlsx"])
def test_the_manual_s_games_are_played_to_the_end(name):
    data = manual_workbook() if name == "farm.xlsx" else (DOCS / "examples" / name).read_bytes()
    preset = sl.load_preset(name, data=data)
    players = ["Ada", "Ben", "Cleo", sl.Computer("Bot")]
    played = sl.Game.new(players, preset.board, preset.rules, seed=1).play_out()
    told = {event.text for event in played.events if isinstance(event, sl.Noted)}
    assert told & {question.text for question in preset.questions}
    assert told & {special.text for special in preset.specials if special.text}
