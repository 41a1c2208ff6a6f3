"""The whole search: the kernel, then each component by several methods that take turns.

Turns are measured in counted effort, never by the clock, so a run repeats exactly.
"""

import math
from collections.abc import Generator
from itertools import count

import numpy as np

from instances.arrays import Array
from reductions.cover import Cover
from reductions.kernel import kernel
from workbench.engine.annealing import annealed, effort_per_sweep
from workbench.engine.node import OVERHEAD, Node
from workbench.engine.parts import solve_easy_parts
from workbench.engine.regions import Regions
from workbench.engine.smoothing import COOLING
from workbench.engine.tree import Incumbent, Steps, Tree
from workbench.engine.workspace import Workspace

_ROOT_HEAT, _ROOT_STAGES, _ROOT_SWEEPS = 0.25, 8, 16
_TURN = 50 * OVERHEAD


class Search:
    """Solves a cover problem. At any pause ``opened()`` earns ``gain``, and ``bound`` holds."""

    def __init__(self, cover: Cover, workspace: Workspace, *, by_regions: bool = True) -> None:
        self._kernel = kernel(cover, workspace.stop)
        self.gain, self._opened, unsolved = solve_easy_parts(self._kernel, workspace.stop)
        self._components = [
            (self._kernel.negatives_of(index), _Component(part, workspace, by_regions))
            for index, part in unsolved
        ]
        self.bound = self.gain + sum(component.bound for _, component in self._components)

    def opened(self) -> Array:
        return self._kernel.lift(self._opened)

    def steps(self) -> Steps:
        """Give every component a turn, and longer ones to those that are left."""
        unsolved = [(place, component, component.steps()) for place, component in self._components]
        self._components, turn = [], _TURN
        while unsolved:
            for place, component, steps in unsolved:
                spent = 0
                while spent < turn and not component.is_solved:
                    gain, bound = component.best.gain, component.bound
                    effort = next(steps)
                    if component.best.gain > gain:
                        self._opened[place] = component.best.opened
                    self.gain += component.best.gain - gain
                    self.bound += component.bound - bound
                    spent += effort
                    yield effort
                if component.is_solved:
                    steps.close()
            unsolved = [entry for entry in unsolved if not entry[1].is_solved]
            turn *= 2


class _Component:
    def __init__(self, cover: Cover, workspace: Workspace, by_regions: bool) -> None:
        self._cover, self._workspace, self._by_regions = cover, workspace, by_regions
        self.best = Incumbent(0, np.zeros(len(cover.prices), bool))
        self.bound = int(cover.rewards.sum())

    @property
    def is_solved(self) -> bool:
        return self.bound == self.best.gain

    def steps(self) -> Generator[int, None, None]:
        root = Node(self._cover, self._workspace.stop)
        for stage in range(_ROOT_STAGES):
            effort = root.tighten(self.best.gain, _ROOT_HEAT * COOLING**stage, 1, _ROOT_SWEEPS)
            self.best.offer(root.rounded(self.best.gain))
            self._lower_bound(root.bound)
            yield effort
        tree = Tree(root, self.best, self._workspace)
        methods = [self._annealing(root), tree.steps(), self._regional(root)]
        # The method that has spent least, against its share, goes next. Easy cases end before the
        # regions begin.
        shares, spent = (0.07, 1, 5), [0, 0, 5 * _TURN if self._by_regions else math.inf]
        while True:
            turn = spent.index(min(spent))
            step = next(methods[turn], None)
            spent[turn] += math.inf if step is None else step / shares[turn]
            self._lower_bound(tree.bound)
            yield step or 0

    def _lower_bound(self, bound: int) -> None:
        self.bound = max(self.best.gain, min(self.bound, bound))

    def _annealing(self, root: Node) -> Steps:
        per_sweep = effort_per_sweep(self._cover)
        for run in count():
            sweeps = min(int(30 * 1.4 ** min(run, 25)), 1 + 2**30 // per_sweep)
            opened = annealed(self._cover, sweeps, run, self._workspace.stop)
            self.best.offer(root.polished(opened, self.best.gain))
            yield (OVERHEAD + sweeps * per_sweep) * (1 + run // 15)  # late runs seldom help

    def _regional(self, root: Node) -> Steps:
        regions = Regions(root, self.best, self._solve_regions)
        for effort in regions.steps():
            self._lower_bound(regions.bound)
            yield effort

    def _solve_regions(self, cover: Cover) -> Generator[int, None, Array]:
        search = Search(cover, self._workspace, by_regions=False)
        yield from search.steps()
        return search.opened()
