"""The exported page, opened from a file as a tester would."""

import datetime as dt
import itertools
import json
import os
import unicodedata
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from wordlab import Lexicon, WordlabWarning
from wordlab.ladders import Calendar, Day, Graph, Move, Rules, read_plays, save_game

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
DATES = ("2027-01-04", "2027-01-05", "2027-01-07", "2027-01-08")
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

    def restore(self, path):
        """Start again with only what a sample holds in the browser's storage."""
        script = (
            "(held) => addEventListener('pagehide', () => (localStorage.clear(), Object.assign(localStorage, held)))"
        )
        self.page.evaluate(script, json.loads(path.read_text(encoding="utf-8")))
        self.page.reload()

    @property
    def keys(self):
        return "".join(self.page.locator("[data-letter]").evaluate_all("(all) => all.map((key) => key.dataset.letter)"))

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
    def write(dates=DATES, name="game.html", pairs=PAIRS, graph=toy, **options):
        days = [Day(date, *pair) for date, pair in zip(dates, itertools.cycle(pairs), strict=False)]
        save_game(graph, Calendar(days), tmp_path / name, **options)
        return tmp_path / name

    return write


@pytest.fixture(scope="module")
def week(english, root, tmp_path_factory):
    path = tmp_path_factory.mktemp("game") / "week.html"
    days = Calendar.load(root / "tests/samples/calendar-v1.json").days
    save_game(english, Calendar(days), path, title="Daily ladder", for_testers=True)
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
    tester.button("Yes, give up").click()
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
    assert ([name for name in saved if name != "progress"], list(saved["plays"][0])) == (
        list(sample),
        list(sample["plays"][0]),
    )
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


def test_how_to_play_shows_at_first_and_on_request(visit, week):
    tester = visit(week, **PHONE | {"viewport": {"width": 320, "height": 480}})
    card = tester.page.get_by_role("region", name="How to play")
    for part in (card.get_by_text("rearrange as you like"), card.get_by_text(" out, "), tester.button("Got it")):
        expect(part).to_be_in_viewport(ratio=1)
    tester.tap("other")
    expect(card).to_be_hidden()
    tester.page.reload()
    expect(card).to_be_hidden()
    tester.button("How to play").tap()
    tester.button("Got it").tap()
    expect(card).to_be_hidden()


def test_the_entry_row_and_the_keyboard_show_however_a_phone_is_held(visit, week):
    tester = visit(week, **PHONE)
    tester.tap("other", "earth", "hears", "cares")
    for width, height in [(640, 300), (568, 270), (844, 390), (320, 480)]:
        tester.page.set_viewport_size({"width": width, "height": height})
        tester.page.clock.run_for(50)
        for part in (".ladder-entry .ladder-word", ".ladder-goal", ".ladder-message", ".ladder-keyboard"):
            expect(tester.page.locator(part)).to_be_in_viewport(ratio=0.97)
        assert tester.page.evaluate("[document.documentElement.scrollWidth, scrollY]") == [width, 0]


def test_pressing_give_up_twice_ends_nothing(visit, export):
    tester = visit(export(), has_touch=True)
    box = tester.button("Give up").bounding_box()
    tester.button("Give up").dblclick()
    tester.sees(message="End this puzzle")
    tester.page.keyboard.press("Escape")
    expect(tester.button("Keep playing")).to_be_hidden()
    for _ in range(2):
        tester.page.touchscreen.tap(box["x"] + 3, box["y"] + 3)
    tester.page.keyboard.press("Escape")
    tester.button("Give up").press("Enter")
    tester.page.keyboard.press("Enter")
    tester.page.locator(".ladder-goal .ladder-tile").first.click()
    tester.type("ＣＯＴ")
    assert tester.chain == ["cat", "cot"]


def test_a_game_may_accept_longer_routes_than_it_counts(visit, export, toy):
    tester = visit(export(graph=Graph(toy.lexicon, Rules(3, max_steps=2, longer_routes=True))))
    tester.sees(message="Reach DOG. Par is 3.")
    tester.type("cot", "cog", "dog")
    tester.sees(message="Solved in 3 steps")


@pytest.mark.parametrize(
    "language, words, keys, aim, solved",
    [
        ("de", "maße muße müße café", "qwertzuiopüasdfghjklöäyxcvbnmß", "Erreiche MÜẞE", "In 2 Schritten gelöst"),
        ("uk", "м'ята мета мера этот", "йцукенгшщзхїфівапролджєґячсмитьбю'", "слова МЕРА", "за 2 кроки"),
        ("id", "buku kuku kaku café", "qwertyuiopasdfghjklzxcvbnm", "Capai KAKU", "Selesai dalam 2 langkah"),
    ],
)
def test_the_page_and_its_keyboard_are_in_the_lists_language(visit, export, language, words, keys, aim, solved):
    words = words.split()
    graph = Graph(Lexicon(words, language), Rules.preset("classic", length=4))
    tester = visit(export(DATES[:1], pairs=[(words[0], words[2])], graph=graph))
    assert (tester.keys, tester.page.locator("html").get_attribute("lang")) == (keys, language)
    assert tester.page.locator(".ladder-row").first.locator(".ladder-tile").count() == 4
    tester.sees(message=aim)
    tester.type(*words[1:3])
    tester.sees(message=solved)
    assert not {"undefined", "Streak", "Today", "ladder", "Copy"} & set(tester.page.inner_text("body").split())


def test_a_translation_of_ones_own_stays_text(visit, export):
    own = {"today": "<b>$title</b>", "steps_left": {"one": "Last one!", "other": "<b>{n} to go"}}
    tester = visit(export(translation=own))
    tester.sees(today="<b>$title</b>")
    tester.type("cot")
    tester.sees(message="<b>2 to go")
    tester.type("dot")
    tester.sees(message="Last one!")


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
    save_game(
        graph,
        Calendar([Day("2027-01-04", words[0], capitals)], language=language),
        tmp_path / "game.html",
        translation="en",
    )
    tester = visit(tmp_path / "game.html", **PHONE)
    tester.tap(words[1])
    tester.page.get_by_role("textbox", name="Next word").tap()
    tester.type(unicodedata.normalize("NFD", capitals))
    tester.sees(message="Solved in 2 steps")


def test_the_on_screen_keyboard_by_arrow_keys(visit, export):
    tester = visit(export(dates=["2027-01-02", "2027-01-03", "2027-01-04"]))
    tester.page.locator("[data-letter=x]").focus()
    for key in ["ArrowRight", "Enter", "ArrowUp", *["ArrowLeft"] * 3, "Space", "t", "Enter"]:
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


def test_nor_does_a_reload_after_midnight(visit, export):
    tester = visit(export(["2027-01-03", "2027-01-04", "2027-01-05"]), "2027-01-03T12:00Z")
    tester.type("cot", "dot", "dog")
    tester.come_back("2027-01-04T23:58Z")
    tester.type("dot")
    tester.come_back("2027-01-05T00:03Z")
    tester.sees(streak="Streak 1", news="A new day has begun")
    assert tester.chain == ["dog", "dot"]
    tester.button("Today").click()
    tester.sees(news="Finish yesterday’s puzzle today")
    tester.type("dot", "dog")
    tester.come_back("2027-01-05T09:00Z")
    tester.button("Previous puzzle").click()
    tester.type("cot", "cat")
    tester.sees(streak="Streak 3")


def test_a_puzzle_solved_early_counts_on_its_day_and_one_only_looked_at_does_not(visit, export):
    tester = visit(export(for_testers=True))
    tester.type("cot", "dot", "dog")
    tester.button("Next puzzle").click()
    tester.type("dot", "cot", "cat")
    tester.sees(streak="Streak 1")
    tester.come_back("2027-01-07T12:00Z")
    tester.sees(streak="Streak 2")
    tester.come_back("2027-01-08T12:00Z")
    tester.button("Previous puzzle").click()
    tester.type("dot", "dog")
    tester.sees(streak="Streak 0", record="Solved 3 · best streak 2")


def test_the_streak_lasts_through_new_exports_and_a_new_title(visit, export):
    tester = visit(export(DATES[:3]))
    tester.type("cot", "dot", "dog")
    export(DATES[:3], pairs=[("cog", "cat"), *PAIRS[1:]])  # the first day is changed
    tester.come_back("2027-01-05T12:00Z")
    tester.type("dot", "cot", "cat")
    tester.come_back("2027-01-07T12:00Z")
    tester.type("dot", "dog")
    export(["2027-01-08", "2027-01-09"], title="New name", game_id="Word ladder")
    tester.come_back("2027-01-08T12:00Z")
    tester.type("cot", "dot", "dog")
    tester.sees(streak="Streak 4")
    assert len(tester.download()["plays"]) == 4
    export(["2027-01-10"])
    tester.come_back("2027-01-10T12:00Z")
    tester.sees(streak="Streak 0", record="best streak 4")


def test_a_weekend_between_two_exports_of_weekdays_breaks_nothing(visit, export):
    tester = visit(export(["2027-01-29"]), "2027-01-29T12:00Z")
    tester.type("cot", "dot", "dog")
    export([f"2027-02-0{day}" for day in (1, 2, 3, 4, 5, 8)])
    tester.come_back("2027-02-01T12:00Z")
    tester.sees(streak="Streak 1")


@pytest.mark.parametrize("version", [1, 2])
def test_stored_progress_of_each_version_opens(visit, export, root, version):
    tester = visit(export(), "2027-01-07T18:00Z")
    tester.restore(sample := root / f"tests/samples/game-progress-v{version}.json")
    assert tester.chain == ["cot", "cog"]
    tester.type("dog")
    tester.page.reload()
    tester.sees(streak="Streak 3", record="Solved 3")
    saved = tester.download()
    assert saved["player"] in sample.read_text(encoding="utf-8")
    assert [len(play["refused"]) for play in saved["plays"]] == [0, 1, 0]


def test_progress_of_version_1_goes_to_a_later_export_but_not_to_another_game(visit, export, root):
    other_words = Graph(Lexicon(["hen", "pen"]), Rules(3))
    tester = visit(export(), "2027-01-06T12:00Z")
    for options, record in [
        ({"dates": ["2027-01-06"]}, "Solved 2 · best streak 2"),
        ({"pairs": [("cog", "cat"), *PAIRS[1:]]}, "Solved 2 · best streak 2"),
        ({"title": "Another"}, "Solved 0"),
        ({"pairs": PAIRS[::-1]}, "Solved 0"),
        ({"dates": ["2027-01-06"], "pairs": [("hen", "pen")], "graph": other_words}, "Solved 0"),
    ]:
        export(**options)
        tester.restore(root / "tests/samples/game-progress-v1.json")
        tester.sees(record=record)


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


def test_later_days_stay_closed(visit, export):
    tester = visit(export(), "2027-01-01T12:00Z")
    expect(tester.page.locator("#offer button")).to_have_count(0)
    tester.come_back("2027-01-04T12:00Z")
    expect(tester.button("Next puzzle")).to_be_disabled()
    tester.page.get_by_label("Day", exact=True).fill("2027-01-05")
    tester.sees(absence="This day has not come yet.")
    tester.button("Play the last puzzle").click()
    assert tester.chain == ["cat"] and len(tester.download()["plays"]) == 1


def test_a_day_on_which_the_page_had_no_puzzle_breaks_no_streak(visit, export):
    tester = visit(export(["2027-01-31"]), "2027-01-31T12:00Z")
    tester.type("cot", "dot", "dog")
    tester.come_back("2027-02-01T12:00Z")
    tester.sees(absence="There is no puzzle today.")
    export(["2027-02-01", "2027-02-02", "2027-02-03", "2027-02-04"])
    tester.come_back("2027-02-02T12:00Z")
    tester.type("dot", "cot", "cat")
    tester.sees(streak="Streak 2")
    tester.come_back("2027-02-04T12:00Z")
    tester.sees(streak="Streak 0")


def test_a_tab_that_outlives_its_calendar_fetches_the_next(visit, export, tmp_path):
    tester = visit(export(["2027-01-31"]), "2027-01-31T23:59:58Z")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        tester.page.goto(f"http://127.0.0.1:{server.server_port}/game.html")
        later = export(["2027-02-01"], pairs=PAIRS[1:]).stat().st_mtime + 60
        os.utime(tmp_path / "game.html", (later, later))
        tester.page.clock.run_for(6000)
        tester.sees(message="Reach CAT")
        server.shutdown()


def test_a_new_export_may_drop_the_word_that_a_player_stands_on(visit, export, toy):
    tester = visit(export(DATES[:1]))
    tester.type("cot", "dot")
    export(DATES[:1], graph=Graph(toy.lexicon.edit(remove="dot"), toy.rules))
    tester.page.reload()
    tester.sees(message="DOT has left the word list, so you are back at COT.")
    expect(tester.button("Step forward")).to_be_disabled()
    for key in ("?", "Enter") * 2:
        tester.page.keyboard.press(key)
    tester.sees(message="Solved in 3 steps")


def test_pressing_enter_twice_counts_once(visit, export):
    tester = visit(export())
    tester.page.keyboard.type("xyz")
    tester.button("Enter").dblclick()
    tester.page.keyboard.press("Enter")
    tester.type("cot", "dot")
    tester.button("Start: cat").click()
    tester.button("Enter").dblclick()
    assert tester.chain == ["cat", "cot"] and len(tester.download()["plays"][0]["refused"]) == 1


def test_progress_moves_to_a_new_phone(visit, export, file, toy, root):
    old = visit(export())
    old.type("cot", "dot", "dog")
    old.come_back("2027-01-05T12:00Z")
    old.type("dot")
    saved = old.download()
    sample = root / "tests/samples/plays-v1-progress.json"
    held = json.loads(sample.read_text(encoding="utf-8"))
    assert (saved["progress"], saved["plays"]) == (held["progress"], held["plays"]) and len(
        read_plays(toy, sample)
    ) == 2
    new = visit(export(), "2027-01-05T13:00Z")
    others = (saved | {"progress": {"game": "another"}}, saved | {"plays": 5}, [])
    for wrong in ("{", *map(json.dumps, others)):
        new.page.locator("#file").set_input_files(file(wrong, "wrong.json"))
        new.sees(news="does not hold plays of this game", streak="Streak 0")
    new.page.locator("#file").set_input_files(sample)
    new.sees(news="Plays loaded: 2.", streak="Streak 1")
    assert new.chain == ["dog", "dot"] and new.download() == saved | {"player": held["player"]}


def test_words_of_unlike_length_and_a_move_of_ones_own(visit, export):
    moves = ["add-drop", Move("reverse the word", lambda word: [word[::-1]])]
    graph = Graph(Lexicon(["top", "stop", "pots", "ports", "port"]), Rules(range(3, 6), moves))
    tester = visit(export(DATES[:1], pairs=[("top", "ports")], graph=graph), **PHONE)
    tester.sees(how="leave the rest in order. Or reverse the word.")
    tester.tap("to")
    tester.sees(message="TO has 2 letters, not 3–5.")
    tester.tap("p")
    tester.tap("port")
    tester.sees(message="TOP to PORT is not a move.")
    tester.tap("stop")
    tester.button("Hint").tap()
    tester.button("Enter").tap()
    tester.tap("ports")
    tester.sees(message="Solved in 3 steps, right on par!")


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
    visit(tmp_path / "a.html").sees(absence="puzzle cannot be played with this word list. The first one")
