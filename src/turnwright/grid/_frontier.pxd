cimport cython

cdef long long UNSEEN, NODE_BITS

@cython.final
cdef class Frontier:
    cdef long long[::1] costs, priorities, tags
    cdef int[::1] parents, touched
    cdef unsigned char[::1] settled
    cdef Py_ssize_t touched_count, length

    cdef clear(self)
    cdef offer(self, int node, int parent, long long cost, long long estimate, long long tie_break)
    cdef int settle(self) except -1
    @cython.locals(hole=Py_ssize_t, child=Py_ssize_t)
    cdef remove_first(self)
    cdef sift_up(self, Py_ssize_t hole, long long priority, long long tag)

cdef bint precedes(long long priority, long long tag, long long other_priority, long long other_tag) noexcept
