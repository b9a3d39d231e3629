import gzip
import io

import pandas as pd
import pytest

from wordlab import Lexicon, WordlabError, WordlabWarning, grids
from wordlab.grids import Grid

WORDS = Lexicon(["cat", "cog", "dog", "god"])
# How ENABLE2K differs from the bundled list of level 80, among the words on the best Boggle board
ONLY_IN_ENABLE = """
aline alines alit ani eng gen lang lat leant lin ling panier paniers pater paters pease plat platies rase rasing reg
reis relit res ret retinae sae sen ser sterna tel trans
"""
NOT_IN_ENABLE = """
aine aniler apert aret arets ean eas egre ela elanet elanets elsin elsins ene entrail ernest ert esile esne esnes eten
etens eternalise eternalist etranger etrangere etrangeres etrangers gena genal genas genials gere gesnerias graine
gratines gre intel itas laer lant lants lare largen largens leat leats lep lingster lingsters lites nare nas nats negs
nerite nerites nete nis pais panter parter parters parti pastings peateries pela perai perais perst perts plast plaste
pleaing pleasings pling plings rai raile rais rait raits reais rean reans reast reasting reate reates reist reiter
reiters ren renes rens repla resat resiant resiants resit resits restings retes retrait rine ringster rits saeter
saeters sai sair sairs salet salets san sant sar sars segreant seil seir seirs seitan seitans seiten sena sens serena
sila sile siler silers sirene sirenes sitrep slae slane slanes slanger slangers sle slinter slinters snaste stap stean
steane steanes steans stear steil stelas sten stens stent stents stilet stilets stire strae strapline straplines tai
tais tait taits tane taser tasering tasers tastings teaing teasings teil teils tene tenes tenges teras teres ternal
tes tiar tiars tite trape
"""


def test_any_alphabet_has_one_letter_to_a_cell():
    assert Grid(["GRO\u0308ẞE", "ΛΟΓΟΣ"]).shape == (2, 5)
    assert grids.hunt_words(Grid("ΛΟΓΟΣ"), Lexicon(["λογος"], "el")) == ["λογος"]
    assert grids.hunt_words("IŞIK", Lexicon(["ışık"], "tr")) == ["ışık"]
    hindi, words = Grid(["पानी", "रात"]), Lexicon(["पानी", "रानी"], "hi")
    assert (hindi.shape, grids.hunt_words(hindi, words)) == ((2, 2), ["पानी", "रानी"])
    assert grids.find(hindi, "रानी") == [((1, 0), (0, 1))]
    assert list(grids.score_boards([hindi], words, min_length=2)) == [2]


def test_a_run_of_letters_is_a_square_wherever_words_snake():
    lexicon = Lexicon(["cot"])
    assert (
        len(grids.boggle("cato", lexicon)),
        grids.rate("cato", lexicon)["words"],
        *grids.score_boards(["cato"], lexicon),
    ) == (1, 1, 1)
    assert grids.contains("cato", "cot", snake=True) and not grids.contains(["cato"], "cot", snake=True)


def test_final_forms_and_a_grid_of_another_language():
    assert grids.hunt_words("שלומ", Lexicon(["שלום"], "he")) == ["שלום"]
    with pytest.warns(WordlabWarning, match="treats I otherwise"):
        grids.hunt(Grid("KIZ"), Lexicon(["kız"], "tr"))
    with pytest.warns(WordlabWarning, match="header=None"):
        Grid(pd.read_csv(io.StringIO("c,a,t\nd,o,g")))


@pytest.mark.parametrize(
    "name, content",
    [
        ("a.txt", "cat\ngod\n"),
        ("a.txt", b'\xef\xbb\xbf# mine\r\nCAT\r\n\r\n "god" \r\n'),
        ("a.gz", gzip.compress(b"cat\ngod\n")),
        ("a.txt", "cat\ngod".encode("utf-16")),
        ("a.csv", "word,count\ncat,1\ngod,2"),
        ("a.txt", "cat god"),
    ],
)
def test_a_hunt_reads_any_word_file(file, name, content):
    assert grids.hunt_words("cat/dog", file(content, name)) == ["cat", "god"]


def test_a_streamed_list_reports_what_it_skips(file, monkeypatch):
    monkeypatch.setattr("wordlab.words._stream.BATCH_BYTES", 20)
    with pytest.warns(WordlabWarning, match="Skipped 1 entry.*line 31 'r2d2'"):
        assert grids.hunt("cat/dog", file("cat\n" * 30 + "r2d2\ngod"))["word"].tolist() == ["cat", "god"]
    with pytest.warns(WordlabWarning, match="line 2 '#hash'"):
        grids.hunt("cat/dog", file("cat\n#hash\n# a comment\n"))
    assert grids.hunt("cat/dog", file("emu\n")).empty
    with pytest.raises(WordlabError, match="no words"):
        grids.hunt("cat/dog", file("123\n456\n"))


def test_the_published_score_of_the_best_board():
    lexicon = Lexicon.default(80).edit(add=ONLY_IN_ENABLE.split(), remove=NOT_IN_ENABLE.split())
    found = grids.boggle("pers/latg/sine/ters", lexicon)
    assert (found["points"].sum(), len(found)) == (3625, 1045)
    assert grids.score_boards(["pers/latg/sine/ters"], lexicon).tolist() == [3625]


def test_the_search_reaches_the_proven_best_score(shared_words):
    found = grids.search_boards(shared_words("enable2k"), highest=True, allow_blocked=True)
    assert (found.figures["points"], found.figures["words"]) == (3625, 1045)


def test_the_search_does_as_well_as_the_proven_best_board():
    """Dan Vanderkam proved this board the best for ENABLE2K. On the bundled list another may be better still."""
    lexicon = Lexicon.default()
    found = grids.search_boards(lexicon, highest=True, allow_blocked=True)
    assert found.figures["points"] >= grids.score_boards(["pers/latg/sine/ters"], lexicon)[0]


def test_scoring_is_an_option():
    lexicon, scoring = Lexicon(["at", "cat", "coat"]), {2: 0, 4: 7}
    assert grids.boggle("cat/dog", lexicon, 2, scoring=scoring)["points"].tolist() == [7, 0, 0]
    assert grids.score_boards(["CAT DOG"], lexicon, scoring=scoring).tolist() == [7]


def test_a_rating():
    lexicon = Lexicon.default()
    board = Grid("tear/slin/odep/mbuc")
    found, rating = grids.boggle(board, lexicon), grids.rate(board, lexicon, samples=500, seed=3)
    familiar = [word for word in found["word"] if lexicon.is_familiar(word)]
    points = grids.sample_boards(lexicon, samples=500, seed=3, threads=1)["points"]
    assert rating["familiar_share"] == round(len(familiar) / len(found), 3)
    assert len(rating["longest_familiar"]) == max(map(len, familiar))
    assert rating["percentile"] == pytest.approx(100 * (points < found["points"].sum()).mean(), abs=0.3)
    assert (
        grids.rate(board, lexicon.edit(block=rating["longest_familiar"]))["longest_familiar"]
        != rating["longest_familiar"]
    )
    assert grids.rate("xx/xx", lexicon)["longest_familiar"] is None


@pytest.mark.parametrize("snake, size", [(True, 4), (False, 9)])
def test_a_search_meets_its_request(snake, size):
    lexicon, span = Lexicon.default(), (200, 205) if snake else (45, 50)
    request = {"familiar": span, "every_cell": snake, "snake": snake}
    found = grids.search_boards(lexicon, size, threads=1, **request)
    rating = grids.rate(found.grid, lexicon, snake=snake, samples=0)
    assert found.met
    assert list(rating)[:5] == list(found.figures.values())
    assert span[0] <= rating["familiar"] <= span[1] and rating["blocked"] == 0
    assert not snake or grids.heat(found.grid, lexicon.filter(familiar=True)).all()
    assert grids.search_boards(lexicon, size, threads=3, **request) == found


def test_a_search_says_when_it_fell_short():
    with pytest.warns(WordlabWarning, match="falls short: .* words, not at least 500"):
        found = grids.search_boards(Lexicon.default(), 2, words=(500, None), budget=1000)
    assert (found.met, found.tried) == (False, 1000)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: grids.hunt("cat", ["cat"]), "must be a Lexicon"),
        (lambda: grids.hunt("cat", WORDS, 0), "min_length"),
        (lambda: grids.hunt("cat", WORDS, directions=["north"]), "'up-left'"),
        (lambda: grids.hunt("cat", "absent.txt"), "no file"),
        (lambda: grids.find("cat", ""), "Give one word"),
        (lambda: grids.find("cat", "cat", True, directions="up"), "for straight words"),
        (lambda: grids.boggle("cat", "words.txt"), r"Lexicon\.load"),
        (lambda: grids.boggle("cat", WORDS, scoring=[1, 2]), "map lengths"),
        (lambda: grids.score_boards(["abcd", "abc"], WORDS, 2, 2), r"boards\[1\]"),
        (lambda: grids.score_boards(["abc1"], WORDS, 2, 2), r"boards\[0\].*'1'"),
        (lambda: grids.rate(Grid.random(101), WORDS), "10,000 cells"),
        (lambda: grids.search_boards(WORDS, words=(9, 3)), "words runs backwards"),
        (lambda: grids.search_boards(WORDS, letters="dice"), "sample_boards"),
        (lambda: Grid.random(0), "rows"),
        (lambda: Grid.random(10**5), "limit"),
        (lambda: Grid.random(letters="scrabble"), "'dice'"),
        (lambda: Grid.random(letters={"abc": 1}), "map cells"),
        (lambda: Grid("cat")[1, 0], "row must be"),
        (lambda: Grid.load(io.BytesIO(b"")), "no row"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(WordlabError, match=message):
        call()


def test_an_empty_lexicon_finds_nothing():
    empty = WORDS.filter(length=9)
    assert grids.hunt("cat", empty).empty and grids.boggle("cat", empty).empty
    assert grids.score_boards(["cat"], empty).tolist() == [0]


def test_every_solver_can_fold_accents(tmp_path):
    spanish, grid = Lexicon(["árbol", "año", "caña"], "es"), Grid(["arbol", "canao", "áñoxx"], "es")
    (tmp_path / "words.txt").write_text("\n".join(spanish), encoding="utf-8")
    for words in (spanish, tmp_path / "words.txt"):
        assert grids.hunt_words(grid, words) == []
        assert grids.hunt_words(grid, words, accents=False) == ["año", "árbol"]
        assert grids.hunt(grid, words, accents=False)["row"].tolist() == [2, 0]
    assert grids.trace(grid, spanish, accents=False)["matches"][0] == ("árbol",)
    assert [grids.contains(grid, word, accents=False) for word in spanish] == [True, False, True]
    assert not any(grids.contains(grid, word) for word in spanish)
    found = grids.search_boards(spanish, 3, contains="árbol", words=3, accents=False)
    assert len(grids.boggle(found.grid, spanish, accents=False)) == 3 and "á" not in "".join(found.grid.rows)
    assert "á" not in "".join(grids.sample_boards(spanish, samples=20, accents=False)["board"])
