"""Builds of real programs from Debian's packages, with the profiles of training runs."""

import functools
import gzip
import html
import json
import os
import resource
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from lib.relink import ROOT, Problem
from modules.tracing import perf_script

PROJECT = ROOT / "bench/programs"


@dataclass(frozen=True)
class Program:
    package: str
    sources: list[str]  # Patterns; one that starts with "!" takes files out again.
    runs: list[list[str]]  # The arguments of each training run.
    other_runs: list[list[str]]  # A workload that it is not trained on.
    flags: tuple[str, ...] = ()  # "{}" stands for the package's folder.
    uses_make: bool = False

    @property
    def home(self) -> Path:
        return sources() / self.package

    def files(self) -> list[str]:
        found: set[str] = set()
        for pattern in self.sources:
            named = {str(path) for path in self.home.glob(pattern.lstrip("!"))}
            found = found - named if pattern.startswith("!") else found | named
        return sorted(found)


PROGRAMS = {
    "bzip2": Program("bzip2", ["b*.c", "*compress.c", "*table.c", "huffman.c", "!bzip2recover.c"],
                     [["-kf1", "CHANGES"], ["-dc", "CHANGES.bz2"]],
                     [["-kf9", "dream.xml"], ["-dc", "dream.xml.bz2"]]),
    "lua": Program("lua5.1", ["src/l*.c", "!src/luac.c"], [[str(PROJECT / "train.lua")]],
                   [[str(PROJECT / "measure.lua")]]),
    # The tests that are left out would spend all the time in one loop of their own.
    "googletest": Program(
        "googletest", ["src/gtest*.cc", "samples/sample6_unittest.cc", "!src/gtest-all.cc"],
        [["--gtest_repeat=12", "--gtest_print_time=0", "--gtest_filter=-*/1.*"]],
        [["--gtest_repeat=40", "--gtest_print_time=0", "--gtest_filter=-*/1.*", "--gtest_shuffle",
          "--gtest_random_seed=7", "--gtest_brief=1"]],
        ("-I{}", "-I{}/include")),
    "zlib": Program("zlib", ["*.c", "test/minigzip.c"],
                    [["-c", "CHANGES"], ["-d", "-c", "CHANGES.gz"]],
                    [["-c", "dream.xml"], ["-d", "-c", "dream.xml.gz"]],
                    ("-I{}", "-DHAVE_UNISTD_H"), uses_make=True),
    "libyaml": Program("libyaml", ["src/*.c", "tests/run-dumper.c"], [["changes.yaml"]],
                       [["dream.yaml"]],
                       ("-I{}/include", "-DYAML_VERSION_STRING=0",
                        *(f"-DYAML_VERSION_{part}=0" for part in ("MAJOR", "MINOR", "PATCH"))),
                       uses_make=True),
    "tinyxml2": Program("tinyxml2", ["*.cpp"], [["dream.xml"]], [["changes.xml"]]),
}
SAMPLED = {"line": "-fdebug-info-for-profiling", "probe": "-fpseudo-probe-for-profiling"}
# The flags of each round of training.
INSTRUMENTED = {"instrumented": ["-fprofile-generate"], "frontend": ["-fprofile-instr-generate"],
                "context": ["-fprofile-generate", "-fcs-profile-generate"]}
PROFILES = [*SAMPLED, *INSTRUMENTED]


def run(*command: str | Path, folder: Path | None = None,
        environment: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace",
                          env={**os.environ, **(environment or {})})
    if done.returncode:
        raise Problem(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def processor_seconds() -> float:
    """That of all the child processes that have ended."""
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]))


@functools.cache
def sources() -> Path:
    return Path(run(ROOT / "ci/fetch-programs").strip())


def add_inputs(folder: Path) -> None:
    changes = (sources() / "bzip2/CHANGES").read_bytes()
    (folder / "CHANGES").write_bytes(changes)
    (folder / "CHANGES.gz").write_bytes(gzip.compress(changes))
    (folder / "changes.yaml").write_text("".join(
        f"- line: {number}\n  words: {json.dumps(line.split())}\n"
        for number, line in enumerate(changes.decode("latin-1").splitlines()[:80])))
    (folder / "changes.xml").write_text("<changes>\n" + 10 * "".join(
        f'<line number="{number}">{html.escape(line)}</line>\n'
        for number, line in enumerate(changes.decode("latin-1").splitlines())) + "</changes>\n")
    dream = (sources() / "tinyxml2/resources/dream.xml").read_bytes()
    (folder / "dream.xml").write_bytes(dream)
    (folder / "dream.xml.gz").write_bytes(gzip.compress(dream))
    (folder / "dream.yaml").write_text("".join(
        f"speech {number}:\n  text: {json.dumps(line)}\n"
        for number, line in enumerate(dream.decode().splitlines()[:400])))


@dataclass(frozen=True)
class Build:
    work: Path
    name: str  # A key of PROGRAMS.
    kind: str  # One of PROFILES.
    release: int
    is_thin: bool = False

    def __str__(self) -> str:
        return f"{self.name}-{self.kind}-{self.release}" + "-thinlto" * self.is_thin

    @property
    def program(self) -> Program:
        return PROGRAMS[self.name]

    @property
    def tools(self) -> Path:
        return Path(f"/usr/lib/llvm-{self.release}/bin")

    @property
    def builder(self) -> list[str]:
        return ["make", f"-j{os.cpu_count()}"] if self.program.uses_make else ["ninja"]

    def configure(self, name: str, *added: str) -> Path:
        folder = self.work / name
        folder.mkdir(parents=True, exist_ok=True)
        add_inputs(folder)
        flags = ["-w", "-O2", "-gline-tables-only", *added,
                 *(flag.format(self.program.home) for flag in self.program.flags)]
        if self.kind in SAMPLED:
            flags += ["-funique-internal-linkage-names", SAMPLED[self.kind]]
        # llvm-profgen then needs no record of where the program was loaded.
        settings = {"SOURCES": self.program.files(), "FLAGS": flags,
                    "LINK_FLAGS": ["-no-pie", *["-fuse-ld=lld"] * ("-flto=thin" in flags)]}
        if self.program.uses_make:
            shutil.copy(PROJECT / "Makefile", folder)
            (folder / "settings.mk").write_text(f"CC = {self.tools}/clang\n" + "".join(
                f"{key} = {shlex.join(words)}\n" for key, words in settings.items()))
            (folder / "compile_commands.json").write_text(json.dumps([
                {"directory": str(folder), "command": line, "file": line.split()[-3]}
                for line in run("make", "-nB", folder=folder).splitlines() if " -c " in line]))
            return folder
        # CMake refuses a folder that was configured when the source stood elsewhere.
        (folder / "CMakeCache.txt").unlink(missing_ok=True)
        run("cmake", "-S", PROJECT, "-B", folder, "-G", "Ninja",
            *(f"-D{key}={';'.join(words)}" for key, words in settings.items()),
            f"-DCMAKE_C_COMPILER={self.tools}/clang", f"-DCMAKE_CXX_COMPILER={self.tools}/clang++",
            "-DCMAKE_C_COMPILER_FORCED=ON", "-DCMAKE_CXX_COMPILER_FORCED=ON")
        return folder

    def sample(self, name: str) -> Path:
        """A probe profile has calling contexts."""
        # With probes and only line tables, llvm-profgen 19 cannot name most functions.
        folder = self.configure(name, *["-g"] * (self.kind == "probe"))
        run(*self.builder, folder=folder)
        script = folder / "perf.script"
        script.write_text(perf_script(folder / "program", self.program.runs, self.tools,
                                      with_stacks=self.kind == "probe"))
        run(self.tools / "llvm-profgen", f"--binary={folder}/program", f"--perfscript={script}",
            f"--output={folder}/new.prof")
        return folder / "new.prof"

    def count(self, name: str) -> Path:
        merged: list[Path] = []
        for number, flag in enumerate(INSTRUMENTED[self.kind]):
            folder = self.configure(f"{name}-{number}", flag,
                                    *(f"-fprofile-use={earlier}" for earlier in merged))
            run(*self.builder, folder=folder)
            raw = [folder / f"{index}.profraw" for index, _ in enumerate(self.program.runs)]
            for arguments, path in zip(self.program.runs, raw):
                run("./program", *arguments, folder=folder,
                    environment={"LLVM_PROFILE_FILE": str(path)})
            run(self.tools / "llvm-profdata", "merge", *raw, *merged, "-o", folder / "new.prof")
            merged = [folder / "new.prof"]
        return merged[0]

    def profile(self) -> Path:
        """Trains the program, unless that was done."""
        name = f"{self.name}-{self.kind}-{self.release}"
        profile = self.work / f"{name}.prof"
        if not profile.exists():
            train = self.sample if self.kind in SAMPLED else self.count
            train(f"{name}-training").rename(profile)
        return profile

    def commands(self) -> list[dict[str, str]]:
        commands: list[dict[str, str]] = json.loads(
            (self.optimised() / "compile_commands.json").read_text())
        return commands

    def optimised(self) -> Path:
        """The folder of the build that uses the profile. It is configured, and not built."""
        use = "-fprofile-sample-use" if self.kind in SAMPLED else "-fprofile-use"
        return self.configure(str(self), f"{use}={self.profile()}", *["-flto=thin"] * self.is_thin)
