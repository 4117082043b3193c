"""Questions and the words of squares, in plain mode."""

from pathlib import Path

import snakeladder as sl


def test_a_question_is_asked_and_answered_by_key_or_in_words(run, race):
    sl.save(game := race(3, rules=["quiz"]), "game.jsonl")
    labels = [choice.label for choice in game.state.choices]
    said = run("resume", "game.jsonl", typed=["b"]).stdout
    assert f"{game.state.prompt}\n  A. {labels[0]}\n  B. {labels[1]}\n" in said
    assert sl.load("game.jsonl") == game.choose(1)
    wrong = next(i for i in range(3) if game.choose(i).state.player("Ada").square == 4)
    said = run("resume", "game.jsonl", typed=["undo", labels[wrong], *"161525"]).stdout
    assert "0 of 1 answer right" in said
    assert f"Ada missed: {game.state.prompt}" in said


def test_a_game_file_s_words_and_questions_are_told_and_no_answer_is_a_command(run, folder):
    Path("q.csv").write_text("Question,Answer,Wrong\nWhat is wise?,save money,spend it\n")
    Path("g.toml").write_text(
        'squares = 12\nquestions = "q.csv"\n'
        '[[special]]\nsquare = 3\ntext = "Think!"\naction = "question"\n'
    )
    setup = "--preset", "g.toml", "--players", "2", "--order", "listed"
    result = run("play", *setup, typed=["2", "c", "Save money", "a"])
    for words in ("Think!", "What is wise?\n  A. s", "Ada is right"):
        assert words in result.stdout
    assert "'a' is not a command" in result.stderr
    [saved] = folder.saves()
    assert (saved.state.player("Ada"), saved.step) == (sl.Player("Ada", 3, 3), 2)
