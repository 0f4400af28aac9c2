"""Classification by the votes of the nearest neighbours."""

import bisect
import math
from typing import Any

import numpy as np
import scipy

from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.types import Array, Flags, Floats, Ints
from rlike.numerics.blocks import each, row_blocks
from rlike.values.atoms import number, numbers
from rlike.values.attributes import with_attributes
from rlike.values.factors import Coded, Factor, coded
from rlike.values.frames import dimnames_of
from rlike.values.labels import is_reordering
from rlike.values.vectors import Vector
lazy from rlike.probability.stream import stream

_NEARLY = 1 + 1e-4  # squared distances within this factor of the kth may tie with it
_BLOCK = 1 << 19  # as many distances as are held at once
_MANY_CASES = 2000
_TREE_COLUMNS = 8  # with more columns, a tree prunes too little to beat a matrix product


@public
def knn(
    train: Any,
    test: Any,
    cl: Any,
    k: int = 1,
    l: int = 0,  # noqa: E741
    prob: bool = False,
    use_all: bool = True,
) -> Factor:
    """Give each test case the commonest class among its nearest training cases.

    A tied vote is decided at random, by the draws that R makes after the same `set_seed`.

    Parameters
    ----------
    train, test : matrix or data frame
        The cases in rows, with the same numeric columns. Distances are Euclidean, so scale them first.
    cl : factor
        The classes of the training cases.
    k : int
        How many neighbours vote.
    l : int
        The fewest votes that decide; with fewer the class is `NA`.
    prob : bool
        Keep the winner's share of the votes, for `attr(result, "prob")`.
    use_all : {True}
        All cases that are as near as the kth vote too.

    Examples
    --------
    >>> knn(cbind(c(1, 2, 3, 7, 8)), cbind(c(2.2, 6)), c("a", "a", "a", "b", "b"), k=3)
    [1] a b
    Levels: a b
    """
    if not use_all:
        raise NotImplementedError("use_all=False is not implemented: all cases as near as the kth vote")
    (known, unknown), classes, k = _cases(train, test), coded(cl), int(number(k, "k"))
    if len(known) != len(classes.codes):
        raise ValueError(f"'train' and 'class' have different lengths: {len(known)} and {len(classes.codes)}")
    if (classes.codes < 0).any():
        raise ValueError("no missing values are allowed, but 'cl' has one")
    if k > len(known):
        warn(f"k = {k} exceeds number {len(known)} of patterns")
        k = len(known)
    if k < 1:
        raise ValueError(f"k = {k} must be at least 1")
    winners, shares = _elect(_votes(known, unknown, classes, k), k, int(number(l, "l")))
    result = Coded(winners, classes.levels).as_factor()
    return with_attributes(result, {"prob": shares.view(Vector)} if prob else {})


def _cases(train: Any, test: Any) -> tuple[Floats, Floats]:
    known, unknown = numbers(train, "train"), np.atleast_2d(numbers(test, "test"))
    known = known[:, None] if known.ndim == 1 else known
    if known.shape[1:] != unknown.shape[1:]:
        raise ValueError(
            f"dims of 'test' and 'train' differ: they have {unknown.shape[1]} and {known.shape[1]} columns. "
            "A vector is one test case; cbind(x) makes it a column"
        )
    for name, cases in (("train", known), ("test", unknown)):
        if not np.isfinite(cases).all():
            raise ValueError(f"no missing values are allowed, but '{name}' has a missing or infinite one")
    first, second = (dimnames_of(x)[1] for x in (train, test))
    if first is not None and second is not None and is_reordering(first, second):
        raise ValueError(
            "'train' and 'test' have the same columns in another order; knn() pairs them by position"
        )
    return known, unknown


def _votes(known: Floats, unknown: Floats, classes: Coded, k: int) -> Ints:
    """The votes for each class, with a row for each test case."""
    # Discrete predictors repeat their cases, and each would be measured against all that tie with it.
    if len(unknown) > _MANY_CASES and _mostly_repeat(unknown[:_MANY_CASES]):
        distinct, places = np.unique(unknown, axis=0, return_inverse=True)
        return _votes(known, distinct, classes, k)[places.ravel()]
    n_classes = len(classes.levels)
    votes = np.zeros((len(unknown), len(classes.levels)), np.intp)
    in_doubt = np.ones(len(unknown), bool)
    if k < len(known) and len(unknown):
        search = _nearest_by_tree if known.shape[1] <= _TREE_COLUMNS else _nearest_by_products
        nearest, in_doubt = search(known, unknown, k)
        cells = np.arange(len(unknown))[:, None] * n_classes + classes.codes[nearest]
        votes = np.bincount(cells.ravel(), minlength=votes.size).reshape(votes.shape)
    doubted = np.flatnonzero(in_doubt)
    for block in _blocks(len(doubted), len(known)):
        rows = doubted[block]
        voting = _voters(scipy.spatial.distance.cdist(unknown[rows], known, "sqeuclidean"), k)
        votes[rows] = np.column_stack([voting[:, classes.codes == j].sum(axis=1) for j in range(n_classes)])
    return votes


def _mostly_repeat(cases: Floats) -> bool:
    digests = np.einsum("ij,j->i", cases, np.sin(np.arange(1, cases.shape[1] + 1)))
    return len(np.unique(digests)) < len(cases) / 2


def _blocks(n_rows: int, width: int) -> list[slice]:
    return row_blocks(n_rows, max(_BLOCK // width, 16))


def _nearest_by_tree(known: Floats, unknown: Floats, k: int) -> tuple[Ints, Flags]:
    """The k nearest of each test case, and whether the next may tie with the last of them."""
    tree = scipy.spatial.KDTree(known, leafsize=32, balanced_tree=False, compact_nodes=False)
    distances, nearest = tree.query(unknown, k + 1, workers=-1 if len(unknown) > _MANY_CASES else 1)
    return nearest[:, :k], distances[:, k] ** 2 <= distances[:, k - 1] ** 2 * (_NEARLY + 1e-12)


def _nearest_by_products(known: Floats, unknown: Floats, k: int) -> tuple[Ints, Flags]:
    """As by the tree, in single precision: whatever its rounding could change is left in doubt."""
    folds = math.isqrt(len(known) // (k + 1))
    ours, theirs, own_sizes = _factors_of_distances(known, unknown, -len(known) % folds)

    def search(rows: slice) -> tuple[Ints, Array]:
        return _least(ours[rows] @ theirs.T, k + 1, folds)

    blocks = _blocks(len(unknown), len(known))
    nearest, least = map(np.concatenate, zip(*each(search, blocks, is_heavy=len(blocks) > 4), strict=True))
    kth, following = least[:, :k].max(axis=1) + own_sizes, least[:, k] + own_sizes
    rounding = (known.shape[1] + 9) * 2.0**-22 * (3 * own_sizes + 2 * np.abs(following)) + 1e-30
    return nearest[:, :k], following <= kth * _NEARLY + rounding


def _factors_of_distances(known: Floats, unknown: Floats, padding: int) -> tuple[Array, Array, Floats]:
    """Two matrices whose product is the scaled squared distances, less the third result in each row.

    The known cases are followed by so many that are far from all.
    """
    centre = known[:: len(known) // 100 + 1].mean(axis=0)
    cases = np.concatenate([unknown, known, known[:padding]])
    cases -= centre
    factors = np.ones((len(cases), len(centre) + 1), np.float32)
    scaled = np.multiply(cases, 1 / (max(cases.max(), -cases.min(), 1e-300)), out=factors[:, :-1])
    sizes = np.einsum("ij,ij->i", scaled, scaled)
    sizes[len(cases) - padding :] = 1e30
    scaled[: len(unknown)] *= -2
    factors[len(unknown) :, -1] = sizes[len(unknown) :]
    return factors[: len(unknown)], factors[len(unknown) :], sizes[: len(unknown)].astype(float)


def _least(values: Array, count: int, folds: int) -> tuple[Ints, Array]:
    """The places and the values of the least `count` in each row, with the greatest of them last.

    Fold a row into a grid: its least values are all in the columns that have the least minima.
    """
    rows, width = np.arange(len(values))[:, None], values.shape[1] // folds
    columns = values.reshape(-1, folds, width).min(axis=1).argpartition(count - 1)[:, None, :count]
    places = (columns + width * np.arange(folds)[:, None]).reshape(len(values), -1)
    candidates = values.take(places + rows * values.shape[1])
    chosen = candidates.argpartition(count - 1)[:, :count] + rows * places.shape[1]
    return places.take(chosen), candidates.take(chosen)


def _voters(distances: Floats, k: int) -> Flags:
    """Which training cases vote, from their squared distances to each test case."""
    kth = np.partition(distances, k - 1, axis=1)[:, k - 1 : k]
    voting = distances <= kth * _NEARLY
    n_near, n_as_near = np.count_nonzero(voting, axis=1), np.count_nonzero(distances <= kth, axis=1)
    for row in np.flatnonzero(n_near > np.maximum(n_as_near, 2 * k - 1)):
        voting[row] = distances[row] <= kth[row]
        voting[row, _shortlist(distances[row], k)] = True
    return voting


def _shortlist(distances: Floats, k: int) -> list[int]:
    """The voters, where many are all but as near as the kth.

    R lets up to k - 1 such cases vote, and one more for each exact tie that it meets on its way.
    """
    kept: list[tuple[float, int]] = []
    room, reach, start = 2 * k - 1, np.inf, 0
    while start < len(distances):
        stop = 8 * (start + k)
        places = start + np.flatnonzero(distances[start:stop] <= reach)
        for distance, place in zip(distances[places].tolist(), places.tolist(), strict=True):
            if distance <= reach:
                bisect.insort(kept, (distance, place))
                room += len(kept) > room and kept[room][0] == kept[k - 1][0]
                del kept[room:]
                reach = kept[k - 1][0] * _NEARLY if len(kept) >= k else reach
        start = stop
    return [place for distance, place in kept if distance <= reach]


def _elect(votes: Ints, k: int, least: int) -> tuple[Ints, Floats]:
    """The winning class and its share. Each class that equals the lead so far costs one draw."""
    voters = votes.sum(axis=1)
    lead = least - 1 + voters - k if least > 0 else np.zeros_like(voters)
    leads = np.maximum.accumulate(np.column_stack([lead, votes]), axis=1)
    draws, is_tie = np.ones(votes.shape), (votes == leads[:, :-1]) & (votes >= least)
    draws[is_tie] = stream.uniforms(int(is_tie.sum()))
    winners, rivals = np.full(len(votes), -1), np.ones(len(votes))
    for j, ahead in enumerate((votes > leads[:, :-1]).T):
        rivals = np.where(ahead, 1, rivals + is_tie[:, j])
        winners[ahead | (rivals * draws[:, j] < 1)] = j
    return winners, leads[:, -1] / voters
