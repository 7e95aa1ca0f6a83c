"""The fuzz targets, from cases/Targets.def."""

import re

from lib.relink import ROOT

TARGETS: list[str] = re.findall(r'^MISCOUNT_TARGET\(.*"(.*)"',
                                (ROOT / "cases/Targets.def").read_text(), re.MULTILINE)
# The one that is about AMDGPU's schedulers. The others are about sample PGO.
AMDGPU_TARGET = "amdgpu-sched"
SAMPLE_PGO_TARGETS = [name for name in TARGETS if name != AMDGPU_TARGET]
