"""In and out of the game Pick And Mix: its own words.js, and the module that wordlab writes for it."""

import json
import os
import shutil
import subprocess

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
ADVENT = Calendar([Day("2027-12-01", "china", "hairs"), Day("2027-12-02", "hairs", "chain")])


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


def test_one_call_for_each_language_fills_the_module(file, root):
    path = file(SCRIPT, "words.mjs")
    with pytest.warns(WordlabWarning, match="only the lists and days in en, de are kept"):
        export(ENGLISH, path, ("2024-06-10", "china", "chair"), ("2027-01-04", "hairs", "china"), advent=ADVENT)
    export(UKRAINIAN, path, ("2027-01-04", "слова", "слива"), ("2027-01-05", "слива", "слава"))
    sample = root / "tests/samples/pick-and-mix-v1.mjs"
    assert path.read_text(encoding="utf-8") == sample.read_text(encoding="utf-8")
    assert [start for _, start, _ in pairs(Calendar.load(sample))] == ["chair", "china", "hairs"]
    assert set(Lexicon.load(sample, "de", column="germanWords")) == {"große", "größe", "grüße"}

    words, today, advent = run(
        sample,
        """[["en", "de-AT", "Ukrainian", "id", undefined].map(game.getWords),
            ["en", "de", "uk"].map(game.getTodaysWords),
            [1, "2", 3].map((n) => [game.getAdventWordStart(n), game.getAdventWordEnd(n)])]""",
    )
    english = ["CHAIN", "CHAIR", "CHINA", "HAIRS", "SHEEP"]
    assert words == [english, ["GROẞE", "GRÖẞE", "GRÜẞE"], ["СЛАВА", "СЛИВА", "СЛОВА"], english, english]
    assert [(day["startWord"], day["endWord"]) for day in today] == [
        ("HAIRS", "CHINA"),
        ("GROẞE", "GRÜẞE"),  # its days have run out, and come round again
        ("СЛОВА", "СЛИВА"),
    ]
    assert advent == [["CHINA", "HAIRS"], ["HAIRS", "CHAIN"], [None, None]]
    assert run(sample, "game.getTodaysWords('uk').startWord", zone="Pacific/Kiritimati") == "СЛИВА"


@pytest.mark.filterwarnings("ignore:The advent series is a countdown")
def test_the_commands_write_the_module_with_a_countdown_for_advent(english, root, tmp_path):
    for command, line in [
        (calendar_command, ["--start", "2028-01-03", "--days", "2"]),
        (game, [str(root / "tests/samples/calendar-v1.json")]),
    ]:
        line += ["--for-game", "pick-and-mix", "-o", str(tmp_path / "a.mjs")]
        assert CliRunner().invoke(command, line, catch_exceptions=False).exit_code == 0
    assert all(date in Calendar.load(tmp_path / "a.mjs") for date in ("2027-01-04", "2028-01-04"))
    series = run(tmp_path / "a.mjs", "[1, 12, 24].map((n) => [game.getAdventWordStart(n), game.getAdventWordEnd(n)])")
    assert [english.count_routes(*pair) for pair in series] == [24, 13, 1]
    assert set(Lexicon.load(tmp_path / "a.mjs")) == set(english.lexicon.filter(length=5))


def test_what_the_game_could_not_play_is_named(tmp_path):
    with pytest.warns(WordlabWarning) as caught:
        export(ENGLISH, tmp_path / "a.mjs", ("2027-01-04", "chair", "china"), ("2027-01-05", "chair", "sheep"))
    said = " ".join(str(warning.message) for warning in caught)
    assert "2027-01-05 (CHAIR to SHEEP)" in said and "advent series repeats daily puzzles" in said
    assert len(Calendar.load(tmp_path / "a.mjs")) == 1


def test_bad_requests_change_nothing(toy, file, tmp_path):
    day, path = ("2027-01-04", "chair", "china"), tmp_path / "a.mjs"
    words = file("const words = ['CHAIR'];", "list.js")
    for arguments, options, message in [
        ((toy, path, day), {}, "5 letters, not 3"),
        ((ENGLISH, tmp_path / "a.html", day), {}, "in .mjs"),
        ((ENGLISH, words, day), {}, "would replace"),
        ((ENGLISH, path, day, day), {}, "2 puzzles on"),
        ((ENGLISH, path, day), {"title": "Mine"}, "are for a page"),
        ((ENGLISH, path, day), {"advent": Calendar([Day("2027-12-01", "ought", "speak")])}, "advent needs days"),
    ]:
        with pytest.raises(WordlabError, match=message):
            export(*arguments, **options)
    with pytest.raises(ImpossibleError, match="No day"):
        export(UKRAINIAN, path, day)
    assert list(tmp_path.iterdir()) == [words]
