"""How far similarity and relatedness agree with people's judgements of pairs of words.

python run.py python benchmarks/meaning.py judgements.csv

Each row has two words and then a score. Under a header they are the columns word1, word2 and score, and the columns
set and language, if there are any, tell several sets apart.
"""

from __future__ import annotations

import argparse
from pathlib import Path

import pandas as pd

from wordlab import Vectors, WordlabError
from wordlab._files.source import read_source
from wordlab._files.table import header_key, read_table
from wordlab.words._vectors.vectors import no_vectors, vectors_for

COLUMNS = ["word1", "word2", "score"]


def read_judgements(path: Path, language: str) -> pd.DataFrame:
    rows = [row.cells for row in read_table(read_source(path), language).rows]
    header = [header_key(cell) for cell in rows[0]] if rows else []
    names = header if set(COLUMNS) <= set(header) else COLUMNS
    judged = pd.DataFrame([dict(zip(names, row, strict=False)) for row in rows], columns=names)
    judged["score"] = pd.to_numeric(judged["score"].astype(str).str.replace(",", "."), errors="coerce")
    if judged["score"].isna().all():
        raise WordlabError(f"{path.name} has no row of two words and a score.")
    defaults = {name: value for name, value in {"set": path.stem, "language": language}.items() if name not in names}
    return judged.dropna(subset="score").assign(**defaults)


def agreement(judged: pd.DataFrame, vectors: Vectors) -> str:
    pairs = list(zip(judged["word1"], judged["word2"], strict=True))
    cosine, related = (
        pd.Series([score(*pair) for pair in pairs], judged.index) for score in (vectors.similarity, vectors.relatedness)
    )
    before, after = (scores.corr(judged["score"], method="spearman") for scores in (cosine, related))
    return (
        f"{vectors.name} knows {cosine.count():,} of {len(pairs):,}; similarity {before:.3f}, relatedness {after:.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("judgements", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--vectors", help="a file of vectors, in place of the language's spaCy model")
    options = parser.parse_args()
    try:
        judged = read_judgements(options.judgements, options.language)
        print("Spearman's rank correlation with people")
        for (name, code), part in judged.groupby(["set", "language"]):
            vectors = Vectors.load(options.vectors, code) if options.vectors else vectors_for(code, None)
            print(f"{name}: {agreement(part, vectors) if vectors else no_vectors(code)}")
    except WordlabError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
