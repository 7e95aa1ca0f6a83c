"""Has miscount apply anchored edits to LLVM's source. docs/fixes.md has their format."""

import json
import subprocess
from pathlib import Path

from lib.relink import Problem


def apply_edits(build: Path, source: Path, files: list[Path]) -> dict[str, str]:
    """The new text of each file of `source` that the [[edit]] tables in `files` change."""
    done = subprocess.run([build / "bin/miscount", "edit", "--json", source, *files],
                          capture_output=True, text=True)
    if done.returncode:
        raise Problem(done.stderr.strip().removeprefix("miscount: error: "))
    edited: dict[str, str] = json.loads(done.stdout)["files"]
    return edited
