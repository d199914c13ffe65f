"""Jump point search (Harabor and Grastien, 2011), for square cells of one cost where corners may not be cut.

On such ground most shortest paths have many twins. Following only the twin that takes its diagonals first, a search can
run on until it passes the end of a wall, and need queue only the cells where it might turn.
"""

from turnwright.grid._frontier import Frontier
from turnwright.grid._terrain import Terrain

LONGEST_JUMP = 64  # or a short search on open ground would scan the whole map


def jump_point_search(terrain: Terrain, frontier: Frontier, start: int, goal: int) -> int:
    """The goal, if it can be reached, or 0."""
    lattice = terrain.lattice
    frontier.offer(start, 0, 0, 0, 0)
    while node := frontier.settle():
        if node == goal:
            return node
        ways = terrain.exits(node)
        if node != start:
            ways &= onward_ways(terrain, node, lattice.bearing(frontier.parents[node], node)[0])
        for way in range(8):
            if not ways >> way & 1:
                continue
            steps = jump_diagonally(terrain, node, way, goal) if way & 1 else jump_straight(terrain, node, way, goal)
            landing = node + steps * lattice.offsets[way]
            total = frontier.costs[node] + steps * terrain.price(landing, way)
            if total < frontier.costs[landing]:
                dq, dr = lattice.gap(landing, goal)
                frontier.offer(landing, node, total, terrain.estimate(dq, dr), dq * dq + dr * dr)
    return 0


def onward_ways(terrain: Terrain, node: int, way: int) -> int:
    """A bit for each direction worth taking from a node that was entered in this one."""
    if way & 1:
        return bit(way - 1) | bit(way) | bit(way + 1)
    ways = bit(way)
    behind = node - terrain.lattice.offsets[way]
    side = terrain.lattice.offsets[(way + 2) & 7]
    if terrain.solid[behind + side]:
        ways |= bit(way + 1) | bit(way + 2)
    if terrain.solid[behind - side]:
        ways |= bit(way - 1) | bit(way - 2)
    return ways


def bit(way: int) -> int:
    return 1 << (way & 7)


def jump_straight(terrain: Terrain, node: int, way: int, goal: int) -> int:
    """The steps to the goal or to just past the end of a wall at one side, or 0 for a dead end."""
    forward = terrain.lattice.offsets[way]
    side = terrain.lattice.offsets[(way + 2) & 7]
    walls = terrain.solid[node + side] << 1 | terrain.solid[node - side]
    for steps in range(1, LONGEST_JUMP + 1):
        node += forward
        if terrain.solid[node]:
            return 0
        walls_behind, walls = walls, terrain.solid[node + side] << 1 | terrain.solid[node - side]
        if node == goal or walls_behind & ~walls:
            return steps
    return LONGEST_JUMP


def jump_diagonally(terrain: Terrain, node: int, way: int, goal: int) -> int:
    """The steps to the goal or to where a straight jump finds something, or 0 for a dead end."""
    left, right = way - 1, (way + 1) & 7
    to_left, to_right = terrain.lattice.offsets[left], terrain.lattice.offsets[right]
    for steps in range(1, LONGEST_JUMP + 1):
        if terrain.solid[node + to_left] or terrain.solid[node + to_right] or terrain.solid[node + to_left + to_right]:
            return 0
        node += to_left + to_right
        if node == goal or jump_straight(terrain, node, left, goal) or jump_straight(terrain, node, right, goal):
            return steps
    return LONGEST_JUMP
