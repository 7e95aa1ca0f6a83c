// Reads the dumps that stock tools print between passes.
#include "harness/tools/External.h"

namespace miscount {

/// The module in a dump, without the diagnostics that follow it in the log.
static StringRef moduleIn(StringRef Dump) {
  for (StringRef Start : {"\nwarning: ", "\nremark: ", "\nnote: ", "\n*** "})
    Dump = Dump.split(Start).first;
  return Dump.split('\n').second;
}

std::vector<Stage> readPrintedStages(StringRef Log, StringRef Output) {
  std::vector<Stage> Stages;
  StringRef Silent;
  for (StringRef Dump : llvm::drop_begin(llvm::split(Log, "*** IR "))) {
    StringRef Title = Dump.split(" ***").first;
    if (Title.consume_front("Pass ") && Title.consume_back(" invalidated")) {
      Silent = Silent.empty() ? Title : Silent;
    } else if (Title.starts_with("Dump Before ") && !Silent.empty()) {
      Stages.push_back({std::exchange(Silent, "").str(), moduleIn(Dump).str()});
    } else if (Title.consume_front("Dump After ") &&
               !Title.ends_with(" no change") &&
               !Title.ends_with(" filtered out")) {
      Stages.push_back({Title.split(" on ").first.str(), moduleIn(Dump).str()});
    }
  }
  if (!Silent.empty())
    Stages.push_back({Silent.str(), Output.str()});
  return Stages;
}

static std::vector<MachineBlock> readBlocks(StringRef Dump) {
  std::vector<MachineBlock> Blocks;
  llvm::DenseMap<unsigned, unsigned> Positions;
  for (StringRef Line : llvm::split(Dump, '\n')) {
    if (Line.consume_front("bb.")) {
      Positions[leadingNumber(Line)] = Blocks.size();
      Blocks.push_back({cat("bb.", leadingNumber(Line))});
    } else if (Line.consume_front("  successors: ") && !Blocks.empty()) {
      for (StringRef Edge : llvm::split(Line.split(';').first, ", ")) {
        uint32_t Probability = 0;
        between(Edge, "(", ")").getAsInteger(0, Probability);
        Blocks.back().Successors.push_back(
            leadingNumber(Edge.split("%bb.").second));
        Blocks.back().Probabilities.push_back(Probability);
      }
    }
  }
  for (MachineBlock &Block : Blocks)
    for (unsigned &Successor : Block.Successors)
      Successor = Positions.lookup(Successor);
  return Blocks;
}

std::vector<MachineStep> readPrintedLoaderSteps(StringRef Log, const Job &J) {
  std::vector<unsigned> Loaders;
  if (!J.Flags.isOn("disable-ra-fsprofile-loader"))
    Loaders.push_back(1);
  if (!J.Flags.isOn("disable-layout-fsprofile-loader"))
    Loaders.push_back(2);
  Loaders.push_back(4);

  std::vector<MachineStep> Steps;
  llvm::StringMap<size_t> LoadersSeen;
  for (StringRef Dump : llvm::drop_begin(llvm::split(Log, "*** IR Dump "))) {
    StringRef Function =
        between(Dump, "# Machine code for function ", "\n").rsplit(':').first;
    if (Dump.starts_with("Before")) {
      size_t Turn = std::min(LoadersSeen[Function]++, Loaders.size() - 1);
      Steps.push_back({true, Loaders[Turn], Function.str(), readBlocks(Dump)});
    } else if (!Steps.empty()) {
      Steps.back().After = readBlocks(Dump);
    }
  }
  return Steps;
}

} // namespace miscount
