"""All Fours bots, and the coach. The ways in are `bots` and `coach`.

Those two load the expert only when it must think. The web process asks its workers to do that,
and so never holds NumPy.
"""

import os

# The expert's matrices are small. Spread over threads they take more CPU and no less time.
os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
