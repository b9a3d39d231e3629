import io
import re
import shutil
import subprocess

import matplotlib
import pytest
from naive_word_searches import ANIMALS

from wordlab import ImpossibleError, Lexicon, WordlabError, WordlabWarning, grids, plots
from wordlab.grids import generate
from wordlab.ladders import Calendar, Day, Graph, Rules

LONG = "The animals of the woods, the hedges, the ponds and the rivers of the north"


@pytest.fixture
def printed(monkeypatch, tmp_path):
    """The pages of a book as they are laid out, without the time that it takes to draw them."""

    def lay_out(puzzles, **options):
        pages = []
        monkeypatch.setattr("wordlab.plots._print.book.as_pdf", lambda laid_out, _: pages.extend(laid_out) or b"")
        assert plots.save_book(puzzles, tmp_path / "book.pdf", **options) == len(pages)
        return pages

    return lay_out


def words_on(page):
    return " ".join(text.text for text in page.texts if len(text.text) > 1 or text.text.isdigit())


def margins(page):
    ends = [text.x + page.face.width(text.text, text.size, text.bold) for text in page.texts]
    return min(text.x for text in page.texts), page.size[0] - max(ends)


def test_pages_keys_and_books(tmp_path):
    def widths(content):
        return [int(width) for width in re.findall(rb"/MediaBox \[ 0 0 (\d+)", content)]

    puzzle = generate(ANIMALS)
    assert widths(puzzle.dumps("pdf")) == [595] * 2
    for paper, width in [("Letter", 612), ("6 x 9 in", 432), ((8, 10), 576), ("170x240mm", 481)]:
        assert int(plots.page(puzzle, paper=paper).get_figwidth() * 72) == width
    assert puzzle.dumps("svg", key=True).count("<path") == puzzle.dumps("svg", key=False).count("<path") + len(ANIMALS)
    plots.save_book([puzzle] * 3, tmp_path / "book.pdf", title="Animals")
    assert len(widths((tmp_path / "book.pdf").read_bytes())) == 7


def test_the_contents_name_the_pages_and_odd_ones_are_on_the_right(printed):
    book = grids.generate_book({f"Theme {n}": ANIMALS[:3] for n in range(45)}, rows=8)
    pages = printed(book, title="Animals", paper="6x9", keys_per_page=6)
    assert len(pages) % 2 == 0 and "How to Solve" in words_on(pages[1])
    rows = re.findall(r"(\d+\.) \w+ (\d+) (\d+) (Theme \d+)", words_on(pages[2]) + " " + words_on(pages[3]))
    assert len(rows) == 45 and int(rows[0][1]) % 2 == 1
    for number, at, key_at, title in rows:
        assert words_on(pages[int(at) - 1]).startswith(f"{at} ")
        assert all(f"{number} {title}" in words_on(pages[int(page) - 1]) for page in (at, key_at))
        assert (pages[int(at) - 1].texts[0].x > 216) == (int(at) % 2 == 1)


def test_the_gutter_is_inside_and_grows_with_the_book(printed):
    def shifts(count):
        pages = printed([generate(["cat"], 3)] * count, paper="6x9")[:2]
        return [round(page.shapes[0].path.vertices[:4, 0].mean() - 216, 1) for page in pages]

    assert (shifts(2), shifts(80)) == ([4.5, -4.5], [9, -9])


@pytest.mark.parametrize("paper, large_print, keys", [("letter", True, 2), ("a5", False, 6), ("6x9", True, 1)])
def test_long_texts_stay_on_the_page_and_large_print_is_large(printed, paper, large_print, keys):
    clued = generate({"otter": LONG, "stoat": "x" * 70, "mink": "Fur"}, 8, answer="well done", title=LONG)
    book = [clued, generate(ANIMALS, 11), generate(ANIMALS, 9, snake=True)]
    pages = printed(book, title=LONG, paper=paper, keys_per_page=keys, large_print=large_print, front_matter=True)
    for page in filter(lambda page: page.texts, pages):
        assert min(margins(page)) >= 30 and all(30 < text.baseline < page.size[1] - 30 for text in page.texts)
        assert min(text.size for text in page.texts) >= (16 if large_print else 7)
        assert all(shape.line >= 0.75 or (shape.line == 0 and shape.fill) for shape in page.shapes)


def test_large_print_says_what_would_fit():
    with pytest.raises(ImpossibleError, match="20 by 20.*up to 17 by 17.*paper='8x10'"):
        plots.page(generate(ANIMALS, 20), paper="6x9", large_print=True)
    plots.page(generate(ANIMALS, 17), paper="6x9", large_print=True)
    with pytest.raises(ImpossibleError):
        plots.page(generate(ANIMALS, 18), paper="6x9", large_print=True)
    with pytest.raises(ImpossibleError, match="smallest type.*at 7 points.*paper='letter'"):
        plots.page(generate(ANIMALS, 60), paper="a5")


@pytest.mark.parametrize("rows, large_print, keys", [(24, False, 2), (12, True, 1)])
def test_a_page_has_fewer_keys_where_their_type_would_be_too_small(printed, rows, large_print, keys):
    with pytest.warns(WordlabWarning, match=f"6 keys do not fit.*each has {keys} key"):
        pages = printed([generate(ANIMALS, rows)] * 2, paper="6x9", keys_per_page=6, large_print=large_print)
    assert len(pages) == 2 + 2 // keys
    assert min(text.size for page in pages for text in page.texts) >= (16 if large_print else 7)


def test_a_list_that_does_not_fit_under_its_grid_faces_it(printed):
    puzzle = generate(dict.fromkeys(ANIMALS[:8], "An animal that you may meet on a walk"), 14, word_list="clues")
    pages = printed([puzzle] * 2, paper="6x9", large_print=True, front_matter=True)
    lists = [number for number, page in enumerate(pages, 1) if "may meet" in words_on(page)]
    assert len(lists) == 2 and all(number % 2 == 0 and len(pages[number].texts) > 14 * 14 for number in lists)
    at, key_at = re.search(r"2\. (\d+) (\d+)", words_on(pages[2])).groups()
    assert int(at) == lists[1] and f"key on page {key_at}" in words_on(pages[lists[1]])
    assert "2. Word search: key" in words_on(pages[int(key_at) - 1])


@pytest.mark.skipif(not shutil.which("pdffonts"), reason="needs poppler")
def test_fonts_are_embedded_and_text_is_text(tmp_path):
    generate(["żółć", "кошка"], title="Ελλάδα").save(tmp_path / "a.pdf")
    fonts = subprocess.check_output(["pdffonts", tmp_path / "a.pdf"], text=True).splitlines()[2:]
    assert fonts and all("TrueType" in font and "yes yes yes" in font for font in fonts)
    text = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], encoding="utf-8")
    assert all(word in text for word in ("żółć", "кошка", "Ελλάδα"))


def test_another_font_supplies_what_the_first_lacks(monkeypatch):
    other = f"{matplotlib.get_data_path()}/fonts/ttf/STIXGeneral.ttf"
    monkeypatch.setattr("wordlab._figures.typesetting.findSystemFonts", lambda: [other])
    assert b"STIXGeneral" in generate(ANIMALS, title="Ⓐnimals").dumps("pdf", key=False)
    with pytest.raises(WordlabError, match=r"no glyph for 猫 \(U\+732B\).*font="):
        generate(ANIMALS, title="猫").dumps("pdf")


@pytest.mark.parametrize(
    "options, message",
    [
        ({"paper": "148x210"}, "170x240mm"),
        ({"keys_per_page": 3}, "1, 2, 4 or 6"),
        ({"font": "Absent"}, "no font"),
        ({"rows": 5}, "made already"),
    ],
)
def test_bad_books(tmp_path, options, message):
    with pytest.raises(WordlabError, match=message):
        plots.save_book([generate(["cat"])], tmp_path / "book.pdf", **options)
    assert not (tmp_path / "book.pdf").exists()


CLASSIC = Graph(Lexicon(["cold", "cord", "card", "word", "ward", "warm", "worm"]), Rules.preset("classic", length=4))
WINTER = Calendar([Day("2027-01-04", "cold", "warm", examples=[("cold", "cord", "card", "ward", "warm")])])


def rungs(page):
    """Each row of boxes, with _ for an empty one."""
    rows = {}
    for shape in page.shapes:
        (left, top), (right, bottom) = shape.path.vertices.min(0), shape.path.vertices.max(0)
        inside = [text.text for text in page.texts if left < text.x < right and top < text.baseline < bottom]
        rows[top] = rows.get(top, "") + ("".join(inside) or "_")
    return " ".join(rows.values())


@pytest.mark.parametrize(
    "options, shown, remark",
    [
        ({}, "COLD ____ ____ ____ WARM", "2 other answers fit too."),
        ({"clues": {"WARD": "Room in a hospital"}}, "COLD ____ ____ ____ WARM", "1 other answer fits too."),
        ({"clues": {"card": "c _ _ d"}}, "COLD ____ C__D ____ WARM", "No other answer fits."),
        ({"given_letters": 1}, "COLD __R_ _A__ W___ WARM", "No other answer fits."),
    ],
)
def test_the_key_counts_the_answers_that_fit_what_is_printed(printed, options, shown, remark):
    sheet, key = printed(WINTER, graph=CLASSIC, **options)
    assert rungs(sheet) == shown and "Change one letter in place." in words_on(sheet)
    assert words_on(key).endswith(f"COLD, CORD, CARD, WARD, WARM {remark}")
    assert ("hospital" in words_on(sheet)) == ("WARD" in options.get("clues", ""))


def test_a_rung_has_a_box_for_each_letter_and_clues_come_from_a_sheet(printed, file):
    graph = Graph(Lexicon(["cat", "coat", "coast", "roast"]), Rules(range(3, 6), ["substitute", "add-drop"]))
    clues = file("Word,Clue\nCoat,Worn in winter\nroast,Not a rung", "clues.csv")
    sheet, _ = printed(Calendar([Day("2027-01-04", "cat", "roast")]), graph=graph, clues=clues)
    assert rungs(sheet) == "CAT ____ _____ ROAST"
    assert all(text in words_on(sheet) for text in ("Worn in winter", "Or add or drop"))
    assert "Not a rung" not in words_on(sheet)


@pytest.mark.parametrize(
    "name, text",
    [
        ("days.csv", "2027-01-04,cold,warm\n2027-01-05,warm,cold"),
        ("days.txt", "Date;From;To\n14.01.2027;COLD;WARM"),
        ("days.json", '{"2027-01-04": {"start": "cold", "target": "warm"}}'),
    ],
)
def test_anybodys_calendar_is_told_from_a_list_of_words(printed, file, name, text):
    for encoding in ("utf-8-sig", "utf-16"):
        with file(text.encode(encoding), name).open("rb") as upload:
            assert rungs(printed(upload, graph=CLASSIC)[0]).startswith("COLD")


def test_a_ladder_is_a_figure_too():
    for key, text in [(False, "Word Ladder"), (True, "COLD, CORD")]:
        with matplotlib.rc_context({"svg.fonttype": "none"}):
            plots.page(WINTER, key, graph=CLASSIC).savefig(out := io.StringIO(), format="svg")
        assert text in out.getvalue()


def test_no_vetoed_word_is_printed(printed):
    assert "CARD" not in words_on(printed(WINTER.veto("card"), graph=CLASSIC)[1])
    for word, message in [("warm", "2027-01-04"), ("cord", "Every answer.*2027-01-04")]:
        with pytest.raises(WordlabError, match=message):
            printed(WINTER.veto(word), graph=CLASSIC)


@pytest.mark.parametrize("paper, large_print", [("6x9", True), ("a5", False)])
def test_a_book_of_ladders_has_every_day_within_its_margins(printed, english, root, paper, large_print):
    week = Calendar.load(root / "tests/samples/calendar-v1.json").days
    days = Calendar(week, rules=english.rules)
    clues = {word: LONG for day in week[:2] for word in day.examples[0][1:3]}
    pages = printed(days, paper=paper, large_print=large_print, front_matter=True, clues=clues, given_letters=1)
    assert len(pages) % 2 == 0 and "An example" in " ".join(map(words_on, pages[1:3]))
    text = " ".join(map(words_on, pages))
    assert all(
        f"{at}. {day.start.upper()}," in text and f"Level {day.band} of 7" in text for at, day in enumerate(week, 1)
    )
    for page in filter(lambda page: page.texts, pages):
        assert min(margins(page)) >= 30 and all(30 < text.baseline < page.size[1] - 30 for text in page.texts)
        assert min(text.size for text in page.texts) >= (16 if large_print else 7)
