"""Films flights, a walk and runs of time, as contact sheets with a trace of each one's changes."""

import argparse
import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageStat

WIDTH, HEIGHT, COLUMNS, ROWS, TRACE = 208, 117, 6, 3, 80
FROM_EARTH = 'view "--go earth --time 2027-03-20T12:00Z"; '
FROM_A_TOWN = 'view "--site Denver --time 2027-06-01T17:00Z"; '
FILMS = {
    "to-the-moon": FROM_EARTH + 'land "Moon"',
    "to-mars": FROM_EARTH + 'land "Mars"',
    "to-zermatt": FROM_EARTH + 'land "46.02,7.75"',
    "to-saturn": FROM_A_TOWN + 'go "Saturn"',
    "to-sydney": FROM_A_TOWN + 'land "Sydney"',
    "to-europa": FROM_EARTH + 'land "Europa"',
    "to-titan": FROM_EARTH + 'land "Titan"',
    "to-phobos": 'view "--site mars:Curiosity --time 2027-02-19"; land "Phobos"',
    "to-pluto": FROM_EARTH + 'land "Pluto"',
    "from-the-galaxy": 'view "--go milky-way --distance 100000ly"; land "Earth"',
    "walk": 'view "--site mars:Curiosity --solar-time 15:00"; camera.steer({ forward = 1 }, 8)',
    "sunrise": 'view "--site 46.5,8.2 --height 2km --time 2027-06-01T02:00Z --look 60,5"; '
    'time.run_to("2027-06-01T06:00Z", 12)',
    "century": FROM_EARTH + 'time.run_to("2127-03-20T12:00Z", 6)',
}


def brightness(picture: Image.Image) -> float:
    return ImageStat.Stat(picture.convert("L")).mean[0]


def contact_sheet(frames: list[Image.Image]) -> Image.Image:
    """Under the frames, yellow is brightness. Red is change, and a spike in it is a pop."""
    sheet = Image.new("RGB", (COLUMNS * WIDTH, ROWS * HEIGHT + TRACE), "#222")
    for index in range(COLUMNS * ROWS):
        frame = frames[round(index * (len(frames) - 1) / (COLUMNS * ROWS - 1))]
        corner = (index % COLUMNS * WIDTH, index // COLUMNS * HEIGHT)
        sheet.paste(frame.resize((WIDTH - 1, HEIGHT - 1)), corner)
    changes = [2 * brightness(ImageChops.difference(*pair)) for pair in pairwise(frames)]
    for colour, levels in [("yellow", [brightness(frame) for frame in frames]), ("red", changes)]:
        step = sheet.width / len(levels)
        line = [(at * step, sheet.height - level * TRACE / 255) for at, level in enumerate(levels)]
        ImageDraw.Draw(sheet).line(line, colour)
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", nargs="*", default=FILMS, help=", ".join(FILMS))
    parser.add_argument("--fps", default="8")
    parser.add_argument("--quality", default="low")
    parser.add_argument("--landfall", default="landfall", help="the program to run")
    parser.add_argument("--out", type=Path, default=Path("shots"))
    given = parser.parse_args()
    for name in given.films:
        folder = given.out / name
        folder.mkdir(parents=True, exist_ok=True)
        for old in folder.glob("*.png"):
            old.unlink()
        with tempfile.TemporaryDirectory() as scratch:
            script = Path(scratch, "film.lua")
            script.write_text(FILMS[name], encoding="utf-8")
            options = ["--size", "320x180", "--fps", given.fps, "--quality", given.quality]
            subprocess.run([given.landfall, "film", script, *options, "-o", folder], check=True)
        frames = [Image.open(file).convert("RGB") for file in sorted(folder.glob("*.png"))]
        contact_sheet(frames).save(given.out / f"{name}.png")


if __name__ == "__main__":
    main()
