"""Builds of real programs from Debian's packages, with the profiles of training runs."""

import functools
import json
import resource
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from lib.relink import ROOT, Problem
from modules.tracing import perf_script

PROJECT = ROOT / "bench/programs"
# The arguments of each training run.
RUNS = {
    "bzip2": [["-kf1", "CHANGES"], ["-dc", "CHANGES.bz2"]],
    "lua": [[str(PROJECT / "train.lua")]],
    # The tests that are left out would spend all the time in one loop of their own.
    "googletest": [["--gtest_repeat=12", "--gtest_print_time=0", "--gtest_filter=-*/1.*"]],
}
PROFILE_FLAGS = {"line": "-fdebug-info-for-profiling", "probe": "-fpseudo-probe-for-profiling"}


def run(*command: str | Path, folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise Problem(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def processor_seconds() -> float:
    """That of all the child processes that have ended."""
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]))


@functools.cache
def sources() -> Path:
    return Path(run(ROOT / "ci/fetch-programs").strip())


@dataclass(frozen=True)
class Build:
    work: Path
    program: str
    kind: str  # A key of PROFILE_FLAGS.
    release: int
    is_thin: bool = False

    def __str__(self) -> str:
        return f"{self.program}-{self.kind}-{self.release}" + "-thinlto" * self.is_thin

    @property
    def tools(self) -> Path:
        return Path(f"/usr/lib/llvm-{self.release}/bin")

    def configure(self, name: str, *flags: str) -> Path:
        folder = self.work / name
        # CMake refuses a folder that was configured when the source stood elsewhere.
        (folder / "CMakeCache.txt").unlink(missing_ok=True)
        common = ["-O2", "-gline-tables-only", "-funique-internal-linkage-names",
                  PROFILE_FLAGS[self.kind]]
        run("cmake", "-S", PROJECT, "-B", folder, "-G", "Ninja", f"-DPROGRAM={self.program}",
            f"-DSOURCE={sources() / self.program}", f"-DFLAGS={';'.join([*common, *flags])}",
            f"-DCMAKE_C_COMPILER={self.tools}/clang", f"-DCMAKE_CXX_COMPILER={self.tools}/clang++",
            "-DCMAKE_C_COMPILER_FORCED=ON", "-DCMAKE_CXX_COMPILER_FORCED=ON")
        shutil.copy(sources() / "bzip2/CHANGES", folder)
        return folder

    def profile(self) -> Path:
        """Trains the program, unless that was done. A probe profile has calling contexts."""
        name = f"{self.program}-{self.kind}-{self.release}"
        profile = self.work / f"{name}.prof"
        if profile.exists():
            return profile
        # With probes and only line tables, llvm-profgen 19 cannot name most functions.
        folder = self.configure(f"{name}-training", *["-g"] * (self.kind == "probe"))
        run("ninja", "-C", folder)
        script = folder / "perf.script"
        script.write_text(perf_script(folder / "program", RUNS[self.program], self.tools,
                                      with_stacks=self.kind == "probe"))
        run(self.tools / "llvm-profgen", f"--binary={folder}/program", f"--perfscript={script}",
            f"--output={folder}/new.prof")
        return (folder / "new.prof").rename(profile)

    def commands(self) -> list[dict[str, str]]:
        commands: list[dict[str, str]] = json.loads(
            (self.optimised() / "compile_commands.json").read_text())
        return commands

    def optimised(self) -> Path:
        """The folder of the build that uses the profile. It is configured, and not built."""
        return self.configure(str(self), f"-fprofile-sample-use={self.profile()}",
                              *["-flto=thin"] * self.is_thin)
