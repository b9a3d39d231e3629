from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from wordlab import Lexicon, ladders

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), derandomize=False, max_examples=5000)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def english():
    return ladders.Graph(Lexicon.default())


@pytest.fixture(scope="session")
def year(english):
    return ladders.schedule(english, "2027-01-04")


@pytest.fixture
def toy():
    words = Lexicon(["cat", "cot", "cog", "dot", "dog", "elk"])
    return ladders.Graph(words, ladders.Rules(length=3, max_steps=3))


@pytest.fixture
def file(tmp_path):
    """Write text or bytes to a new file and return its path."""

    def write(content, name="words.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parent.parent


@pytest.fixture
def shared_words(root):
    """Load a word list that is not bundled, or skip the test."""

    def load(name):
        if not (path := root.parent / "shared" / "wordlists" / f"{name}.txt").exists():
            pytest.skip(f"{path.name} is not bundled, and there is no copy beside the project")
        return Lexicon.load(path)

    return load


@pytest.fixture
def no_model(monkeypatch):
    monkeypatch.setattr("wordlab.words._vectors.sources.model_version", lambda model: None)
