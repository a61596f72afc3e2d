"""What one request costs after, beside or behind much other work. Each function gives that, and its easy case."""

import json
import math
import random
import statistics
import time
from contextlib import ExitStack

from servers import Grottod, grottod

NOISE = {"endless": True, "noise": {}}


def fetch_chunk(daemon: Grottod, cave: dict, address: str) -> None:
    daemon.ask("GET", f"/caves/{cave['id']}/chunks/{address}").read()


def shapes_chunk_seconds(seed: int, blend: bool) -> tuple[float, float]:
    """The CPU time of a chunk of a blend of 1,000 spheres, or of a curve of 128 points; and unblended, or with 4."""
    chance = random.Random(seed)
    centers = [[round(chance.uniform(*span), 2) for span in ((-90, 90), (-30, -18), (-90, 90))] for _ in range(999)]
    balls = [{"shape": "sphere", "center": center, "radius": 3} for center in [[8, -24, 8], *centers]]
    points = [{"position": [11 * at, -22, round(8 * math.sin(at / 2), 2)], "radius": 3} for at in range(128)]
    curves = [[{"shape": "curve", "points": points[:count]}] for count in (128, 4)]

    def chunk_seconds(cave: dict) -> float:
        before = daemon.cpu_seconds()
        fetch_chunk(daemon, cave, "0/0/-2/0.glb")
        return daemon.cpu_seconds() - before

    with grottod("--threads", "1", "--cache-mb", "0") as daemon:
        pair = ([{"shape": "blend", "of": balls}], balls) if blend else curves
        large, small = (daemon.create({"pois": [], "shapes": shapes}) for shapes in pair)
        return min(chunk_seconds(large) for _ in range(5)), min(chunk_seconds(small) for _ in range(5))


def dug_chunk_seconds(seed: int, extractor: str) -> tuple[float, float]:
    """The CPU time of a dig and its chunk, after 20,000 small digs and fills there; and after 2,000."""
    chance = random.Random(seed)

    def edit(world: str, count: int, op: str) -> dict:
        places = ([round(chance.uniform(1, 15), 3) for _ in range(3)] for _ in range(count))
        edits = [{"op": op, "shape": "sphere", "center": place, "radius": 0.7} for place in places]
        return json.load(daemon.ask("POST", f"/worlds/{world}/edits", json.dumps({"edits": edits})))

    def dig_seconds(world: str) -> float:
        before = daemon.cpu_seconds()
        fetch_chunk(daemon, edit(world, 1, "dig"), "0/0/0/0.glb?layers=shell")
        return daemon.cpu_seconds() - before

    with grottod("--threads", "1") as daemon:
        bounds = {"min": [-32, -32, -32], "max": [32, 32, 32]}
        cave = daemon.create({"pois": [], "extractor": extractor, "bounds": bounds})
        for world, requests in ("early", 40), ("late", 400):
            daemon.ask("PUT", f"/worlds/{world}", json.dumps({"cave": cave["id"]})).read()
            for _ in range(requests):  # few runs of digs, since each run is settled by itself
                edit(world, 25, "dig")
                edit(world, 25, "fill")
        turns = [(dig_seconds("late"), dig_seconds("early")) for _ in range(25)]
        return statistics.median(late for late, _ in turns), statistics.median(early for _, early in turns)


def scattered_chunk_seconds(seed: int, players: int) -> float:
    """The CPU time of a player's next chunk, when each has had one. No two are in the same region."""
    with grottod("--threads", "1") as daemon:
        cave = daemon.create({"seed": seed, **NOISE})
        for y in -2, -3:
            before = daemon.cpu_seconds()
            for player in range(players):
                fetch_chunk(daemon, cave, f"0/{90 * player + 5}/{y}/{-41 * player}.glb")
        return (daemon.cpu_seconds() - before) / players


def match_seconds(daemon: Grottod, seed: int, name: str) -> float:
    """The wall time to plan a cave and fetch a spawn's chunk. A new name gives the same rock a new id."""
    start = time.perf_counter()
    cave = daemon.create({"seed": seed, "name": name})
    fetch_chunk(daemon, cave, "0/{}/{}/{}.glb".format(*(int(metres // 16) for metres in cave["pois"][0]["spawn"])))
    return time.perf_counter() - start


def match_seconds_behind(seed: int, lod: int | None, count: int) -> tuple[float, float]:
    """Behind scattered chunks of an endless cave, or else plans of 6,000 rooms, which are then cancelled; and alone."""
    with grottod("--threads", "1") as daemon:
        alone = statistics.median(match_seconds(daemon, seed, f"alone {turn}") for turn in range(5))
        cave = None if lod is None else daemon.create({"seed": seed, "voxel_size": 2 if lod else 0.5, **NOISE})
        with ExitStack() as others:
            for at in range(count):
                other = others.enter_context(daemon.another_connection())
                if cave:
                    other.request("GET", f"/caves/{cave['id']}/chunks/{lod}/{100 * at + 3}/-1/33.glb")
                else:
                    other.request("POST", "/caves", json.dumps({"seed": seed + at, "pois": 6000}))
            time.sleep(0.05)
            return max(match_seconds(daemon, seed, f"behind {turn}") for turn in range(3)), alone
