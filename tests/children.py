"""Real processes that cost little: each is forked from one that has the libraries loaded."""

import os
import runpy
import sys
from contextlib import contextmanager
from multiprocessing import get_context

from processes import PATIENCE_SECONDS

_LOADED = ["pytest", "guanjia.steward", "guanjia.cli.app", "guanjia.cli.talk", "guanjia.web.server", "httpx"]


class Child:
    def __init__(self, function, *args):
        forking = get_context("forkserver")
        forking.set_forkserver_preload(_LOADED)
        self._hearing, telling = forking.Pipe(duplex=False)
        named = (function.__code__.co_filename, function.__name__)  # a test module cannot be imported by name
        self.process = forking.Process(target=_live, args=(dict(os.environ), telling, named, args))
        self.process.start()
        telling.close()

    def result(self):
        """What its function returned."""
        assert self._hearing.poll(PATIENCE_SECONDS)
        return self._hearing.recv()

    def status(self):
        self.process.join(PATIENCE_SECONDS)
        return self.process.exitcode

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.join()
        self._hearing.close()


def in_child(function, *args):
    with Child(function, *args) as child:
        return child.result()


def _live(environment, telling, named, args):
    os.environ.clear()
    os.environ.update(environment)
    path, name = named
    telling.send(runpy.run_path(path)[name](*args))


def command(output, *arguments):
    """Runs `guanjia` as this process, with all that it prints going to the file."""
    from guanjia.cli import main

    with output.open("wb") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.argv = ["guanjia", *map(str, arguments)]
    main()


@contextmanager
def disk_room():
    """Yields a function that limits how far any file of this process can grow. The limit goes with the block."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    try:
        yield lambda size: resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
