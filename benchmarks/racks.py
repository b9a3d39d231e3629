"""Time the rack solver beside one plain Python scan of the list, which scores letters and wildcards and no more.

python run.py python benchmarks/racks.py [WORD_LIST]
"""

from __future__ import annotations

import sys
from collections import Counter
from functools import partial

from timing import best_time, report

from wordlab import Lexicon, racks
from wordlab.racks._rules.request import LENGTH_BONUS, Request
from wordlab.racks._search.index import words_for

VALUES = racks.Bag().values
SIX = ["second-tile", "fourth-tile", "no-repeats", "vowel-start", "three-vowels", "no-e"]
LOADED = "E+5:golden T+3:dot A:emerald O+9 I:golden N+1 S+2:golden E+7 R:dot D+4 L E+1:emerald S+30 C H U * ING ERS"


def plain_scan(rack: str, words: list[str]) -> list[int]:
    held, scores = Counter(rack.lower()), []
    for word in words:
        if 4 <= len(word) <= len(rack):
            supplied = Counter(word) & held
            if supplied.total() + held["*"] >= len(word):
                scores.append(LENGTH_BONUS[len(word)] + sum(VALUES[letter] for letter in supplied.elements()))
    return sorted(scores, reverse=True)[:5]


def top_scores(rack: str, lexicon: Lexicon) -> list[int]:
    return racks.solve(rack, lexicon)["score"].tolist()


def main() -> None:
    lexicon = Lexicon.load(sys.argv[1]) if sys.argv[1:] else Lexicon.default()
    for name, rack in [("Two wildcards", "ETAOINSHRDLCGU**"), ("16 letters", "ETAOINSHRDLCGUMW")]:
        scan = best_time(partial(plain_scan, rack, list(lexicon)), repeats=2)
        report(name, best_time(partial(top_scores, rack, lexicon)), "the scan", scan)
    for name, job in [
        ("One wildcard, six modifiers", partial(racks.solve, "ETAOINSHRDLCGUM*", modifiers=SIX)),
        ("Swap advice for 16 letters, six modifiers", partial(racks.swaps, "ETAOINSHRDLCGUMW", modifiers=SIX)),
        ("Two wildcards, six modifiers", partial(racks.solve, "ETAOINSHRDLCGU**", modifiers=SIX)),
        ("A plus, a wildcard, six modifiers", partial(racks.solve, "ETAOINSHRDLCGU+*", modifiers=SIX)),
        ("The same within a greatest score", partial(racks.solve, "ETAOINSHRDLCGU+*", modifiers=SIX, max_score=151)),
        ("20 tiles, a plus, two wildcards, six modifiers", partial(racks.solve, "ETAOINSHRDLCGUEAS+**", modifiers=SIX)),
        ("20 tiles, 12 typed or upgraded, a plus, six modifiers", partial(racks.solve, f"{LOADED} +", modifiers=SIX)),
    ]:
        seconds, _, megabytes = best_time(partial(job, lexicon=lexicon), repeats=3)
        print(f"{name}: {seconds:.3g} s and {megabytes:.0f} MB, {scan.seconds / seconds:.3g} times as fast as the scan")
    for threads in (None, 1):
        cores = "one core" if threads else "all cores"
        each = best_time(partial(racks.simulate, lexicon, 2000, threads=threads), repeats=3).seconds / 2000
        print(f"A simulated rack, {cores}: {each * 1e3:.2f} ms, {scan.seconds / each:,.0f} times as fast as the scan")
        took = best_time(partial(racks.modifier_worth, lexicon, samples=200, threads=threads), repeats=2)
        print(f"Every modifier's worth on 200 racks, {cores}: {took.seconds:.2f} s")
    for player in ("casual", "perfect"):
        # The highest targets at which no run is lost
        targets = racks.run_targets(lexicon, [1] * 12, 1000, player=player)["target"]
        took = best_time(partial(racks.simulate_runs, lexicon, targets, 1000, player=player), repeats=1)
        print(f"1,000 runs of twelve rounds, {player}: {took.seconds:.1f} s")
    size = sum(getattr(array, "nbytes", 0) for array in words_for(lexicon, Request()).arrays)
    print(f"The index of {len(lexicon):,} words takes {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
