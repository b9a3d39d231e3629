"""Time the edits of a year's calendar, and check `what_if` against counting each day on a rebuilt graph.

python run.py python benchmarks/editing.py [WORD_LIST]
"""

from __future__ import annotations

import sys

from timing import best_time, report

from wordlab import Lexicon, ladders


def main() -> None:
    lexicon = Lexicon.load(sys.argv[1]) if len(sys.argv) > 1 else Lexicon.default()
    graph = ladders.Graph(lexicon)
    year = ladders.schedule(graph, "2027-01-04")
    banned = [word for word in graph.hubs(30)["word"] if word not in year.words][:10]

    def rebuilt() -> list[int]:
        after = ladders.Graph(lexicon.edit(remove=banned))
        return [count for day in year if (count := after.count_routes(day.start, day.target)) != day.routes]

    ours = best_time(lambda: ladders.what_if(graph, year, ban=banned)["routes_after"].tolist())
    report("what_if, banning ten words with very many moves", ours, "counting each day again", best_time(rebuilt))
    smaller = ladders.Graph(lexicon.edit(remove=banned))
    jobs = {
        "audit": lambda: ladders.audit(graph, year),
        "refill after that ban": lambda: ladders.refill(smaller, year),
        "alternatives": lambda: ladders.alternatives(graph, year, "2027-06-09"),
    }
    for task, job in jobs.items():
        print(f"{task}: {best_time(job).seconds:.3f} s")


if __name__ == "__main__":
    main()
