// The parts of the external harness.
#pragma once

#include "harness/Harness.h"

namespace miscount {

Expected<std::unique_ptr<Harness>> makeExternalHarness(StringRef ToolFolder);

/// As Harness::knowsOption, but tries an option that no list of opt's shows.
bool acceptsOption(Harness &LLVM, StringRef Name);

/// Reads what opt's -print-changed wrote.
std::vector<Stage> readPrintedStages(StringRef Log, StringRef Output);

/// Reads the MIR that llc printed around each MIR loader of \p J.
std::vector<MachineStep> readPrintedLoaderSteps(StringRef Log, const Job &J);

/// Reads what llc printed after each pass.
std::vector<FlowTrace> readPrintedFlows(StringRef Log);

/// Completes \p Observed from the files that a ThinLink job left in \p Folder.
void readThinLinkFiles(const Job &J, StringRef Folder, Observation &Observed);

} // namespace miscount
