import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from wordlab import CancelledError, ImpossibleError, Lexicon, WordlabError, WordlabWarning, ladders, sweep


def test_every_combination_in_order():
    table = sweep(lambda a, b, c: f"{a}{b}{c}", {"a": np.arange(2), "b": {"low": "x", "high": "y"}, "c": "zz"})
    assert list(table.columns) == ["a", "b", "c", "value"]
    assert table.to_numpy().tolist() == [
        [0, "low", "zz", "0xzz"],
        [0, "high", "zz", "0yzz"],
        [1, "low", "zz", "1xzz"],
        [1, "high", "zz", "1yzz"],
    ]


def test_word_lists_and_rules_are_values_with_labels():
    pets = Lexicon(["cat", "cot", "dog"], name="pets")
    table = sweep(
        lambda lexicon, rules: ladders.Graph(lexicon, rules).stats(),
        {"lexicon": [pets, pets.filter(lambda word: word < "d")], "rules": ladders.Rules(3)},
    )
    assert table[["lexicon", "words"]].to_numpy().tolist() == [["pets", 3], ["pets (2)", 2]]
    assert table["words"].dtype == np.int64
    assert table["rules"][0] == repr(ladders.Rules(3))
    assert sweep(lambda words: len(words), {"words": pets})["value"].tolist() == [3]


def test_tables_give_several_rows():
    table = sweep(lambda n: pd.DataFrame({"square": np.arange(n) ** 2}).rename_axis("k"), {"n": [0, 1, 3]})
    assert table.to_dict("list") == {"n": [1, 3, 3, 3], "k": [0, 0, 1, 2], "square": [0, 0, 1, 4]}


def test_an_answer_named_as_a_setting_keeps_both():
    assert sweep(lambda n: {"n": 2}, {"n": 1}).to_dict("list") == {"n": [1], "n_result": [2]}


def test_errors_name_their_settings_or_are_kept():
    def fussy(n):
        if n:
            raise (ImpossibleError if n == 1 else CancelledError)("No.")
        return {"fine": 1}

    with pytest.raises(ImpossibleError, match="With n=1: No."):
        sweep(fussy, {"n": [0, 1]})
    table = sweep(fussy, {"n": [1, 0]}, keep_going=True)
    assert table.fillna("").to_dict("list") == {"n": [1, 0], "fine": ["", 1], "error": ["No.", ""]}
    assert sweep(fussy, {"n": 0}, keep_going=True)["error"].isna().all()
    with pytest.raises(CancelledError):
        sweep(fussy, {"n": [0, 2]}, keep_going=True)
    with pytest.raises(ZeroDivisionError) as caught:
        sweep(lambda n: 1 / n, {"n": [1, 0]})
    assert caught.value.__notes__ == ["With n=0"]


def test_warnings_come_in_order():
    with pytest.warns(WordlabWarning) as caught:
        sweep(lambda word: len(Lexicon(["cat"]).edit(remove=word)), {"word": ["elk", "cat", "ant"]})
    assert [str(one.message)[:15] for one in caught] == ["With word='elk'", "With word='ant'"]


@pytest.mark.parametrize(
    "function, settings, message",
    [
        (3, {"n": 1}, "must be a function"),
        (lambda n: n, [1], "must be a dict"),
        (lambda n: n, {"m": 1}, "do not fit"),
        (lambda n: n, {"n": []}, "no values"),
        (lambda a, b: 0, {"a": range(2000), "b": range(2000)}, "4,000,000"),
    ],
)
def test_bad_sweeps(function, settings, message):
    with pytest.raises(WordlabError, match=message):
        sweep(function, settings)


def test_local_work_loads_no_dask():
    script = "import sys, wordlab; wordlab.sweep(lambda n: n, {'n': [1, 2]}); wordlab.ladders; print(*sys.modules)"
    assert {"dask", "distributed"}.isdisjoint(
        subprocess.check_output([sys.executable, "-c", script], text=True).split()
    )
