import dataclasses
import inspect
import json
import pickle

import pytest

from wordlab import Lexicon, WordlabError, ladders
from wordlab.ladders import Calendar, Graph, Player, Settings
from wordlab.ladders._calendar.settings import EDITABLE, FILTERS


def test_settings_are_a_plain_record():
    themes = {("2027-01-04", "2027-01-05"): ["food", "sport"]}
    settings = Settings(par=4, avoid="cat, dog", player=Player(pull=2), themes=themes, aim="80%", cooldown=9)
    assert (settings.par, settings.avoid, settings.aim, settings.gap) == ((4,), ("cat", "dog"), (0.8,) * 7, 9)
    assert Settings.from_record(json.loads(json.dumps(settings.to_record()))) == settings
    assert {pickle.loads(pickle.dumps(settings))} == {settings}
    with pytest.raises(dataclasses.FrozenInstanceError):
        settings.cooldown = 3
    with pytest.raises(WordlabError, match="cooldown must be"):
        Settings(cooldown="soon")


def test_the_calls_take_every_option():
    assert set(EDITABLE) <= set(inspect.signature(ladders.schedule).parameters)
    assert set(FILTERS) <= set(inspect.signature(ladders.eligible_pairs).parameters)


@pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")
@pytest.mark.parametrize("name", ["v1.json", "v2.json", "v2.csv", "v2-player.json", "v3.json", "v3.xlsx"])
def test_an_older_calendar_keeps_its_rules_and_its_days(root, name):
    saved = Calendar.load(root / "tests" / "samples" / f"calendar-{name}")
    settings, graph = saved.settings, Graph(Lexicon.default(), saved.rules)
    asked = ("family", "relatedness") if name.startswith("v3") else ("any", "similarity")
    assert (settings.cooldown, settings.audience, settings.maximise) == (None, *asked)
    assert set(ladders.audit(graph, saved, ignore="vetoed")["severity"]) <= {"warning"}
    moved = ladders.compare(saved, ladders.refill(graph, saved)).query("change == 'replaced'")
    assert all(saved._veto_on(row.start_before, row.target_before) for row in moved.itertuples())
    assert len(ladders.extend(graph, saved, 7).words) == len(saved.words) + 14


@pytest.mark.parametrize("version", [2, 3])
def test_no_day_moves_because_wordlab_has_corrected_its_labels(root, version):
    text = json.loads((root / "tests" / "samples" / "calendar-v2-player.json").read_text())
    saved = Calendar.load(json.dumps(text | {"format_version": version, "approved": []}, indent=1))
    graph = Graph(Lexicon.default(), saved.rules)
    assert "wrong-figure" not in set(ladders.audit(graph, saved)["kind"])
    assert ladders.compare(saved, ladders.refill(graph, saved, words=graph.words)).empty
    rated = ladders.rate(graph, saved)
    assert [day.value for day in rated] == pytest.approx(ladders.measure(graph, saved)["solve_chance"])
    assert [day.value for day in rated] != [day.value for day in saved]


def test_an_older_calendar_keeps_its_player(root):
    player = Calendar.load(root / "tests" / "samples" / "calendar-v2-player.json").settings.player
    assert (player.vocabulary, player.pull, player.stuck, player.moved, player.vowel_first) == (1, 2.5, 0.2, 1, 0)
