"""The tests of LLVM's test/Transforms that exercise a file of its source."""

from pathlib import Path

from lib import llvm_tests

# For the files that have no folder of their own name, or that other passes use too.
FOLDERS = {
    "BasicBlockUtils": ["SimplifyCFG", "PGOProfile", "SimpleLoopUnswitch", "LowerGuardIntrinsic"],
    "CallPromotionUtils": ["PGOProfile", "WholeProgramDevirt"],
    "CodeExtractor": ["CodeExtractor", "HotColdSplit", "PartialInlining"],
    "ControlHeightReduction": ["PGOProfile"],
    "HotColdSplitting": ["HotColdSplit"],
    "IndirectCallPromotion": ["PGOProfile"],
    "InlineFunction": ["Inline"],
    "Local": ["SimplifyCFG", "JumpThreading", "Inline", "GVN", "Util"],
    "LoopIdiomRecognize": ["LoopIdiom"],
    "LoopPeel": ["LoopUnroll"],
    "LoopRotationUtils": ["LoopRotate"],
    "LoopUnrollRuntime": ["LoopUnroll"],
    "LoopUtils": ["LoopUnroll", "LoopVectorize"],
    "PGOMemOPSizeOpt": ["PGOProfile"],
    "PartialInlining": ["PartialInlining", "CodeExtractor"],
    "ProfDataUtils": ["SimplifyCFG", "Inline", "JumpThreading", "LoopUnroll", "PGOProfile"],
    "SCCPSolver": ["SCCP"],
    "TailRecursionElimination": ["TailCallElim"],
}
# For a pass that is spread over several files.
PREFIXES = {"Inst": "InstCombine", "Sample": "SampleProfile", "VPlan": "LoopVectorize"}


def folders_for(source: Path, file: str) -> list[str]:
    """They are relative to LLVM's test folder."""
    stem = Path(file).stem
    names = FOLDERS.get(stem) or [
        stem, *(folder for prefix, folder in PREFIXES.items() if stem.startswith(prefix))]
    return [f"Transforms/{name}/" for name in dict.fromkeys(names)
            if (source / "test/Transforms" / name).is_dir()]


def tests_for(source: Path, file: str) -> list[Path]:
    """Those with a profile come first, as they were written to reach the updates."""
    root = source / "test"
    tests = [path for folder in folders_for(source, file)
             for path in sorted((root / folder).rglob("*.ll")) if "Inputs" not in path.parts]
    return sorted(tests, key=lambda path: not llvm_tests.has_weights(path))
