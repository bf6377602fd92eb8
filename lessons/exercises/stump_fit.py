"""What the best single split predicts for each row."""

import numpy as np
from best_split import best_split


def stump_fit(x, r):
    left = x > best_split(x, r)
    return np.where(left, r[left].mean(), r[~left].mean())
