"""The fixes of the known bugs, from corpus/bugs/*/fix.toml. docs/fixes.md has the format."""

import os
import shutil
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from lib.edits import apply_edits
from lib.relink import ROOT, Problem, Relinker

# Tells a folder that may be replaced from one of the user's.
MARK = ".made-by-miscount"


@dataclass
class Fix:
    name: str
    test: Path  # Its lit test, beside the bug.
    test_path: str  # Where that goes, from LLVM's llvm folder.
    file: Path  # Its fix.toml.


def load_fixes(names: list[str]) -> list[Fix]:
    """The fixes of these bugs, or all if none is named."""
    bugs = ROOT / "corpus/bugs"
    fixes = []
    for name in names or sorted(path.parent.name for path in bugs.glob("*/fix.toml")):
        if not (bugs / name / "fix.toml").exists():
            raise Problem(f"no bug with a fix is named {name}")
        try:
            fields = tomllib.loads((bugs / name / "fix.toml").read_text())
        except tomllib.TOMLDecodeError as problem:
            raise Problem(f"the fix of {name}: {problem}") from problem
        fixes.append(Fix(name, bugs / name / f"test{Path(fields['test']).suffix}", fields["test"],
                         bugs / name / "fix.toml"))
    return fixes


def edited_files(linker: Relinker, fixes: list[Fix]) -> dict[str, str]:
    """The new text of each file that `fixes` change, LLVM's own tests among them."""
    return apply_edits(linker.build, linker.source, [fix.file for fix in fixes])


def build_with(fixes: list[Fix], linker: Relinker, folder: Path, flags: list[str]) -> None:
    """Makes `folder`/bin, which holds the linker's programs with `fixes` in their LLVM."""
    files = edited_files(linker, fixes)
    if folder.exists() and any(folder.iterdir()) and not (folder / MARK).exists():
        raise Problem(f"{folder} holds other files than a fixed LLVM")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / MARK).touch()
    for file, text in files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(text)
    sources = {file for file in files if file.endswith(".cpp")}
    sources.update(linker.users_of([file for file in files if file.endswith(".h")]))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = pool.map(lambda file: linker.compile(file, folder, flags), sorted(sources))
    linker.link(dict(objects), folder, [])
    # By this list miscount knows which bugs not to expect.
    (folder / "bin/miscount-fixes").write_text("".join(f"{fix.name}\n" for fix in fixes))
