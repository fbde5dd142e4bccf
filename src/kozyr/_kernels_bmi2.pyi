from kozyr._kernels_baseline import *  # noqa: F403
