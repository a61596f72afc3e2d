"""Grotto's benchmarks. Each figure is a ratio of two things measured in turns in this run, each at its fastest.

The yardstick is the CPU time that VTK's Flying Edges takes only to mesh the same samples, with normals.
"""

import argparse
import functools
import itertools
import json
import os
import re
import statistics
import subprocess
import time
from pathlib import Path

from cliffs import dug_chunk_seconds, match_seconds_behind, scattered_chunk_seconds, shapes_chunk_seconds
from live import deep_history, event_delays
from peers import Yardstick, neighbour_count_seconds, nginx_with, request_rate
from servers import grottod
from tenfold import tenfold_seconds

EXTRACTORS = ("mc33", "surface_nets", "dual_contouring")
RUNS = 5
STREAM_RUNS = 15  # on a shared host, few requests of a tenth of a second go undisturbed
SHELL = "layers=shell&compression=meshopt"
# Examples that `methods` times; `examples` times the rest. Simulations are allowed five times as long.
SIMULATIONS = ("dissolution", "mountain")
METHODS = (*SIMULATIONS, "faults", "cells", "ores", "metaball", "talus", "ridge", "statue", "catacomb", "seabed")
# For each path, the generators that have targets: the yardsticks that it must reach, and its aim.
REQUESTS = {
    "chunks": {1: (3.2, 2.5), 2: (4, 3)},
    "chunks?compression=meshopt": {1: (2.8, 2)},
    "mesh.glb": {1: (4.5, 3)},
    "mesh.obj": {1: (10, 6)},
    "mesh.glb?extras=textures": {1: (8, 4)},
}
UNCACHED = ("--threads", "1", "--cache-mb", "0")


def bench_core(command, argument):
    return subprocess.check_output(["build/bench_core", command, json.dumps(argument)])


@functools.cache
def yardstick_for(seed, extractor, generator=None):
    return Yardstick(bench_core("samples", {"seed": seed, "extractor": extractor, "generator": generator}))


@functools.cache
def stages_of(seed, extractor):
    measured = json.loads(bench_core("stages", {"seed": seed, "extractor": extractor}))
    return {**measured, "yardstick": yardstick_for(seed, extractor).at_best(RUNS)}


def row(title, figure, must, aim, note="", higher_is_better=False):
    sign = -1 if higher_is_better else 1
    verdict = "aim" if sign * figure <= sign * aim else "must" if sign * figure <= sign * must else "MISSED"
    print(f"{title:<58}{figure:>8.2f}{must:>7}{aim:>7}  {verdict:<8}{note}", flush=True)


def stages(seed):
    print(f"{'Microseconds a chunk':<38}" + "".join(f"{name:>17}" for name in EXTRACTORS))
    runs = [stages_of(seed, extractor) for extractor in EXTRACTORS]

    def line(title, figure, decimals=0):
        print(f"  {title:<36}" + "".join(f"{figure(run):>17.{decimals}f}" for run in runs))

    def timed(title, seconds):
        line(title, lambda run: 1e6 * seconds(run) / run["meshopt"]["chunks"])

    timed("field, with colour", lambda run: run["meshopt"]["seconds"]["field"])
    timed("mesh", lambda run: run["meshopt"]["seconds"]["mesh"])
    timed("encode, meshopt", lambda run: run["meshopt"]["seconds"]["encode"])
    timed("its share of listed, empty chunks", lambda run: sum(run["empty"]["seconds"].values()))
    timed("all of those", lambda run: sum(sum(run[kind]["seconds"].values()) for kind in ("meshopt", "empty")))
    timed("VTK Flying Edges, meshing alone", lambda run: run["yardstick"])
    timed("encode, plain GLB", lambda run: run["gzip"]["seconds"]["encode"])
    timed("gzip of that", lambda run: run["gzip"]["seconds"]["gzip"])
    timed("its share of the plan", lambda run: run["plan"])
    print("The cave")
    line("chunks with a shell", lambda run: run["meshopt"]["chunks"])
    line("triangles a chunk", lambda run: run["triangles"] / run["meshopt"]["chunks"])
    line("bytes a triangle, meshopt", lambda run: run["meshopt"]["bytes"] / run["triangles"], 2)
    line("bytes a triangle, gzipped plain GLB", lambda run: run["gzip"]["bytes"] / run["triangles"], 2)


def stream_cost(daemon, cave):
    """The daemon's CPU seconds for the whole shell, and the number of chunks."""
    before = daemon.cpu_seconds()
    count = sum(1 for _ in daemon.stream(cave, SHELL))
    return daemon.cpu_seconds() - before, count


def cold(seed):
    with grottod(*UNCACHED) as daemon:
        for extractor, must, aim in zip(EXTRACTORS, (1.9, 1.9, 3.3), (1.5, 1.5, 2.5)):
            cave = daemon.create({"seed": seed, "extractor": extractor, "generator": 1})
            yardstick = yardstick_for(seed, extractor, 1)
            turns = [(stream_cost(daemon, cave), yardstick.one_pass()) for _ in range(STREAM_RUNS)]
            (seconds, count), theirs = map(min, zip(*turns))
            note = f"{count / seconds:.0f} chunks a second a core"
            row(f"A cold shell chunk over HTTP, {extractor}, in yardsticks", seconds / theirs, must, aim, note)


def requests(seed):
    def cost(daemon, cave, path):
        before = daemon.cpu_seconds()
        size = len(daemon.ask("GET", f"/caves/{cave['id']}/{path}", headers={"Accept-Encoding": "gzip"}).read())
        return daemon.cpu_seconds() - before, size

    with grottod(*UNCACHED) as daemon:
        for (path, targets), generator in itertools.product(REQUESTS.items(), (1, 2)):
            cave = daemon.create({"seed": seed, "generator": generator})
            yardstick = yardstick_for(seed, "mc33", generator)
            turns = [(cost(daemon, cave, path), yardstick.one_pass()) for _ in range(STREAM_RUNS)]
            (seconds, size), theirs = map(min, zip(*turns))
            (first, _), _ = turns[0]  # a cave's first stream pays for its search for traps
            note = f"yardsticks; {1e3 * seconds:.0f} ms, and {1e3 * first:.0f} the first time; {size / 1e6:.1f} MB"
            title = f"{path}, gzipped, generator {generator}"
            if generator in targets:
                row(title, seconds / theirs, *targets[generator], note)
            else:
                print(f"{title:<58}{seconds / theirs:>8.2f}{'':<24}{note}", flush=True)


def extraction(seed):
    run = stages_of(seed, "mc33")
    row("Extraction alone, mc33, in yardsticks", run["meshopt"]["seconds"]["mesh"] / run["yardstick"], 0.6, 0.3)


def nets(seed):
    def total(run):
        return sum(sum(run[kind]["seconds"].values()) for kind in ("meshopt", "empty"))

    specs = [{"seed": seed, "extractor": name} for name in ("mc33", "surface_nets")]
    turns = [[json.loads(bench_core("stages", spec)) for spec in specs] for _ in range(RUNS)]
    for title, seconds in ("extraction", lambda run: run["meshopt"]["seconds"]["mesh"]), ("all stages", total):
        cubes, surface_nets = (min(map(seconds, runs)) for runs in zip(*turns))
        row(f"surface_nets against mc33, {title}", surface_nets / cubes, 1, 1)


def planning(seed):
    run = stages_of(seed, "mc33")
    row("Planning, in yardsticks for the cave", run["plan"] / run["yardstick"], 1.5, 0.5, f"{1e3 * run['plan']:.1f} ms")


def plan_examples(seed, wanted):
    for path in sorted(Path("api/examples").glob("*.json")):
        if not wanted(path.stem):
            continue
        specs = {"seed": seed}, json.loads(path.read_text())
        runs = [[float(bench_core("plan", spec)) for spec in specs] for _ in range(3)]
        usual, own = map(min, zip(*runs))
        must = 100 if path.stem in SIMULATIONS else 20
        row(f"Planning {path.name}, in default caves", own / usual, must, must // 2, f"{1e3 * own:.1f} ms")


def examples(seed):
    plan_examples(seed, lambda name: name not in METHODS)


def methods(seed):
    plan_examples(seed, lambda name: name in METHODS)


def props(seed):
    run = stages_of(seed, "mc33")
    dressed, bare = (sum(run[kind]["seconds"].values()) for kind in ("dressed", "meshopt"))
    note = f"{run['dressed']['bytes'] / run['meshopt']['bytes']:.2f} times the bytes"
    row("A chunk with props, against one without", dressed / bare, 1.6, 1.2, note)


def automaton(_seed):
    side = 128
    ours = json.loads(bench_core("automaton", side))["step"]
    speedup = neighbour_count_seconds(side) / ours
    note = f"{side**3 / ours / 1e9:.1f} billion cells a second"
    row("An automaton step, times faster than SciPy's convolve", speedup, 100, 500, note, higher_is_better=True)


def cached(seed):
    with grottod() as daemon:
        cave = daemon.create({"seed": seed})
        chunks = sorted(daemon.stream(cave, SHELL), key=lambda chunk: len(chunk[1]))
        address, content = chunks[len(chunks) // 2]
        with nginx_with(content) as their_url:
            our_url = f"{daemon.url}/caves/{cave['id']}/chunks/{address}.glb?{SHELL}"
            ours, theirs = map(max, zip(*[(request_rate(our_url), request_rate(their_url)) for _ in range(RUNS)]))
    note = f"{ours:.0f} a second, {len(content)} bytes each"
    row("A cached chunk, against nginx's requests a second", ours / theirs, 0.8, 1.0, note, higher_is_better=True)


def navigation(seed):
    run = json.loads(subprocess.check_output(["build/bench_nav", json.dumps({"seed": seed})]))
    stock, stage, whole = (1e6 * run[key] / run["chunks"] for key in ("stock", "stage", "whole"))
    note = f"{stage:.0f} against {stock:.0f} microseconds; {whole:.0f} with its rock and props"
    row("A chunk's navmesh, times faster than stock Recast", stock / stage, 2, 5, note, higher_is_better=True)
    metres, tiles, first, again = (run[key] / run["paths"] for key in ("metres", "tiles", "cold", "warm"))
    print(f"  a path of {metres:.0f} m makes {tiles:.0f} tiles in {1e3 * first:.0f} ms; then {1e3 * again:.2f} ms")


def digging(seed):
    for extractor in EXTRACTORS:
        spec = json.dumps({"seed": seed, "extractor": extractor})
        run = json.loads(subprocess.check_output(["build/bench_dig", spec]))
        first, warm = (1 + (cost["settle"] + cost["report"]) / cost["chunks"] for cost in (run["first"], run["warm"]))
        settle, report, chunks = (1e6 * run["warm"][part] / run["digs"] for part in ("settle", "report", "chunks"))
        note = f"{settle:.0f} + {report:.0f} + {chunks:.0f} microseconds; {first:.2f} in the first pass"
        row(f"A dig, its report and chunks, in chunks, {extractor}", warm, 1.5, 1.25, note)


def bench_rays(command, seed):
    return subprocess.check_output(["build/bench_rays", command, json.dumps({"seed": seed})])


def rays(seed):
    run = json.loads(bench_rays("time", seed))
    note = f"{1e9 * run['single']:.0f} ns; {run['differing']} of {run['rays']} differ by 2 cm"
    row("A ray in process, against Embree's", run["single"] / run["embree"], 4, 1.5, note)
    for title, kind in ("with its material", "with_material"), ("with its material, many to a call", "listed"):
        row(f"  {title}", run[kind] / run["embree"], 4, 1.5, f"{1e9 * run[kind]:.0f} ns")


def queries(seed):
    body, yardstick = bench_rays("query", seed), yardstick_for(seed, "mc33")

    def turn(daemon, number):
        """The daemon's CPU seconds for the search for traps, the query, and the same again; and the yardstick's."""
        cave = daemon.create({"seed": seed, "name": str(number)})  # the same rock under a new id, so none is cached
        clock = [daemon.cpu_seconds()]
        # A chunk in each room has every tile searched, which is done once for a cave, whatever is asked first.
        for poi in cave["pois"]:
            key = "/".join(str(int(value // 16)) for value in poi["position"])
            daemon.ask("GET", f"/caves/{cave['id']}/chunks/0/{key}.nrrd").read()
        clock.append(daemon.cpu_seconds())
        for _ in range(2):
            daemon.ask("POST", f"/caves/{cave['id']}/query", body).read()
            clock.append(daemon.cpu_seconds())
        return clock[1] - clock[0], clock[2] - clock[1], clock[3] - clock[2], yardstick.one_pass()

    with grottod("--threads", "1") as daemon:
        search, first, again, theirs = map(min, zip(*[turn(daemon, number) for number in range(RUNS)]))
    note = f"{1e3 * first:.0f} ms; {1e3 * again:.1f} ms once the chunks are made"
    row("10,000 cold rays over HTTP, in yardsticks for the cave", first / theirs, 3, 1.5, note)
    print(f"  before that, the cave's search for traps takes {search / theirs:.2f}; {1e3 * search:.0f} ms")


def workers(seed):
    seconds = json.loads(bench_core("workers", {"seed": seed}))
    row("Two workers against one, in process", seconds["one"] / seconds["two"], 1.7, 1.9, higher_is_better=True)


def scale(seed):
    def cost_and_memory(times):
        """A cave of the default's density, planned and streamed by a new daemon."""
        half = round(96 * times**0.5)
        with grottod(*UNCACHED) as daemon:
            before = daemon.cpu_seconds()
            bounds = {"min": [-half, -64, -half], "max": [half, 0, half]}
            _, count = stream_cost(daemon, daemon.create({"seed": seed, "pois": 10 * times, "bounds": bounds}))
            return (daemon.cpu_seconds() - before) / count, daemon.peak_megabytes()

    small, large = zip(*[(cost_and_memory(3), cost_and_memory(30)) for _ in range(3)])
    row("A chunk's cost in a cave ten times as large", min(large)[0] / min(small)[0], 1.4, 1.1, "300 POIs against 30")
    row("The memory to stream that cave, in MB", max(memory for _, memory in large), 128, 128)


def listeners(_seed):
    with grottod() as daemon:
        delays = event_delays(daemon, 2000, 50)
    note = f"median {1e3 * statistics.median(delays):.1f}"
    row("An edit to 2,000 listeners, ms at p99", 1e3 * delays[len(delays) * 99 // 100], 50, 25, note)


def forks(_seed):
    for what in "forks", "rewinds":
        with grottod() as daemon:
            caves = [deep_history(daemon, depth, what == "rewinds") for depth in (10, 3000)]
            turns = [[stream_cost(daemon, cave)[0] for cave in caves] for _ in range(4 * RUNS)]
        shallow, deep = map(min, zip(*turns))
        row(f"A cached stream 3,000 {what} deep, against 10", deep / shallow, 1.5, 1.1, f"{1e3 * deep:.1f} ms")


def shapes(seed):
    for what, blend in ("a curve of 128 points, against 4", False), ("a blend of 1,000 spheres, against none", True):
        large, small = shapes_chunk_seconds(seed, blend)
        row(f"A chunk of {what}", large / small, 2.5, 1.2, f"{1e3 * large:.1f} ms")


def dug(seed):
    for extractor in "mc33", "dual_contouring":
        late, early = dug_chunk_seconds(seed, extractor)
        note = f"{1e3 * late:.1f} against {1e3 * early:.1f} ms"
        row(f"A dig after 20,000 edits, against 2,000, {extractor}", late / early, 1.6, 1.1, note)


def scattered(seed):
    many, few = (scattered_chunk_seconds(seed, players) for players in (48, 6))
    row("An endless noise chunk with 48 players, against 6", many / few, 2, 1.1, f"{1e3 * many:.1f} ms")


def matches(seed):
    for what, lod, count in (
        ("a plan of 6,000 rooms", None, 1),
        ("8 such plans", None, 8),
        ("a level 4 endless chunk", 4, 1),
        ("8 chunks that must search for traps", 0, 8),
    ):
        behind, alone = match_seconds_behind(seed, lod, count)
        row(f"Starting a match behind {what}", behind / alone, 8, 3, f"{1e3 * behind:.0f} ms, on one worker")


def godot(seed):
    title = "Streaming on Godot's main thread, ms a frame at p99"
    frames = json.loads(subprocess.check_output(["node", "tests/bench/godot.js", str(seed)]))
    if frames is None:
        print(f"{title}: skipped, since Godot 4 is not installed")
        return
    frames.sort()
    note = f"median {statistics.median(frames):.2f}, most {frames[-1]:.1f}, of {len(frames)} frames"
    row(title, frames[len(frames) * 99 // 100], 4, 2.5, note)


def latency(seed):
    def arrivals(daemon, spec):
        start = time.perf_counter()
        cave = daemon.create(spec)
        spawn = ",".join(map(str, cave["pois"][0]["spawn"]))
        times = [time.perf_counter() for _ in daemon.stream(cave, f"compression=meshopt&center={spawn}&radius=48")]
        return 1e3 * (times[0] - start), 1e3 * (times[-1] - start), len(times)

    with grottod() as daemon:
        trials = [arrivals(daemon, {"seed": seed + offset}) for offset in range(9)]
    first, everything, count = map(statistics.median, zip(*trials))
    print(f"From POST, the median of {len(trials)} new seeds:")
    print(f"  to the first chunk {first:.0f} ms; to all {count} within 48 m of a spawn {everything:.0f} ms")


def tenfold(seed):
    small, large = tenfold_seconds(seed)
    print(f"{'CPU ms for a job and for ten times it; their ratio':<58}{'HTTP':>22}{'Command line':>30}")
    for name in dict.fromkeys(name for name, _ in small):
        keys = (key for key in ((name, "http"), (name, "cli")) if key in small)
        cells = (f"{1e3 * small[key]:>8.1f}{1e3 * large[key]:>8.0f}{large[key] / small[key]:>6.1f}" for key in keys)
        print(f"{name:<58}{(' ' * 8).join(cells)}")


RATIOS = (
    requests, cold, extraction, nets, planning, examples, methods, props, automaton, cached, navigation, digging, rays,
    queries, workers, scale, listeners, forks, shapes, dug, scattered, matches, godot,
)


def main():
    known = [part.__name__ for part in (stages, *RATIOS, tenfold, latency)]
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(known)}; all by default")
    parser.add_argument("--seed", type=int, default=7, help="of the default cave that is measured")
    parser.add_argument("--simd", choices=("auto", "avx2", "baseline"), default="auto", help="as the daemon's")
    options = parser.parse_args()
    os.environ["GROTTO_SIMD"] = options.simd
    if unknown := sorted(set(options.parts) - set(known)):
        parser.error(f"there is no part {unknown[0]}; choose from {', '.join(known)}")

    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    machine = f"{model[1] if model else os.uname().machine}, {len(os.sched_getaffinity(0))} CPUs"
    print(f"{machine}, --simd {options.simd}, seed {options.seed}")
    if (load := os.getloadavg()[0]) > 1:
        print(f"The load average is {load:.1f}. Figures in wall time, two workers above all, need an idle machine.")
    for section in ((stages,), RATIOS, (tenfold,), (latency,)):
        chosen = [part for part in section if part.__name__ in (options.parts or known)]
        if chosen:
            print(f"\n{'':<58}{'Reached':>8}{'Must':>7}{'Aim':>7}" if section is RATIOS else "")
        for part in chosen:
            part(options.seed)


if __name__ == "__main__":
    main()
