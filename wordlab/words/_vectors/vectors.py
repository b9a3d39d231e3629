"""Word vectors: how close two words are in meaning."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from wordlab import _checks
from wordlab._checks import brief, counted, listed
from wordlab._errors import UnknownWordError, WordlabError
from wordlab._files.source import FileLike, as_path, name_of
from wordlab.words._lexicon import Lexicon
from wordlab.words._text import as_word, language_code

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

    from wordlab.words._readers.vector_files import VectorTable
    from wordlab.words._vectors.correction import Correction

DECIMALS = 4
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Vectors:
    """Word vectors. Their scores have four decimals; without a vector a score is NaN, never 0.

    Get them from `Vectors.default`, `Vectors.bundled`, `Vectors.from_spacy`, `Vectors.multilingual` or `Vectors.load`.

    Examples
    --------
    >>> vectors = Vectors.default()
    >>> vectors.similarity("lemon", "fruit") > vectors.similarity("lemon", "brick")
    True
    >>> Vectors.bundled().similarity("lemon", "zarfs")
    nan
    """

    _name: str
    _language: str
    _table: VectorTable
    _model: str | None  # a spaCy model to ask for the words that the table lacks

    def __init__(self) -> None:
        raise WordlabError("Get vectors from Vectors.default(), Vectors.from_spacy(name) or Vectors.load(path).")

    @staticmethod
    def default() -> Vectors:
        """The vectors of spaCy's en_core_web_lg.

        Those of the common five-letter words are bundled. Any other word needs the model.
        """
        return _english(complete=True)

    @staticmethod
    def bundled() -> Vectors:
        """Only the bundled rows of `default`. Every other word is unknown, and no model is needed."""
        return _english(complete=False)

    @staticmethod
    def from_spacy(model: str | os.PathLike[str], language: str | None = None) -> Vectors:
        """The vectors of a spaCy model.

        They are extracted once into the user's cache folder, or into ``WORDLAB_CACHE`` if that is set.

        Parameters
        ----------
        model : str or path
            The model's name or its folder.
        language : str, optional
            It sets the rules of case. The default is the start of the model's name.

        Raises
        ------
        WordlabError
            If the model is not installed, or has no word vectors.
        """
        from wordlab.words._vectors.sources import spacy_table

        path = as_path(model)
        prefix = path.name.partition("_")[0]
        language = language_code(language or (prefix if len(prefix) == 2 and prefix.isalpha() else "en"))
        return _assemble(path.name, language, spacy_table(str(path)))

    @staticmethod
    def multilingual(language: str, model: str | os.PathLike[str] = MULTILINGUAL_MODEL) -> Vectors:
        """The vectors of a sentence-transformers model, for a language that spaCy has no model of.

        It needs the extra ``multilingual``. The first call downloads the model from the Hugging Face hub.

        Parameters
        ----------
        language : str
            A code, such as "id".
        model : str or path, optional
            The model's name on the hub, or its folder.

        Raises
        ------
        WordlabError
            If the extra is not installed, or the model cannot be loaded.
        """
        from wordlab.words._vectors.sentence_model import sentence_table

        path, language = as_path(model), language_code(language)
        return _assemble(path.name, language, sentence_table(path.as_posix(), language))

    @staticmethod
    def load(path: FileLike, language: str = "en", *, encoding: str | None = None, sheet: str | None = None) -> Vectors:
        """The vectors in a GloVe, word2vec or fastText text file, or in a table of a word and its numbers a row.

        The file may be packed as .gz or .zip. Where a word is there in several cases, its lower-case entry is used,
        and in German its first. Remarks, entries that are not all letters, and vectors of zeros are passed over.

        Parameters
        ----------
        language, encoding : str, optional
            As in `Lexicon.load`.
        sheet : str, optional
            A workbook's sheet, or one of the files in a zip file. There the default is the largest.

        Raises
        ------
        WordlabError
            If the file cannot be read, or a row is not a word and its numbers.

        Examples
        --------
        >>> Vectors.load("otter 1 0\\nstoat 1 1").similarity("otter", "stoat")
        0.7071
        """
        from wordlab.words._readers.vector_files import read_vectors

        language = language_code(language)
        return _assemble(name_of(path), language, read_vectors(path, language, encoding, sheet))

    @property
    def name(self) -> str:
        """The name of the model or the file."""
        return self._name

    def __repr__(self) -> str:
        return f"<Vectors: {self.name}, {self._table.matrix.shape[1]} dimensions>"

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and bool(self.known([word])[0])

    def _table_for(self, words: Sequence[str]) -> VectorTable:
        from wordlab.words._vectors.sources import bundled_table, missing_model, model_version, spacy_table

        if self._model is None:
            return self._table.having(words)
        lacking = bundled_table()[1]
        others = [word for word in words if word not in self._table.rows and word not in lacking]
        if not others:
            return self._table
        if model_version(self._model) is None:
            raise missing_model(
                self._model,
                f"No vector is bundled for {counted(len(others), 'word')} ({listed(others, 3)}); "
                "`vectors=Vectors.bundled()` treats such words as unknown. ",
            )
        return spacy_table(self._model)

    @cached_property
    def _correction(self) -> Correction:
        from wordlab.words._vectors.correction import fit_correction

        return fit_correction(self._table.matrix)

    def _fold(self, words: str | Iterable[str]) -> list[str]:
        return [as_word(word, self._language) for word in _checks.several("words", words)]

    def known(self, words: Iterable[str]) -> np.ndarray:
        """For each word, whether it has a vector.

        Raises
        ------
        WordlabError
            If a word needs the spaCy model, and that is not installed.
        """
        import numpy as np

        folded = self._fold(words)
        rows = self._table_for(folded).rows
        return np.array([word in rows for word in folded], bool)

    def matrix(self, words: Iterable[str]) -> np.ndarray:
        """One unit vector a word, with a row of NaN for an unknown word.

        Raises
        ------
        WordlabError
            If a word needs the spaCy model, and that is not installed.
        """
        import numpy as np

        folded = self._fold(words)
        table = self._table_for(folded)
        rows = np.array([table.rows.get(word, -1) for word in folded], np.int64)
        matrix = np.full((len(rows), table.matrix.shape[1]), np.nan)
        matrix[rows >= 0] = table.matrix[rows[rows >= 0]]
        return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)

    def similarity(self, first: str, second: str) -> float:
        """The cosine of two words: near 1 if they are alike, near 0 if unrelated, NaN if either is unknown.

        Raises
        ------
        WordlabError
            If a word needs the spaCy model, and that is not installed.
        """
        one, other = self.matrix([first, second])
        return float((one @ other).round(DECIMALS))

    def relatedness(self, first: str, second: str) -> float:
        """The share of readers who would see a link at once, as the vectors estimate it. NaN if a word is unknown.

        From 0.6 the link is plain, and under 0.5 it is weak. It follows the cosine after a correction for what all
        words share, and agrees with people better than `similarity`.

        Raises
        ------
        WordlabError
            If a word needs the spaCy model, and that is not installed.

        Examples
        --------
        >>> vectors = Vectors.default()
        >>> vectors.similarity("bring", "those") > vectors.similarity("sheep", "flock")
        True
        >>> vectors.relatedness("bring", "those") > vectors.relatedness("sheep", "flock")
        False
        """
        from wordlab.words._vectors.correction import on_scale

        one, other = relatedness_rows(self, [first, second])
        return float(on_scale(one @ other).round(DECIMALS))

    def closeness(self, words: Iterable[str], theme: str | Iterable[str]) -> np.ndarray:
        """Each word's similarity to a theme: one word, or the mean of several.

        Raises
        ------
        UnknownWordError
            If a word of the theme has no vector.
        """
        return self._closeness(self.matrix, words, theme)

    def _closeness(
        self, rows_of: Callable[[list[str]], np.ndarray], words: Iterable[str], theme: str | Iterable[str]
    ) -> np.ndarray:
        import numpy as np

        seeds = self._fold(_checks.word_list("theme", theme))
        if not seeds:
            raise WordlabError("The theme is empty. Give a word, such as 'food'.")
        rows = rows_of(seeds)
        for seed, row in zip(seeds, rows, strict=True):
            if np.isnan(row[0]):
                raise UnknownWordError(f"{brief(seed)} has no vector in {self.name}. Try a commoner word.")
        centre, folded = rows.mean(axis=0), self._fold(words)
        centre /= np.linalg.norm(centre)
        parts = [rows_of(folded[at : at + 20_000]) @ centre for at in range(0, len(folded), 20_000)]
        return np.concatenate([np.empty(0), *parts]).round(DECIMALS)

    def nearest(
        self, word: str | Iterable[str], among: Iterable[str] | None = None, top: int = 10, *, audience: str = "family"
    ) -> pd.DataFrame:
        """The words closest in meaning, of those that suit the audience.

        Parameters
        ----------
        word : str or list of str
            One word, or several to stand for a theme.
        among : Lexicon or iterable of str, optional
            The words to choose from. The default is the familiar bundled English for the English
            model, and else every word with a vector.
        audience : {"family", "general", "any"}
            As in `Lexicon.suits`.

        Returns
        -------
        DataFrame
            word and similarity, the closest first.

        Raises
        ------
        UnknownWordError
            If a word of the theme has no vector.

        Examples
        --------
        >>> list(Vectors.default().nearest("lemon", among=["brick", "melon", "thumb"], top=1)["word"])
        ['melon']
        """
        import pandas as pd

        from wordlab.words._vectors.sources import bundled_table

        top = _checks.whole_number("top", top, 1)
        if among is None:
            is_bundled = self._table is bundled_table()[0]
            among = Lexicon.default().filter(familiar=True) if is_bundled else list(self._table.rows)
        if not isinstance(among, Lexicon):
            among = Lexicon(_checks.several("among", among), self._language)
        seeds = self._fold(_checks.word_list("word", word))
        choices = [other for other in among.filter(audience=audience) if other not in seeds]
        frame = pd.DataFrame({"word": choices, "similarity": self.closeness(choices, seeds)}).dropna()
        return frame.sort_values(["similarity", "word"], ascending=[False, True], ignore_index=True).head(top)


def _assemble(name: str, language: str, table: VectorTable, model: str | None = None) -> Vectors:
    vectors = Vectors.__new__(Vectors)
    vectors._name, vectors._language, vectors._table, vectors._model = name, language, table, model
    return vectors


@cache
def _english(complete: bool) -> Vectors:
    from wordlab.words._vectors.sources import DEFAULT_MODEL, bundled_correction, bundled_table

    name, model = (DEFAULT_MODEL, DEFAULT_MODEL) if complete else (f"{DEFAULT_MODEL} (bundled words)", None)
    vectors = _assemble(name, "en", bundled_table()[0], model)
    vectors._correction = bundled_correction()
    return vectors


def relatedness_rows(vectors: Vectors, words: Iterable[str]) -> np.ndarray:
    """One unit row a word, NaN if it is unknown. The dot product of two rows is their words' corrected cosine."""
    return vectors._correction.apply(vectors.matrix(words))


def theme_relatedness(vectors: Vectors, words: Iterable[str], theme: str | Iterable[str]) -> np.ndarray:
    """As `Vectors.closeness`, but by the corrected cosine."""
    return vectors._closeness(partial(relatedness_rows, vectors), words, theme)


def as_vectors(vectors: object) -> Vectors:
    if vectors is None:
        return Vectors.default()
    return _checks.instance("vectors", vectors, Vectors, "Vectors.load(path) or Vectors.from_spacy(name)")


def vectors_for(language: str, vectors: object) -> Vectors | None:
    """The vectors given, or else those of the language's installed spaCy model."""
    from wordlab.words._vectors.sources import model_names, model_version

    if vectors is not None or language == "en":
        return as_vectors(vectors)
    return next((_installed(name, language) for name in model_names(language) if model_version(name)), None)


@cache
def _installed(model: str, language: str) -> Vectors:
    from wordlab.words._vectors.sources import spacy_table

    return _assemble(model, language, spacy_table(model, borrowed=model.endswith("_lg")))


def no_vectors(language: str) -> str:
    """What to tell a user for whom `vectors_for` found nothing."""
    from wordlab.words._vectors.sources import install_command, model_names

    if names := model_names(language):
        command = install_command(names[0])
        return f"No word vectors are installed for {language!r}. Pass `vectors=`, or get them with: {command}"
    return (
        f"spaCy has no word vectors for {language!r}. Pass `vectors=`, from a file or from the multilingual model "
        f"(Vectors.multilingual({language!r}), or just multilingual in a command)."
    )


def theme_vectors(language: str, vectors: object) -> Vectors:
    found = vectors_for(language, vectors)
    if found is None:
        raise WordlabError(f"A theme needs word vectors. {no_vectors(language)}")
    return found
