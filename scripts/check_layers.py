"""Fails if a folder of MoveJoinServer uses one that comes after it in the table of docs/architecture.md.

It reads the debug build's object files, whose symbols show every call, also to an extension's members.
It reads the sources for the names of types, since an enum's case can be used without leaving a symbol.
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = ROOT / "Sources/MoveJoinServer"
OBJECTS = ROOT / ".build/debug/MoveJoinServer.build"
TYPE = re.compile(r"^(?:package |final )*(?:struct|class|enum|protocol|typealias) (\w+)", re.MULTILINE)
COMMENT_OR_STRING = re.compile(r'"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|//.*')


def folders_in_order() -> list[str]:
    page = (ROOT / "docs/architecture.md").read_text()
    return re.findall(r"^\| `(\w+)/` \|", page, re.MULTILINE)


def folder_of(source: Path) -> str:
    return source.relative_to(SOURCES).parts[0]


def definitions_and_uses(source: Path) -> tuple[set[str], set[str]]:
    listing = subprocess.check_output(["nm", "--portability", OBJECTS / f"{source.name}.o"], text=True)
    symbols = re.findall(r"^(\S+) (\w) ", listing, re.MULTILINE)
    code = COMMENT_OR_STRING.sub("", source.read_text())
    defined = {name for name, kind in symbols if kind in "TDRB"} | set(TYPE.findall(code))
    used = {name for name, kind in symbols if kind == "U"} | set(re.findall(r"(?<![.\w])[A-Z]\w+", code))
    return defined, used


def readable(symbol: str) -> str:
    name = subprocess.check_output(["swift", "demangle", "--simplified", "--compact", symbol], text=True)
    return name.strip().removesuffix(".unsafeMutableAddressor")


def main() -> None:
    if any(not (OBJECTS / f"{source.name}.o").exists() for source in SOURCES.rglob("*.swift")):
        sys.exit("This reads the debug build. Run `swift build` first.")
    order = folders_in_order()
    files = {source: definitions_and_uses(source) for source in sorted(SOURCES.rglob("*.swift"))}
    if unlisted := {folder_of(source) for source in files} ^ set(order):
        sys.exit(
            f"The table in docs/architecture.md and {SOURCES.name} differ in: {', '.join(sorted(unlisted))}"
        )
    faults = [
        f"{user.relative_to(SOURCES)} uses {readable(min(names))} of {owner.relative_to(SOURCES)}"
        for user, (_, used) in files.items()
        for owner, (defined, _) in files.items()
        if order.index(folder_of(owner)) > order.index(folder_of(user)) and (names := used & defined)
    ]
    if faults:
        sys.exit(
            "\n".join(
                [*faults, "A folder may use only those before it in the table in docs/architecture.md."]
            )
        )
    print(f"The {len(order)} folders of {SOURCES.name} depend one way.")


if __name__ == "__main__":
    main()
