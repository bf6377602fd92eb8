"""The F statistic for the terms that a larger model adds."""


def partial_f(sse_small, sse_large, added, df_resid):
    fall = sse_small - sse_large
    mean_square = fall / added
    s2 = sse_large / df_resid
    return mean_square / s2


def starter(sse_small, sse_large, added, df_resid):
    fall = sse_small - sse_large
    mean_square = fall / ...
    s2 = ...
    return mean_square / s2


def example():
    return 90.0, 60.0, 2, 20


CASES = [(52.0, 16.0, 1, 4), (10.5, 10.0, 3, 8)]


def random_case(rng):
    sse_large = rng.integers(2, 200) / 4
    fall = rng.integers(1, 200) / 4
    return sse_large + fall, sse_large, int(rng.integers(1, 6)), int(rng.integers(2, 60))


HINTS = [
    "The smaller model has the larger SSE. Subtract in brackets, then divide by added.",
    "s2 is the larger model's SSE over its degrees of freedom.",
]


def mistake_whole_fall(sse_small, sse_large, added, df_resid):
    """The whole fall.

    More coefficients remove more error by chance alone. Divide the fall by how many were added.
    """
    return (sse_small - sse_large) / (sse_large / df_resid)


def mistake_smaller_scatter(sse_small, sse_large, added, df_resid):
    """The smaller model's scatter.

    Measure the scatter by what the larger model leaves unexplained.
    """
    return (sse_small - sse_large) / added / (sse_small / df_resid)


def mistake_negative(sse_small, sse_large, added, df_resid):
    """A negative F.

    Subtract the larger model's SSE from the smaller model's.
    """
    return (sse_large - sse_small) / added / (sse_large / df_resid)
