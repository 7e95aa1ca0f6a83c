"""A module of any size with its true profile, for benchmarks."""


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
        if number % 2 == 0:
            module.append(f"call void @f{number + 1}(){at[-2]}")
            profile += [f" {2 * branches + 1}: f{number + 1}:100", "  1: 100"]
        module += [f"ret void{at[-1]}", "}"]
    module += ["!llvm.dbg.cu = !{!0}", "!llvm.module.flags = !{!2}"]
    module += [f"!{number} = {node}" for number, node in enumerate(nodes)]
    return "\n".join(module) + "\n", "\n".join(profile) + "\n"
