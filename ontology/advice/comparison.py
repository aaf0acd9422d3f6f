"""One term beside the classes nearest to it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontology.advice.choice import Floats
from ontology.advice.index import Index
from ontology.advice.profiles import Profiles
from ontology.advice.wording import stem

Signals = dict[str, NDArray[Any]]

NEAREST = 100
_ROUGH = {"spelling": 0.5, "stems": 0.5, "meaning_apart": 2, "passages": 0.5, "listed": 0.5, "encoder": 3}


class Comparison:
    """Draws up a shortlist from `views`, each a likeness to every name. Its methods give a value for each class on it.

    Names that are not `visible` count for nothing, and a class with no visible name is gone. The classes
    of `wanted` names are shortlisted however unlike they are.
    """

    def __init__(
        self, index: Index, views: Mapping[str, Floats], visible: NDArray[np.bool_], wanted: Floats
    ) -> None:
        self._index, self._views, self._visible = index, views, visible
        shown = visible.astype(np.float32)
        self._by_class = {view: index.best(values * shown).clip(0) for view, values in views.items()}
        self._present = shown[index.starts[:-1]]
        self._children = index.children @ self._present
        self._parents = index.parents @ self._present

        rough = np.sum(
            [weight * self._by_class[view] for view, weight in _ROUGH.items() if view in views], axis=0
        )
        nearest = top(np.where(self._present, rough, -1), NEAREST)
        self.nearest = int(nearest[0])
        chosen = np.zeros(len(rough), dtype=bool)
        chosen[nearest] = True
        chosen[index.parents[nearest[: NEAREST // 2]].indices] = True
        chosen[top(self._by_class["stems"], NEAREST // 5)] = True
        chosen[top(self._children, NEAREST // 10)] = True
        matches = index.owners[np.flatnonzero(wanted * visible)]
        chosen[matches[top(rough[matches], NEAREST // 5)]] = True
        self.shortlist = np.flatnonzero(chosen * self._present)
        self.rows = np.flatnonzero(chosen[index.owners] & visible)
        """The visible names of the shortlisted classes."""
        self._starts = np.searchsorted(index.owners[self.rows], self.shortlist)
        self._labels = self.rows[self._starts]

    def best(self, values: NDArray[Any]) -> Floats:
        """The highest of each class's values, given one for each of `rows`."""
        return np.maximum.reduceat(values.astype(np.float32), self._starts, axis=-1)

    def likeness(self) -> Signals:
        """Each view of the class itself, and of those below, above and beside it."""
        index, shortlist = self._index, self.shortlist
        views = [view for view in self._by_class if not view.endswith("_apart")]
        own: NDArray[np.float32] = np.column_stack([self._by_class[view] for view in views])
        children = index.children @ own / (self._children[:, None] + 0.5)
        above, count = index.parents[shortlist], np.maximum(self._parents[shortlist, None], 1)
        around = {
            "children": children[shortlist],
            # A high power makes a sum behave like a maximum.
            "best_child": np.power(index.children[shortlist] @ np.square(own * own * own), 1 / 6),
            "parents": above @ own / count,
            "siblings": above @ children / count,
        }
        signals: Signals = {view: values[shortlist] for view, values in self._by_class.items()}
        for column, view in enumerate(views):
            signals |= {f"{view}_{kin}": values[:, column] for kin, values in around.items()}
            signals[f"{view}_label"] = np.maximum(self._views[view][self._labels], 0)
            ahead = len(shortlist) - np.sort(signals[view]).searchsorted(signals[view], side="right")
            signals[f"{view}_rank"] = (signals[view] > 0) / np.sqrt(1 + ahead)
        return signals

    def rivalry(self) -> Signals:
        """Is the term nearer to a class than other classes are? Among close siblings, nearness says little."""
        signals: Signals = {}
        names = np.diff(self._starts, append=len(self.rows))
        for view, vectors in self._index.spaces.items():
            labels, cosines = vectors[self._labels], self._views[view]
            between = labels @ labels.T
            np.fill_diagonal(between, 0)
            rival = between.max(axis=1)
            signals |= {
                f"{view}_rival": rival,
                f"{view}_lead": np.maximum(cosines[self._labels] - rival, 0),
                f"{view}_all_names": np.add.reduceat(cosines[self.rows], self._starts) / names,
                f"{view}_very_near": self._by_class[view][self.shortlist] ** 4,
            }
        return signals

    def wording(self, asked: Profiles, row: int) -> Signals:
        """How the term's words pair off with a name's: as the same word, by stem, and by meaning."""
        index, names = self._index, self._index.names
        own, other = asked.words_of(row), names.words[self.rows]
        words = [asked.vocabulary[word] for word in own]
        held, places = np.unique(other, return_inverse=True)
        spelling = np.pad(index.word_trigrams.cosines(words), ((0, 0), (0, 1)))[:, held]
        stems = np.array([stem(word) for word in words])[:, None] == index.word_stems[held]
        pairings = {
            "same": spelling > 0.999,
            "near": np.maximum.reduce(
                [asked.word_vectors[own] @ names.word_vectors[held].T, spelling, 0.8 * stems]
            ),
        }
        if index.encoder:
            pairings["encoded"] = np.maximum(asked.encoded_words[own] @ names.encoded_words[held].T, 0)
        own_weights = asked.word_weights[own] / asked.word_weights[own].sum()
        other_weights = names.word_weights[other] / names.word_weights[other].sum(axis=1, keepdims=True)
        signals: Signals = {}
        for kind, pairs in pairings.items():
            grid = pairs.astype(np.float32)[:, places.reshape(other.shape)]
            for_own, for_other = grid.max(axis=2), grid.max(axis=0)
            term_covered, name_covered = own_weights @ for_own, (for_other * other_weights).sum(axis=1)
            head = grid[-1, :, -1]
            by_name = {
                "term": term_covered,
                "name": name_covered,
                "both": term_covered * name_covered,
                "head": head,
                "modifier": for_own[:-1].max(axis=0, initial=0),
                "worst": np.minimum(for_own.min(axis=0), np.where(other >= 0, for_other, 1).min(axis=1)),
            }
            if kind == "same":
                inside, around = name_covered > 0.99, term_covered > 0.99
                by_name |= {
                    "inside": inside & ~around,
                    "narrows": (inside & ~around) * head,
                    "widens": around & ~inside,
                }
            signals |= {f"{kind}_{name}": self.best(values) for name, values in by_name.items()}
            signals[f"{kind}_pooled"] = own_weights @ self.best(for_own)
        swaps = index.swaps.signals(words, self.rows, self._visible)
        signals |= {name: self.best(values) for name, values in swaps.items()}
        longer = np.clip((other[self._starts] >= 0).sum(axis=1) - len(own), -2, 2)
        return signals | {"longer": longer, "same_length": longer == 0}

    def hierarchy(self) -> Signals:
        """What sort of class it is, whatever the term."""
        leaves = self._index.children @ (self._present * (self._children == 0))
        return {
            "children": np.log1p(self._children[self.shortlist]),
            "leaf_children": np.log1p(leaves[self.shortlist]),
            "leaf": self._children[self.shortlist] == 0,
            "names": np.log(np.diff(self._starts, append=len(self.rows))),
            "root": self._parents[self.shortlist] == 0,
        }

    def frequency(self, asked: Profiles, row: int) -> Signals:
        """How much the class's names are used, and whether the term rises as its label falls."""
        names = self._index.names
        label_uses = names.uses[self._labels]
        return {
            "label_uses": np.log1p(label_uses) / 5,
            "unused": label_uses < 3,
            "commoner": np.tanh((np.log1p(label_uses) - np.log1p(asked.uses[row])) / 2.5),
            "same_curve": names.curves[self._labels] @ asked.curves[row],
            "takeover": max(asked.slopes[row], 0) * np.maximum(-names.slopes[self._labels], 0),
        }


def top(values: Floats, count: int) -> NDArray[np.intp]:
    """The places of the highest values, in order; the earlier place wins a tie."""
    # The highest of a sample give a floor, which spares sorting the rest.
    floor = np.sort(values[:: max(len(values) // (20 * count), 1)])[-count:].min(initial=np.inf)
    places = np.flatnonzero(values > floor)
    if len(places) < count:
        places = np.append(places, np.flatnonzero(values == floor)[:count])
    return places[np.argsort(-values[places], kind="stable")[:count]]
