cimport cython
from libc.stdint cimport int64_t

from turnwright.grid._frontier cimport Frontier
from turnwright.grid._lattice cimport Lattice
from turnwright.grid._terrain cimport Terrain

@cython.locals(node=int, price=int64_t)
cpdef dict reachable(Terrain terrain, origin, limit, blocked)

@cython.locals(node=int, result=Flood)
cpdef flood(Terrain terrain, goals, blocked, limit)

@cython.locals(way=int)
cdef spread(Terrain terrain, Frontier frontier, int node, int64_t budget, bint backwards)

@cython.final
cdef class Flood:
    cdef Lattice lattice
    cdef int64_t unit
    cdef int left, top, right, bottom
    cdef int64_t[::1] prices

    cdef keep(self, Terrain terrain, Frontier frontier)
    cdef int place(self, int x, int y) noexcept
