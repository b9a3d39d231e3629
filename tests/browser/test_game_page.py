"""The exported page, opened from a file as a tester would."""

import datetime as dt
import json
import os
import unicodedata

import pytest

from wordlab import Lexicon, WordlabWarning
from wordlab.ladders import Calendar, Day, Graph, Rules
from wordlab.ladders._game_page import save_game

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
PAIRS = [("cat", "dog"), ("dog", "cat"), ("cot", "dog"), ("dot", "cat")]


class Tester:
    __test__ = False

    def __init__(self, page):
        self.page, self.message = page, page.locator(".ladder-message")

    def type(self, *words):
        for word in words:
            self.page.keyboard.insert_text(word)
            self.page.keyboard.press("Enter")

    def tap(self, *words):
        for word in words:
            for letter in word:
                self.page.locator(f"[data-letter='{letter}']").tap()
            self.button("Enter").tap()

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def come_back(self, moment):
        self.page.clock.set_system_time(dt.datetime.fromisoformat(moment))
        self.page.reload()

    def sees(self, **texts):
        for name, text in texts.items():
            expect(self.message if name == "message" else self.page.locator(f"#{name}")).to_contain_text(text)

    @property
    def chain(self):
        rows = self.page.get_by_role("group", name="Your words").locator(".ladder-word")
        return [text.lower() for text in rows.all_text_contents()]

    def download(self):
        with self.page.expect_download() as download:
            self.button("Download my plays").click()
        return json.loads(download.value.path().read_text(encoding="utf-8"))


@pytest.fixture
def visit(chromium):
    """Open a page at a moment, on a clock that stands still. It may raise no error and load nothing else."""
    contexts, faults = [], []

    def open_page(path, moment="2027-01-04T12:00Z", zone="UTC", before=None, **options):
        contexts.append(context := chromium.new_context(timezone_id=zone, **options))
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: request.url.endswith(".html") or faults.append(request.url))
        context.clock.install(time=dt.datetime.fromisoformat(moment) - dt.timedelta(hours=1))
        context.clock.pause_at(dt.datetime.fromisoformat(moment))
        if before:
            context.add_init_script(before)
        page = context.new_page()
        page.goto(path.as_uri())
        return Tester(page)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def export(toy, tmp_path):
    def write(dates=("2027-01-04", "2027-01-05", "2027-01-07", "2027-01-08"), name="game.html", **options):
        days = [Day(date, *pair) for date, pair in zip(dates, PAIRS, strict=False)]
        save_game(toy, Calendar(days), tmp_path / name, **options)
        return tmp_path / name

    return write


@pytest.fixture(scope="module")
def week(english, root, tmp_path_factory):
    path = tmp_path_factory.mktemp("game") / "week.html"
    days = Calendar.load(root / "tests/samples/calendar-v1.json").days
    save_game(english, Calendar(days), path, title="Daily ladder")
    return path


def test_a_play_from_first_word_to_download(visit, week, english, root):
    tester = visit(week, permissions=["clipboard-read", "clipboard-write"])
    page, keyboard = tester.page, tester.page.keyboard
    tester.sees(message="Reach SAUCE in at most 5 steps")
    tester.type("xxxxx")
    tester.sees(message="XXXXX is not in the word list.")
    tester.type("throb")
    tester.sees(message="THROB only rearranges BROTH")
    page.clock.fast_forward(20_000)
    tester.type("OTHER", "north")
    tester.sees(message="3 steps left.")
    expect(page.get_by_role("button", name="Step 1: other, shares E with the target")).to_be_visible()
    tester.button("Hint").click()
    tester.sees(message="No hint can finish from NORTH. Step back to OTHER.")
    keyboard.press("?")
    tester.button("Start: broth").click()
    assert tester.chain == ["broth"]

    page.reload()
    keyboard.press("ArrowDown")
    assert tester.chain == ["broth", "other"]
    page.clock.fast_forward(3_600_000)  # away from the desk
    tester.type("earth", "hears", "cares")
    keyboard.press("?")
    tester.sees(message="Try SAUCE.")
    keyboard.press("Enter")
    tester.sees(message="Solved in 5 steps", streak="Streak 1")
    expect(page.get_by_role("group", name="Result")).to_be_focused()
    tester.button("Copy result").click()
    tester.sees(message="Copied.")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "Daily ladder · 2027-01-04",
        "5 steps (par 5) · 3:20 · 2 hints",
        *("■" * shared + "□" * (5 - shared) for shared in range(1, 6)),
    ]

    for _ in range(2):
        tester.button("Next puzzle").click()
    tester.type("about")
    tester.button("Give up").click()
    tester.button("Really?").click()
    route = page.locator(".ladder-route b").inner_text()
    assert route.startswith("DOUBT → ABOUT")
    assert english.check_route(route, "doubt", "shame")
    tester.button("Next puzzle").click()
    tester.type("flu")

    saved = tester.download()
    chain = ["broth", "other", "earth", "hears", "cares", "sauce"]
    assert saved["plays"][0] == {
        **{"date": "2027-01-04", "start": "broth", "target": "sauce", "chain": chain},
        "moves": [["broth", "other"], ["other", "north"], *([chain[at], chain[at + 1]] for at in range(1, 5))],
        "refused": [
            {"word": "xxxxx", "after": "broth", "kind": "unknown-word"},
            {"word": "throb", "after": "broth", "kind": "pure-anagram"},
        ],
        **{"hints": 2, "seconds": 200, "outcome": "solved"},
    }
    assert [play["outcome"] for play in saved["plays"]] == ["solved", "skipped", "gave-up", "unfinished"]
    assert saved["fingerprint"] == english.lexicon.fingerprint
    sample = json.loads((root / "tests/samples/plays-v1.json").read_text(encoding="utf-8"))
    assert (list(saved), list(saved["plays"][0])) == (list(sample), list(sample["plays"][0]))
    page.reload()
    assert tester.download()["player"] == saved["player"]


def test_on_a_phone(visit, week):
    tester = visit(week, **PHONE)
    page = tester.page
    tester.tap("other", "earth", "hello")
    tester.sees(message="HELLO repeats the letter L.")
    assert page.evaluate("[document.documentElement.scrollWidth, scrollY]") == [360, 0]
    expect(page.get_by_role("textbox", name="Next word")).not_to_be_focused()  # or the phone's own keyboard would rise
    expect(tester.button("Enter")).to_be_in_viewport(ratio=1)
    assert page.locator("[data-mark=match]").first.evaluate("(el) => getComputedStyle(el, '::after').content") == '""'
    tester.button("Delete a letter").tap()
    expect(page.get_by_role("textbox", name="Next word")).to_have_value("hell")
    for _ in "ll":
        tester.button("Delete a letter").tap()
    tester.tap("ars")
    if folder := os.environ.get("WORDLAB_PICTURES"):
        page.set_viewport_size({"width": 360, "height": 840})
        page.screenshot(path=f"{folder}/ladder-game-phone.png", animations="disabled")
    tester.button("Step back").tap()
    tester.button("Step forward").tap()
    tester.tap("cares", "sauce")
    tester.sees(message="Solved in 5 steps")

    paper = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(paper) == "rgb(255, 255, 255)"
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(paper) == "rgb(20, 23, 27)"


@pytest.mark.parametrize(
    "language, words, capitals",
    [
        ("de", ["maße", "muße", "müde", "müße"], "Müße"),
        ("tr", ["sıra", "sira", "kira", "kiri"], "KİRA"),
        ("uk", ["гаї", "гай", "рай", "ґав"], "РАЙ"),
    ],
)
def test_other_alphabets(visit, tmp_path, language, words, capitals):
    graph = Graph(Lexicon(words, language), Rules.preset("classic", length=len(words[0])))
    save_game(graph, Calendar([Day("2027-01-04", words[0], capitals)], language=language), tmp_path / "game.html")
    tester = visit(tmp_path / "game.html", **PHONE)
    keys = tester.page.locator("[data-letter]").evaluate_all("(keys) => keys.map((key) => key.dataset.letter)")
    assert sorted(keys) == sorted(set("".join(words)))
    tester.tap(words[1])
    tester.page.get_by_role("textbox", name="Next word").tap()
    tester.type(unicodedata.normalize("NFD", capitals))
    tester.sees(message="Solved in 2 steps")


def test_the_on_screen_keyboard_by_arrow_keys(visit, export):
    tester = visit(export(dates=["2027-01-02", "2027-01-03", "2027-01-04"]))
    tester.page.locator("[data-letter=a]").focus()
    for key in ["ArrowRight", "Enter", "ArrowLeft", "Space", "t", "Enter"]:
        tester.page.keyboard.press(key)
    assert tester.chain == ["cot", "cat"]
    tester.type("cot")
    tester.sees(message="COT has been used already.")


@pytest.mark.parametrize(
    "zone, last_moment, date, following",
    [
        ("Pacific/Kiritimati", "2027-01-04T09:59:58Z", "2027-01-04", "2027-01-05"),
        ("Pacific/Pago_Pago", "2027-01-05T10:59:58Z", "2027-01-04", "2027-01-05"),
        ("America/New_York", "2027-03-15T03:59:58Z", "2027-03-14", "2027-03-15"),  # a day of 23 hours
        ("Europe/Berlin", "2027-10-31T22:59:58Z", "2027-10-31", "2027-11-01"),  # one of 25
        ("America/Havana", "2027-03-14T04:59:58Z", "2027-03-13", "2027-03-14"),  # the next has no midnight
    ],
)
def test_the_day_turns_at_local_midnight(visit, export, zone, last_moment, date, following):
    tester = visit(export([date, following]), last_moment, zone)
    expect(tester.page.get_by_label("Day", exact=True)).to_have_value(date)
    tester.type("cot", "dot", "dog")
    tester.page.clock.run_for(6000)
    expect(tester.page.get_by_label("Day", exact=True)).to_have_value(following)
    tester.page.keyboard.type("dot\ncot\ncat\n")
    tester.sees(streak="Streak 2")


def test_midnight_does_not_take_a_puzzle_away(visit, export):
    tester = visit(export(), "2027-01-04T23:59:58Z")
    tester.type("cot")
    tester.page.clock.run_for(6000)
    expect(tester.page.locator("#news")).to_be_visible()
    tester.type("dot", "dog")
    tester.sees(streak="Streak 1")
    tester.button("Today").click()
    assert tester.chain == ["dog"]


def test_the_streak_and_days_without_a_puzzle(visit, export):
    tester = visit(export(), "2027-01-01T12:00Z")
    tester.sees(absence="There is no puzzle today. The first one is on Monday")
    tester.come_back("2027-01-04T12:00Z")
    tester.type("cot", "dot", "dog")
    tester.come_back("2027-01-05T12:00Z")
    tester.sees(streak="Streak 1")
    tester.type("dot", "cot", "cat")
    tester.come_back("2027-01-06T12:00Z")
    tester.sees(absence="The next one is on Thursday", streak="Streak 2")
    tester.come_back("2027-01-07T12:00Z")
    tester.type("dot", "dog")
    tester.sees(streak="Streak 3")
    tester.come_back("2027-01-09T12:00Z")
    tester.sees(absence="The last one was on Friday", streak="Streak 0")
    tester.button("Play the last puzzle").click()
    tester.type("cot", "cat")
    tester.sees(streak="Streak 0", record="Solved 4 · best streak 3")
    tester.page.get_by_label("Day", exact=True).fill("2027-01-05")
    assert tester.chain == ["dog", "dot", "cot", "cat"]


def test_progress_is_shared_by_tabs_and_editions_but_not_by_calendars(visit, export):
    tester = visit(export(["2027-01-04"]))
    other = Tester(tester.page.context.new_page())
    other.page.goto(export(name="extended.html").as_uri())
    other.type("cot")
    tester.sees(message="2 steps left")
    other.page.goto(export(name="other.html", title="Another").as_uri())
    assert other.chain == ["cat"]


def test_damaged_storage_costs_only_what_is_damaged(visit, export):
    tester = visit(export())
    tester.type("cot", "dot", "dog")
    tester.come_back("2027-01-05T12:00Z")
    key, text = tester.page.evaluate("Object.entries(localStorage).find(([key]) => key.includes('01-05'))")
    changes = [{"chain": []}, {"moves": [1]}, {"seconds": "x"}, {"refused": [None]}, {"outcome": "solved"}]
    for damage in ["{", "null", "[]", *(json.dumps(json.loads(text) | change) for change in changes)]:
        tester.page.evaluate(
            "([k, v]) => addEventListener('pagehide', () => localStorage.setItem(k, v))", [key, damage]
        )
        tester.page.reload()
        assert tester.chain == ["dog"]
        tester.type("dot")
        tester.sees(message="2 steps left", streak="Streak 1")


def test_with_no_storage_the_game_goes_on_and_says_so(visit, export):
    refuse = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied') } })"
    tester = visit(export(), before=refuse)
    expect(tester.page.locator("#unsaved")).to_be_visible()
    tester.type("cot", "dot", "dog")
    tester.sees(streak="Streak 1")
    assert [play["outcome"] for play in tester.download()["plays"]] == ["solved"]


def test_text_stays_text(visit, export):
    title = '</title></script><!--<script><b>$data & "Ü"'
    tester = visit(export(title=title))
    expect(tester.page.get_by_role("heading")).to_have_text(title)
    tester.type("<b>x")
    tester.sees(message="<B>X has 4 letters")
    tester.page.keyboard.press("Backspace")
    expect(tester.page.get_by_role("textbox", name="Next word")).to_have_value("<b>")
    tester.page.keyboard.press("Escape")
    tester.type("cot", "dot", "dog")
    tester.sees(game=title)
    assert (tester.page.title(), tester.download()["title"], tester.page.locator("b").count()) == (title, title, 0)


def test_a_day_that_cannot_be_played_says_so(visit, toy, tmp_path):
    with pytest.warns(WordlabWarning, match="2027-01-04"):
        save_game(
            toy, Calendar([Day("2027-01-04", "cat", "elk"), Day("2027-01-05", "cat", "dog")]), tmp_path / "a.html"
        )
    visit(tmp_path / "a.html").sees(absence="The puzzle today cannot be played with this word list. The first one")
