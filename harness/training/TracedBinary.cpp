#include "harness/training/TracedBinary.h"
#include "harness/Job.h"
#include "llvm/ADT/MapVector.h"

namespace miscount {

/// Such a function's jump to its own start is a call, and not a loop.
static bool hasOwnTailCall(const ir::Function *F) {
  return F && llvm::any_of(F->Blocks, [&](const ir::Block &B) {
           return llvm::any_of(B.Instructions, [&](const ir::Instruction &I) {
             return I.Callee == F->Name && I.Operation.contains("tail call ");
           });
         });
}

/// llvm-profgen drops a sample from the first two instructions of a function,
/// or from the last two before a return.
static bool isInBody(const TracedBinary &Traced, uint64_t Address) {
  const Executable &Binary = Traced.Binary;
  const Executable::Function *F = Binary.functionAt(Address);
  if (!F)
    return false;
  unsigned First = Traced.Run.sizeAt(F->Start);
  uint64_t Next = Address + Traced.Run.sizeAt(Address) - Executable::Base;
  return First && Address > F->Start + First && Binary.File[Next] != '\xC3';
}

TracedBinary::TracedBinary(StringRef Object, const ir::Module &Optimised,
                           unsigned TimeLimitSeconds, bool ReversesSections) {
  Problem =
      toString(Executable::link(Object, ReversesSections).moveInto(Binary));
  if (Problem.empty())
    Problem = (Run = emulate(Binary, TimeLimitSeconds)).Problem;
  if (!Problem.empty())
    return;

  llvm::DenseMap<std::pair<uint32_t, uint32_t>, bool> AreTailCalls;
  auto IsTailCall = [&](const TakenBranch &Jump) {
    auto [Known, IsNew] = AreTailCalls.try_emplace({Jump.From, Jump.To});
    if (const Executable::Function *To =
            IsNew ? Binary.functionAt(Jump.To) : nullptr;
        To && To->Start == Jump.To && !To->isPart()) {
      const Executable::Function *From = Binary.functionAt(Jump.From);
      bool IsInside =
          From == To || (From && From->isPart() &&
                         StringRef(From->Name).starts_with(To->Name + "."));
      Known->second = !IsInside || hasOwnTailCall(Optimised.function(To->Name));
    }
    return Known->second;
  };
  llvm::DenseMap<std::pair<unsigned, uint32_t>, unsigned> Callees;
  Contexts.emplace_back();
  unsigned Now = 0;
  for (auto [Position, Branch] : llvm::enumerate(Run.Branches)) {
    if (Branch.Kind == TakenBranch::Return) {
      while (Contexts[Now].IsTailCall)
        Now = Contexts[Now].Caller;
      Now = Contexts[Now].Caller;
    } else if (Branch.Kind == TakenBranch::Call || IsTailCall(Branch)) {
      auto [Callee, IsNew] =
          Callees.try_emplace({Now, Branch.From}, Contexts.size());
      if (IsNew)
        Contexts.push_back(
            {Now, Branch.From, Branch.Kind == TakenBranch::Jump});
      Now = Callee->second;
    } else if (Binary.isCode(Branch.To) && isInBody(*this, Branch.From)) {
      // Two samples share a branch, and only this kind is not counted itself.
      if (const auto *To = Binary.functionAt(Branch.To);
          To && To->Start != Branch.To)
        SampleEnds.push_back(Position);
    }
    ContextAfter.push_back(Now);
  }
  if (Run.IsEndless && SampleEnds.empty())
    Problem = EmulatedRun::WhyEndless;
  else if (Run.IsEndless)
    Run.Branches.resize(SampleEnds.back() + 1);
  else
    SampleEnds.push_back(Run.Branches.size() - 1);
}

bool TracedBinary::isCall(size_t Branch) const {
  const TakenBranch &Taken = Run.Branches[Branch];
  return Taken.Kind == TakenBranch::Call ||
         (Taken.Kind == TakenBranch::Jump &&
          ContextAfter[Branch] != ContextAfter[Branch - 1]);
}

static std::string hex(uint64_t Number) {
  return llvm::utohexstr(Number, /*LowerCase=*/true);
}

/// The branches from \p First to \p Last, in a process whose addresses are
/// greater by \p Shift.
static std::string sampleText(const TracedBinary &Traced, size_t First,
                              size_t Last, bool HasStack, uint64_t Shift) {
  ArrayRef<TakenBranch> Branches = Traced.Run.Branches;
  // The address of a sample lies near its last branch.
  const TakenBranch &Latest = Branches[Last];
  uint64_t Leaf = Traced.Binary.isCode(Latest.To) ? Latest.From : Latest.To;
  std::string Text = cat(" ", hex(Leaf + Shift), HasStack ? "\n" : "");
  for (unsigned Frame = Traced.ContextAfter[Last]; HasStack && Frame > 1;
       Frame = Traced.Contexts[Frame].Caller)
    if (const TracedBinary::Context &Call = Traced.Contexts[Frame];
        !Call.IsTailCall)
      Text +=
          cat(" ", hex(Call.Site + Traced.Run.sizeAt(Call.Site) + Shift), "\n");
  for (const TakenBranch &Branch :
       llvm::reverse(Branches.slice(First, Last - First + 1)))
    Text += cat(" 0x", hex(Branch.From + Shift), "/0x", hex(Branch.To + Shift),
                "/P/-/-/0");
  return Text + "\n";
}

std::string perfScript(const TracedBinary &Traced, const SampleStyle &Style) {
  constexpr size_t UsualBranches = 16;
  size_t Processes = Style.LoadAddresses.size();
  auto StartOf = [&](size_t Process) {
    uint64_t Given = Style.LoadAddresses[Process];
    return Given ? Given : Executable::CodeStart;
  };
  // Equal samples are written once, after their number.
  llvm::MapVector<std::string, std::pair<size_t, uint64_t>,
                  llvm::StringMap<unsigned>>
      Samples;
  size_t First = 0, Turn = 0;
  for (size_t Last : Traced.SampleEnds)
    if (Last >= First + UsualBranches || Last == Traced.SampleEnds.back()) {
      size_t Process = Turn++ % Processes;
      auto &[Owner, Count] = Samples[sampleText(
          Traced, std::exchange(First, Last), Last, Style.HasStacks,
          StartOf(Process) - Executable::CodeStart)];
      Owner = Process;
      ++Count;
    }

  std::string Text;
  for (size_t Process = 0; Process < Processes; ++Process) {
    Text += cat("PERF_RECORD_MMAP2 ", 100 + Process, "/", 100 + Process,
                ": [0x", hex(StartOf(Process)), "(0x",
                hex(Traced.Binary.DataStart - Executable::CodeStart), ") @ 0x",
                hex(Executable::Page), " 08:01 1 0]: r-xp /",
                ProfiledBinaryName, "\n");
    for (const auto &[Sample, Seen] : Samples)
      if (Style.Interleaves ? Process + 1 == Processes : Seen.first == Process)
        Text += cat(Seen.second > 1 ? cat(Seen.second, "\n") : "", Sample);
  }
  return Text;
}

} // namespace miscount
