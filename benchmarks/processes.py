"""Running a command for its wall time and the peak memory of all its processes."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil

CONCEPTRACE = [sys.executable, "-m", "service"]


def resident_megabytes(pid):
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]) / 2**20
    return 0


def timed(command):
    """Seconds, and the most megabytes that the command and its children held at once, sampled every 20 ms."""
    with tempfile.TemporaryFile() as log:
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL, stderr=log)
        while process.returncode is None:
            peak = max(peak, resident_megabytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.02)
        seconds = time.perf_counter() - start
        if process.returncode:
            log.seek(0)
            raise SystemExit(f"{command} failed: {log.read().decode()[-2000:]}")
    return seconds, peak
