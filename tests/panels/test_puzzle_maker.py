from hypothesis import given
from hypothesis import strategies as st

from wordlab import panels
from wordlab.grids._wordsearch.word_lists import as_word_list
from wordlab.panels._puzzle_maker import _as_text


@given(st.lists(st.text("ab ,;\"'#/-1é[{") | st.sampled_from(["word", "clue", "a.txt", "red deer"]), min_size=1))
def test_entries_survive_the_text_box(entries):
    entries = as_word_list("words", entries)
    assert not entries or as_word_list("words", _as_text(entries)) == entries


def test_a_class_set_takes_the_title_and_the_next_sheet_is_read_afresh(file):
    binder = panels.BookMaker(file("katze\nhund", "tiere.txt"))
    binder.language.value, binder.title.value, binder.copies.value = "de", "Tiere", 2
    assert [(puzzle.title, puzzle.grid.language) for puzzle in binder.wait()] == [("Tiere", "de")] * 2
    binder.upload.value = ({"name": "pets.txt", "content": b"cat\ndog"},)
    assert (binder.wait()[0].grid.language, binder.path.value) == ("en", "")
    assert binder.message.startswith("pets.txt: 2 puzzles")
