"""One-line faults in LLVM, from bench/faults/, and the regions in which more are drawn."""

import json
import re
import shutil
import tempfile
import tomllib
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from lib.edits import apply_edits
from lib.relink import ROOT, Problem, Relinker


@dataclass
class Edit:
    file: str
    find: str
    replace: str
    after: str = ""

    def apply(self, build: Path, source: Path) -> str:
        """The new text of its file."""
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".toml") as table:
            fields = [f"{key} = {json.dumps(value, ensure_ascii=False)}"
                      for key, value in asdict(self).items()]
            print("[[edit]]", *fields, sep="\n", file=table, flush=True)
            return apply_edits(build, source, [Path(table.name)])[self.file]


@dataclass
class Fault:
    name: str
    what: str
    file: str  # Relative to LLVM's llvm folder.
    find: str
    replace: str
    target: str
    oracle: str = ""  # The one that it was written for, if any.
    after: str = ""  # Then the first `find` after this text is meant.
    recompile: list[str] = field(default_factory=list)  # For a header: its users.
    requires: str = ""  # Text that the catching case's IR or profile must hold.
    equivalent: str = ""  # Why it cannot change what LLVM writes.
    entry: str = ""  # For a second fault: the known bug whose stored case shows it.
    blames: str = ""  # Text that the new finding's signature must hold.
    input: str = ""  # A file of bench/faults/inputs/, in place of that case's of its suffix.
    case: dict[str, object] = field(default_factory=dict)  # In place of those of case.json.

    def apply(self, build: Path, source: Path) -> str:
        return Edit(self.file, self.find, self.replace, self.after).apply(build, source)

    def build(self, linker: Relinker, *flags: str) -> Path:
        """Returns the folder whose bin holds the mutant's programs."""
        folder = linker.build / "mutants" / self.name
        shutil.rmtree(folder, ignore_errors=True)
        (folder / self.file).parent.mkdir(parents=True)
        (folder / self.file).write_text(self.apply(linker.build, linker.source))
        files = self.recompile or [self.file]
        linker.link(dict(linker.compile(name, folder, [*flags]) for name in files), folder, [])
        return folder


@dataclass
class Region:
    target: str
    file: str
    function: str  # Text that stands once in the file, in the function's first line.
    lines: str = "."  # A pattern for the lines that may be changed.
    recompile: list[str] = field(default_factory=list)  # For a header: its users.

    def locate(self, text: str) -> tuple[str, list[tuple[int, str]]]:
        """The function, and the offset in `text` and the code of each line that may change."""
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
            if re.search(self.lines, code) and not re.search("assert|DEBUG|dbgs|<<[^=]", code):
                lines.append((start + opening + line.start(), code))
        if not lines:
            raise Problem(f"no line of {self.function!r} in {self.file} matches {self.lines!r}")
        return body, lines


def load_faults() -> dict[str, Fault]:
    return {
        name: Fault(name, **fields)
        for path in sorted((ROOT / "bench/faults").rglob("*.toml"))
        for name, fields in tomllib.loads(path.read_text()).items()
    }


def load_regions(path: Path) -> tuple[list[Region], bool]:
    """The regions of a file of bench/regions/, and whether a fault may turn a condition round."""
    listed = tomllib.loads(path.read_text())
    return [Region(**fields) for fields in listed["region"]], listed.get("logic", False)


def misplaced(build: Path, source: Path, faults: list[Fault]) -> Iterator[str]:
    """A complaint for each of `faults`, and each region, that LLVM's `source` has no spot for."""
    spots: list[tuple[str, Fault | Region]] = [(fault.name, fault) for fault in faults]
    for path in sorted((ROOT / "bench/regions").glob("*.toml")):
        spots += [(str(path.relative_to(ROOT)), region) for region in load_regions(path)[0]]
    for name, spot in spots:
        try:
            for file in spot.file, *spot.recompile:
                if not (source / file).is_file():
                    raise Problem(f"{source} has no {file}")
            text = (source / spot.file).read_text()
            if isinstance(spot, Region):
                spot.locate(text)
            elif spot.apply(build, source) == text:
                raise Problem(f"it changes nothing in {spot.file}")
        except Problem as problem:
            yield f"{name}: {problem}"
