"""MoveJoin beside a C++ server that runs the same SQL and sends the same replies, and beside pgbench."""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from itertools import product
from pathlib import Path

import workloads
from capture import capture, for_baseline
from load import Figures, pgbench, wrk
from stage import FIRST_PLAYER, WORK, Server, Stage, schema, serving, staged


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


def measure(stage: Stage, options: argparse.Namespace) -> Iterator[tuple[str, str, str, Figures]]:
    scripts = capture(stage)
    (WORK / "statements").write_text(for_baseline(scripts))
    with serving(
        WORK / "baseline", stage.url, WORK / "statements", environment={"PGOPTIONS": scripts.session_options}
    ) as baseline:
        require_same_replies(stage, baseline)
        servers = {"MoveJoin": stage.movejoin, "C++": baseline}
        for server in servers.values():
            wrk(server, stage, workloads.requests("mix", "protobuf", stage), seconds=2)
            stage.clear_places()
        for workload in options.workloads:
            requests = {format: workloads.requests(workload, format, stage) for format in options.formats}
            runs: defaultdict[tuple[str, str], list[Figures]] = defaultdict(list)
            for _ in range(options.rounds):
                for format, name in product(options.formats, servers):
                    runs[format, name].append(wrk(servers[name], stage, requests[format], options.seconds))
                    stage.clear_places()
                runs["", "pgbench"].append(pgbench(workload, stage, scripts, options.seconds))
                stage.clear_places()
            for (format, name), figures in runs.items():
                figures.sort(key=lambda each: each.requests_a_second)
                yield workload, format, name, figures[(len(figures) - 1) // 2]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench server", description=__doc__)
    parser.add_argument(
        "--binary", type=Path, required=True, help="the movejoin to measure (the release build)"
    )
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

    results = []
    for activities in options.activities:
        with staged(options.binary, activities, options.reuse) as stage:
            headings = ["requests/s", "database µs", "server µs", "p50 ms", "p99 ms", "MiB"]
            print(f"\n{f'{activities:,} activities':34}" + "".join(f"{heading:>13}" for heading in headings))
            for workload, format, subject, figures in measure(stage, options):
                cells = "".join(
                    " " * 13 if value is None else f"{value:13,.1f}" for value in asdict(figures).values()
                )
                print(f"{workload:16}{format:9}{subject:9}{cells}", flush=True)
                results.append(
                    {"activities": activities, "workload": workload, "format": format, "subject": subject}
                    | asdict(figures)
                )
    if options.json:
        options.json.write_text(json.dumps(results, indent=2) + "\n")


if __name__ == "__main__":
    main()
