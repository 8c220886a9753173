"""What a worker process does as it starts. It loads no Django."""

import multiprocessing
import os
import signal
import threading


def settle_in(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    # Ctrl+C reaches the whole process group, and stopping is the server's business.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    """A server that is killed cannot dismiss its workers."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
