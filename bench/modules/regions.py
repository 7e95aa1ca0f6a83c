"""The parts of LLVM in which faults are drawn, from bench/regions/."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lib.relink import Problem

DIAGNOSTIC = re.compile("assert|DEBUG|dbgs|<<[^=]")
NOT_CODE = re.compile(r"""//.*|/\*[\s\S]*?\*/|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])'|^#.*""",
                      re.MULTILINE)
CONTROL = re.compile(r"\s*(else\s+)?(if|for|while|switch)\s*\(")


@dataclass
class Spot:
    """A function, and the offset in its file and the code of each part that may change."""
    name: str
    body: str
    lines: list[tuple[int, str]]


@dataclass
class Turn:
    """The functions of one file that share a turn in the draw."""
    target: str
    file: str
    spots: list[Spot]
    recompile: list[str] = field(default_factory=list)


def read(source: Path, file: str) -> str:
    if not (source / file).is_file():
        raise Problem(f"{source} has no {file}")
    return (source / file).read_text()


@dataclass
class Region:
    """One function, which has a turn to itself."""
    target: str
    file: str
    function: str  # Text that stands once in the file, in the function's first line.
    lines: str = "."  # A pattern for the lines that may be changed.
    recompile: list[str] = field(default_factory=list)  # For a header: its users.

    def turns(self, source: Path) -> list[Turn]:
        text, *_ = [read(source, file) for file in (self.file, *self.recompile)]
        if (count := text.count(self.function)) != 1:
            raise Problem(f"{self.function!r} stands {count} times in {self.file}")
        start = text.index(self.function)
        body = text[start:text.find("\n}\n", start)]
        opening = body.find("{\n")
        if opening < 0:
            raise Problem(f"{self.function!r} has no body in {self.file}")
        lines = []
        for line in re.finditer(r"^.*$", body[opening:], re.MULTILINE):
            code = line[0].split("//")[0].rstrip()
            if re.search(self.lines, code) and not DIAGNOSTIC.search(code):
                lines.append((start + opening + line.start(), code))
        if not lines:
            raise Problem(f"no line of {self.function!r} in {self.file} matches {self.lines!r}")
        name = re.findall(r"(\w+)\(", self.function)[0]
        return [Turn(self.target, self.file, [Spot(name, body, lines)], self.recompile)]


def bare(text: str) -> str:
    """Blanks out comments, literals and directives, and keeps every offset."""
    return NOT_CODE.sub(lambda found: re.sub(".", " ", found[0]), text)


def past_closing(code: str, start: int, pair: str) -> int:
    """The offset after the bracket that closes the one at `start`."""
    depth = 0
    for found in re.compile(f"[{pair}]").finditer(code, start):
        depth += 1 if found[0] == pair[0] else -1
        if not depth:
            return found.end()
    return len(code)


def functions(code: str) -> Iterator[tuple[str, int, int]]:
    """The name of each function that `code` defines, and where its body starts and ends."""
    at = 0
    while found := re.compile("[;{}]").search(code, at):
        head, at = code[at:found.start()], found.end()
        name = re.search(r"(\w+)\s*\(", head)
        if found[0] == "{" and name and head.count("(") == head.count(")"):
            at = past_closing(code, found.start(), "{}")
            yield name[1], found.end(), at


def statements(code: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    """The offset and the lines of each statement. The heads of branches and loops are none."""
    while start < end:
        if head := CONTROL.match(code, start):
            start = past_closing(code, head.end() - 1, "()")
            continue
        last = re.compile(r";|\{ *$|^ *\}(?![,);])|\belse\b", re.MULTILINE).search(code, start, end)
        stop = last.end() if last else end
        if last and last[0] == ";":
            first = code.rfind("\n", start, stop - len(code[start:stop].lstrip())) + 1 or start
            yield first, code[first:stop]
        start = stop


def matches(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.VERBOSE))


@dataclass
class Rule:
    """The functions that make certain calls. Those of a file share a turn.

    The patterns are verbose ones, in which white space means nothing.
    """
    target: str
    files: list[str]  # Globs, relative to LLVM's llvm folder.
    except_files: str
    calls: str  # A function counts if its body matches.
    whole_functions: str  # Any statement may change in a function whose name matches.
    statements: str  # Elsewhere only those that match may.
    except_statements: str

    def spots(self, text: str) -> Iterator[Spot]:
        code = bare(text)
        for name, start, end in functions(code):
            if not matches(self.calls, code[start:end]):
                continue
            is_whole = matches(self.whole_functions, name)
            lines = [(at, statement) for at, statement in statements(code, start, end)
                     if (is_whole or matches(self.statements, statement))
                     and not matches(self.except_statements, statement)
                     and not DIAGNOSTIC.search(statement)]
            if lines:
                yield Spot(name, code[start:end], lines)

    def turns(self, source: Path) -> list[Turn]:
        turns = []
        for pattern in self.files:
            files = sorted(str(path.relative_to(source)) for path in source.glob(pattern))
            found = [Turn(self.target, file, spots) for file in files
                     if not matches(self.except_files, file)
                     and matches(self.calls, text := read(source, file))
                     and (spots := list(self.spots(text)))]
            if not found:
                raise Problem(f"no statement of {pattern} meets the rule")
            turns += found
        return turns


def load_regions(path: Path) -> tuple[list[Region | Rule], bool]:
    """The regions of a file of bench/regions/, and whether a fault may turn a condition round."""
    listed = tomllib.loads(path.read_text())
    return ([*(Region(**fields) for fields in listed.get("region", [])),
             *(Rule(**fields) for fields in listed.get("rule", []))], listed.get("logic", False))
