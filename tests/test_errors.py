import pickle

import pytest

from wordlab import CancelledError, GaveUpError, ImpossibleError, Lexicon, WordlabError


def test_a_bad_argument_is_a_value_error_too(toy):
    for call in (lambda: Lexicon.default("all"), lambda: toy.par("cat", "cow")):
        with pytest.raises(ValueError) as caught:
            call()
        copy = pickle.loads(pickle.dumps(caught.value))
        assert isinstance(copy, WordlabError)
        assert (type(copy), str(copy)) == (caught.type, str(caught.value))


@pytest.mark.parametrize("kind", [CancelledError, GaveUpError, ImpossibleError])
def test_an_outcome_is_no_value_error(kind):
    assert not isinstance(kind("No."), ValueError)
