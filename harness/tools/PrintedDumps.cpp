// Reads the dumps that stock tools print between passes.
#include "formats/ir/WeightSites.h"
#include "harness/tools/External.h"
#include "support/Archive.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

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

/// \p Labels are those of the function's IR, by position.
static std::vector<FlowBlock>
readMachineBlocks(StringRef Dump,
                  const llvm::StringMap<unsigned> &Labels = {}) {
  std::vector<FlowBlock> Blocks;
  llvm::DenseMap<unsigned, unsigned> Positions;
  for (StringRef Line : llvm::split(Dump, '\n')) {
    // With slot indexes, each line has a column for them.
    if (Line.contains('\t'))
      Line = Line.split('\t').second;
    if (Line.consume_front("bb.")) {
      Positions[leadingNumber(Line)] = Blocks.size();
      Blocks.push_back({cat("%bb.", leadingNumber(Line))});
      StringRef Label = Line.drop_while(llvm::isDigit);
      Label = Label.consume_front(".")
                  ? Label.split(" (").first.rtrim(':')
                  : Label.split("%ir-block.").second.take_while(llvm::isDigit);
      if (auto Found = Labels.find(Label); Found != Labels.end())
        Blocks.back().Origin = Found->second;
    } else if (Blocks.empty()) {
      continue;
    } else if (FlowBlock &Block = Blocks.back();
               Line.consume_front("  successors: ")) {
      for (StringRef Edge : llvm::split(Line.split(';').first, ", ")) {
        Block.Successors.push_back(leadingNumber(Edge.split("%bb.").second));
        if (uint64_t Weight = 0;
            !between(Edge, "(", ")").getAsInteger(0, Weight))
          Block.Weights.push_back(Weight);
      }
    } else {
      // Only its opcode's name tells a call from another use of a symbol.
      static const llvm::Regex Call(
          "(^| )(CALL[^ ]*|BL|SI_CALL[^ ]*|(SI_)?TCRETURN[^ ]*|TAILJMP[^ ]*) "
          "[^@:]*@(\"[^\"]*\"|[^ ,]*)");
      llvm::SmallVector<StringRef, 6> Parts;
      if (!Line.contains('@') || !Call.match(Line, &Parts))
        continue;
      Block.Calls.push_back(ir::unquote(Parts[4]));
      if (Parts[2].ends_with_insensitive("cc"))
        Block.Ending = FlowBlock::ConditionalTailCall;
    }
  }
  for (FlowBlock &Block : Blocks)
    for (unsigned &Successor : Block.Successors)
      Successor = Positions.lookup(Successor);
  return Blocks;
}

static std::vector<MachineBlock> readBlocks(StringRef Dump) {
  std::vector<MachineBlock> Blocks;
  for (const FlowBlock &Read : readMachineBlocks(Dump)) {
    Blocks.push_back({Read.Name.substr(1),
                      Read.Successors,
                      {Read.Weights.begin(), Read.Weights.end()}});
    Blocks.back().Probabilities.resize(Read.Successors.size());
  }
  return Blocks;
}

static std::vector<FlowBlock> flowBlocksOf(const ir::Module &M,
                                           const ir::Function &F) {
  std::vector<FlowBlock> Blocks;
  llvm::StringMap<StringRef> Frozen;
  for (const ir::Block &B : F.Blocks) {
    StringRef Last = B.terminator().Opcode;
    Blocks.push_back(
        {cat("%", ir::unquote(B.Label.empty() ? F.entryLabel() : B.Label)),
         Last == "switch"                           ? FlowBlock::Switch
         : Last == "unreachable"                    ? FlowBlock::Unreachable
         : Last == "br" && B.Successors.size() == 2 ? FlowBlock::Branch
                                                    : FlowBlock::Other,
         B.Successors});
    for (const ir::Instruction &I : B.Instructions)
      if (I.isCall() && !I.CallsPointer)
        Blocks.back().Calls.push_back(I.Callee);
      else if (I.Opcode == "freeze")
        Frozen[I.Result] = I.Operation.rsplit(' ').second;
  }
  for (const ir::WeightSite &Site : ir::weightSitesOf(M, F)) {
    FlowBlock &Block = Blocks[Site.Block];
    StringRef Name = Frozen.contains(Site.Condition) ? Frozen[Site.Condition]
                                                     : Site.Condition;
    // A number means another value in each dump.
    if (Name.size() < 2 || Name[0] != '%' || llvm::isDigit(Name[1]))
      Name = "";
    if (Site.Kind == ir::WeightSite::Select)
      Block.Selects.push_back(
          {Name.str(), Site.hasShares() ? Site.Weights[0] / Site.total() : -1});
    if (Site.isTerminator() && Site.Weights.size() == Site.ways())
      Block.Weights = Site.Weights;
    if (Site.Kind == ir::WeightSite::Branch)
      Block.Condition = Name;
  }
  return Blocks;
}

/// Gives \p Stage the frequencies that -print-machine-bfi has listed.
static void addFrequencies(StringRef Listing, FlowStage &Stage) {
  std::map<std::string, uint64_t> ByName;
  for (StringRef Line : llvm::drop_begin(llvm::split(Listing, "\n - BB")))
    ByName[cat("%bb.", leadingNumber(Line))] =
        leadingNumber(Line.split(", int = ").second);
  Stage.HasFrequencies = ByName.size() == Stage.Blocks.size();
  for (FlowBlock &Block : Stage.Blocks)
    Block.Frequency = ByName[Block.Name];
}

std::vector<FlowTrace> readPrintedFlows(StringRef Log) {
  llvm::MapVector<StringRef, FlowTrace> Flows;
  // The stage of a function that a dump has shown last.
  std::map<StringRef, std::string> Shown;
  std::map<std::pair<StringRef, StringRef>, unsigned> Instances;
  auto Add = [&](StringRef Function, StringRef Pass, bool IsMachineCode,
                 std::vector<FlowBlock> Blocks) {
    unsigned Instance = Instances[{Function, Pass}]++;
    std::string Packed = pack(Blocks);
    if (!Blocks.empty() && std::exchange(Shown[Function], Packed) != Packed)
      Flows[Function].Stages.push_back(
          {Pass.str(), Instance, IsMachineCode, false, std::move(Blocks)});
  };
  llvm::BumpPtrAllocator Memory;
  llvm::UniqueStringSaver Names(Memory);
  std::map<StringRef, llvm::StringMap<unsigned>> Labels;
  for (StringRef Dump : llvm::drop_begin(llvm::split(Log, "*** IR Dump "))) {
    auto [Title, Rest] = Dump.split('\n');
    StringRef Pass = Title.starts_with("Before")
                         ? ""
                         : Title.split(") ***").first.rsplit('(').second;
    auto [Body, Listing] = Rest.split("block-frequency-info: ");
    if (StringRef Head = between(Body, "# Machine code for function ", "\n");
        !Head.empty()) {
      StringRef Function = Head.rsplit(':').first;
      if (Pass != "irtranslator" || !Head.contains("FailedISel"))
        Add(Function, Pass, true, readMachineBlocks(Body, Labels[Function]));
    } else if (Body.starts_with("; ModuleID")) {
      ir::Module M(moduleIn(Dump));
      StringRef Only = between(Title, "(function: ", ")");
      for (const ir::Function &F : M.Functions) {
        StringRef Function = Names.save(F.Name);
        if (F.Blocks.empty() || (!Only.empty() && Only != Function))
          continue;
        std::vector<FlowBlock> Blocks = flowBlocksOf(M, F);
        for (auto [Position, Block] : llvm::enumerate(Blocks))
          Labels[Function][Block.Name.substr(1)] = Position;
        Add(Function, Pass, false, std::move(Blocks));
      }
    }
    // The next pass has asked for these, so they are of the latest stage.
    if (auto *Found = Flows.find(Listing.split('\n').first);
        Found != Flows.end() && Found->second.Stages.back().IsMachineCode)
      addFrequencies(Listing.split("block-frequency-info: ").first,
                     Found->second.Stages.back());
  }
  std::vector<FlowTrace> Traces;
  for (auto &[Function, Trace] : Flows)
    Traces.push_back({Function.str(), std::move(Trace.Stages)});
  return Traces;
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
