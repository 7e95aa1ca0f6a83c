"""Runs LLVM's own related tests in place, under lit, with the tools of any build."""

import json
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from lib.relink import Problem, Relinker

TOOLS = ["opt", "llc", "llvm-profdata", "llvm-lto2", "llvm-dis", "llvm-profgen"]
HANG_SECONDS = 15
# LLVM's own tests expect no hang, and the slowest of them takes 8 seconds on an idle machine.
AMPLE_SECONDS = 90

CONFIG = """
import os, sys
import lit.formats

config.name = "LLVM"
config.suffixes = {".ll", ".mir", ".test"}
config.test_format = lit.formats.ShTest()
config.test_source_root = lit_config.params["tests"]
config.test_exec_root = os.path.dirname(__file__)
config.targets = {"X86", "AArch64", "AMDGPU"}
config.target_triple = "x86_64-unknown-linux-gnu"
config.available_features = {
    "x86-registered-target", "amdgpu-registered-target", "aarch64-registered-target",
    "x86_64-linux", "default_triple", "shell", "zlib", "asserts"}
config.substitutions = [("%python", sys.executable)]
config.environment["PATH"] = lit_config.params["tools"] + ":" + config.environment["PATH"]
if profile := lit_config.params["profile"]:
    config.environment["LLVM_PROFILE_FILE"] = profile
"""

SAMPLE_PGO = re.compile(
    r"RUN:.*(sample-profile|pseudo-probe|fs-discriminator|fs-profile|-sample\b|pgo-sample"
    r"|print-profile-summary|partial-profile)")


def sample_pgo_tests(source: Path) -> list[str]:
    """All of Transforms/SampleProfile, and the tests elsewhere that run the same code."""
    root = source / "test"
    folders = ["Transforms/SampleProfile", "Analysis/ProfileSummary", "Bitcode", "CodeGen/X86",
               "LTO", "Other", "ThinLTO", "Transforms/PGOProfile", "tools/llvm-profdata"]
    return sorted(
        str(path.relative_to(root)) for folder in folders for path in (root / folder).rglob("*")
        if path.suffix in (".ll", ".mir", ".test", ".proftext") and "Inputs" not in path.parts
        and (folder in ("Transforms/SampleProfile", "Analysis/ProfileSummary")
             or SAMPLE_PGO.search(path.read_text(errors="replace"))))


def amdgpu_tests(source: Path) -> list[str]:
    """The tests of CodeGen/AMDGPU that are named for clusters, clauses or scheduling."""
    return sorted(f"CodeGen/AMDGPU/{path.name}"
                  for path in (source / "test/CodeGen/AMDGPU").iterdir()
                  if re.search("cluster|clause|sched", path.name) and path.is_file())


def has_weights(test: Path) -> bool:
    return b"!prof " in test.read_bytes()


def weight_tests(source: Path) -> list[str]:
    """The tests of any transformation that have weights or counts in them."""
    root = source / "test"
    return sorted(str(path.relative_to(root)) for path in (root / "Transforms").rglob("*.ll")
                  if "Inputs" not in path.parts and has_weights(path))


def related_to_fixes(source: Path) -> list[str]:
    """The above, and the tests of the other code that a known bug's fix changes."""
    root = source / "test"
    patterns = ["Transforms/Inline/*.ll", "Transforms/LoopUnroll/peel*.ll",
                "CodeGen/AMDGPU/*iglp*", "CodeGen/AMDGPU/postra-bundle*",
                "CodeGen/AMDGPU/GlobalISel/*combine*",
                "CodeGen/AArch64/machine-outliner*", "Transforms/Coroutines/*debug*",
                "Transforms/CodeExtractor/*.ll", "Transforms/JumpThreading/*.ll",
                "Transforms/LoopBoundSplit/*.ll", "Transforms/HotColdSplit/*.ll"]
    return sorted({*sample_pgo_tests(source), *amdgpu_tests(source), *weight_tests(source),
                   *(str(path.relative_to(root)) for pattern in patterns
                     for path in root.glob(pattern))})


def limit_resources(seconds: int) -> None:
    """A test of a hang or of a huge allocation then fails, as it would on a build bot."""
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))


def run_tests(linker: Relinker, tools: Path, tests: list[str], *options: str,
              profile: str = "", root: Path | None = None,
              logs: dict[str, str] | None = None,
              seconds: int = HANG_SECONDS) -> dict[str, str]:
    """Returns lit's verdict on each test, and puts what it printed in `logs`.

    The installed LLVM supplies what `tools` lacks. `root` stands in for LLVM's test folder.
    """
    with tempfile.TemporaryDirectory() as suite:
        Path(suite, "lit.cfg").write_text(CONFIG)
        done = subprocess.run(
            [sys.executable, linker.source / "utils/lit/lit.py", "-q", "-j1", *options,
             f"-Dtests={root or linker.source / 'test'}", f"-Dprofile={profile}",
             f"-Dtools={tools}:{linker.setting('MISCOUNT_LLVM_TOOLS')}",
             "-o", "results.json", *tests], cwd=suite, capture_output=True, text=True,
            preexec_fn=lambda: limit_resources(seconds))
        if not Path(suite, "results.json").exists():
            raise Problem(f"lit failed:\n{done.stderr}")
        results = json.loads(Path(suite, "results.json").read_text())["tests"]
    if logs is not None:
        logs.update({result["name"].split(" :: ")[1]: result["output"] for result in results})
    return {result["name"].split(" :: ")[1]: result["code"] for result in results}


def passing(linker: Relinker, tools: Path, tests: list[str], profile: str = "") -> list[str]:
    """Those of `tests` that pass. The others need assertions or tools that are not rebuilt."""
    verdicts = run_tests(linker, tools, tests, profile=profile)
    return sorted(test for test, verdict in verdicts.items() if verdict == "PASS")
