"""One-line faults in LLVM, from ci/faults/."""

import shutil
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from lib.relink import ROOT, Problem, Relinker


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

    def apply(self, text: str) -> str:
        anchor = self.after or self.find
        if text.count(anchor) != 1:
            raise Problem(f"{anchor!r} stands {text.count(anchor)} times in {self.file}")
        at = text.find(self.find, text.index(anchor))
        if at < 0:
            raise Problem(f"{self.find!r} does not follow {anchor!r} in {self.file}")
        return text[:at] + self.replace + text[at + len(self.find):]

    def build(self, linker: Relinker) -> Path:
        """Returns the folder whose bin holds the mutant's programs."""
        folder = linker.build / "mutants" / self.name
        shutil.rmtree(folder, ignore_errors=True)
        (folder / self.file).parent.mkdir(parents=True)
        (folder / self.file).write_text(self.apply((linker.source / self.file).read_text()))
        objects = [linker.compile(name, folder, []) for name in self.recompile or [self.file]]
        linker.link(dict(objects), folder, [])
        return folder


def load_faults() -> dict[str, Fault]:
    return {
        name: Fault(name, **fields)
        for path in sorted((ROOT / "ci/faults").rglob("*.toml"))
        for name, fields in tomllib.loads(path.read_text()).items()
    }
