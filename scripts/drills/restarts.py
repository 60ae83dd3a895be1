"""Restarts two instances in turn behind deploy/Caddyfile, under load, and checks that no call fails."""

import argparse
import http.client
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from .players import Crowd
from .processes import ENVIRONMENT, Instance, free_port, scratch_folder, start_postgres, wait_until

CADDYFILE = Path(__file__).parents[2] / "deploy/Caddyfile"


class Caddy:
    """The shipped file, on loopback and without TLS."""

    def __init__(self, instances: list[Instance], folder: Path) -> None:
        folder.mkdir()
        self.port = free_port()
        offline = "\n{\n\tadmin off\n\tdefault_bind 127.0.0.1\n"
        shipped = CADDYFILE.read_text()
        if "\n{\n" not in shipped:
            raise RuntimeError("the Caddyfile has no global options to add to")
        (folder / "Caddyfile").write_text(shipped.replace("\n{\n", offline, 1))
        environment = ENVIRONMENT | {
            "XDG_DATA_HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
            "SITE": f"http://127.0.0.1:{self.port}",
            "INSTANCES": " ".join(f"127.0.0.1:{instance.port}" for instance in instances),
        }
        self.log = folder / "log"
        with open(self.log, "wb") as log:
            self.process = subprocess.Popen(["caddy", "run"], cwd=folder, env=environment, stderr=log)

    def connect(self, timeout: float) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=timeout)

    def is_ready(self) -> bool:
        with suppress(OSError), closing(self.connect(10)) as connection:
            connection.request("GET", "/readyz")
            return connection.getresponse().status == 200
        return False

    def errors(self) -> list[str]:
        return [line for line in self.log.read_text().splitlines() if "http.log.error" in line]

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


def restart_in_turn(instances: list[Instance], crowd: Crowd, count: int) -> list[str]:
    faults = []
    for number in range(count):
        instance = instances[number % len(instances)]
        if status := instance.stop(signal.SIGTERM):
            faults.append(f"MoveJoin ended with status {status}")
        instance.start()
        # Caddy asks once a second whether an instance is back.
        time.sleep(1.5)
        back = time.monotonic()
        wait_until(lambda: crowd.is_served_since(back), "service after a restart")  # noqa: B023
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/restarts", description=__doc__)
    parser.add_argument(
        "--binary", type=os.path.abspath, help="the movejoin to run (a release build is made)"
    )
    parser.add_argument("--restarts", type=int, default=20, help="how many (%(default)s)")
    options = parser.parse_args()
    with ExitStack() as cleanup:
        folder = scratch_folder("restarts", cleanup)
        database = start_postgres(folder / "database", cleanup)
        instances = []
        for name in ["one", "two"]:
            instances.append(Instance(options.binary, database.url, folder / name))
            cleanup.callback(instances[-1].stop)
        caddy = Caddy(instances, folder / "caddy")
        cleanup.callback(caddy.stop)
        wait_until(caddy.is_ready, "Caddy to start")

        # Without pauses, some call is on its way at every moment.
        crowd = Crowd([caddy], seed=1, longest_pause=0)
        faults = restart_in_turn(instances, crowd, options.restarts) + crowd.finish(database)
        print(crowd.summary())
        if failed := sum(player.counts["unanswered"] for player in crowd.players):
            faults += [*caddy.errors(), f"{failed} calls failed"]
    if faults:
        sys.exit("\n".join(faults))
    print(f"No call failed in {options.restarts} restarts.")


if __name__ == "__main__":
    main()
