# The Python calls of the kernels. The loops themselves are reached through a table.

include "choosing.pxi"
include "clock.pxi"
include "workers.pxi"
include "sources.pxi"
include "counting.pxi"
include "solving.pxi"
include "sampling.pxi"
include "bots.pxi"
include "buffers.pxi"
include "batching.pxi"
include "trees.pxi"
