"""Python's garbage collector, as our own processes set it. A program that imports guanjia keeps its own setting."""

import gc

_OBJECTS_PER_COLLECTION = 50_000


def collect_seldom() -> None:
    """Loading the libraries and reading a big file make many objects and no garbage; walking them only costs time."""
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
