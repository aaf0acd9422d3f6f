"""Orthogonal Procrustes: turning one period's vectors onto another's, which changes no cosine within it."""

import numpy as np

from tracer.series import Vectors

# A rotation must raise the words' mean cosine with themselves by this much to be worth making.
LEAST_GAIN = 0.05


def rotation(source: Vectors, target: Vectors) -> Vectors:
    """The orthogonal matrix that brings the rows of `source` closest to those of `target`.

    >>> east_and_north = np.eye(2, dtype=np.float32)
    >>> north_and_west = np.array([[0, 1], [-1, 0]], dtype=np.float32)
    >>> np.allclose(north_and_west @ rotation(north_and_west, east_and_north), east_and_north)
    True
    """
    left, _, right = np.linalg.svd(source.T.astype(np.float64) @ target)
    turn: Vectors = (left @ right).astype(np.float32)
    return turn


def agreement(source: Vectors, target: Vectors) -> float:
    """The mean cosine of matching unit rows."""
    return float(np.einsum("ij,ij->i", source, target).mean())


def needs_rotation(source: Vectors, target: Vectors) -> bool:
    """Whether a rotation fitted to every other word helps the rest, as it is bound to help those."""
    turn = rotation(source[::2], target[::2])
    return agreement(source[1::2] @ turn, target[1::2]) > agreement(source[1::2], target[1::2]) + LEAST_GAIN
