import pytest

from wordlab import WordlabError
from wordlab._files.write import replacing, write_text


def test_an_interrupted_save_leaves_the_old_file_whole(file):
    path = file("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert [other.read_text() for other in path.parent.iterdir()] == ["old"]


def test_a_save_goes_through_a_link_and_keeps_the_mode(file, tmp_path):
    path = file("old")
    path.chmod(0o640)
    (tmp_path / "link").symlink_to(path)
    write_text(tmp_path / "link", "new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o640)


def test_places_that_cannot_be_written(tmp_path):
    with pytest.raises(WordlabError, match="no folder"):
        write_text(tmp_path / "absent" / "year.json", "")
    with pytest.raises(WordlabError, match="Cannot write"):
        write_text(tmp_path, "")
