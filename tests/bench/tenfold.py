"""Every feature on a small job and on one ten times as large, in CPU time. Cost that follows the job gives 10."""

import json
import random
import resource
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from servers import Grottod, grottod

SMALL, LARGE = 1, 10


def slab(size: int) -> dict:
    return {"pois": 2 * size, "bounds": {"min": [-48 * size, -48, -48], "max": [48 * size, 0, 48]}}


def methods(size: int) -> dict[str, dict]:
    """The keys of a spec for each growth method and volume."""

    def grown(method: str, cave: dict, **keys) -> tuple[str, dict]:
        return method, {**cave, "growth": [{"type": method, **keys}]}

    rooms = {"pois": 10 * size}
    return dict((
        grown("lsystem", rooms, count=4 * size),
        grown("dla", rooms, count=3 * size),
        grown("rooms", rooms, count=6 * size),
        grown("cells", rooms),
        grown("karst", slab(size), waypoints=4 * size, dead_ends=20 * size),
        grown("erosion", slab(size), tributaries=4 * size),
        grown("map", {}, levels=[{"tiles": ["r-+-" * 3 * size + "r"]}]),
        ("noise", {"noise": {}, **slab(size)}),
        ("automata", {"automata": {"where": "everywhere"}, **slab(size)}),
        ("dissolution", {"dissolution": {}, **slab(size)}),
    ))


class Trial:
    """One size of every job, with the CPU seconds that each took, by its name and interface."""

    def __init__(self, daemon: Grottod, folder: Path, seed: int, size: int):
        self.daemon, self.folder, self.seed, self.size = daemon, folder, seed, size
        self.chance = random.Random(seed)
        self.seconds: dict[tuple[str, str], float] = {}

    def note(self, name: str, interface: str, seconds: float) -> None:
        self.seconds[name, interface] = self.seconds.get((name, interface), 0) + seconds

    def http(self, name: str, method: str, path: str, body: dict | bytes | None = None) -> bytes:
        before = self.daemon.cpu_seconds()
        answer = self.daemon.ask(method, path, json.dumps(body) if isinstance(body, dict) else body).read()
        self.note(name, "http", self.daemon.cpu_seconds() - before)
        return answer

    def cli(self, name: str, *arguments: str) -> None:
        """The library in a process of its own, which must also plan the cave."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        program = Path("build/grotto").resolve()
        subprocess.run([program, *arguments, "-q"], cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        self.note(name, "cli", after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)

    def near(self, cave: dict, metres: float) -> list[float]:
        return [round(at + self.chance.gauss(0, metres), 2) for at in self.chance.choice(cave["pois"])["position"]]

    def read(self) -> None:
        spec = {"seed": self.seed, "pois": 5 * self.size}
        (self.folder / "spec.json").write_text(json.dumps(spec))
        cave = json.loads(self.http("Plan", "POST", "/caves", spec))
        self.cli("Plan", "check", "spec.json")
        path = f"/caves/{cave['id']}"
        for name, tail, *arguments in (
            ("Graph", "graph", "out.json"),
            ("Map, with the search for traps", "map.svg", "out.svg"),
            ("Export", "mesh.glb", "out.glb"),
            ("Export as OBJ", "mesh.obj?lod=1", "out.obj", "--lod", "1"),
            ("Navmesh", "mesh.glb?layers=nav", "out.glb", "--layers", "nav"),
        ):
            self.http(name, "GET", f"{path}/{tail}")
            self.cli(name, "build", "spec.json", "-o", *arguments)
        spawns = [poi["spawn"] for poi in cave["pois"] if poi["spawn"]]
        places = [self.near(cave, 3) for _ in range(1000 * self.size)]
        for name, query in (
            ("Points", {"points": places}),
            ("Rays", {"rays": [{"from": [x, y, z], "to": [x + 30, y, z]} for x, y, z in places]}),
            ("Paths from one room to all", {"paths": [{"from": spawns[0], "to": spawn} for spawn in spawns]}),
        ):
            self.http(name, "POST", f"{path}/query", query)
            (self.folder / "query.json").write_text(json.dumps(query))
            self.cli(name, "query", "spec.json", "query.json")
        spots = urlencode({"room": cave["pois"][0]["name"], "count": 20 * self.size, "spacing": 0.5})
        self.http("Spots", "GET", f"{path}/spots?{spots}")

    def play(self) -> None:
        cave = self.daemon.create({"seed": self.seed, "generator": 1})
        world = f"/worlds/{self.size}"
        self.daemon.ask("PUT", world, json.dumps({"cave": cave["id"]})).read()
        for _ in range(100 * self.size):
            dig = {"shape": "sphere", "center": self.near(cave, 6), "radius": 1}
            self.http("Edits, generator 1", "POST", f"{world}/edits", {"edits": [dig]})
        self.replay_events(world, cave)
        newest = json.loads(self.http("Upgrade", "POST", f"{world}/upgrade"))
        self.http("Changes", "GET", f"/caves/{newest['id']}/changes")
        save = self.http("Save", "GET", f"{world}/save")
        self.http("Restore", "PUT", f"{world}-copy/save", save)
        (self.folder / "world.save").write_bytes(save)
        self.cli("Restore", "check", "world.save")
        digs = [{"shape": "sphere", "center": self.near(cave, 6), "radius": 1} for _ in range(20 * self.size)]
        dug = json.loads(self.http("Digs in one request", "POST", f"{world}/edits", {"edits": digs}))
        self.http("Their report", "GET", f"/caves/{dug['id']}/report")

    def replay_events(self, world: str, cave: dict) -> None:
        before = self.daemon.cpu_seconds()
        with self.daemon.another_connection() as listener:
            listener.request("GET", f"{world}/events?since={cave['id']}")
            lines = listener.getresponse()
            for _ in range(100 * self.size):
                while not lines.readline().startswith(b"data:"):
                    pass
        self.note("Events, caught up", "http", self.daemon.cpu_seconds() - before)


def tenfold_seconds(seed: int) -> list[dict[tuple[str, str], float]]:
    """The small jobs' and then the large ones'."""
    trials = []
    for size in SMALL, LARGE:
        with grottod("--threads", "1") as daemon, tempfile.TemporaryDirectory() as folder:
            trial = Trial(daemon, Path(folder), seed, size)
            trial.read()
            trial.play()
            for name, keys in methods(size).items():
                trial.http(f"Plan with {name}", "POST", "/caves", {"seed": seed, **keys})
            trials.append(trial.seconds)
    return trials
