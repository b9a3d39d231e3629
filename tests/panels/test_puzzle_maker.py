from hypothesis import given
from hypothesis import strategies as st

from wordlab.grids._wordsearch.entries import split_entries
from wordlab.panels._puzzle_maker import _as_text


@given(st.lists(st.text("ab ,;\"'#/-1é[{") | st.sampled_from(["word", "clue", "a.txt", "red deer"]), min_size=1))
def test_entries_survive_the_text_box(entries):
    entries = split_entries("words", entries)
    assert not entries or split_entries("words", _as_text(entries)) == entries
