"""The slow, obvious twin of each kernel. Nothing here shares code with wordlab."""

from collections import Counter
from itertools import combinations, zip_longest


def cells(word):
    """The Hebrew final mem is the same letter as the usual one."""
    return word.replace("ם", "מ")


def playable(words, rules):
    fitting = (word for word in set(words) if len(word) in rules.lengths)
    return sorted(word for word in fitting if not rules.distinct_letters or len(set(cells(word))) == len(word))


def is_move(word, other, rules):
    if word == other:
        return False
    if any(other in move.neighbours(word) for move in rules.moves if not isinstance(move, str)):
        return True
    word, other = sorted([cells(word), cells(other)], key=len)
    if len(word) != len(other):
        return "add-drop" in rules.moves and any(other[:at] + other[at + 1 :] == word for at in range(len(other)))
    swapped = (Counter(word) - Counter(other)).total()
    if swapped == 0:
        return rules.pure_anagrams and (word != other or set(rules.moves) - {"substitute"} == {"anagram"})
    in_place = sum(a != b for a, b in zip(word, other, strict=True)) == 1
    return swapped == 1 if "anagram" in rules.moves else in_place and "substitute" in rules.moves


def changes(word, other, rules):
    if "anagram" in rules.moves:
        return max(len(word), len(other)) - (Counter(word) & Counter(other)).total()
    if "add-drop" not in rules.moves or not word or not other:
        return sum(a != b for a, b in zip_longest(word, other))
    skipping = 1 + min(changes(word[1:], other, rules), changes(word, other[1:], rules))
    return min(skipping, (word[0] != other[0]) + changes(word[1:], other[1:], rules))


def moves(words, rules):
    words = playable(words, rules)
    return {word: [other for other in words if is_move(word, other, rules)] for word in words}


def distances(moves, start):
    found, front = {start: 0}, [start]
    for word in front:
        for other in moves[word]:
            if other not in found:
                found[other] = found[word] + 1
                front.append(other)
    return found


def routes(moves, start, target, cap):
    """Every route that repeats no word, shortest first. Without a cap, those at par."""
    if cap is None:
        cap = distances(moves, start).get(target, 0)
    found, unfinished = [], [(start,)]
    for route in unfinished:
        if route[-1] == target:
            found.append(route)
        elif len(route) <= cap:
            unfinished += [(*route, word) for word in moves[route[-1]] if word not in route]
    return found


def shortest_route_count(moves, start, target):
    steps, ways = distances(moves, start), Counter({start: 1})
    for word in steps:
        for other in moves[word]:
            if steps[other] == steps[word] + 1:
                ways[other] += ways[word]
    return ways[target]


def pairs(moves, pars, cap):
    return [
        (start, target, par, len(routes(moves, start, target, cap)))
        for start, target in combinations(moves, 2)
        if (par := distances(moves, start).get(target)) in pars
    ]


def word_impact(moves, pairs, cap):
    """Ban each word in turn."""
    found = {word: {"broken": 0, "longer": 0, "share": 0, "ends": 0} for word in moves}
    solved = [(s, t, every) for s, t in pairs if s != t and (every := routes(moves, s, t, cap))]
    for word, figures in found.items():
        without = {one: [other for other in others if other != word] for one, others in moves.items()}
        for start, target, every in solved:
            if word in (start, target):
                figures["ends"] += 1
                continue
            par = distances(without, start).get(target)
            figures["broken"] += (is_broken := par is None or par > (cap or par))
            figures["longer"] += not is_broken and par >= len(every[0])
            figures["share"] += sum(word in route for route in every) / len(every) / len(solved)
    return found


def most_familiar(routes, score):
    def rank(route):
        middle = [score[word] for word in route[1:-1]]
        return -min(middle, default=float("inf")), len(route), -sum(middle), route

    return min(routes, key=rank)


def clashes(daily_words, cooldown):
    """The pairs of days that share a word with fewer than `cooldown` days between them."""
    days = combinations(enumerate(daily_words), 2)
    return sum(later - day <= cooldown and bool(set(one) & set(other)) for (day, one), (later, other) in days)


STEPS = {
    "right": (0, 1), "down-right": (1, 1), "down": (1, 0), "down-left": (1, -1),
    "left": (0, -1), "up-left": (-1, -1), "up": (-1, 0), "up-right": (-1, 1),
}  # fmt: skip


def letters_at(rows):
    return {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}


def straight_paths(rows, word, directions=tuple(STEPS)):
    """{(row, col, direction): path}. Of those over the same cells, the first direction in STEPS stays."""
    at, found = letters_at(rows), {}
    for name, (down, across) in STEPS.items():
        for row, col in at:
            for size in range(1, len(word) + 1):
                path = tuple((row + n * down, col + n * across) for n in range(size))
                cells = tuple(at.get(cell, "?") for cell in path)
                if name in directions and "".join(cells) == word:
                    found.setdefault((frozenset(path), cells), ((row, col, name), path))
    return dict(found.values())


def snaking_paths(rows, word, qu=False):
    at = {cell: "qu" if qu and letter == "q" else letter for cell, letter in letters_at(rows).items()}
    found, unfinished = [], [(cell,) for cell in at]
    for path in unfinished:
        text = "".join(at[cell] for cell in path)
        if text == word:
            found.append(path)
        elif word.startswith(text):
            touching = ((path[-1][0] + down, path[-1][1] + across) for down, across in STEPS.values())
            unfinished += [(*path, cell) for cell in touching if cell in at and cell not in path]
    return sorted(found)


def boggle_points(word):
    return [0, 1, 1, 1, 1, 2, 3, 5, 11][min(len(word), 8)]
