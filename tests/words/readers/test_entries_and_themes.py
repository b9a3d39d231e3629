"""Lists as teachers type them, and books as authors lay them out."""

import csv
import io
import json

import pytest

from wordlab import Lexicon, WordlabError, WordlabWarning, grids
from wordlab._errors import collect_warnings
from wordlab._files.write import xlsx_bytes
from wordlab.grids._wordsearch.word_lists import as_word_list

THREE = ["otter", "stoat", "badger"]
CLUES = ["swims in rivers", "turns white, in winter", "is the # one digger"]
TWO = {"Pets": ["hamster", "rabbit"], "Trees": ["willow", "maple"]}


def lines(pattern):
    rows = zip(THREE, CLUES, "abc", ["i", "ii", "iii"], strict=True)
    return "".join(
        pattern.format(word=word, clue=clue, n=n, a=a, A=a.upper(), i=i, I=i.upper()) + "\n"
        for n, (word, clue, a, i) in enumerate(rows, 1)
    )


MARKS = ["{n}. ", "{n}.", "{n}) ", "({n}) ", "{n}.\t", "{n} - ", "{n}: ", "{n} ", "  {n}. ", "{a}. ", "{a}) ", "{a}."]
MARKS += ["{A}. ", "{i}. ", "{I}. ", "- ", "-", "* ", "•", "•\t", "\uf0b7\t", "☐ ", "- [ ] ", "🦦 ", "___ ", "– "]


@pytest.mark.parametrize("mark", MARKS)
def test_a_mark_at_the_start_is_numbering(file, mark):
    for text in (lines(mark + "{word}"), lines(mark + "{word}: {clue}")):
        assert grids.read_words(file(text)) == as_word_list("words", text) == THREE
        assert list(Lexicon.load(file(text))) == sorted(THREE)


@pytest.mark.parametrize(
    "pattern",
    [
        *(f"{{word}}{gap}{{clue}}" for gap in (": ", ":", " - ", "- ", " – ", "—", " = ", " -> ", "...", "\t", " | ")),
        "{word} (n.) - {clue}",
        "{word} (n.) {clue}",
        "{word} ({clue})",
        "{word}      {clue}",
        "{word}  {clue}",
        "{word}-{clue}",
        "{n}. **{word}** – {clue}",
        "{n}. {word}\t{clue}",
        "{word}, {clue}",
        '{word},"{clue}"',
    ],
)
def test_what_follows_a_separator_is_the_clue(file, pattern):
    text = (
        lines(pattern).replace("# one", "best") if pattern.startswith(("{word} ", "{word},", "{n}")) else lines(pattern)
    )
    for words in (grids.read_words(file(text)), as_word_list("words", text)):
        assert words == THREE and [words.clues[word] for word in THREE[:2]] == CLUES[:2]
    with collect_warnings():
        assert list(Lexicon.load(file(text))) == sorted(THREE)


@pytest.mark.parametrize(
    "text, title",
    [
        ("otter (n.)\nstoat (n., v.)\nbadger [verb]", ""),
        ("otter (n.), stoat (n.), badger (v.)", ""),
        ("1. otter 2. stoat 3. badger", ""),
        ("1. otter\t2. stoat\n3. badger", ""),
        ("1.\totter\t2.\tstoat\n3.\tbadger", ""),
        ("11 otter\n12 stoat\n13 badger", ""),
        ("K. otter\nL. stoat\nM. badger", ""),
        ("Word 1: otter\nWord 2: stoat\nWord 3: badger", ""),
        ("otter, stoat, and badger", ""),
        ("otter\nstoat\n---\nbadger\n\n", ""),
        ("otter\nstoat\nBonus: badger", ""),
        ("Our class\nWeek of October 5\n\notter\nstoat\nbadger", "Our class"),
        ("otter n.\nstoat(n.)\nbadger v.", ""),
        ("otter ______\nstoat ______ ______\nbadger ______", ""),
        ("otter\nSwims in rivers\nstoat\nTurns white, in winter\nbadger\nDigs a sett", ""),
        ("otter:\nswims in rivers\n\nstoat:\nturns white in winter\n\nbadger:\ndigs a sett", ""),
        ("otter\nstoat\nChallenge Words\nbadger", ""),
        ("1. otter\n2. stoat\nChallenge words\n3. badger", ""),
        ("Name:\nDate:\n\notter\nstoat\nbadger", ""),
        ("Our class\nWeek 3\n\notter\nstoat\nbadger", "Our class"),
        ("otter     stoat\nbadger", ""),
        ("OTTER a river mammal\nSTOAT an ermine in summer\nBADGER a night digger", ""),
        ("Word: Definition\notter: swims\nstoat: hunts\nbadger: digs", ""),
        (
            "Name: ________ Date: ______\n\nMammals\nWrite each word three times.\n1. otter\n2. stoat\n3. badger",
            "Mammals",
        ),
        ("Directions: find them all\n1. otter\n2. stoat\n3. badger", "find them all"),
        ("## Mammals - part one\notter\nstoat\nbadger", "Mammals - part one"),
        ("Mammals, of Wales:\notter\nstoat\nbadger", "Mammals, of Wales"),
        ("Mammals:\notter\nstoat\nbadger", "Mammals"),
        ("Mammals: otter, stoat, badger", "Mammals"),
        ("## Mammals\n\notter\nstoat\nbadger", "Mammals"),
        ("Spelling words\notter\nstoat\nbadger", "Spelling words"),
        ("Week 3\notter\nstoat\nbadger", "Week 3"),
        ("Mammals\notter, stoat, badger", "Mammals"),
        ("Mammals\notter - swims\nstoat - hunts\nbadger - digs", "Mammals"),
        ("Mammals\n\notter\tswims in rivers\nstoat\tturns white in winter\nbadger\tdigs a sett", "Mammals"),
        ("Mammals\n\nWord\tClue\notter\tswims\nstoat\thunts\nbadger\tdigs", "Mammals"),
        ("1. otter\n2. stoat\n\nChallenge words:\nbadger", ""),
        ("otter\nstoat\n\nBonus words\nbadger", ""),
    ],
)
def test_a_worksheet(file, text, title):
    with collect_warnings():
        words = grids.read_words(file(text))
    assert ([word.lower() for word in words], words.title) == (THREE, title)


@pytest.mark.parametrize(
    "entry",
    [
        "St. Louis",
        "T. rex",
        "U.S.A.",
        "Mrs. O'Neil",
        "jack-in-the-box",
        "Yahoo!",
        "101 Dalmatians",
        "¿Qué tal?",
        "'tis",
    ],
)
def test_an_entry_keeps_its_own_marks(entry):
    assert grids.read_words(f"{entry}\notter\nstoat") == [entry, "otter", "stoat"]
    assert grids.read_words(f"1. {entry}\n2. otter") == [entry, "otter"]


@pytest.mark.parametrize(
    "junk",
    [
        "busy/business",
        "<b>mink</b>",
        "mink&nbsp;",
        "colo(u)r",
        "salt & pepper",
        "mink. A hunter",
        "red_deer",
        "http://a.b",
    ],
)
def test_anything_else_is_refused_by_line(junk):
    with pytest.raises(WordlabError, match="Line 2 of the text: .* between its letters"):
        grids.read_words(f"otter\n{junk}\nstoat")
    with pytest.warns(WordlabWarning, match="line 2"):
        assert list(Lexicon.load(f"otter\n{junk}\nstoat")) == ["otter", "stoat"]
    with pytest.warns(WordlabWarning, match="between its letters"):
        assert list(grids.generate(["otter", junk]).words) == ["otter"]


@pytest.mark.parametrize(
    "text, message",
    [
        ("1. otter\n2. stoat\nbadger\n4. mink", "Line 3.*not numbered"),
        ("1. otter\n2. stoat\n\nTest on Friday", "Line 4.*not numbered"),
        ("1. otter\n  - swims in rivers\n2. stoat\n  - hunts", "Line 2.*not numbered"),
        ("otter\nstoat\nFind all of the words.", "Line 3.*sentence"),
        ("swims in rivers: otter\ndigs a sett: badger", "Line 1.*could be an entry or a clue"),
        ("otter: swims\nand eats fish\nstoat: hunts", "Line 2.*could be an entry or a clue"),
        ("Word,Clue\nStar Wars: A New Hope,a film", "Line 2.*':'"),
    ],
)
def test_a_line_in_doubt_is_refused(text, message):
    with pytest.raises(WordlabError, match=message):
        grids.read_words(text)


def themes(source):
    with collect_warnings():
        return grids.read_words(source, themes=True).themes


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{header}\nPets,hamster\nPets,rabbit\nTrees,willow\nTrees,maple"
            for header in ("Puzzle Title,Word", "Week,Word", "Habitat,Word", "Category,Item", "Unit,Spelling Word", "")
        ),
        "Subject,Item\nPets,hamster\nPets,rabbit\nTrees,willow\nTrees,maple",
        "Puzzle,Title,Word\n1,Pets,hamster\n1,Pets,rabbit\n2,Trees,willow\n2,Trees,maple",
        "Title,Puzzle,Word\nBook,Pets,hamster\nBook,Pets,rabbit\nBook,Trees,willow\nBook,Trees,maple",
        "Word,POS,Kind\nhamster,noun,Pets\nrabbit,noun,Pets\nwillow,verb,Trees\nmaple,verb,Trees",
        "hamster,Pets\nrabbit,Pets\nwillow,Trees\nmaple,Trees",
        "Pets,hamster\n,rabbit\nTrees,willow\n,maple",
        "Pets,hamster,runs\nPets,rabbit,hops\nTrees,willow,weeps\nTrees,maple,syrup",
        "Theme,Word\nPets,hamster,rabbit\nTrees,willow,maple",
        "Theme,Word 1,Word 2,Word 3\nPets,hamster,rabbit,\nTrees,willow,maple,",
        'Theme,Words\nPets,"hamster, rabbit"\nTrees,"willow\nmaple"',
        "Pets,Trees\nhamster,willow\nrabbit,maple",
        "My book,\n,\nPets,Trees\nhamster,willow\nrabbit,maple",
        "Pets:,Trees:\nhamster,willow\nrabbit,maple",
        "Pets,hamster\nTrees,willow\nPets,rabbit\nTrees,maple",
        "Pets,Trees,Remarks\nhamster,willow,check this\nrabbit,maple,fine",
        "Pets,,Trees\nhamster,,willow\nrabbit,,maple",
        "Pets,hamster,rabbit\nTrees,willow,maple",
        "Pets,\nhamster,runs in a wheel\nrabbit,has long ears\n,\nTrees,\nwillow,weeps a lot\nmaple,gives us syrup",
        "Word,Clue\nPets,\nhamster,runs\nrabbit,hops\n,\nTrees,\nwillow,weeps\nmaple,syrup",
        "Pets\nhamster\nrabbit\n\nTrees\nwillow\nmaple",
        "Pets,\n,hamster\n,rabbit\nTrees,\n,willow\n,maple",
        ",Pets,Trees\nWord 1,hamster,willow\nWord 2,rabbit,maple",
        "No,Pets,Trees\n1,hamster,willow\n2,rabbit,maple",
        'Name,Words\nPets,"hamster, rabbit"\nTrees,"willow; maple"',
        "Name,Word1,Word2\nPets,hamster,rabbit\nTrees,willow,maple",
        "Category,Subcategory,Word\nLife,Pets,hamster\nLife,Pets,rabbit\nLife,Trees,willow\nLife,Trees,maple",
        "1,Pets,hamster,rabbit\n2,Trees,willow,maple",
        "Word,Set\nhamster,Pets\nwillow,Trees\nrabbit,Pets\nmaple,Trees",
        "Pets\nhamster\nrabbit\nTrees\nwillow\nmaple",
        "Pets:\nhamster\nrabbit\nTrees:\nwillow\nmaple",
    ],
)
def test_a_books_sheet(file, text):
    rows = list(csv.reader(io.StringIO(text)))
    assert themes(file(text, "book.csv")) == themes(io.BytesIO(xlsx_bytes(rows[0], rows[1:]))) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "# My book\n\n## Pets\n\n1. hamster\n2. rabbit\n\n## Trees\n\n1. willow\n2. maple",
        "# Pets\nhamster\nrabbit\n# Trees\nwillow\nmaple",
        "### **Pets**\n- hamster\n- rabbit\n\n---\n\n### **Trees**\n- willow\n- maple",
        "**Pets**\n- hamster\n- rabbit\n**Trees**\n- willow\n- maple",
        "Pets\n====\nhamster\nrabbit\n\nTrees\n=====\nwillow\nmaple",
        "Pets\n1. hamster\n2. rabbit\nTrees\n1. willow\n2. maple",
        "Pets\n\nhamster\nrabbit\n\nTrees\n\nwillow\nmaple",
        "Pets\nhamster, rabbit\n\nTrees\nwillow, maple",
        "Pets\nhamster, rabbit\nTrees\nwillow, maple",
        "Pets: hamster, rabbit\nTrees: willow, maple",
        "1. Pets: hamster, rabbit\n2. Trees: willow, maple",
        "1. Pets\n   - hamster\n   - rabbit\n2. Trees\n   - willow\n   - maple",
        "Theme: Pets\nhamster\nrabbit\n\nTheme: Trees\nwillow\nmaple",
        "Theme: Pets\nWords: hamster, rabbit\n\nTheme: Trees\nWords: willow, maple",
        "1. Pets\nhamster\nrabbit\n2. Trees\nwillow\nmaple",
        "[Pets]\nhamster\nrabbit\n[Trees]\nwillow\nmaple",
        "## Pets\n| Word | Clue |\n|---|---|\n| hamster | runs |\n| rabbit | hops |\n\n"
        "## Trees\n| Word | Clue |\n|---|---|\n| willow | weeps |\n| maple | syrup |",
        json.dumps(TWO, indent=1),
        json.dumps([{"title": t, "words": [{"word": w, "clue": "a, b"} for w in TWO[t]]} for t in TWO], indent=1),
        json.dumps([{"title": title, "words": words} for title, words in TWO.items()], indent=1),
    ],
)
def test_a_books_lists_under_headings(text):
    assert themes(text) == TWO


@pytest.mark.parametrize(
    "layout", ["{}\n---\n{}\n{}\n", "=== {} ===\n{}\n{}\n", "**{}**\n{}\n{}\n", "{}\n  {}\n  {}\n"]
)
def test_a_heading_that_only_its_dress_tells(layout):
    text = layout.format("PETS", "CAT", "DOG") + layout.format("TREES", "OAK", "ASH")
    assert themes(text) == {"PETS": ["CAT", "DOG"], "TREES": ["OAK", "ASH"]}


def test_headings_in_capitals():
    assert themes("PETS\nCat\nDog\nTREES\nOak\nAsh") == {"PETS": ["Cat", "Dog"], "TREES": ["Oak", "Ash"]}


def test_more_themes_below_and_a_list_in_one_cell():
    assert themes("Pets,Trees\ncat,oak\ndog,ash\n\nFish,Birds\ncod,owl\neel,hen")["Birds"] == ["owl", "hen"]
    assert themes("Title,Words\nPets,cat dog rat\nTrees,oak ash elm")["Trees"] == ["oak", "ash", "elm"]


@pytest.mark.parametrize(
    "text, message",
    [
        ("Pets,Trees,Notes\ncat,oak,check\ndog,ash,", "'Notes' could hold remarks"),
        ("Pets,Trees,Author\ncat,oak,Ann\ndog,ash,Ann\nrat,elm,Ann", "'Author' could hold remarks"),
        ("Pets,Trees,Source\ncat,oak,from the old book\ndog,ash,seen on a poster", "'Source' could hold remarks"),
        ("Unit,Week,Word\n1,1,cat\n1,2,oak\n2,1,cod", "both 'unit' and 'week'"),
        ("Pets,Cat,Dog,Rat\nTrees,Oak,Elm", "add a header row"),
    ],
)
def test_a_column_in_doubt_is_refused(text, message):
    with pytest.raises(WordlabError, match=message):
        themes(text)


def test_initials_are_no_numbering():
    assert grids.read_words("A. Lincoln\nJ. Adams") == ["A. Lincoln", "J. Adams"]


def test_a_ragged_edge_tells_rows_from_columns():
    expected = {"Pets": ["Cat", "Dog"], "Trees": ["Oak", "Ash", "Elm"]}
    assert themes("Pets,Trees\nCat,Oak\nDog,Ash\n,Elm") == themes("Pets,Cat,Dog\nTrees,Oak,Ash,Elm") == expected


def test_numbered_themes_and_a_theme_that_is_its_own_word():
    assert themes("Week,Word\n1,cat\n1,dog\n2,oak") == {"Week 1": ["cat", "dog"], "Week 2": ["oak"]}
    assert themes("Week,Word\n1.0,cat\n1.0,dog\n2.0,oak") == {"Week 1": ["cat", "dog"], "Week 2": ["oak"]}
    assert themes("Week 1,Week 2\ncat,oak\ndog,ash") == {"Week 1": ["cat", "dog"], "Week 2": ["oak", "ash"]}
    assert themes("Theme,Word\nPets,cat\nPizza,Pizza\n,crust") == {"Pets": ["cat"], "Pizza": ["Pizza", "crust"]}


@pytest.mark.parametrize("text", ["Pets,Cat,Dog\nTrees,Oak,Willow", "PETS\nCAT\nDOG\n\nTREES\nOAK\nASH"])
def test_a_book_that_could_be_read_two_ways_is_refused(text):
    with pytest.raises(WordlabError, match="add a header row|End each heading"):
        themes(text)


@pytest.mark.parametrize("text", ["cat\ndog\nhen\n\noak\nash\nelm", "cat, dog, hen\noak, ash\nelm"])
def test_a_class_list_is_one_puzzle(text):
    assert grids.read_words(text, themes=True) == ["cat", "dog", "hen", "oak", "ash", "elm"] and not themes(text)


@pytest.mark.parametrize(
    "name, kind, readers",
    [
        *(
            (f"calendar-v3.{end}", "a calendar of ladders", "words lexicon grid puzzle")
            for end in ("csv", "xlsx", "json")
        ),
        ("board-calendar-v1.json", "a calendar of boards", "words lexicon grid puzzle"),
        ("plays-v1.json", "a log of plays", "words lexicon grid puzzle"),
        ("word-search-v2.json", "a finished word search", "words lexicon"),
        ("word-search-v2.ipuz", "a finished word search", "words lexicon"),
        ("words-v2.xlsx", "a word list", "grid puzzle"),
    ],
)
def test_a_file_of_another_kind_is_named(root, name, kind, readers):
    known = {"words": grids.read_words, "lexicon": Lexicon.load, "grid": grids.Grid.load, "puzzle": grids.Puzzle.load}
    for reader in readers.split():
        with pytest.raises(WordlabError, match=f"{name} is {kind}"):
            known[reader](root / "tests" / "samples" / name)


def test_a_column_of_a_calendar_may_be_asked_for(root):
    assert "fable" in Lexicon.load(root / "tests" / "samples" / "calendar-v3.csv", column="start")


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_save_keeps_a_copy_of_a_list_whose_edits_it_lacks(tmp_path, suffix):
    path = tmp_path / f"words.{suffix}"
    Lexicon(THREE).edit(block=["otter", "mink"]).save(path)
    Lexicon.load(path).edit(add="vole", remove="stoat", block="badger").save(path)
    with pytest.warns(WordlabWarning, match="old file is kept"):
        Lexicon(THREE).save(path)


def test_a_save_keeps_a_copy_of_a_list_whose_scores_it_lacks(tmp_path):
    path = tmp_path / "words.csv"
    Lexicon.load("word,zipf\notter,1.25\nstoat,7").save(path)
    Lexicon.load(path).edit(add="vole").save(path)
    with pytest.warns(WordlabWarning, match="old file is kept"):
        Lexicon.load("word,zipf\notter,1.5\nstoat,7").edit(add="vole").save(path)


def test_the_lines_of_a_file_given_as_a_list_hide_no_junk():
    lines = ["Challenge words:", "a. because", "stoat - hunts", "mink: dives", "habitat (n.)", "otter"]
    with pytest.warns(WordlabWarning, match="5 words left out"):
        assert list(grids.generate(lines).words) == ["otter"]


def test_one_typed_line_is_no_header():
    assert as_word_list("words", "word, clue") == ["word", "clue"]
    assert as_word_list("words", "otter, 1066") == ["otter", "1066"]


@pytest.mark.parametrize("gap", ["\t", "\n"])
def test_two_words_in_one_cell_are_not_run_together(file, gap):
    with pytest.raises(WordlabError, match="Line 2 .* between its letters"):
        themes(file(f'Pets,Trees\n"cat{gap}dog",oak\nhen,ash\npig,elm', "book.csv"))
