"""Draws views that nobody has tuned, or those of shots.txt, onto numbered contact sheets."""

import argparse
import math
import random
import shlex
import subprocess
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from PIL import Image, ImageDraw

RADII_M = {"earth": 6.37e6, "moon": 1.74e6, "mars": 3.39e6}
MAIN_WORLDS = ["earth"] * 12 + ["moon", "mars"] * 5
OTHER_WORLDS = """mercury venus phobos deimos io europa ganymede callisto mimas enceladus tethys
    dione rhea titan hyperion iapetus miranda ariel titania triton pluto charon ceres vesta"""
SEEN_FROM_AFAR = ["jupiter", "saturn", "uranus", "neptune", "eros", "67P"]
# Most of Earth is sea, so most of its views are drawn from these boxes: south, north, west, east.
LANDS = [(32, 60, -122, -80), (44, 62, 0, 60), (22, 60, 60, 120), (-30, 30, 14, 34)]
LANDS += [(-38, 4, -72, -58), (-32, -18, 118, 150)]


def random_date(dice: random.Random) -> str:
    return f"--time {dice.randint(1960, 2080)}-{dice.randint(1, 12):02}-{dice.randint(1, 28):02}"


def random_site(dice: random.Random, body: str, furthest_deg: int) -> str:
    anywhere = (-furthest_deg, furthest_deg, -180, 180)
    box = dice.choice(LANDS) if body == "earth" and dice.random() < 0.85 else anywhere
    return f"{body}:{dice.uniform(*box[:2]):.2f},{dice.uniform(*box[2:]):.2f}"


def random_descents(dice: random.Random) -> Iterator[str]:
    """Each site from three heights, near midday. Every other one is on a main world."""
    others = OTHER_WORLDS.split()
    dice.shuffle(others)
    for other in cycle(others):
        for body in (dice.choice(MAIN_WORLDS), other):
            view = f"--site {random_site(dice, body, 45)} {random_date(dice)}"
            clock, azimuth = f"--solar-time {dice.randint(8, 15):02}:30", dice.randrange(360)
            for height, down in [("2m", 12), ("300m", 20), ("20km", 40)]:
                steep = 80 if body in ("phobos", "deimos") and height == "20km" else down
                yield f"{view} --height {height} {clock} --look {azimuth},-{steep}"


def random_view(dice: random.Random) -> str:
    worlds, date = MAIN_WORLDS + OTHER_WORLDS.split(), random_date(dice)
    if dice.random() < 0.2:
        body, radii = dice.choice(worlds + SEEN_FROM_AFAR * 3), 1.8 * 5.5 ** dice.random()
        fov = min(2.6 * math.degrees(math.asin(1 / radii)), 60)
        phase = dice.uniform(-130, 130)
        return f"--go {body} {date} --distance {radii:.1f}R --phase {phase:.0f} --fov {fov:.0f}"
    body = dice.choice(worlds)
    site = random_site(dice, body, 70)
    highest, radius = (400e3, RADII_M[body]) if body in RADII_M else (10e3, 400e3)
    height = 2 if dice.random() < 0.3 else round(20 * (highest / 20) ** dice.random())
    dip = math.degrees(math.acos(radius / (radius + height)))
    look = f"{dice.randrange(360)},{-dip - dice.uniform(3, 15):.0f}"
    clock = f"--solar-time {dice.randint(6, 17):02}:{dice.randrange(60):02}"
    fov = dice.choice([25, 50, 50, 50, 70])
    return f"--site {site} --height {height}m {date} {clock} --look {look} --fov {fov}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, help="random views; without it, the shots")
    parser.add_argument("--descents", action="store_true", help="sites at 2 m, 300 m and 20 km")
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--size", default="640x360")
    parser.add_argument("--quality", default="high")
    parser.add_argument("--landfall", default="landfall", help="the program to run")
    parser.add_argument("--out", type=Path, default=Path("shots"))
    given = parser.parse_args()
    if given.seed is None:
        lines = Path(__file__).with_name("shots.txt").read_text(encoding="utf-8").splitlines()
    else:
        dice = random.Random(given.seed)
        views = random_descents(dice) if given.descents else iter(lambda: random_view(dice), "")
        lines = [f"{given.seed}-{number:02} {next(views)}" for number in range(given.count)]
    given.out.mkdir(parents=True, exist_ok=True)
    width, height = map(int, given.size.split("x"))
    for first in range(0, len(lines), 12):
        sheet = Image.new("RGB", (3 * width + 8, 4 * height + 12), "#444")
        for index, line in enumerate(lines[first : first + 12]):
            print(line, flush=True)
            name, *view = shlex.split(line)
            file = given.out / f"{name}.png"
            options = ["--size", given.size, "--quality", given.quality, "-o", str(file)]
            if subprocess.run([given.landfall, "render", *view, *options]).returncode == 0:
                corner = (index % 3 * (width + 4), index // 3 * (height + 4))
                sheet.paste(Image.open(file), corner)
                ImageDraw.Draw(sheet).text(corner, name, "yellow", font_size=16)
        sheet.save(given.out / f"sheet-{given.seed or 'shots'}-{first // 12 + 1}.jpg", quality=92)


if __name__ == "__main__":
    main()
