import re

import pytest
from naive_word_searches import ANIMALS

from wordlab import WordlabError, plots
from wordlab.grids import generate


def test_pages_keys_and_books(tmp_path):
    def pages(content):
        return re.findall(rb"/MediaBox \[ 0 0 (\d+)", content)

    puzzle = generate(ANIMALS)
    assert (pages(puzzle.dumps("pdf")), pages(puzzle.dumps("pdf", key=False, paper="letter"))) == (
        [b"595"] * 2,
        [b"612"],
    )
    assert len(plots.page(puzzle, key=True).axes[0].patches) == len(plots.page(puzzle).axes[0].patches) + len(ANIMALS)
    plots.save_book([puzzle] * 3, tmp_path / "book.pdf", title="Animals")
    assert len(pages((tmp_path / "book.pdf").read_bytes())) == 7
    with pytest.raises(WordlabError, match=r"no glyph for .*猫 \(U\+732B\).*font="):
        generate(["猫咪"]).save(tmp_path / "cat.pdf")
    assert not (tmp_path / "cat.pdf").exists()
