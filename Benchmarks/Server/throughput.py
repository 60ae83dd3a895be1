"""MoveJoin beside a C++ server that runs the same SQL and sends the same replies, and beside pgbench.

With --against, another release of MoveJoin takes its turn too, on a schema and sample data of its own.
"""

import argparse
import json
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from itertools import product
from pathlib import Path

import workloads
from capture import Scripts, capture, for_baseline
from load import Figures, pgbench, wrk
from stage import FIRST_PLAYER, WORK, Request, Server, Stage, schema, serving, staged

HEADINGS = ["requests/s", "database µs", "server µs", "p50 ms", "p99 ms", "MiB"]
Medians = dict[tuple[str, str], Figures]
"""By format and subject."""


@dataclass(frozen=True)
class Subject:
    """A server to measure, and the data that it serves."""

    name: str
    server: Server
    stage: Stage

    def run(self, requests: list[Request], seconds: int) -> Figures:
        figures = wrk(self.server, self.stage, requests, seconds)
        self.stage.clear_places()
        return figures


def require_same_replies(stage: Stage, baseline: Server) -> None:
    for path in "/api/activities/5", "/api/activities_list/1", "/api/activities_list/40":
        binary, text = workloads.read(path, "protobuf"), workloads.read(path, "json")
        if stage.movejoin.fetch(binary) != baseline.fetch(binary) or json.loads(
            stage.movejoin.fetch(text)
        ) != json.loads(baseline.fetch(text)):
            sys.exit(f"the two servers answer {path} differently")
    # Joining again changes nothing, so MoveJoin's reply describes the same place.
    join = workloads.roster_call("Join", 5, FIRST_PLAYER, "protobuf")
    read = schema("roster_service").JoinActivityResponse.FromString
    if read(baseline.fetch(join)) != read(stage.movejoin.fetch(join)):
        sys.exit("the two servers answer a join differently")


@contextmanager
def cpp_server(stage: Stage, scripts: Scripts) -> Iterator[Server]:
    (WORK / "statements").write_text(for_baseline(scripts))
    with serving(
        WORK / "baseline", stage.url, WORK / "statements", environment={"PGOPTIONS": scripts.session_options}
    ) as baseline:
        require_same_replies(stage, baseline)
        yield baseline


def take_turns(
    workload: str, subjects: list[Subject], scripts: Scripts | None, options: argparse.Namespace
) -> Medians:
    """pgbench runs too if there are `scripts`, on the first subject's data."""
    stage = subjects[0].stage
    requests = {format: workloads.requests(workload, format, stage) for format in options.formats}
    runs: defaultdict[tuple[str, str], list[Figures]] = defaultdict(list)
    for number in range(options.rounds):
        # A run pays for what the one before it left to write and vacuum, so the order alternates.
        order = subjects[::-1] if number % 2 else subjects
        for format, subject in product(options.formats, order):
            runs[format, subject.name].append(subject.run(requests[format], options.seconds))
        if scripts:
            runs["", "pgbench"].append(pgbench(workload, stage, scripts, options.seconds))
            stage.clear_places()
    return {
        key: sorted(figures, key=lambda each: each.requests_a_second)[(len(figures) - 1) // 2]
        for key, figures in runs.items()
    }


def measure(activities: int, options: argparse.Namespace) -> Iterator[tuple[str, Medians]]:
    with ExitStack() as running:
        stage = running.enter_context(staged(options.binary, activities, options.reuse))
        subjects = [Subject("MoveJoin", stage.movejoin, stage)]
        if options.against:
            other = running.enter_context(staged(options.against, activities, options.reuse, "bench-other"))
            subjects.append(Subject("other", other.movejoin, other))
        scripts = None if options.no_yardsticks else capture(stage)
        if scripts:
            subjects.append(Subject("C++", running.enter_context(cpp_server(stage, scripts)), stage))
        for subject in subjects:
            subject.run(workloads.requests("mix", "protobuf", stage), seconds=2)
        for workload in options.workloads:
            yield workload, take_turns(workload, subjects, scripts, options)


def show(workload: str, medians: Medians) -> None:
    for (format, subject), figures in medians.items():
        values = asdict(figures).values()
        cells = "".join(" " * 13 if value is None else f"{value:13,.1f}" for value in values)
        print(f"{workload:16}{format:9}{subject:9}{cells}", flush=True)
        if subject == "other":
            ours = asdict(medians[format, "MoveJoin"]).values()
            ratios = "".join(f"{mine / theirs:13.3f}" for mine, theirs in zip(ours, values, strict=True))
            print(f"{workload:16}{format:9}{'ratio':9}{ratios}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench server", description=__doc__)
    parser.add_argument(
        "--binary", type=Path, required=True, help="the movejoin to measure (the release build)"
    )
    parser.add_argument(
        "--against", type=Path, metavar="BINARY", help="another movejoin; a ratio is ours divided by its"
    )
    parser.add_argument("--no-yardsticks", action="store_true", help="leave out the C++ server and pgbench")
    parser.add_argument("--activities", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--workloads", nargs="+", choices=workloads.NAMES, default=workloads.NAMES)
    parser.add_argument("--formats", nargs="+", choices=["protobuf", "json"], default=["protobuf", "json"])
    parser.add_argument("--seconds", type=int, default=2, help="the length of each run")
    parser.add_argument(
        "--rounds", type=int, default=5, help="runs of each server, in turn; the median is shown"
    )
    parser.add_argument("--reuse", action="store_true", help="keep the sample data for the next run")
    parser.add_argument("--json", type=Path, help="also write the figures here")
    options = parser.parse_args()
    if min(options.rounds, options.seconds) < 1:
        parser.error("--rounds and --seconds must be at least 1")
    for binary in options.binary, options.against:
        if binary and not shutil.which(binary):
            parser.error(f"{binary} is not a program")

    results = []
    for activities in options.activities:
        for workload, medians in measure(activities, options):
            if workload == options.workloads[0]:
                print(f"\n{f'{activities:,} activities':34}" + "".join(f"{each:>13}" for each in HEADINGS))
            show(workload, medians)
            results += [
                {"activities": activities, "workload": workload, "format": format, "subject": subject}
                | asdict(figures)
                for (format, subject), figures in medians.items()
            ]
    if options.json:
        options.json.write_text(json.dumps(results, indent=2) + "\n")


if __name__ == "__main__":
    main()
