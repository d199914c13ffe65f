cimport cython
from libc.stdint cimport int64_t

cdef int64_t UNSEEN, NODE_BITS

@cython.final
cdef class Frontier:
    cdef int64_t[::1] costs, priorities, tags
    cdef int[::1] parents, touched
    cdef unsigned char[::1] settled
    cdef Py_ssize_t touched_count, length

    cdef clear(self)
    cdef offer(self, int node, int parent, int64_t cost, int64_t estimate, int64_t tie_break)
    cdef int settle(self) except -1
    @cython.locals(hole=Py_ssize_t, child=Py_ssize_t)
    cdef remove_first(self)
    cdef sift_up(self, Py_ssize_t hole, int64_t priority, int64_t tag)

cdef bint precedes(int64_t priority, int64_t tag, int64_t other_priority, int64_t other_tag) noexcept
