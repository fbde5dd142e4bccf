# The long-running loops. They are compiled once for each CPU level, and chosen at import.

include "counting.pxi"
include "solving.pxi"
include "sampling.pxi"
include "buffers.pxi"
include "batching.pxi"
