from kozyr._native import *  # noqa: F403

KERNELS: object
