"""What open WatchActivity streams cost, and how soon they all see a join."""

import argparse
import json
import random
import resource
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

from crowd import Crowd, call
from load import wrk
from stage import FIRST_PLAYER, WORK, Request, Server, Stage, cpu_seconds, serving, staged

ACTIVITIES = 20_000
POPULAR = 1


class Experiment:
    def __init__(self, stage: Stage, second: Server, watchers: int, seconds: int) -> None:
        self.stage, self.watchers, self.seconds = stage, watchers, seconds
        self.servers = [stage.movejoin, second]
        self.is_joined = False
        stage.add_players(watchers + 1)

    def crowd(self, activity: Callable[[int], int]) -> closing[Crowd]:
        seats = ((self.servers[n % 2], FIRST_PLAYER + 1 + n, activity(n)) for n in range(self.watchers))
        return closing(Crowd(seats))

    def change(self) -> bytes:
        """Joins the popular activity, or leaves it. Returns what its watchers should then be sent."""
        self.is_joined = not self.is_joined
        method = "JoinActivity" if self.is_joined else "LeaveActivity"
        reply = json.loads(self.servers[0].fetch(call(f"RosterService/{method}", FIRST_PLAYER, POPULAR)))
        return f'"version":"{reply.get("activity", reply)["version"]}"'.encode()

    def delay(self, crowd: Crowd) -> float:
        """From before the request until the last watcher has read its result."""
        time.sleep(random.uniform(0.25, 0.5))
        start = time.monotonic()
        crowd.wait_for(self.change(), set(crowd.sockets))
        return time.monotonic() - start

    @contextmanager
    def changing(self) -> Iterator[None]:
        """The streams are not read meanwhile, since real readers would not use the server's cores."""
        stop = threading.Event()

        def repeat() -> None:
            while not stop.wait(1):
                self.change()

        thread = threading.Thread(target=repeat)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def throughput(self) -> float:
        requests = [Request("GET", f"/api/activities/{n}") for n in range(1, ACTIVITIES, 7)]
        return wrk(self.servers[0], self.stage, requests, self.seconds).requests_a_second

    def resident_kib(self) -> float:
        pages = sum(int(Path(f"/proc/{server.pid}/statm").read_text().split()[1]) for server in self.servers)
        return pages * resource.getpagesize() / 1024

    def cpu_share(self) -> float:
        """Of one core, for both servers and PostgreSQL, with no other load."""
        pids = [server.pid for server in self.servers] + [self.stage.postmaster]
        before = sum(map(cpu_seconds, pids))
        time.sleep(5)
        return (sum(map(cpu_seconds, pids)) - before) / 5

    @contextmanager
    def situation(self, name: str) -> Iterator[None]:
        with self.crowd(lambda n: 2 + n if name == "an activity each" else POPULAR):
            if name == "one activity, changing every second":
                with self.changing():
                    yield
            else:
                yield


def spread(values: list[float], unit: str) -> str:
    return f"{median(values):.0f}{unit} ({min(values):.0f} to {max(values):.0f})"


def report(experiment: Experiment, rounds: int) -> None:
    print(f"{experiment.watchers} signed-in watchers on two instances. Medians, with the least and the most.")
    before = experiment.resident_kib()
    with experiment.crowd(lambda _: POPULAR) as crowd:
        delays = [experiment.delay(crowd) * 1000 for _ in range(20)]
        print(f"Until the last sees a join or a leave: {spread(delays, ' ms')}")
        print(
            f"Resident memory for each: {(experiment.resident_kib() - before) / experiment.watchers:.1f} KiB"
        )

    experiment.throughput()
    alone = [experiment.throughput()]
    print("\n| Watching | CPU, of one core | Other requests slowed by |\n|---|---|---|")
    for name in ("one activity", "an activity each", "one activity, changing every second"):
        losses, share = [], 0.0
        for number in range(rounds):
            with experiment.situation(name):
                share = share if number else experiment.cpu_share()
                watched = experiment.throughput()
            time.sleep(1)
            alone.append(experiment.throughput())
            losses.append(100 - 100 * watched / ((alone[-2] + alone[-1]) / 2))
        print(f"| {name.capitalize()} | {share:.0%} | {spread(losses, '%')} |", flush=True)
    print(f"\nWith no watchers: {spread(alone, ' requests a second')}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench watch", description=__doc__)
    parser.add_argument("--binary", type=Path, required=True, help="a release build; left out, one is made")
    parser.add_argument("--watchers", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=5, help="of load, in each situation")
    parser.add_argument("--seconds", type=int, default=5, help="of each load")
    options = parser.parse_args()
    if not 0 < options.watchers < ACTIVITIES or min(options.rounds, options.seconds) < 1:
        parser.error(f"each number must be at least 1, and --watchers under {ACTIVITIES}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    WORK.mkdir(parents=True, exist_ok=True)
    with (
        staged(options.binary, ACTIVITIES, reuse=False) as stage,
        serving(
            options.binary, "serve", "--database-url", stage.url, "--port", "0", "--rate-limits", "off"
        ) as second,
    ):
        report(Experiment(stage, second, options.watchers, options.seconds), options.rounds)


if __name__ == "__main__":
    main()
