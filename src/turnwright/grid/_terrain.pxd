cimport cython

from turnwright.grid._frontier cimport Frontier
from turnwright.grid._lattice cimport Lattice

@cython.final
cdef class Terrain:
    cdef readonly Lattice lattice
    cdef readonly tuple layers
    cdef readonly object prices
    cdef int sides_needed
    cdef unsigned char[::1] solid, opaque, kinds
    cdef long long[256] weights
    cdef long long unit, cheapest, straight, diagonal
    cdef bint uniform
    cdef list idle

    cdef Frontier borrow(self)
    cdef give_back(self, Frontier frontier)
    @cython.locals(way=int, free=int)
    cdef int exits(self, int node) except -1
    cdef long long price(self, int node, int way) except -1
    cdef long long step(self, int start, int end) except -1
    cdef long long estimate(self, int dq, int dr) noexcept
    cdef cost(self, long long price)
    @cython.locals(steps=int)
    cdef long long budget(self, limit) except -1
    cdef obstacles(self, blocked)
