"""What the compiled kernels of both games share. Only `cache` may be imported without loading Numba."""
