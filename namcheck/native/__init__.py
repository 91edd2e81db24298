"""From lowered rules to numba kernels, which are cached on disk."""
