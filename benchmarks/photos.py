"""The memory that the largest photos need: alone, and when two phones send them together.

python -m benchmarks.photos
"""

import os
import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import django
from PIL import Image

MOST_ALONE = 200  # MB
MOST_TOGETHER = 1.5  # times one alone. Two that were decoded at once would need twice


def write_photos(folder):
    """Each is about the largest of its kind that the site takes."""
    phone = Image.new("RGB", (8160, 6120), "ivory")  # 50 megapixels
    phone.save(folder / "camera.jpg", subsampling="4:4:4")
    phone.save(folder / "progressive.jpg", progressive=True)
    Image.new("RGBA", (4170, 4170), "#fff8").save(folder / "scan.png", compress_level=1)
    Image.new("RGBA", (2950, 2950), "#fff8").save(folder / "scan.webp", lossless=True, method=0)
    return sorted(folder.iterdir())


def megabytes(name):
    status = Path("/proc/self/status").read_text()
    return int(re.search(rf"{name}:\s*(\d+)", status)[1]) * 1024 / 1e6


def needed_for(paths):
    django.setup()
    from league.cards.photos import shrink  # only once Django is set up

    def send(path):
        with path.open("rb") as file:
            shrink(file)

    before = megabytes("VmRSS")
    with ThreadPoolExecutor(2) as phones:
        list(phones.map(send, paths))
    return megabytes("VmHWM") - before


def main():
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as data:
        os.environ.update(DJANGO_SETTINGS_MODULE="league.config.settings", CHIPOUT_DATA=data)
        photos = write_photos(Path(folder))
        cases = {path.name: [path] for path in photos} | {"all, twice": photos * 2}
        # A process's peak never falls, so each case has its own.
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
            *alone, together = needs = list(fresh.map(needed_for, cases.values()))
    for name, need in zip(cases, needs, strict=True):
        print(f"{name:16} {need:4.0f} MB")
    print(f"Together they needed {together / max(alone):.2f} times the most that one did alone.")
    return max(alone) > MOST_ALONE or together > MOST_TOGETHER * max(alone)


if __name__ == "__main__":
    sys.exit(main())
