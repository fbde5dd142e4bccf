# The long-running loops. They are compiled once for each CPU level, and chosen at import.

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
