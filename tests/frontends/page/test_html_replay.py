"""`replay --html`, as a file. `web/test_browser.py` opens one."""

import json
from html.parser import HTMLParser
from pathlib import Path

import snakeladder as sl


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements, self.texts = [], []
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.texts.append(text)

    @property
    def told(self):
        [recording] = [json.loads(text) for text in self.texts if text.startswith('{"steps"')]
        return [sentence for frame, _ in recording["steps"] for sentence in frame["told"]]


def test_names_stay_text_and_nothing_is_fetched(run, race):
    pages = []
    for names in (["Ada", "Ben"], ["</script><b>$game", "</title><!--<script>"]):
        sl.save(game := race(3, 1, 6, players=names), f"{len(pages)}.jsonl")
        run("replay", f"{len(pages)}.jsonl", "--html", "game.html")
        pages.append(Page("game.html"))
        assert pages[-1].told == list(game.narrate(range(game.step + 1)))
    assert pages[0].elements == pages[1].elements
    addresses = [has[key] for _, has in pages[0].elements for key in has.keys() & {"src", "href"}]
    assert {address.partition(":")[0] for address in addresses} == {"data"}


def test_it_needs_no_extra(snakeladder, race, tmp_path):
    sl.save(race(3), tmp_path / "game.jsonl")
    extras = ["httpx", "ifaddr", "numpy", "scipy", "segno", "starlette", "uvicorn"]
    without = f"import sys; sys.modules.update(dict.fromkeys({extras}))"
    snakeladder("replay", "game.jsonl", "--html", "game.html", before=without)
    assert Page(tmp_path / "game.html").told[-1].startswith("Ada rolled 3")


def test_it_does_not_replace_the_save(run, race):
    sl.save(race(3), "game.jsonl")
    assert "itself" in run("replay", "game.jsonl", "--html", "./game.jsonl", status=2).output
    assert sl.load("game.jsonl") == race(3)
