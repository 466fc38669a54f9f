"""Made-up players, the same ones in every run."""

from itertools import islice, product
from random import Random

SYLLABLES = "ba den fi gor ha jun ka lem mo nis pe ru sa to"
Member = tuple[str, str]  # name and member number


def made_up(count: int) -> list[Member]:
    parts = list(islice(product(SYLLABLES.split(), repeat=5), count))
    Random(0).shuffle(parts)
    names = (f"{d}{e} {a}{b}{c}".title() for a, b, c, d, e in parts)
    return [(name, f"{number:07}") for number, name in enumerate(names, 1)]
