"""Modules and profiles of any size, for benchmarks."""

import random


def chain_of_branches(functions: int, branches: int) -> tuple[str, str]:
    """Each function is a row of branches around calls, and inlined the next in training."""
    nodes = ['distinct !DICompileUnit(language: DW_LANG_C99, file: !1, '
             'emissionKind: LineTablesOnly)', '!DIFile(filename: "a.c", directory: "")',
             '!{i32 2, !"Debug Info Version", i32 3}', "!DISubroutineType(types: null)"]

    def add(node: str) -> str:
        nodes.append(node)
        return f"!{len(nodes) - 1}"

    module = ['target triple = "x86_64-unknown-linux-gnu"', "declare i1 @sink()"]
    profile = []
    for number in range(functions):
        scope = add(f'distinct !DISubprogram(name: "f{number}", file: !1, line: 1, type: !3, '
                    "spFlags: DISPFlagDefinition, unit: !0)")
        at = [f", !dbg {add(f'!DILocation(line: {line + 2}, scope: {scope})')}"
              for line in range(2 * branches + 2)]
        module.append(f'define void @f{number}() noinline "use-sample-profile" !dbg {scope} {{')
        profile.append(f"f{number}:{130 * branches + 200}:99")
        for step in range(branches):
            module += [f"b{step}:", f"%c{step} = call i1 @sink(){at[2 * step]}",
                       f"br i1 %c{step}, label %t{step}, label %b{step + 1}{at[2 * step]}",
                       f"t{step}:", f"call i1 @sink(){at[2 * step + 1]}",
                       f"br label %b{step + 1}{at[2 * step + 1]}"]
            profile += [f" {2 * step + 1}: 100", f" {2 * step + 2}: 30"]
        module.append(f"b{branches}:")
        profile.append(f" {2 * branches + 2}: 100")
        if number % 2 == 0 and number + 1 < functions:
            module.append(f"call void @f{number + 1}(){at[-2]}")
            profile += [f" {2 * branches + 1}: f{number + 1}:100", "  1: 100"]
        module += [f"ret void{at[-1]}", "}"]
    module += ["!llvm.dbg.cu = !{!0}", "!llvm.module.flags = !{!2}"]
    module += [f"!{number} = {node}" for number, node in enumerate(nodes)]
    return "\n".join(module) + "\n", "\n".join(profile) + "\n"


def with_weights(body: list[str], weights: list[list[int]]) -> str:
    """A function `f` of %x that ran 100,000 times. `!prof !N` names the weights in turn, from 1."""
    nodes = ['!"function_entry_count", i64 100000']
    nodes += ['!"branch_weights", ' + ", ".join(f"i32 {each}" for each in row) for row in weights]
    return "\n".join([
        'target triple = "x86_64-unknown-linux-gnu"', "declare void @sink(i32)",
        "define i32 @f(i32 %x) !prof !0 {", *body, "}",
        *(f"!{number} = !{{{node}}}" for number, node in enumerate(nodes))]) + "\n"


def diamonds(blocks: int) -> str:
    """A row of two-way branches on a running value. Some arms call, and others can be selects."""
    choose = random.Random(blocks)
    body = ["entry:", "%v0 = add i32 %x, 1", "br label %b0", "b0:"]
    weights = []
    for step in range(blocks // 3):
        taken = choose.randrange(1000, 99000)
        weights.append([taken, 100000 - taken])
        body += [f"%m{step} = and i32 %v{step}, {1 << choose.randrange(16)}",
                 f"%c{step} = icmp eq i32 %m{step}, 0",
                 f"br i1 %c{step}, label %t{step}, label %e{step}, !prof !{step + 1}",
                 f"t{step}:", f"%p{step} = mul i32 %v{step}, {2 * choose.randrange(99) + 3}",
                 *[f"call void @sink(i32 %p{step})"] * (step % 2), f"br label %b{step + 1}",
                 f"e{step}:", f"%q{step} = xor i32 %v{step}, {choose.randrange(1 << 16)}",
                 f"br label %b{step + 1}", f"b{step + 1}:",
                 f"%v{step + 1} = phi i32 [ %p{step}, %t{step} ], [ %q{step}, %e{step} ]"]
    return with_weights([*body, f"ret i32 %v{blocks // 3}"], weights)


def switch(cases: int) -> str:
    """One switch. Every fifth case shares the block of the one before."""
    choose = random.Random(cases)
    targets = [case - (case % 5 == 4) for case in range(cases)]
    body = ["entry:", "switch i32 %x, label %end [",
            *(f"i32 {3 * case}, label %c{target}" for case, target in enumerate(targets)),
            "], !prof !1"]
    for target in sorted(set(targets)):
        body += [f"c{target}:", f"%v{target} = mul i32 %x, {target + 2}",
                 f"call void @sink(i32 %v{target})", "br label %end"]
    counts = [choose.randrange(100000 // cases) for _ in targets]
    return with_weights([*body, "end:", "ret i32 0"], [[100000 - sum(counts), *counts]])


def kernel(steps: int) -> str:
    """An AMDGPU kernel that copies rows through LDS, with a barrier after each eight."""
    body = ["%lane = call i32 @llvm.amdgcn.workitem.id.x()"]
    for step in range(steps):
        body += [f"%i{step} = add i32 %lane, {64 * step}",
                 f"%g{step} = getelementptr i32, ptr addrspace(1) %data, i32 %i{step}",
                 f"%l{step} = getelementptr i32, ptr addrspace(3) %tile, i32 %i{step}",
                 f"%v{step} = load i32, ptr addrspace(1) %g{step}",
                 f"store i32 %v{step}, ptr addrspace(3) %l{step}",
                 *["call void @llvm.amdgcn.sched.barrier(i32 0)"] * (step % 8 == 7)]
    return "\n".join([
        'target triple = "amdgcn-amd-amdhsa"',
        "define amdgpu_kernel void @k(ptr addrspace(1) %data, ptr addrspace(3) %tile) {",
        *body, "ret void", "}"]) + "\n"


def other_functions(count: int) -> str:
    """The text profile of functions that no module has, each with a call target and an inlinee."""
    choose = random.Random(1)

    def name(number: int) -> str:
        return f"_ZN7service6detail11Handler{number:06}7processERKNS_7RequestE"

    lines = []
    for number in range(count):
        counts = [choose.randrange(200) for _ in range(12)]
        lines += [f"{name(number)}:{sum(counts) + 30}:{counts[0]}",
                  *(f" {line + 1}: {each}" for line, each in enumerate(counts)),
                  f" 13: 10 {name(choose.randrange(count))}:10",
                  f" 14: {name(choose.randrange(count))}:20", "  1: 10", "  2: 10"]
    return "\n".join(lines) + "\n"
