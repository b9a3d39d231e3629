import html
import io
import re
from pathlib import Path

import pandas as pd
import pytest

from wordlab import Calibration, Lexicon, WordlabError, ladders, plots

SAMPLE = Path(__file__).parent.parent / "samples" / "calibration-v1.json"
MARKUP = "<script>$x^$"


def test_a_report_holds_everything_and_users_text_stays_text(tmp_path):
    calibration = Calibration.load(io.StringIO(SAMPLE.read_text(encoding="utf-8").replace("cousin", MARKUP)))
    days = [ladders.Day(f"2027-01-0{n}", "cat", "dog", aim=0.8, predicted=p) for n, p in ((4, 0.81), (5, 0.6))]
    table = pd.DataFrame({"puzzles": [12345.0]}, [MARKUP])
    plots.save_report([calibration, ladders.Calendar(days), table, MARKUP], tmp_path / "report.html", title=MARKUP)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page and page.count("&lt;script&gt;") >= 5
    assert re.findall(r"(?:src|href)=.([a-z]+:)", page) == ["data:"] * 2
    for text in ("Calibrated on 28 days", "w0x27", "Of 2 days with an aim, 1 is predicted to miss it", "12,345"):
        assert text in page


def test_a_calibration_shows_its_days():
    calibration = Calibration.load(SAMPLE)
    drawn = plots.calibration(calibration).axes[1].collections[0].get_offsets().tolist()
    assert drawn == calibration.days.query("not surprising")[["predicted", "solve_rate"]].to_numpy().tolist()
    assert "<img" in calibration._repr_html_()
    bare = Calibration.from_record(calibration.to_record())
    assert "predicts by routes" in bare._repr_html_()
    with pytest.raises(WordlabError, match="no days to draw"):
        plots.calibration(bare)


def test_bad_reports_write_nothing(tmp_path):
    with pytest.raises(WordlabError, match="should end in .html"):
        plots.save_report("text", tmp_path / "live.json")
    with pytest.raises(WordlabError, match="takes a calibration"):
        plots.save_report(["text", 7], tmp_path / "report.html")
    assert not list(tmp_path.iterdir())


def test_a_report_of_rules_has_the_table_the_figure_and_the_notes(tmp_path):
    words = Lexicon(["cat", "cot", "cog", "dog", "dot", "hog", "hot", "hat"])
    graphs = {
        MARKUP: ladders.Graph(words, ladders.Rules(length=3, max_steps=3)),
        "none": ladders.Graph(Lexicon(["house"])),
    }
    plots.save_report(graphs, tmp_path / "rules.html")
    page = (tmp_path / "rules.html").read_text(encoding="utf-8")
    assert "<script" not in page and page.count("<img") == 1
    for text in ("good_days", graphs[MARKUP].rules.describe(), "No pair has par"):
        assert text in html.unescape(page)
