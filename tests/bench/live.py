"""Live worlds: how soon listeners hear of an edit, and what a deep history costs."""

import json
import resource
import select
import socket
import time
from contextlib import ExitStack

from servers import Grottod

ROOMS = {"seed": 7, "pois": 3}


def dig(place: list[float], number: int) -> str:
    center = [place[0] + number % 7, place[1] - 1, place[2] + number // 7 % 7]
    return json.dumps({"edits": [{"shape": "sphere", "center": center, "radius": 1 + number / 1e5}]})


def start_world(daemon: Grottod, name: str, cave: str) -> None:
    daemon.ask("PUT", f"/worlds/{name}", json.dumps({"cave": cave})).read()


def event_delays(daemon: Grottod, listeners: int, edits: int) -> list[float]:
    """Seconds from sending each edit until each listener's socket can be read, in ascending order."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    cave = daemon.create(ROOMS)
    start_world(daemon, "heard", cave["id"])
    # Players have chunks before they dig, so the first edit does not pay for the cave's search for traps.
    list(daemon.stream(cave, "layers=shell"))
    delays: list[float] = []
    with ExitStack() as stack, select.epoll() as poller:
        address = daemon.connection.host, daemon.connection.port
        sockets = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(listeners)]
        for each in sockets:
            each.sendall(b"GET /worlds/heard/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
            read_until(each, b"retry:")
            poller.register(each, select.EPOLLIN | select.EPOLLONESHOT)
        for number in range(edits):
            sent = time.perf_counter()
            daemon.connection.request("POST", "/worlds/heard/edits", dig(cave["pois"][0]["spawn"], number))
            while len(delays) < listeners * (number + 1):
                ready = poller.poll(30, listeners)
                if not ready:
                    raise RuntimeError("a listener got no event")
                delays += [time.perf_counter() - sent] * len(ready)
            made = json.load(daemon.connection.getresponse())["id"].encode()
            for each in sockets:
                read_until(each, made)
                poller.modify(each, select.EPOLLIN | select.EPOLLONESHOT)
    return sorted(delays)


def read_until(listener: socket.socket, wanted: bytes) -> None:
    received = b""
    while wanted not in received:
        if not (more := listener.recv(1 << 16)):
            raise RuntimeError("a stream of events ended")
        received += more


def deep_history(daemon: Grottod, depth: int, by_rewinding: bool) -> dict[str, str]:
    """A cave of `depth` edits, each made where the history had already gone on another way."""
    cave: dict[str, str] = daemon.create(ROOMS)
    spawn = daemon.create(ROOMS)["pois"][0]["spawn"]
    name = f"deep-{depth}-{by_rewinding}"
    start_world(daemon, name, cave["id"])
    for number in range(depth):
        daemon.ask("POST", f"/worlds/{name}/edits", dig(spawn, number + 50_000)).read()
        if by_rewinding:
            daemon.ask("POST", f"/worlds/{name}/rewind", json.dumps({"cave": cave["id"]})).read()
        else:
            start_world(daemon, name := f"fork-{depth}-{number}", cave["id"])
        cave = json.load(daemon.ask("POST", f"/worlds/{name}/edits", dig(spawn, number)))
    return cave
