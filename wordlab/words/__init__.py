"""Word lists and word vectors, which every puzzle family builds on."""

from wordlab.words._audience import AUDIENCES
from wordlab.words._lexicon import Lexicon
from wordlab.words._text import fold, letters, upper
from wordlab.words._topics import topics
from wordlab.words._vectors import Vectors

__all__ = ["AUDIENCES", "Lexicon", "Vectors", "fold", "letters", "topics", "upper"]
