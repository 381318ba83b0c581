"""The commands: options in, one library call, a report out."""

import gc

# Start-up and training make many objects and next to no garbage, so looking for it often only costs time.
gc.set_threshold(100_000)
