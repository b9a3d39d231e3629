"""Play logs, checked against a graph."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from wordlab import _checks
from wordlab._checks import brief, counted, listed
from wordlab._errors import WordlabError, warn
from wordlab._files.durations import is_blank
from wordlab._files.table import header_key
from wordlab._runtime.work import Meter
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network.referee import check_word
from wordlab.ladders._playtest.play_files import Reading, Record, as_columns, as_items, records
from wordlab.ladders._rules import counted_rules
from wordlab.words import Lexicon
from wordlab.words._text import fault

SOLVED, FAILED, SKIPPED, UNFINISHED = "solved", "failed", "skipped", "unfinished"
SKIP_UNDER = 15  # seconds
COLUMNS = ["player", "date", "start", "target", "chain", "seconds", "hints", "outcome", "refused", "fault"]
_ORIGIN = ["logged_outcome", "file"]
_OUTCOMES = {
    SOLVED: "solved success won win completed complete finished done yes y true 1 1.0",
    FAILED: "failed fail failure lost loss gave_up give_up quit abandoned unsolved incomplete timeout no n false 0 0.0",
    SKIPPED: "skipped skip",
    UNFINISHED: "unfinished in_progress playing",
}
_OUTCOME_OF = {word: outcome for outcome, words in _OUTCOMES.items() for word in words.split()}


def read_plays(
    graph: Graph,
    logs: Any,
    *,
    columns: Mapping[str, str] | None = None,
    outcomes: Mapping[Any, str] | None = None,
    skip_under: float = SKIP_UNDER,
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read plays and check their chains. Every play gets a row, and a warning counts those with a fault.

    Parameters
    ----------
    logs : path, folder, open file, DataFrame, or a list of those
        The game's downloads, or tables in CSV, JSON or xlsx. A table needs a target, and either a chain or a start
        and an outcome. It may have seconds, player, date, hints and refused. A later download replaces earlier plays.
        A file in a folder that is no log is passed over, with a warning.
    columns : dict, optional
        Your names for those columns, such as ``{"chain": "typed"}``.
    outcomes : dict, optional
        What your outcomes mean, such as ``{"DNF": "failed"}``. The usual words, and yes or no, are known.
    skip_under : float
        A play in which no word was tried is a skip, unless it was given up after at least so many seconds.
    encoding, sheet : str, optional
        As in `Lexicon.load`.

    Returns
    -------
    DataFrame
        player, date, start, target, chain, seconds, hints; outcome, which is "solved", "failed", "skipped", or
        "unfinished" for a play that was still going on; the refused words; fault, which is empty or says why the play
        cannot be right; logged_outcome, as the log has it; and its file. A table's other columns follow.

    Examples
    --------
    >>> import io
    >>> from wordlab import ladders
    >>> graph = Graph(Lexicon(["cat", "cot", "cog", "dog"]), ladders.Rules(length=3))
    >>> log = io.StringIO("from,to,typed,time\\ncat,dog,cat>cot>cog>dog,41\\ncat,dog,cot,95\\ncat,dog,,2")
    >>> read_plays(graph, log, columns={"chain": "typed"})["outcome"].tolist()
    ['solved', 'failed', 'skipped']
    """
    checker = _Checker(graph, outcomes, _checks.real_number("skip_under", skip_under))
    plays: dict[object, dict[str, Any]] = {}
    others: dict[str, None] = {}
    names = dict.fromkeys(COLUMNS + _ORIGIN)
    with Meter("Checking plays") as meter:
        for record in records(logs, Reading(as_columns(columns), graph.lexicon.language, encoding, sheet)):
            play, key = checker.play(record), object()
            if saved := record.saved:
                key = tuple(play[name] for name in COLUMNS[:4])
                same_words = saved.get("fingerprint") == graph.lexicon.fingerprint
                if not same_words or saved.get("rules") != counted_rules(graph.rules):
                    others[saved["name"]] = None
            if key not in plays or _progress(play) >= _progress(plays[key]):
                plays[key] = play
                names |= dict.fromkeys(record.others)
            meter.advance()
    if others:
        warn(f"Played with other words or rules than this graph's: {listed(list(others))}.")
    unreported = (play for play in plays.values() if play["fault"] not in ("", play["others"].get("fault")))
    if faults := [f"{play['where']}: {play['fault']}" for play in unreported]:
        warn(f"{counted(len(faults), 'play')} of {len(plays):,} cannot be right; see the fault column. {faults[0]}")
    rows = [play["others"] | {name: play[name] for name in COLUMNS} for play in plays.values()]
    return pd.DataFrame(rows, columns=list(names)).astype({"seconds": float, "hints": "int64"})


def _progress(play: dict[str, Any]) -> tuple[bool, bool, float, int]:
    return play["outcome"] == SOLVED, play["outcome"] == FAILED, play["seconds"] or 0, play["tries"]


class _Checker:
    def __init__(self, graph: Graph, outcomes: Mapping[Any, str] | None, skip_under: float) -> None:
        own = {} if outcomes is None else _checks.instance("outcomes", outcomes, dict, "{'DNF': 'failed'}")
        self.meanings = _OUTCOME_OF | {
            header_key(str(k)): _checks.one_of("An outcome", v, _OUTCOMES) for k, v in own.items()
        }
        self.index, self.skip_under = index_of(graph), skip_under
        self.par, self.check_move = cache(self.index.par), cache(graph.check_move)

    def play(self, record: Record) -> dict[str, Any]:
        try:
            moves = record.others.get("moves")  # as the play panel's table has them
            fields = record.fields | ({"moves": moves} if isinstance(moves, list) else {})
            is_judged = "fault" in record.others and self.skip_under == SKIP_UNDER  # a table that was read before
            others = {"logged_outcome": fields.get("outcome"), "file": record.file, **record.others}
            others |= {name: None if is_blank(others[name]) else str(others[name]) for name in _ORIGIN}
            return self._play(fields, is_judged) | {"where": record.where, "others": others}
        except WordlabError as error:
            raise WordlabError(f"{record.where}: {error.marked}") from None
        except (TypeError, KeyError, ValueError, OverflowError):
            raise WordlabError(f"{record.where} has a field of the wrong kind. Mend it, or restore a copy.") from None

    def _word(self, value: object) -> str:
        value = value["word"] if isinstance(value, Mapping) else value
        return "" if is_blank(value) else self.index.fold(str(value))

    def _play(self, fields: dict[str, Any], is_judged: bool) -> dict[str, Any]:
        chain, target = [self._word(word) for word in as_items(fields.get("chain"))], self._word(fields["target"])
        start = self._word(fields.get("start")) or (chain[0] if chain else "")
        refused = tuple(map(self._word, as_items(fields.get("refused"))))
        seconds = None if fields.get("seconds") is None else float(fields["seconds"])
        hints = int(fields.get("hints") or 0)
        if (seconds or 0) < 0 or seconds == np.inf or not 0 <= hints < 10**9:
            raise WordlabError("its seconds or its hints are out of range. Mend it, or restore a copy.")
        said = self._meaning(fields.get("outcome"))

        is_logged = bool(chain) or ("chain" in fields and said != SOLVED)
        if is_logged:  # a log may leave out either end
            chain = chain if chain[:1] == [start] else [start, *chain]
            chain += [target] * (said == SOLVED and chain[-1] != target and bool(self.check_move(chain[-1], target)))
        tries = max(len(chain) - 1, len(as_items(fields.get("moves")))) + len(refused) + hints
        if chain[-1:] == [target] or said == SOLVED:
            outcome = said or SOLVED  # where the two disagree, the play has a fault
        elif said == UNFINISHED:
            outcome = UNFINISHED
        elif tries or (seconds is not None and seconds >= self.skip_under and said != SKIPPED):
            outcome = FAILED
        else:  # with no time to go by, the log is believed
            outcome = FAILED if said == FAILED and (seconds is None or is_judged) else SKIPPED
        labels = [None if is_blank(value := fields.get(name)) else str(value) for name in COLUMNS[:2]]
        values = *labels, start, target, tuple(chain), seconds, hints, outcome, refused
        return dict(zip(COLUMNS, (*values, self._fault(start, target, chain, said)), strict=True)) | {"tries": tries}

    def _meaning(self, value: object) -> str | None:
        if is_blank(value):
            return None
        if (key := header_key(str(value))) not in self.meanings:
            raise WordlabError(
                f"the outcome {brief(value)} is not known. Say what it means: outcomes={{{brief(value)}: 'failed'}}."
            )
        return self.meanings[key]

    def _fault(self, start: str, target: str, chain: list[str], said: str | None) -> str:
        """A return to an earlier word is taken for a step back."""
        index, cap = self.index, self.index.rules.max_steps
        verdicts = [check_word(index.lexicon, index.rules, word) for word in (start, target)]
        for verdict in [*verdicts, *(self.check_move(*move) for move in pairwise(chain))]:
            if not verdict:
                return verdict.reason
        par, standing = self.par(index.find(start), index.find(target)), [start]
        if not par or par > (cap or par):
            return f"{start!r} to {target!r} is no puzzle under these rules."
        for word in chain:
            standing = [*standing[: standing.index(word) if word in standing else None], word]
            if (limit := index.rules._step_limit) and len(standing) > limit + 1:
                return f"The chain takes over {counted(limit, 'step')}."
        if target in chain[:-1]:
            return "The chain goes on past the target."
        if chain and said is not None and (said == SOLVED) != (chain[-1] == target):
            return f"It is logged as {said}, but the chain ends at {chain[-1]!r}."
        return ""


def refused_words(graph: Graph, plays: pd.DataFrame) -> pd.DataFrame:
    """The words that were refused in the plays from `read_plays`, those that most players tried first.

    Returns
    -------
    DataFrame
        word; players, counting a play without a name as one; tries; puzzles; kind, which is "unknown-word",
        "wrong-length", "repeated-letter", or "illegal-move" for a word that is in play; and zipf, its frequency in the
        language, where 3 or more is widely known. A frequent unknown-word is one to add to the list.

    Examples
    --------
    >>> plays = pd.DataFrame({"target": "speak", "chain": "ought", "refused": ["thoug", "thoug tough"]})
    >>> refused_words(Graph(Lexicon.default()), plays)[["word", "players", "kind"]]
        word  players          kind
    0  thoug        2  unknown-word
    1  tough        1  illegal-move
    """
    plays = read_plays(graph, plays).reset_index(drop=True)
    players = plays["player"].astype(object).where(plays["player"].notna(), plays.index.to_series())
    tries = plays.assign(player=players, puzzle=plays["start"] + " " + plays["target"], word=plays["refused"])
    by_word = tries.explode("word").groupby("word")
    table = by_word.agg(players=("player", "nunique"), tries=("player", "size"), puzzles=("puzzle", "nunique"))
    kinds = [check_word(graph.lexicon, graph.rules, word).kind for word in table.index]
    words = {word for word in table.index if not fault(word)}
    usage = Lexicon(words, graph.lexicon.language) if words else None
    table["kind"] = [kind.replace("ok", "illegal-move") for kind in kinds]
    table["zipf"] = [usage.familiarity(word) if usage and word in words else np.nan for word in table.index]
    return table.sort_values(["players", "tries"], ascending=False, kind="stable").reset_index()
