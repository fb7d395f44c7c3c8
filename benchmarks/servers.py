"""A real server on loopback, with its own copy of a seeded data folder."""

import ctypes
import hashlib
import json
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.phones import Phone

ROOT = Path(__file__).resolve().parents[1]
SEEDS = ROOT / "data" / "benchmarks"
LIBC = ctypes.CDLL(None)


def manage(folder, *arguments, **options):
    """Start a command on this data folder, whatever site the shell is set up for."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if name != "DATABASE_URL" and not name.startswith("CHIPOUT_")
    }
    environment |= {"CHIPOUT_DATA": str(folder), "DJANGO_SETTINGS_MODULE": "benchmarks.settings"}
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.Popen(command, env=environment, cwd=ROOT, text=True, **options)


def seeded(shape):
    """Made once, and again when the schema or the seeding changes, and each day for its dates."""
    migrations = sorted(ROOT.glob("league/*/migrations/0*.py"))
    schema = "".join(path.read_text().partition("\n")[2] for path in migrations)
    schema += (ROOT / "benchmarks" / "seeding.py").read_text()
    edition = f"{time.strftime('%F')}-{hashlib.sha256(schema.encode()).hexdigest()[:8]}"
    folder = SEEDS / edition / shape
    if not (folder / "cards.json").exists():
        for other in {*SEEDS.glob("*"), folder} - {folder.parent}:
            shutil.rmtree(other, ignore_errors=True)
        if shape == "tenfold":
            shutil.copytree(seeded("season"), folder, ignore=shutil.ignore_patterns("cards.json"))
        print(f"Making {folder.relative_to(ROOT)}. It is kept for later runs.", file=sys.stderr)
        code = f"from benchmarks.seeding import seed; seed({shape!r})"
        if manage(folder, "shell", "--no-imports", "-c", code).wait():
            sys.exit("The data could not be made.")
    return folder


class Site:
    def __init__(self, folder, port, workers):
        self.folder, self.port, self.workers = folder, port, workers
        self.leagues = json.loads((folder / "cards.json").read_text())

    def start(self):
        """Waits for this server's own word that it holds the port."""
        with (self.folder / "errors.txt").open("a") as errors:
            serve = ("serve", "--port", str(self.port))
            serve += ("--workers", str(self.workers)) if self.workers else ()
            self.server = manage(
                self.folder, *serve, stdout=subprocess.PIPE, stderr=errors, process_group=0
            )
        if not any(line.startswith("Chipout is at") for line in self.server.stdout):
            sys.exit(f"The server did not start.\n{self.errors()}")

    def kill(self):
        """Every process at once, as a power cut would."""
        with suppress(ProcessLookupError):
            os.killpg(self.server.pid, signal.SIGKILL)
        self.server.communicate()

    def errors(self):
        return (self.folder / "errors.txt").read_text().replace("Press Ctrl+C to stop.\n", "")

    def routes(self):
        with Phone(self.port) as phone:
            return json.loads(phone.get("/routes").text)

    def samples(self):
        return json.loads((self.folder / "samples.json").read_text())

    def processes(self):
        """Linux's folder for each of the server's processes."""
        pid = self.server.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return [Path(f"/proc/{each}") for each in (pid, *children)]

    def cpu_seconds(self):
        return sum(time.clock_gettime(cpu_clock(int(each.name))) for each in self.processes())

    def megabytes(self):
        """In all, with a page that processes share counted once."""
        reports = [(each / "smaps_rollup").read_text() for each in self.processes()]
        return sum(int(re.search(r"^Pss:\s*(\d+)", each, re.M)[1]) for each in reports) * 1024 / 1e6


@contextmanager
def serving(shape, port, workers=None):
    seed = seeded(shape)
    # Beside the seed, as the system's temporary folder may be in memory, where syncing is free.
    with tempfile.TemporaryDirectory(dir=seed.parent) as scratch:
        site = Site(shutil.copytree(seed, Path(scratch, "data")), port, workers)
        # Today's backup counts as taken: a real one comes just after midnight.
        (site.folder / "backups").mkdir(exist_ok=True)
        (site.folder / "backups" / f"daily-{time.strftime('%F')}.sqlite3").touch()
        with (site.folder / "chipout.sqlite3").open("rb") as copy:
            os.fsync(copy.fileno())  # or the first entry would wait for the whole of it
        site.start()
        try:
            yield site
        finally:
            site.kill()


def cpu_clock(pid):
    """Another process's CPU clock. The counters in /proc tick only every 10 ms."""
    clock = ctypes.c_int()
    if LIBC.clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise ProcessLookupError(pid)
    return clock.value


def stolen_seconds():
    """How long a virtual machine has waited for its host's cores. Only Linux says."""
    counters = Path("/proc/stat")
    ticks = int(counters.read_text().split()[8]) if counters.exists() else 0
    return ticks / os.sysconf("SC_CLK_TCK")


def machine():
    cores = os.cpu_count()
    load = f"load average {os.getloadavg()[0]:.1f}"
    return f"Python {platform.python_version()}, {cores} {platform.machine()} cores, {load}"
