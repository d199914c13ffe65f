"""A search's working memory: the best way yet found to each node, and a binary heap of those still to be settled.

It is made once and used again. Clearing it touches only what the last search touched, so a short search is as quick on
a large map as on a small one.
"""

from array import array

UNSEEN = 2**63 - 1
NODE_BITS = 23  # enough for the largest map


class Frontier:
    def __init__(self, size: int) -> None:
        self.costs = array("q", [UNSEEN]) * size
        self.parents = array("i", [0]) * size
        self.settled = bytearray(size)
        self.touched = array("i", [0]) * size
        self.touched_count = 0
        # An entry of the heap is a priority and a tag. The tag holds a tie-break, and below that the node.
        self.priorities = array("q", [0]) * 64
        self.tags = array("q", [0]) * 64
        self.length = 0

    def clear(self) -> None:
        for place in range(self.touched_count):
            node = self.touched[place]
            self.costs[node] = UNSEEN
            self.settled[node] = False
        self.touched_count = self.length = 0

    def offer(self, node: int, parent: int, cost: int, estimate: int, tie_break: int) -> None:
        """Record a better way to a node. Nodes come out by cost plus estimate, then tie-break, then reading order."""
        if self.costs[node] == UNSEEN:
            self.touched[self.touched_count] = node
            self.touched_count += 1
        self.costs[node] = cost
        self.parents[node] = parent
        if self.length == len(self.tags):
            self.priorities = array("q", bytes(self.priorities) * 2)
            self.tags = array("q", bytes(self.tags) * 2)
        self.length += 1
        self.sift_up(self.length - 1, cost + estimate, tie_break << NODE_BITS | node)

    def settle(self) -> int:
        """The next node, whose cost is now final, or 0 when none is left."""
        while self.length:
            node = self.tags[0] & ((1 << NODE_BITS) - 1)
            self.remove_first()
            if not self.settled[node]:  # else a better offer overtook this one
                self.settled[node] = True
                return node
        return 0

    def remove_first(self) -> None:
        """Let the hole sink to a leaf, then fill it with the last entry, which seldom has far to rise."""
        self.length -= 1
        hole, child = 0, 1
        while child + 1 < self.length:
            child += precedes(
                self.priorities[child + 1], self.tags[child + 1], self.priorities[child], self.tags[child]
            )
            self.priorities[hole] = self.priorities[child]
            self.tags[hole] = self.tags[child]
            hole, child = child, 2 * child + 1
        if child < self.length:  # an only child
            self.priorities[hole] = self.priorities[child]
            self.tags[hole] = self.tags[child]
            hole = child
        self.sift_up(hole, self.priorities[self.length], self.tags[self.length])

    def sift_up(self, hole: int, priority: int, tag: int) -> None:
        while hole:
            above = (hole - 1) >> 1
            if not precedes(priority, tag, self.priorities[above], self.tags[above]):
                break
            self.priorities[hole] = self.priorities[above]
            self.tags[hole] = self.tags[above]
            hole = above
        self.priorities[hole] = priority
        self.tags[hole] = tag


def precedes(priority: int, tag: int, other_priority: int, other_tag: int) -> bool:
    # The same as comparing the two pairs, without a branch for the processor to guess wrong.
    return priority < other_priority + (tag < other_tag)
