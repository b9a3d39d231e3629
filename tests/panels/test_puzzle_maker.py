from hypothesis import given
from hypothesis import strategies as st

from wordlab.grids._wordsearch.word_lists import as_word_list
from wordlab.panels._puzzle_maker import _as_text


@given(st.lists(st.text("ab ,;\"'#/-1é[{") | st.sampled_from(["word", "clue", "a.txt", "red deer"]), min_size=1))
def test_entries_survive_the_text_box(entries):
    entries = as_word_list("words", entries)
    assert not entries or as_word_list("words", _as_text(entries)) == entries
