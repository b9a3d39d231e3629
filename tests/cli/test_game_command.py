from click.testing import CliRunner

from wordlab import Lexicon
from wordlab.cli._game import game
from wordlab.ladders import Calendar, Day, Graph, Rules, save_game


def test_the_command_follows_the_calendar_unless_told_otherwise(file, tmp_path):
    words, saved = file("SIRA\nSİRA\nKİRA"), Rules.preset("classic", length=4)
    calendar = Calendar([Day("2027-01-04", "sıra", "kira")], rules=saved, language="tr")
    calendar.save(tmp_path / "days.json")
    line = [
        str(tmp_path / "days.json"),
        "--wordlist",
        str(words),
        "--title",
        "Merdiven",
        "--translation",
        "de",
        "--game-id",
        "Eski",
        "-o",
        str(tmp_path / "a.html"),
    ]
    for options, rules in [
        ([], saved),
        (["--max-steps", "2"], Rules.preset("classic", length=4, max_steps=2)),
        (["--max-steps", "1", "--longer-routes"], Rules.preset("classic", length=4, max_steps=1, longer_routes=True)),
        (["--rules", "pick-and-mix", "--length", "4"], Rules(length=4)),
    ]:
        result = CliRunner().invoke(game, line + options, catch_exceptions=False)
        assert "1 day from 2027-01-04" in result.stdout
        graph = Graph(Lexicon.load(words, "tr"), rules)
        save_game(graph, calendar, tmp_path / "b.html", title="Merdiven", translation="de", game_id="Eski")
        assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()
