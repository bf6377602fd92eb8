"""Each Python of a test run starts here, and is spared searching its imports for garbage."""

import gc

gc.set_threshold(50_000)
