"""Branch and bound on one component.

A node first fixes what the gap allows, then branches on a negative, open or closed. Each child is
reduced again and starts from its parent's shares. Where it falls apart, the smaller parts are
searched on their own, and only the largest stays in this tree.

The branch with the highest bound goes first, so that the gap closes steadily. The search dives
while that looks promising, and for good once waiting branches fill their share of memory.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from instances.arrays import Array
from instances.signals import Stop
from reductions.kernel import CLOSED, OPEN, Decisions, lift, reduce_once
from workbench.engine.node import OVERHEAD, Heritage, Node
from workbench.engine.parts import solve_easy_parts
from workbench.engine.workspace import Workspace
from workbench.proofs.notebook import Notebook

_SCHEDULE = 0.03, 12, 4  # heat, most stages, sweeps a stage
_ENOUGH_FIXED = 0.2  # of the negatives: then bounding afresh pays better than branching

Steps = Iterator[int]
"""Work that pauses after each step and yields its effort, so that several can take turns."""


@dataclass
class Incumbent:
    """The best solution so far, or before there is one, the gain that must be beaten."""

    gain: int
    opened: Array | None = None

    def offer(self, solution: tuple[int, Array] | None) -> None:
        if solution is not None and solution[0] > self.gain:
            self.gain, self.opened = solution


class _Trail(NamedTuple):
    """The way back from a node's negatives, which fill ``place`` in ``opened``, to its parent's."""

    place: slice
    opened: Array
    new_negative: Array
    parent: "_Trail | None"


@dataclass
class _Branch:
    node: Node
    trail: _Trail | None
    side_parts: list[tuple[slice, Node]]
    rest: int
    """The gain outside ``node``, counting each side part at its bound."""
    bound: int
    size: int = 0


class _Case(NamedTuple):
    decisions: Decisions
    notes: Notebook


class _Child(NamedTuple):
    """Either a branch, or a solution of the parent that earns the bound."""

    bound: int
    effort: int
    branch: _Branch | None = None
    opened: Array | None = None


class Tree:
    """Finds the best solution of ``root`` that beats ``best``, or shows that there is none."""

    def __init__(self, root: Node, best: Incumbent, workspace: Workspace) -> None:
        self.best, self.workspace = best, workspace
        self.bound = root.bound
        """No solution that beats ``best`` gains more."""
        self._diving = [_Branch(root, None, [], 0, root.bound)]
        self._waiting: list[tuple[int, int, _Branch]] = []
        self._arrivals = count()

    def steps(self) -> Steps:
        try:
            while self.bound > self.best.gain:
                if self._diving:
                    yield from self._explore(self._diving.pop())
                elif self._waiting:
                    branch = heapq.heappop(self._waiting)[2]
                    self.workspace.free_bytes += branch.size
                    self.bound = branch.bound
                    self._diving.append(branch)
                else:
                    self.bound = self.best.gain
        finally:
            self.workspace.free_bytes += sum(branch.size for *_, branch in self._waiting)

    def _explore(self, branch: _Branch) -> Steps:
        node, trail, rest = branch.node, branch.trail, branch.rest
        for place, part in branch.side_parts:
            assert trail is not None
            rest -= part.bound
            found = Incumbent(max(-1, self.best.gain - rest - node.bound))
            yield from Tree(part, found, self.workspace).steps()
            if found.opened is None:
                return
            trail.opened[place] = found.opened
            rest += found.gain
        if min(branch.bound, rest + node.bound) <= self.best.gain:
            return
        node.wake()
        if solution := node.rounded(self.best.gain - rest):
            self._record(rest + solution[0], solution[1], trail)
            if rest + node.bound <= self.best.gain:
                return
        target = self.best.gain
        alternatives = _alternatives(node, target - rest)
        restrict = partial(_restrict, replace(branch, rest=rest), target, self.workspace.stop)
        children = self.workspace.side_by_side(restrict, alternatives, node.size)
        self.workspace.nodes += len(children)
        for child in children:
            if child.opened is not None:
                self._record(child.bound, child.opened, trail)
        self._schedule([c.branch for c in children if c.branch and c.bound > self.best.gain])
        yield sum(child.effort for child in children)

    def _schedule(self, children: list[_Branch]) -> None:
        """Go on with the best child if it is in the upper half of the gap; the others wait."""
        children.sort(key=lambda child: -child.bound)
        has_room = self.workspace.free_bytes > 0
        for child in reversed(children):
            is_promising = 2 * child.bound > self.bound + self.best.gain
            if child is children[0] and (is_promising or not has_room):
                self._diving.append(child)
                continue
            child.size = sum(part.sleep() for _, part in child.side_parts) + child.node.sleep()
            if has_room:
                self.workspace.free_bytes -= child.size
                heapq.heappush(self._waiting, (-child.bound, -next(self._arrivals), child))
            else:
                self._diving.append(child)

    def _record(self, gain: int, opened: Array, trail: _Trail | None) -> None:
        if gain > self.best.gain:
            while trail is not None:
                whole = np.copy(trail.opened)
                whole[trail.place] = opened
                opened, trail = lift(trail.new_negative, whole), trail.parent
            self.best.offer((gain, opened))


def _alternatives(node: Node, target: int) -> list[_Case]:
    """Return one or two sets of decisions. Every solution above ``target`` obeys one of them."""
    decisions, settled = node.fixed(target)
    if settled > _ENOUGH_FIXED * len(decisions.state):
        return [_Case(decisions, node.notes.divided(node.cover, target, decisions, None)[0])]
    negative, states = node.most_undecided(decisions), [decisions.state, decisions.state.copy()]
    notes = node.notes.divided(node.cover, target, decisions, negative)
    states[0][negative], states[1][negative] = OPEN, CLOSED
    cases = [_Case(Decisions(states[side], decisions.alive), notes[side]) for side in (0, 1)]
    return cases if node.openness[negative] > 0.5 else cases[::-1]


def _restrict(parent: _Branch, target: int, stop: Stop, case: _Case) -> _Child:
    """Reduce and bound one child. It changes nothing shared, so siblings can run side by side."""
    kernel = reduce_once(parent.node.cover, stop, case.decisions)
    gain, opened, unsolved, *_ = easy = solve_easy_parts(kernel, stop)
    notes = case.notes.reduced(kernel, easy)
    bound, effort = parent.rest + gain, OVERHEAD
    if not unsolved:
        return _Child(bound, effort, opened=kernel.lift(opened))
    old_negative, parts = kernel.old_negative(), []
    for (index, cover), own_notes in zip(unsolved, notes, strict=True):
        place, first = kernel.negatives_of(index), kernel.positives_of(index).start
        heritage = Heritage(parent.node.shares, old_negative[place], kernel.new_positive, first)
        node = Node(cover, stop, heritage)
        effort += node.tighten(target - bound if index == unsolved[-1][0] else -1, *_SCHEDULE)
        node.write_shares(own_notes)
        bound += node.bound
        parts.append((place, node))
    trail = _Trail(place, opened, kernel.new_negative, parent.trail)
    branch = _Branch(node, trail, parts[:-1], bound - node.bound, min(bound, parent.bound))
    return _Child(bound, effort, branch)
