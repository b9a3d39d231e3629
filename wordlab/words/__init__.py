"""Word lists and word vectors, which every puzzle family builds on."""

from wordlab.words._labels.audience import AUDIENCES
from wordlab.words._labels.topics import topics
from wordlab.words._lexicon import Lexicon
from wordlab.words._text import fold, letters, upper
from wordlab.words._vectors.vectors import Vectors

__all__ = ["AUDIENCES", "Lexicon", "Vectors", "fold", "letters", "topics", "upper"]
