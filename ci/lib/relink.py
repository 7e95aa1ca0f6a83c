"""Repeats a build's own commands, with some of LLVM's files compiled differently."""

import json
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]
# The major version of the LLVM that is linked, and where Debian has its tools.
RELEASE = int((ROOT / "cmake/LinkedRelease.txt").read_text())
STOCK_TOOLS = Path(f"/usr/lib/llvm-{RELEASE}/bin")
# Its command serves for the files of LLVM that the build does not compile.
MODEL_FILE = "lib/IR/PseudoProbe.cpp"


class Problem(Exception):
    """Something that keeps a program from being built or run."""


def exit_with(main: Callable[[], int]) -> NoReturn:
    try:
        sys.exit(main())
    except Problem as problem:
        print(f"{sys.argv[0]}: error: {problem}", file=sys.stderr)
        sys.exit(2)


def run(command: list[str], folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise Problem(f"{Path(command[0]).name} failed:\n{(done.stdout + done.stderr)[-3000:]}")
    return done.stdout


def build_setting(build: Path, name: str) -> str:
    config = (build / "generated/BuildConfig.h").read_text()
    return config.split(f'{name} R"(')[1].split(')"')[0]


class Relinker:
    def __init__(self, build: Path, programs: list[str]) -> None:
        if not (build / "build.ninja").exists():
            raise Problem(f"{build} holds no Ninja build; run ci/quickstart first")
        self.build = build
        self.programs = programs
        self.source = Path(self.setting("MISCOUNT_LLVM_SOURCE"))
        if self.source == Path():
            raise Problem("this build has no LLVM source; set MISCOUNT_LLVM_SOURCE")
        # miscount applies the edits, even where it is not relinked.
        run(["ninja", "bin/miscount", *(f"bin/{program}" for program in programs)], build)
        entries = json.loads((build / "compile_commands.json").read_text())
        self.compiles = {Path(entry["file"]): entry["command"] for entry in entries}

    def setting(self, name: str) -> str:
        return build_setting(self.build, name)

    def compile(self, name: str, folder: Path, flags: list[str]) -> tuple[str, str]:
        """Compiles LLVM's file `name`, or the copy of it in `folder`.

        Returns the object that is replaced, and the one to take its place.
        """
        original = self.source / name
        if original in self.compiles:
            words = shlex.split(self.compiles[original])
            replaced = words[words.index("-o") + 1]
        else:
            # It has no assertions in the stock library, whose classes it has to agree with.
            words = [*shlex.split(self.compiles[self.source / MODEL_FILE]), "-DNDEBUG"]
            replaced = name
        words[words.index("-c") + 1] = str(folder / name if (folder / name).exists() else original)
        changed = str(folder / f"{name.replace('/', '-')}.o")
        words[words.index("-o") + 1] = changed
        # A changed header is found first, and a changed file finds its neighbours.
        words[1:1] = [f"-I{folder}/include", f"-I{original.parent}"]
        run([*(["ccache"] if shutil.which("ccache") else []), *words, *flags], self.build)
        return replaced, changed

    def link_command(self, program: str) -> list[str]:
        line = run(["ninja", "-t", "commands", "-s", f"bin/{program}"], self.build)
        return shlex.split(next(step for step in line.split(" && ")
                                if f" -o bin/{program} " in step))

    def users_of(self, headers: list[str]) -> list[str]:
        """LLVM's files that the programs are built from, and that include one of `headers`."""
        linked = {word for program in self.programs for word in self.link_command(program)}
        users = []
        for path, command in self.compiles.items():
            words = shlex.split(command)
            output = words[words.index("-o") + 1]
            if headers and output in linked and path.is_relative_to(self.source):
                included = run(["ninja", "-t", "deps", output], self.build).split()
                if any(file.endswith(f"/{header}") for file in included for header in headers):
                    users.append(str(path.relative_to(self.source)))
        return users

    def link(self, objects: dict[str, str], folder: Path, flags: list[str]) -> None:
        """Makes `folder`/bin, with `objects` in place of the build's."""
        (folder / "bin").mkdir(parents=True)
        for program in self.programs:
            self.link_program(program, objects, folder, flags)
        for entry in (self.build / "bin").iterdir():
            if entry.is_symlink() or entry.suffix in (".so", ".tar"):
                (folder / "bin" / entry.name).symlink_to(
                    entry.readlink() if entry.is_symlink() else entry)

    def link_program(self, program: str, objects: dict[str, str], folder: Path,
                     flags: list[str]) -> None:
        # The linker then leaves a stock library's copy of these files alone.
        added = [new for old, new in objects.items() if not old.endswith(".o")]
        words = [objects.get(word, word) for word in self.link_command(program)]
        output = words.index("-o")
        words[output:output + 2] = [*added, "-o", str(folder / "bin" / program)]
        run([*words, *flags], self.build)
