"""Lesson 02's perceptron as a learner, for any number of classes."""

import numpy as np

from course_lib._inputs.arguments import check_whole
from course_lib._inputs.arrays import Floats
from course_lib.classifiers.base import Ranker
from course_lib.classifiers.network import extend, mean_and_scales, random_layers, wanted_outputs
from course_lib.labels import Codes


class Perceptron(Ranker):
    """One formal neuron for each class, taught by w ← w + (d - y)x. The highest potential wins.

    It standardises its inputs, and goes `epochs` times through the shuffled training rows. Where no
    line separates the classes the weights never settle, so it keeps their average over all steps.

    >>> Perceptron().fit([[0], [2], [7], [9]], list("aabb")).predict([[1], [8]]).tolist()
    ['a', 'b']
    """

    def __init__(self, epochs: int = 10, seed: int = 0) -> None:
        check_whole(epochs, "epochs", least=1)
        check_whole(seed, "seed", least=0)
        self.epochs, self.seed = epochs, seed

    def _learn(self, X: Floats, codes: Codes) -> None:
        self.mean, self.scales = mean_and_scales(X)
        inputs, D = extend((X - self.mean) / self.scales), wanted_outputs(codes)
        rng = np.random.default_rng(self.seed)
        # From zero weights, coarse data would give potentials of 0, with a sign left to rounding.
        (W,) = random_layers([X.shape[1], len(self.classes)], rng)
        self.weights, steps = W.copy(), self.epochs * len(X)
        rows = (row for epoch in range(self.epochs) for row in rng.permutation(len(X)))
        for step, row in enumerate(rows):
            misses = D[row] - (inputs[row].dot(W) >= 0)
            if np.count_nonzero(misses):
                correction = inputs[row, :, None] * misses
                W += correction
                self.weights += correction * (1 - step / steps)  # the share of steps it lasts for

    def _scores(self, X: Floats) -> Floats:
        return extend((X - self.mean) / self.scales) @ self.weights
