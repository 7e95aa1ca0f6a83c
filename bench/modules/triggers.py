"""Adds the triggers of the known bugs to a saved case, in functions of their own.

A known bug must explain only what goes wrong near its trigger. So whatever was new in the case
has to stay new. A trigger that would kill LLVM is added in a form that it survives.
"""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

HUGE = 1 << 50
# Above the numbers of any case's own metadata and attribute groups.
FIRST_NUMBER = 900000

# The bodies, by name. The n-th "$" is the location n lines in, so that a call's line is the id
# of its probe too. The first block has probe 1.
STORE = "store volatile i32 0, ptr @t_global$\n"
FUNCTIONS = {
    "t_caller": STORE + "call void @t_invoker()$\nret void",
    "t_invoker": (STORE + "invoke void @t_leaf() to label %next unwind label %pad$\n"
                  "next:\nret void\n"
                  "pad:\n%e = landingpad {ptr, i32} cleanup\nresume {ptr, i32} %e"),
    "t_leaf": STORE + "ret void",
    "t_huge": STORE + "call void @t_external()$\nret void",
    "t_loop": (STORE + "br label %loop\nloop:\n%v = atomicrmw add ptr @t_global, i32 1 monotonic\n"
               "%c = icmp eq i32 %v, 0\nbr i1 %c, label %loop, label %end\nend:\nret void"),
    "t_unique.__uniq.1": STORE + "ret void",
    "_Z9t_mangledv": STORE + "ret void",
    "t_other_symbol": STORE + "ret void",
    "t_outer": STORE + "call void @t_stale()$\nret void",
    "t_stale": STORE + "call void @t_inner()$\nret void",
    "t_inner": STORE + "ret void",
    "t_indirect": STORE + "%p = load ptr, ptr @t_global\ncall void %p()$\nret void",
    "t_cycle": STORE + "call void @t_cycle_back()$\nret void",
    "t_cycle_back": STORE + "call void @t_cycle()$\nret void",
    "t_new_name": STORE + "ret void",
}
AMDGPU_TRIGGERS = """
define amdgpu_kernel void @t_barrier(ptr addrspace(1) %p) {
  %v = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  call void @llvm.amdgcn.sched.barrier(i32 0)
  store <2 x i16> zeroinitializer, ptr addrspace(1) %p
  ret void
}
declare void @llvm.amdgcn.sched.barrier(i32)
"""
MIR_TRIGGERS = """---
name: t_barrier
tracksRegLiveness: true
body: |
  bb.0:
    SCHED_BARRIER 0
    S_ENDPGM 0
...
"""


@dataclass
class Record:
    name: str
    count: int = 100
    inlinees: list["Record"] = field(default_factory=list)  # All at the call of line 2.
    is_pre_inlined: bool = False

    def with_least_counts(self) -> "Record":
        return replace(self, count=1,
                       inlinees=[callee.with_least_counts() for callee in self.inlinees])


RECORDS = [
    Record("t_caller", inlinees=[Record("t_invoker", inlinees=[Record("t_leaf")])]),
    Record("t_huge", HUGE),
    Record("t_loop"),
    Record("t_unique.__uniq.1"),
    Record("_Z9t_mangledv"),
    Record("t_outer", inlinees=[Record("t_stale", inlinees=[Record("t_inner")])]),
    Record("t_indirect", inlinees=[Record("t_target_a"), Record("t_target_b")]),
    Record("t_cycle", inlinees=[Record("t_cycle_back", is_pre_inlined=True)]),
    Record("t_cycle_back", inlinees=[Record("t_cycle", is_pre_inlined=True)]),
    Record("t_old_name"),
]


def trigger_module() -> str:
    nodes = ["distinct !DICompileUnit(language: DW_LANG_C99, file: !1, "
             "emissionKind: LineTablesOnly)", '!DIFile(filename: "t.c", directory: "")',
             '!{i32 2, !"Debug Info Version", i32 3}', "!DISubroutineType(types: null)"]

    def add(node: str) -> str:
        nodes.append(node)
        return f"!{len(nodes) - 1}"

    lines = ["@t_global = global i64 0", "declare void @t_external()"]
    for name, body in FUNCTIONS.items():
        scope = add(f'distinct !DISubprogram(name: "{name.replace("_other_", "_")}", file: !1, '
                    "line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)")
        for line in range(body.count("$")):
            body = body.replace(
                "$", ", !dbg " + add(f"!DILocation(line: {line + 2}, scope: {scope})"), 1)
        lines.append(f"define void @{name}() {'noinline' if 'cycle' in name else ''} "
                     f"\"use-sample-profile\" {'personality ptr @t_external' * ('pad' in body)} "
                     f"!dbg {scope} {{\n{body}\n}}")
    lines += ["!llvm.dbg.cu = !{!0}", "!llvm.module.flags = !{!2}"]
    return "\n".join(lines + [f"!{number} = {node}" for number, node in enumerate(nodes)]) + "\n"


def appended(module: str, triggers: str) -> str:
    """Named metadata may be given twice, but a declaration or a module flag may not."""
    def is_repeat(line: str) -> bool:
        if declared := re.match(r"declare [^@]*(@[\w.]+\()", line):
            return bool(re.search(r"(?m)^declare .*" + re.escape(declared[1]), module))
        return line.startswith("source_filename") or (
            line.startswith("!llvm.module.flags") and "Debug Info Version" in module)

    triggers = re.sub(r"([!#])(\d+)", lambda found: f"{found[1]}{int(found[2]) + FIRST_NUMBER}",
                      triggers)
    return "\n".join([module, *(line for line in triggers.splitlines() if not is_repeat(line)), ""])


@dataclass
class ProfileWriter:
    """Spells records in the kind of profile that the case has."""
    has_contexts: bool
    has_attributes: bool
    checksums: dict[str, str] | None  # None in a line profile.

    def body(self, record: Record, indent: str) -> Iterator[str]:
        yield f"{indent}1: {record.count}"
        yield f"{indent}2: {record.count}"
        for callee in [] if self.has_contexts else record.inlinees:
            yield f"{indent}2: {callee.name}:{2 * callee.count}"
            yield from self.body(callee, indent + " ")
        if self.checksums is not None:
            checksum = "1" if record.name == "t_stale" else self.checksums.get(record.name, "1")
            yield f"{indent}!CFGChecksum: {checksum}"
        if record.is_pre_inlined and self.has_attributes:
            yield f"{indent}!Attributes: 2"

    def lines(self, record: Record, callers: str = "") -> Iterator[str]:
        name = f"[{callers}{record.name}]" if self.has_contexts else record.name
        yield f"{name}:{4 * record.count}:{record.count}"
        yield from self.body(record, " ")
        for callee in record.inlinees if self.has_contexts else []:
            yield from self.lines(callee, f"{callers}{record.name}:2 @ ")


def output_of(*command: str | Path, given: str = "") -> str:
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def threshold_flags(profile: Path, tools: Path) -> list[str]:
    """The options that keep a huge count from making the case's own functions cold."""
    summary = output_of(tools / "llvm-profdata", "show", "--sample", "--detailed-summary", profile)
    rows = re.findall(r">= (\d+) account for ([\d.]+)", summary)
    counts = {share: count for count, share in rows}
    return [f"-profile-summary-hot-count={counts['99']}",
            f"-profile-summary-cold-count={counts['99.9999']}"]


def add_triggers(finding: Path, folder: Path, tools: Path) -> bool:
    """Copies `finding` to `folder` with the triggers. False if its profile is not text."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(finding, folder, ignore=shutil.ignore_patterns("model"))
    case = json.loads((folder / "case.json").read_text())
    profile_path = folder / case.get("profile", "")
    profile = profile_path.read_bytes() if profile_path.is_file() else b""
    if b"\0" in profile:
        return False

    triggers = trigger_module()
    probed = output_of(tools / "opt", "-S", "-passes=pseudo-probe", given=triggers)
    for name in case["modules"][:1]:
        module = (folder / name).read_text()
        if name.endswith(".mir"):
            declaration = "\n  define void @t_barrier() { ret void }\n...\n"
            module = module.replace("\n...\n", declaration, 1) + MIR_TRIGGERS
        else:
            module = appended(module, AMDGPU_TRIGGERS if "amdgcn" in module
                              else probed if "pseudo_probe_desc" in module else triggers)
        (folder / name).write_text(module)
    if not profile:
        return True

    # Each count enters the summary, so only the least is unrelated to a catch about that,
    # or to a case with its own thresholds.
    is_about_summary = finding.name.startswith("working-set.") or any(
        re.match("-profile-summary-.*(hot|cold)", flag) for flag in case["flags"])
    if case["modules"] and not is_about_summary:
        case["flags"] += threshold_flags(profile_path, tools)
    # These checks only warn, but two known bugs make them assert on the triggers.
    case["flags"] = [flag for flag in case["flags"] if "-sample-profile-check-" not in flag]
    (folder / "case.json").write_text(json.dumps(case))
    checksums = {name: value for value, name in re.findall(r'i64 (\d+), !"(.*)"\}', probed)}
    has_contexts = profile.startswith(b"[")
    # In any other profile, one attribute would change how all functions are loaded.
    writer = ProfileWriter(has_contexts, has_contexts or b"!Attributes" in profile,
                           checksums if b"!CFGChecksum" in profile else None)
    added = [record.with_least_counts() if is_about_summary else record for record in RECORDS]
    records = "".join(f"{line}\n" for record in added for line in writer.lines(record))
    profile_path.write_bytes(profile + records.encode())
    return True
