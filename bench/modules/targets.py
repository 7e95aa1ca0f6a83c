"""The fuzz targets, from cases/Targets.def."""

import re

from lib.relink import ROOT

TARGETS: list[str] = re.findall(r'^MISCOUNT_TARGET\(.*"(.*)"',
                                (ROOT / "cases/Targets.def").read_text(), re.MULTILINE)
AMDGPU_TARGET = "amdgpu-sched"
PASSES_TARGET = "passes"
CODEGEN_TARGET = "codegen"
TRAINING_TARGET = "training"
SAMPLE_PGO_TARGETS = [name for name in TARGETS if name not in (
    AMDGPU_TARGET, PASSES_TARGET, CODEGEN_TARGET, TRAINING_TARGET)]
