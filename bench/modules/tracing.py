"""Profiles a program on a machine that records no branches.

Valgrind prints each instruction that runs. One that does not follow the one before is a taken
branch, and 32 of those make a sample as `perf script` prints it.
"""

import random
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

BRANCHES_IN_A_SAMPLE = 32
# A real profiler sees a part of the branches, and its counts are noisy for that.
SHARE_SAMPLED = 0.3


def taken_branches(command: list[str], folder: Path) -> Iterator[tuple[int, int, int]]:
    """Each branch's address, the address after it, and its target."""
    with tempfile.NamedTemporaryFile() as log:
        # Valgrind writes each line by itself, which takes several times as long to a pipe.
        # Where it chases jumps, it also lists instructions that were jumped over.
        subprocess.run(["valgrind", "--tool=lackey", "--trace-mem=yes", "--vex-guest-chase=no",
                        f"--log-file={log.name}", *command],
                       cwd=folder, stdout=subprocess.DEVNULL, check=True)
        last = following = 0
        for line in log:
            if not line.startswith(b"I"):
                continue
            digits, size = line[3:].split(b",")
            address = int(digits, 16)
            # A repeated string instruction shows once for each round.
            if address != following and address != last:
                yield last, following, address
            last, following = address, address + int(size)


def stripped_copy(program: Path, tools: Path) -> Path:
    """Valgrind gives up on the debug info of recent releases."""
    stripped = program.with_suffix(".stripped")
    subprocess.run([tools / "llvm-strip", "--strip-debug", program, "-o", stripped], check=True)
    return stripped


def perf_script(program: Path, runs: list[list[str]], tools: Path, with_stacks: bool) -> str:
    listing = subprocess.run([tools / "llvm-objdump", "-d", "--no-show-raw-insn", program],
                             capture_output=True, text=True, check=True).stdout
    opcodes = {int(address, 16): opcode
               for address, opcode in re.findall(r"(?m)^ +([0-9a-f]+):\s+(\w+)", listing)}
    stripped = stripped_copy(program, tools)

    chance = random.Random(1)
    samples = []
    for arguments in runs:
        window: list[tuple[int, int]] = []
        returns: list[int] = []
        for source, following, target in taken_branches([str(stripped), *arguments],
                                                        program.parent):
            if source not in opcodes and target not in opcodes:
                continue
            opcode = opcodes.get(source, "ret")
            if opcode.startswith("call"):
                returns.append(following)
            elif opcode.startswith("ret") and target in returns:
                # An exception or a longjmp leaves frames that never return.
                while returns.pop() != target:
                    pass
            window.append((source, target))
            if len(window) < BRANCHES_IN_A_SAMPLE or target not in opcodes:
                continue
            if chance.random() < SHARE_SAMPLED:
                stack = [target, *reversed(returns)] if with_stacks else [target]
                samples.append("".join(f" {frame:16x}" + "\n" * with_stacks for frame in stack))
                samples += (f" 0x{start:x}/0x{end:x}/P/-/-/0 " for start, end in reversed(window))
                samples.append("\n")
            window = []
    return "".join(samples)


def callgrind_records(program: Path, runs: list[list[str]], tools: Path) -> str:
    """What Callgrind counts in the program's own code, by address."""
    stripped, records = stripped_copy(program, tools), ""
    for arguments in runs:
        with tempfile.NamedTemporaryFile("r") as profile:
            subprocess.run(["valgrind", "-q", "--tool=callgrind", "--collect-jumps=yes",
                            "--dump-instr=yes", "--dump-line=no", "--compress-pos=no",
                            "--compress-strings=no", "--skip-plt=no",
                            f"--callgrind-out-file={profile.name}", stripped, *arguments],
                           cwd=program.parent, stdout=subprocess.DEVNULL, check=True)
            records += "".join(part for part in re.split(r"(?m)^ob=", profile.read())
                               if part.startswith(f"{stripped}\n"))
    return records


def jumps_counted(program: Path, runs: list[list[str]], tools: Path) -> int:
    """The jumps that Callgrind sees the program take in its own code."""
    return sum(map(int, re.findall(r"(?m)^(?:jump|jcnd)=(\d+)",
                                   callgrind_records(program, runs, tools))))


def exact_counts(program: Path, runs: list[list[str]], tools: Path) -> str:
    """Each instruction's runs and each branch's, for llvm-profgen's --unsymbolized-profile."""
    ranges: Counter[str] = Counter()
    branches: Counter[str] = Counter()
    for count, target, address, cost in re.findall(
            r"(?m)^(?:(?:calls|jump|jcnd)=(\d+)\S* 0x(\w+) *\n)?0x(\w+) *(\d*)",
            callgrind_records(program, runs, tools)):
        if count:
            branches[f"{address}->{target}"] += int(count)
        elif cost:
            ranges[f"{address}-{address}"] += int(cost)
    return "".join(f"{len(counts)}\n" + "".join(f"{key}:{count}\n" for key, count in counts.items())
                   for counts in (ranges, branches))
