"""One-line faults in LLVM, from bench/faults/."""

import json
import shutil
import tempfile
import tomllib
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from lib.edits import apply_edits
from lib.relink import ROOT, Problem, Relinker
from modules.regions import load_regions, read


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

    def compile(self, linker: Relinker, *flags: str) -> tuple[Path, dict[str, str]]:
        """Returns the mutant's folder, and the objects to link it with."""
        folder = linker.build / "mutants" / self.name
        shutil.rmtree(folder, ignore_errors=True)
        (folder / self.file).parent.mkdir(parents=True)
        (folder / self.file).write_text(self.apply(linker.build, linker.source))
        files = self.recompile or [self.file]
        return folder, dict(linker.compile(name, folder, [*flags]) for name in files)

    def build(self, linker: Relinker, *flags: str) -> Path:
        """Returns the folder whose bin holds the mutant's programs."""
        folder, objects = self.compile(linker, *flags)
        linker.link(objects, folder, [])
        return folder


def load_faults(stem: str = "") -> dict[str, Fault]:
    """Those of every file of bench/faults/, or of the files with that stem."""
    return {
        name: Fault(name, **fields)
        for path in sorted((ROOT / "bench/faults").rglob("*.toml")) if stem in ("", path.stem)
        for name, fields in tomllib.loads(path.read_text()).items()
    }


def misplaced(build: Path, source: Path, faults: list[Fault]) -> Iterator[str]:
    """A complaint for each of `faults`, and each region, that LLVM's `source` has no spot for."""
    for fault in faults:
        try:
            text, *_ = [read(source, file) for file in (fault.file, *fault.recompile)]
            if fault.apply(build, source) == text:
                raise Problem(f"it changes nothing in {fault.file}")
        except Problem as problem:
            yield f"{fault.name}: {problem}"
    for path in sorted((ROOT / "bench/regions").glob("*.toml")):
        for region in load_regions(path)[0]:
            try:
                region.turns(source)
            except Problem as problem:
                yield f"{path.relative_to(ROOT)}: {problem}"
