import pandas as pd
from click.testing import CliRunner

from wordlab.cli import main


def test_pairs_are_written_and_other_pairs_refused(file, tmp_path):
    words, folder = str(file("cat\ncot\ncog\ndot\ndog\n")), str(tmp_path / "out")

    def pairs(*options):
        return CliRunner().invoke(main, ["pairs", folder, "--wordlist", words, "--length", "3", *options])

    first = pairs("--max-steps", "none", "--edges", "1")
    assert first.stdout.splitlines()[1:] == ["Band 1: 2 to 2 routes, 3 pairs", "Band 2: 1 to 1 routes, 7 pairs"]
    assert len(pd.read_parquet(folder)) == 10
    assert pairs("--max-steps", "none", "--edges", "1").stdout == first.stdout
    other = pairs("--par", "2,3")
    assert other.exit_code == 1
    assert "other rules" in other.stderr
