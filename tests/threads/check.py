"""check.py PROGRAM: all that the command does on several threads gives what one thread gives.

It is meant for the thread sanitizer's build, which ends with an error at the first race.
"""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from sized_maps import KINDS, SizedMap


def output_of(*arguments: str) -> bytes:
    return subprocess.run([sys.argv[1], *arguments], check=True, stdout=subprocess.PIPE).stdout


def same_on_any_threads(*arguments: str) -> None:
    alone = output_of(*arguments, "--threads", "1")
    assert b",ok," in alone, arguments
    assert output_of(*arguments, "--threads", "4") == alone, arguments


def check_command(made: SizedMap, folder: Path, has_index: bool) -> None:
    queries = made.write_queries(folder / "queries.csv", 200 if has_index else 20)
    places = made.write_places(folder / "places.csv", 40 if has_index else 6)
    maps = [made.arguments]
    for method in ["hierarchy", "landmarks"] if has_index else []:
        maps.append([str(folder / f"{method}.bwy")])
        output_of("index", *made.arguments, "--method", method, "--threads", "4", "-o", *maps[-1])
    for arguments in maps:
        same_on_any_threads("route", *arguments, "--queries", queries, "--paths")
        same_on_any_threads("matrix", *arguments, "--origins", places, "--destinations", places)


def ask_editor(address: str, verb: str, request: dict[str, Any], body: bytes = b"") -> Any:
    """The reply without what differs from one request to the next."""
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc)
    connection.request(
        "POST", f"/api/{verb}?{parts.query}", json.dumps(request).encode() + b"\n" + body
    )
    response = connection.getresponse()
    reply = response.read()
    assert response.status == 200, (verb, reply)
    return reply if verb == "picture" else json.loads(reply) | {"seconds": 0}


def check_editor(made: SizedMap, address: str) -> None:
    options = ask_editor(address, "session", {})["options"]
    start, goal = (",".join(map(str, made.some_place())) for _ in range(2))
    request = {"from": start, "to": goal, "charted": True, "places": [start], "budget": 3}
    request |= {"algorithm": "dijkstra", "extension": ".png"}
    verbs = ["route", "route", "explore", "reach", "locate", "scene", "mesh", "picture"]

    def load() -> int:
        return int(ask_editor(address, "load", {"options": options})["map"])

    def answers(pool: ThreadPoolExecutor, number: int) -> list[Any]:
        asked = request | {"map": number}
        return list(pool.map(lambda verb: ask_editor(address, verb, asked), verbs))

    with ThreadPoolExecutor(1) as alone, ThreadPoolExecutor(8) as together:
        first, second = together.submit(load), together.submit(load)
        expected = answers(alone, first.result())
        stamp = ask_editor(address, "stamp", {})
        content = Path(made.arguments[0]).read_bytes()
        changes = [
            together.submit(load),
            together.submit(ask_editor, address, "save", stamp, content),
        ]
        assert answers(together, second.result()) == expected
        for change in changes:
            change.result()


if __name__ == "__main__":
    for title, kind in KINDS.items():
        print(title, flush=True)
        with TemporaryDirectory() as name:
            made = kind.write(Path(name), kind.usual_size // 40, Random(1))
            check_command(made, Path(name), kind.has_index)
            command = [sys.argv[1], "edit", *made.arguments, "--no-browser"]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as editor:
                try:
                    assert editor.stdout is not None
                    check_editor(made, editor.stdout.readline().strip())
                    assert editor.poll() is None
                finally:
                    editor.terminate()
