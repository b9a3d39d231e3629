"""In and out of the game Pick And Mix: its own words.js, and the module that wordlab writes for it."""

import json
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from wordlab import ImpossibleError, Lexicon, WordlabError, WordlabWarning
from wordlab.cli._calendar import calendar as calendar_command
from wordlab.cli._game import game
from wordlab.ladders import Calendar, Day, Graph, save_game

SCRIPT = """\
const englishWords = ["CHAIR", "CHAIN", "CHINA", "HAIRS", "SHEEP"];
const germanWords = ["GROẞE", "GRÖẞE", "GRÜẞE"];
const dateToChallengeEnglish = {}, dateToChallengeGerman = {};
dateToChallengeEnglish['2024-06-08'] = {startWord: 'CHAIR', endWord: "CHINA"}
// dateToChallengeEnglish['2024-06-09'] = {startWord: 'SHEEP', endWord: "CHINA"}
dateToChallengeEnglish["2024-06-10"] = {
    "endWord": `HAIRS`, startWord: 'chain', // by request
};
dateToChallengeGerman['2024-06-08'] = {startWord: 'GROẞE', endWord: "GRÜẞE"}
export const getTodaysWords = (today) => dateToChallengeEnglish[today];
throw new Error("never run");
"""
ENGLISH = Graph(Lexicon(["chair", "chain", "china", "hairs", "sheep", "cat"]))
UKRAINIAN = Graph(Lexicon(["слова", "слава", "слива"], "uk"), "pick-and-mix-live")
ADVENT = Calendar([Day("2027-12-01", "china", "hairs"), Day("2027-12-03", "hairs", "chain")])
DAY = ("2127-01-04", "chair", "china")
pytestmark = pytest.mark.filterwarnings("ignore:.*advent series (repeats|is a countdown)")


def backups(path):
    return [copy.read_text("utf-8") for copy in path.parent.glob("wordlab-backups/*")]


def pairs(calendar):
    return [(str(day.date), day.start, day.target) for day in calendar]


def export(graph, path, *days, **options):
    calendar = Calendar([Day(*day) for day in days], language=graph.lexicon.language)
    save_game(graph, calendar, path, for_game="pick-and-mix", **options)


def run(path, expression, now="2027-01-04T12:00Z", zone="UTC"):
    """The value of an expression that uses the module as `game`."""
    if not shutil.which("node"):
        pytest.skip("needs Node.js")
    script = f"""
        import * as game from {json.dumps(path.as_uri())};
        Date = class extends Date {{ constructor(...given) {{ super(...given.length ? given : ["{now}"]) }} }};
        console.log(JSON.stringify({expression}));
    """
    return json.loads(
        subprocess.check_output(["node", "--input-type=module", "-e", script], env=os.environ | {"TZ": zone})
    )


def test_the_games_own_script_is_read_by_language(file):
    path = file(SCRIPT, "words.js")
    assert pairs(Calendar.load(path)) == [("2024-06-08", "chair", "china"), ("2024-06-10", "chain", "hairs")]
    german = Calendar.load(path, "de")
    assert (pairs(german), german.language) == ([("2024-06-08", "große", "grüße")], "de")
    assert Calendar.load(SCRIPT.replace("dateToChallengeEnglish", "other")) == german
    for text, language, message in [
        (SCRIPT, "uk", "no puzzles in 'uk'.*en, de"),
        (SCRIPT.replace('endWord: "CHINA"}\n//', "endWord: last}\n//"), "en", "Line 4 .* needs a startWord and an"),
        (SCRIPT.replace("'chain'", "'ch4in'"), "en", "Line 6 .* is no word"),
        (SCRIPT.replace("06-10", "06-31"), "en", "2024-06-31"),
        (SCRIPT + "export const formatVersion = 2;", "en", "Upgrade wordlab"),
        ("const words = ['CHAIR'];", "en", "has no lines such as"),
    ]:
        with pytest.raises(WordlabError, match=message):
            Calendar.load(file(text, "bad.js"), language)


def test_one_call_for_each_language_fills_the_module(file):
    sample = file(SCRIPT + 'const indonesianWords = ["BUKAN"];', "words.mjs")
    with pytest.warns(WordlabWarning, match="kept as"):
        export(ENGLISH, sample, ("2024-06-10", "china", "chair"), ("2027-01-04", "hairs", "china"), advent=ADVENT)
    export(UKRAINIAN, sample, ("2027-01-04", "слова", "слива"), ("2027-01-05", "слива", "слава"))
    assert [start for _, start, _ in pairs(Calendar.load(sample))] == ["chair", "china", "hairs"]
    assert set(Lexicon.load(sample, "de", column="germanWords")) == {"große", "größe", "grüße"}
    assert set(Lexicon.load(sample, "id", column="indonesianWords")) == {"bukan"}
    assert len(backups(sample)) == 1

    words, today, advent = run(
        sample,
        """[["en", "de-AT", "Ukrainian", "id", undefined].map(game.getWords),
            ["en", "de", "uk"].map(game.getTodaysWords),
            [1, "3", 24, 25].map((n) => [game.getAdventWordStart(n), game.getAdventWordEnd(n)])]""",
    )
    english = ["CHAIR", "CHAIN", "CHINA", "HAIRS", "SHEEP"]
    assert words == [english, ["GROẞE", "GRÖẞE", "GRÜẞE"], ["СЛАВА", "СЛИВА", "СЛОВА"], english, english]
    assert [(day["startWord"], day["endWord"]) for day in today] == [
        ("HAIRS", "CHINA"),
        ("GROẞE", "GRÜẞE"),  # its days have run out, and come round again
        ("СЛОВА", "СЛИВА"),
    ]
    assert advent[:2] == [["CHINA", "HAIRS"], ["HAIRS", "CHAIN"]] and all(advent[2]) and not any(advent[3])
    assert run(sample, "game.getTodaysWords('uk').startWord", zone="Pacific/Kiritimati") == "СЛИВА"


def test_a_module_of_the_first_release_is_taken_whole_and_gets_every_door(file, root):
    path = file((root / "tests/samples/pick-and-mix-v1.mjs").read_bytes(), "words.mjs")
    before = {language: pairs(Calendar.load(path, language)) for language in ("en", "de", "uk")}
    with pytest.warns(WordlabWarning):
        export(ENGLISH, path, DAY)
    assert {language: pairs(Calendar.load(path, language)) for language in before} == before | {
        "en": [*before["en"], DAY]
    }
    doors = run(path, "Array.from({length: 24}, (_, at) => game.getAdventWordEnd(at + 1))")
    assert doors[:2] == ["HAIRS", "CHAIN"] and all(doors)


def test_ukrainian_in_the_games_spelling_and_in_both_is_one_language(file):
    theirs = """const ukranianWords = ["СЛОВА", "СЛИВА"], dateToChallengeUkranian = {};
        dateToChallengeUkranian['2027-01-04'] = {startWord: 'СЛОВА', endWord: 'СЛИВА'}
        dateToChallengeUkranian['2027-01-05'] = {startWord: 'СЛИВА', endWord: 'СЛОВА'}"""
    ours = """const ukrainianWords = ["СЛАВА", "СЛИВА"], dateToChallengeUkrainian = {};
        dateToChallengeUkrainian['2027-01-05'] = {startWord: 'СЛИВА', endWord: 'СЛАВА'}"""
    path = file(f"{ours}\n{theirs}", "words.mjs")
    with pytest.warns(WordlabWarning, match="kept as"):
        export(ENGLISH, path, DAY)
    assert [target for *_, target in pairs(Calendar.load(path, "uk"))] == ["слива", "слава"]
    asked = run(path, '["uk", "ukranian", "ukrainian"].map((name) => game.getTodaysWords(name).startWord)')
    assert asked == ["СЛОВА"] * 3 and len(run(path, 'game.getWords("uk")')) == 3


def test_the_modules_list_stays_unless_told_otherwise_and_its_days_always_do(tmp_path):
    path, other = tmp_path / "words.js", Graph(Lexicon(["stone", "store", "sheep", "bitch"]))
    export(ENGLISH, path, DAY)
    with pytest.raises(ImpossibleError, match="2127-01-05.*STONE is not in the list.*replace_words"):
        export(other, path, ("2127-01-05", "stone", "store"))
    with pytest.warns(WordlabWarning) as caught:
        export(other, path, ("2127-01-05", "stone", "store"), replace_words=True)
    assert "loses 2 words and gains 2. It keeps 2 words" in str(caught[0].message) and "HAIRS" in backups(path)[0]
    assert set(Lexicon.load(path)) == {"stone", "store", "sheep", "chair", "china"}
    assert pairs(Calendar.load(path))[0] == DAY


def test_a_day_must_be_won_without_the_sharp_s(tmp_path):
    german, path = Graph(Lexicon(["große", "grobe", "probe", "grüße", "grüne"], "de")), tmp_path / "words.js"
    for pair, message in [(("probe", "große"), "no ß key"), (("probe", "grüne"), "no route")]:
        with pytest.raises(ImpossibleError, match=f"2127-01-04.*{message}"):
            export(german, path, ("2127-01-04", *pair))
    export(german, path, ("2127-01-04", "große", "probe"))


@pytest.mark.filterwarnings("ignore:.*kept as")  # of the advent series, if English comes second
def test_two_exports_at_once_both_arrive(tmp_path):
    jobs = [(ENGLISH, tmp_path / "words.js", DAY), (UKRAINIAN, tmp_path / "words.js", (DAY[0], "слова", "слива"))]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda job: export(*job), jobs))
    assert [Calendar.load(tmp_path / "words.js", language).language for language in ("en", "uk")] == ["en", "uk"]


def test_a_copy_is_kept_of_an_edit_by_hand_and_of_a_day_that_was_played(tmp_path):
    export(ENGLISH, path := tmp_path / "words.js", ("2024-01-04", "chair", "china"), DAY)
    export(ENGLISH, path, (DAY[0], "china", "hairs"))
    assert backups(path) == []
    for addition in ("", "export const mine = 1;\n"):
        path.write_text(before := path.read_text("utf-8") + addition, "utf-8")
        with pytest.warns(WordlabWarning, match="kept as"):
            export(ENGLISH, path, ("2024-01-04", "hairs", "china"))
        assert before in backups(path)


def test_the_commands_write_the_module_with_a_countdown_for_advent(english, root, tmp_path):
    for command, line in [
        (calendar_command, ["--start", "2028-01-03", "--days", "2"]),
        (game, [str(root / "tests/samples/calendar-v1.json")]),
    ]:
        line += ["--for-game", "pick-and-mix", "-o", str(tmp_path / "a.mjs")]
        assert CliRunner().invoke(command, line, catch_exceptions=False).exit_code == 0
    assert all(date in Calendar.load(tmp_path / "a.mjs") for date in ("2027-01-04", "2028-01-04"))
    series = run(tmp_path / "a.mjs", "[1, 12, 24].map((n) => [game.getAdventWordStart(n), game.getAdventWordEnd(n)])")
    words = Lexicon.load(tmp_path / "a.mjs")
    assert [Graph(words).count_routes(*pair) for pair in series] == [24, 13, 1]
    assert set(words) == {word for word in english.lexicon.filter(length=5) if english.lexicon.suits(word, "general")}


def test_bad_requests_change_nothing(toy, file, tmp_path):
    day, path = ("2027-01-04", "chair", "china"), tmp_path / "a.mjs"
    words = file("export function main() { return 42 }", "app.js")
    for arguments, options, message in [
        ((toy, path, day), {}, "words of 5.*3 different letters"),
        ((ENGLISH, tmp_path / "a.html", day), {}, "in .js"),
        ((ENGLISH, words, day), {}, "would replace"),
        ((ENGLISH, path, day, day), {}, "2 puzzles"),
        ((ENGLISH, path, day, ("2027-01-05", "chair", "sheep")), {}, r"2027-01-05 \(CHAIR to SHEEP: no route"),
        ((Graph(ENGLISH.lexicon.edit(block="chair")), path, day), {}, "2027-01-04"),
        ((ENGLISH, path, day), {"title": "Mine"}, "are for a page"),
        (
            (ENGLISH, path, day),
            {"advent": Calendar([Day("2027-12-01", "ought", "speak")])},
            "cannot be won on 2027-12-01",
        ),
    ]:
        with pytest.raises(WordlabError, match=message):
            export(*arguments, **options)
    with pytest.raises(ImpossibleError, match="not in the list"):
        export(UKRAINIAN, path, day)
    assert list(tmp_path.iterdir()) == [words]
