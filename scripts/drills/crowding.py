"""Has one caller try to take a whole server, and checks that it stays small and serves a bystander.

The server has four loops and its default limits. RLIMIT_DATA holds its heap and stacks to 1 GiB, which needs
no privileges, and unlike a container's limit leaves out the kernel's socket buffers.
"""

import argparse
import http.client
import multiprocessing
import os
import resource
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from multiprocessing.connection import Connection

from .callers import Caller
from .hogs import HOGS, Scene
from .processes import Instance, scratch_folder, start_postgres

MOST_MEBIBYTES = 512
PAUSE_SECONDS = 0.01
CALL_FAILURES = (RuntimeError, OSError, http.client.HTTPException)


def stand_by(people: list[Caller], game: str, pipe: Connection) -> None:
    """Reads, joins, watches and leaves until told to stop. Then it sends back the times and the failures.

    It has a process of its own, so that the hog's threads do not delay it. Several accounts take turns, to
    stay within the rate limits.
    """
    times: list[float] = []
    failures: list[str] = []
    request = {"activityId": game}
    # Connections that are open together are spread over the loops, so every loop is sampled.
    for person in people:
        person.keep_connection()
    while not times or not pipe.poll():
        person = people[0]
        people = [*people[1:], person]
        calls: list[Callable[[], object]] = [
            partial(person.call, "ActivityService/GetActivity", request),
            partial(person.call, "RosterService/JoinActivity", request),
            partial(person.call, "ActivityService/SearchActivities", {"cityId": 1}),
            partial(person.watch, game),
            partial(person.call, "RosterService/LeaveActivity", request),
        ]
        for call in calls:
            start = time.monotonic()
            try:
                call()
            except CALL_FAILURES as error:
                failures.append(repr(error))
            times.append(time.monotonic() - start)
            time.sleep(PAUSE_SECONDS)
    pipe.send((times, failures))


def percentile_99(times: list[float]) -> float:
    """A stall also counts for the calls that were due during it, or a long one would be a single sample."""
    waits = [
        seconds - missed * PAUSE_SECONDS
        for seconds in times
        for missed in range(max(1, int(seconds / PAUSE_SECONDS)))
    ]
    return sorted(waits)[len(waits) * 99 // 100]


def run(name: str, binary: str, seconds: float, most_milliseconds: float) -> list[str]:
    faults = []
    with ExitStack() as cleanup:
        folder = scratch_folder("crowding", cleanup)
        database = start_postgres(folder / "database", cleanup)
        instance = Instance(binary, database.url, folder / "server", flags=["--threads=4"])
        cleanup.callback(instance.stop)
        resource.prlimit(instance.process.pid, resource.RLIMIT_DATA, (2**30, 2**30))

        organiser, *people = [Caller(instance.port, "127.0.0.3", f"bystander{number}") for number in range(6)]
        scene = Scene(
            Caller(instance.port, "127.0.0.2", "hog"), database, organiser.create(capacity=10), seconds
        )
        steps = HOGS[name](scene)
        next(steps)
        pipe, bystanders_end = multiprocessing.Pipe()
        bystander = multiprocessing.Process(target=stand_by, args=(people, scene.game, bystanders_end))
        bystander.start()
        bystanders_end.close()
        cleanup.callback(bystander.kill)
        try:
            next(steps, None)
        except CALL_FAILURES as error:
            faults.append(f"the hog met {error!r}")
        pipe.send("stop")
        times, failures = pipe.recv()
        if instance.process.poll() is not None:
            print(f"{name:15} the server ended", flush=True)
            return [f"{name}: the server ended with status {instance.process.returncode}"]
        peak = instance.peak_mebibytes

    p99 = percentile_99(times) * 1000
    print(
        f"{name:15} {peak:8.0f} {len(times):6} {len(failures):7} {p99:7.0f} {max(times) * 1000:11.0f}",
        flush=True,
    )
    if failures:
        faults.append(f"{len(failures)} of the bystander's calls failed, the first with {failures[0]}")
    if peak >= MOST_MEBIBYTES:
        faults.append(f"the server took {peak:.0f} MiB")
    if most_milliseconds and p99 > most_milliseconds:
        faults.append(f"the bystander's p99 was {p99:.0f} ms")
    return [f"{name}: {fault}" for fault in faults]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/crowding", description=__doc__)
    parser.add_argument(
        "--binary", type=os.path.abspath, help="the movejoin to run (a release build is made)"
    )
    parser.add_argument(
        "--only", nargs="+", action="extend", choices=HOGS, metavar="NAME", help=", ".join(HOGS)
    )
    parser.add_argument("--seconds", type=float, default=10, help="that a flood lasts (%(default)s)")
    parser.add_argument(
        "--within",
        type=float,
        default=250,
        help="ms that the bystander's p99 may be (%(default)s); 0 for any",
    )
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    print(f"{'Input':15} Peak MiB  Calls  Failed  p99 ms  Slowest ms", flush=True)
    faults = []
    for name in options.only or HOGS:
        faults += run(name, options.binary, options.seconds, options.within)
    if faults:
        sys.exit("\n".join(faults))
    print("The server stayed up and small, and the bystander was always served.")


if __name__ == "__main__":
    main()
