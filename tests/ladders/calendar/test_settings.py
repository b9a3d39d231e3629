import copy
import inspect
import json
import pickle

import pytest

from wordlab import WordlabError, ladders
from wordlab.ladders import Calendar, Player, Settings
from wordlab.ladders._calendar.settings import EDITABLE, FILTERS


@pytest.mark.parametrize(
    "change",
    [
        lambda s: s.__setitem__("cooldown", 3),
        lambda s: s.update(cooldown=3),
        lambda s: s.pop("seed"),
        lambda s: s["avoid"].append("cat"),
        lambda s: s.weekday_bands.reverse(),
        lambda s: setattr(s, "cooldown", 3),
    ],
)
def test_settings_cannot_be_changed_in_place(year, change):
    with pytest.raises(WordlabError, match="cannot be changed in place"):
        change(year.settings)


def test_settings_still_serve_as_a_dict(year):
    settings = year.settings
    assert json.loads(json.dumps(settings)) == settings == pickle.loads(pickle.dumps(settings))
    assert copy.deepcopy(year) == year
    assert Calendar([], settings=settings | {"cooldown": 9, "mine": [1]}).settings.cooldown == 9


def test_options_are_checked_and_kept_plain():
    settings = Settings(par=4, avoid="cat, dog", player=Player(pull=2))
    assert (settings["par"], settings["avoid"], settings.player) == ([4], ["cat", "dog"], Player(pull=2))
    assert settings.filters == {"par": [4]}
    with pytest.raises(WordlabError, match="Did you mean 'cooldown'"):
        Settings(cooldwon=3)
    with pytest.raises(WordlabError, match="cooldown must be"):
        Settings(cooldown="soon")


def test_the_calls_take_every_option():
    assert set(EDITABLE) <= set(inspect.signature(ladders.schedule).parameters)
    assert set(FILTERS) <= set(inspect.signature(ladders.eligible_pairs).parameters)
