"""One play of one puzzle, and the file that holds plays. web/play.js makes the same changes in a browser."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from wordlab._errors import WordlabError
from wordlab._files.json_text import parse_json
from wordlab._files.source import Source, decode
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._network.referee import Verdict
from wordlab.ladders._rules import counted_rules

FORMAT = "wordlab-plays"
FORMAT_VERSION = 1
RECORDED = ("date", "start", "target", "chain", "moves", "refused", "hints", "seconds", "outcome")


@dataclass(frozen=True)
class Play:
    date: str | None
    start: str
    target: str
    chain: list[str]
    moves: list[list[str]] = field(default_factory=list)
    refused: list[dict[str, str]] = field(default_factory=list)
    hints: int = 0
    seconds: float = 0.0
    outcome: str = "skipped"
    ahead: list[str] = field(default_factory=list)  # the words that were stepped back from
    hinted: str = ""  # the chain that was last hinted at
    revision: int = 0  # tells the newer of two copies

    def record(self) -> dict[str, Any]:
        """A copy of the fields that a file keeps."""
        return {name: value for name, value in asdict(self).items() if name in RECORDED}

    def tried(self, graph: Graph, word: str) -> tuple[Play, Verdict]:
        word, after = index_of(graph).fold(word), self.chain[-1]
        verdict = graph.check_route([*self.chain, word])
        if not verdict:
            refused = [*self.refused, {"word": word, "after": after, "kind": verdict.kind}]
            return self._next(refused=refused, outcome="unfinished"), verdict
        return self._next(
            chain=[*self.chain, word],
            moves=[*self.moves, [after, word]],
            ahead=self.ahead[1:] if self.ahead[:1] == [word] else [],
            outcome="solved" if word == self.target else "unfinished",
        ), verdict

    def stepped_back(self, steps: int) -> Play:
        kept = max(1, len(self.chain) - steps)
        return self._next(chain=self.chain[:kept], ahead=self.chain[kept:] + self.ahead)

    def given_up(self) -> Play:
        return self._next(outcome="gave-up")

    def _next(self, **changes: Any) -> Play:
        if self.outcome in ("solved", "gave-up"):
            raise WordlabError(f"The play of {self.start!r} to {self.target!r} is over. Choose another day or pair.")
        return replace(self, revision=self.revision + 1, **changes)


def heading(graph: Graph, title: str, player: str) -> dict[str, Any]:
    """The fields of a plays file that come before its plays."""
    about = {"title": title, "player": player, "rules": counted_rules(graph.rules)}
    return {"format": FORMAT, "format_version": FORMAT_VERSION, **about, "fingerprint": graph.lexicon.fingerprint}


def go_on_from(plays: Iterable[Play], file: Source) -> bool:
    """Whether the plays hold every move of a saved file."""
    made = {(play.date, play.start, play.target): play.moves for play in plays}
    saved: Any = parse_json(file.name, decode(file)[0])
    try:
        earlier = [(made.get((one["date"], one["start"], one["target"])), one) for one in saved["plays"]]
        return all(
            one["outcome"] == "skipped" or (moves is not None and moves[: len(one["moves"])] == one["moves"])
            for moves, one in earlier
        )
    except (KeyError, TypeError):
        return False


def plays_text(head: dict[str, Any], plays: Iterable[Play]) -> str:
    """A plays file, one play a line."""
    lines = ",\n".join(json.dumps(play.record(), ensure_ascii=False) for play in plays)
    return f'{json.dumps(head, ensure_ascii=False)[:-1]}, "plays": [\n{lines}]}}\n'
