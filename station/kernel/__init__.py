"""What the compiled kernels share. `cache`, `optional` and `playouts` load neither NumPy nor Numba."""
