cimport cython

from turnwright.grid._frontier cimport Frontier
from turnwright.grid._terrain cimport Terrain

cdef int LONGEST_JUMP

@cython.locals(node=int, way=int, ways=int)
cpdef int jump_point_search(Terrain terrain, Frontier frontier, int start, int goal) except -1
cdef int onward_ways(Terrain terrain, int node, int way) except -1
cdef int bit(int way) noexcept

@cython.locals(steps=int, walls=int, walls_behind=int)
cdef int jump_straight(Terrain terrain, Py_ssize_t node, int way, int goal) except -1

@cython.locals(steps=int)
cdef int jump_diagonally(Terrain terrain, Py_ssize_t node, int way, int goal) except -1
