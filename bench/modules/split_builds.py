"""Builds a program from clang's IR with any opt and llc, so that the fixed ones can take part."""

import random
import re
import shlex
from collections.abc import Callable
from pathlib import Path

from lib.relink import STOCK_TOOLS, Problem
from modules.builds import SAMPLED, Build, run

CONTROLS = 3


def fixed_tools(build: Path) -> Path:
    tools = build.resolve() / "fixed/bin"
    if not (tools / "opt").exists():
        raise Problem("the fixed LLVM is not built; ci/build-fixed builds it")
    return tools


def unoptimised_modules(commands: list[dict[str, str]], folder: Path) -> list[Path]:
    modules = [folder / f"{Path(command['file']).stem}.bc" for command in commands]
    for command, module in zip(commands, modules):
        run(*shlex.split(command["command"]), "-Xclang", "-disable-llvm-passes", "-emit-llvm",
            "-o", module, folder=folder)
    return modules


def optimise(program: Build, modules: list[Path], tools: Path, profile: Path | None) -> list[str]:
    flags = ["-pseudo-probe-for-profiling"] * (program.kind == "probe")
    flags += ["-debug-info-for-profiling"] * (program.kind == "line")
    if profile:
        kind = "sample" if program.kind in SAMPLED else "instr"
        flags += [f"-pgo-kind=pgo-{kind}-use-pipeline", f"-profile-file={profile}"]
    return [run(tools / "opt", "-passes=default<O2>", *flags, module, "-S") for module in modules]


def link(optimised: list[str], tools: Path, program: Path) -> list[Path]:
    """Returns the object files."""
    folder = program.parent
    objects = [folder / f"{number}.o" for number in range(len(optimised))]
    for module, output in zip(optimised, objects):
        (folder / "optimised.ll").write_text(module)
        run(tools / "llc", "-filetype=obj", "-relocation-model=pic", "-function-sections",
            "optimised.ll", "-o", output, folder=folder)
    run(STOCK_TOOLS / "clang++", "-no-pie", *objects, "-o", program)
    return objects


def moved_by_chance(module: str, chance: random.Random) -> str:
    return re.sub(r'(?<=!"branch_weights"), .*, .*', lambda weights: re.sub(
        r"(?<=i32 )-?\d+",
        lambda weight: str(min(round(int(weight[0]) % 2**32 * chance.uniform(0.97, 1.03)),
                               2**32 - 1)), weights[0]), module)


def layout_noise(optimised: list[str], taken: int, count: Callable[[list[str]], int]) -> int:
    """The most by which moving all weights by up to 3% changes the taken branches."""
    chances = map(random.Random, range(CONTROLS))
    return max(abs(count([moved_by_chance(module, chance) for module in optimised]) - taken)
               for chance in chances)
