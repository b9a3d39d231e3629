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


def test_an_error_carries_its_options():
    with pytest.raises(WordlabError, match="^level must be") as caught:
        Lexicon.default("all")
    assert caught.value.options == ("level",)
    error = pickle.loads(pickle.dumps(WordlabError("'`seed=3`' is odd. `Pass qu=True`, or use `Rules(length=4)`.")))
    assert str(error) == "'`seed=3`' is odd. Pass qu=True, or use Rules(length=4)."
    assert error.options == ("qu", "length")
