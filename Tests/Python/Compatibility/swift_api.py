"""Compares two builds of a Swift module by their symbol graphs.

swift-api-digester cannot serve here. It calls a new parameter with a default value a break, and every new
protobuf field adds one to its message's initialiser.
"""

import json
import re
import subprocess
from collections import defaultdict
from functools import cache

from harness import scratch_folder

# These change how a declaration is compiled, but not how it is used.
HINTS = re.compile(r"@(inlinable|inline\(\w+\)|frozen) ")


@cache
def target():
    return json.loads(subprocess.check_output(["swiftc", "-print-target-info"]))["target"]["triple"]


class API:
    """The public declarations of one module."""

    def __init__(self, module, modules_folder):
        output = scratch_folder()
        command = ["swift", "symbolgraph-extract", "-module-name", module, "-target", target()]
        command += ["-I", modules_folder, "-skip-synthesized-members", "-output-dir", output]
        subprocess.run(command, check=True)
        graphs = [json.loads(file.read_text()) for file in output.iterdir()]
        symbols = {each["identifier"]["precise"]: each for graph in graphs for each in graph["symbols"]}
        links = [link for graph in graphs for link in graph["relationships"]]

        def name(identifier):
            return ".".join(symbols[identifier]["pathComponents"]) if identifier in symbols else identifier

        def links_of(kind):
            return [link for link in links if link["kind"] == kind]

        # Overloads share a name, which has no argument labels.
        self.declarations = defaultdict(list)
        for identifier, symbol in symbols.items():
            self.declarations[name(identifier).partition("(")[0]].append(declaration_of(symbol))
        self.conformances = {(name(link["source"]), name(link["target"])) for link in links_of("conformsTo")}

        # A program must name all of these: in its switches, and in its own conforming types.
        defaulted = {link["target"] for link in links_of("defaultImplementationOf")}
        required = {link["source"] for link in links_of("requirementOf")} - defaulted
        cases = {key for key, symbol in symbols.items() if symbol["kind"]["identifier"] == "swift.enum.case"}
        self.obligations = {name(identifier) for identifier in required | cases}


def declaration_of(symbol):
    fragments = [each for each in symbol["declarationFragments"] if each["kind"] != "internalParam"]
    return HINTS.sub("", "".join(each["spelling"] for each in fragments)).replace(" :", ":")


def split_parameters(declaration):
    """Returns the text around a function's parameters, and the parameters."""
    opening = re.search(r"\b(func|init|subscript)\b[^(]*\(", declaration)
    if not opening:
        return declaration, []
    parameters, start, depth = [], opening.end(), 0
    for mark in re.compile(r"->|[(\[<>\]),]").finditer(declaration, start):
        if depth == 0 and mark[0] in ",)":
            parameters.append(declaration[start : mark.start()].strip())
            start = mark.end()
            if mark[0] == ")":
                break
        depth += (mark[0] in "([<") - (mark[0] in ">])")
    return declaration[: opening.end()] + declaration[start:], [each for each in parameters if each]


def serves_callers_of(old, new):
    """Whether the two are the same, but for new parameters with default values and new setters."""
    old_frame, wanted = split_parameters(old)
    new_frame, offered = split_parameters(new)
    for parameter in offered:
        if wanted and wanted[0] in (parameter, parameter.partition(" = ")[0]):
            wanted.pop(0)
        elif " = " not in parameter:
            return False
    return not wanted and abilities(old_frame) <= abilities(new_frame)


def abilities(frame):
    """A stored property and a computed one are the same to a caller, who may read it and perhaps write it."""
    bare = re.sub(r" \{ get( set)? \}$", "", frame)
    is_constant = frame.endswith("{ get }") or re.search(r"\blet ", frame)
    readable = re.sub(r"\blet ", "var ", bare)
    return {readable} if is_constant else {readable, "writable"}


def breaks(old, new):
    """Each way in which a program written for `old` could fail to compile with `new`."""
    found = [
        f"{name} is no longer: {declaration}"
        for name, declarations in old.declarations.items()
        for declaration in declarations
        if not any(serves_callers_of(declaration, other) for other in new.declarations.get(name, []))
    ]
    found += [f"{type} no longer conforms to {other}" for type, other in old.conformances - new.conformances]
    found += [
        f"{name} is a new case or requirement"
        for name in new.obligations - old.obligations
        if name.partition("(")[0].rpartition(".")[0] in old.declarations
    ]
    return sorted(found)
