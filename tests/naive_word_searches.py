"""Proofread a word search without the solver."""

import naive

ANIMALS = ["Otter", "Badger", "Hedgehog", "Red deer", "Squirrel", "Weasel", "Beaver", "Dormouse", "Rabbit", "Stoat"]


def proofread(puzzle, blocked=()):
    """Each word is where the key says. Any other listed or blocked word lies inside a placed one, and is noted."""
    key, rows = {word: set(path) for word, path in puzzle.paths.items()}, puzzle.grid._cells
    for word in {*key, *blocked}:
        places = [set(path) for path in naive.straight_paths(rows, word).values()]
        assert word not in key or key[word] in places
        for cells in places:
            if cells != key.get(word):
                assert any(cells <= host for host in key.values())
                assert any(word in note for note in puzzle.notes)
    assert all(cells.isdisjoint(puzzle.answer_cells) for cells in key.values())
    return key
