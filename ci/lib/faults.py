"""One-line faults in LLVM, from ci/faults/."""

import shutil
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from lib.edits import Edit, apply_edits
from lib.relink import ROOT, Relinker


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

    def build(self, linker: Relinker) -> Path:
        """Returns the folder whose bin holds the mutant's programs."""
        folder = linker.build / "mutants" / self.name
        shutil.rmtree(folder, ignore_errors=True)
        (folder / self.file).parent.mkdir(parents=True)
        edit = Edit(self.file, self.find, self.replace, self.after)
        (folder / self.file).write_text(
            apply_edits((linker.source / self.file).read_text(), [edit]))
        objects = [linker.compile(name, folder, []) for name in self.recompile or [self.file]]
        linker.link(dict(objects), folder, [])
        return folder


def load_faults() -> dict[str, Fault]:
    return {
        name: Fault(name, **fields)
        for path in sorted((ROOT / "ci/faults").rglob("*.toml"))
        for name, fields in tomllib.loads(path.read_text()).items()
    }
