#include "oracles/amdgpu/waits/Hazards.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

namespace miscount::waits {

using namespace llvm::AMDGPUAS;
using Hazard = std::optional<Caution>;

static void keepGraver(Hazard &Kept, Hazard Other) {
  if (Other && (!Kept || *Other == Caution::None))
    Kept = Other;
}

/// Two writes of one register need no wait if they arrive in order.
static Hazard ofTwoWrites(const WaitCode &Code, const Step &Earlier,
                          Step::Issue As, const Step &Next) {
  if (As.In == Queue::LDS && Next.Issues.size() == 1 &&
      Next.Issues[0].In == Queue::LDS)
    return Caution::SameQueue;
  if (As.On == Shared || !Earlier.Path || !Next.Path ||
      Code.Chip.Generation >= 12)
    return Caution::None;
  if (Earlier.Path == Step::ThroughFlat || Next.Path == Step::ThroughFlat)
    return Caution::SameQueue;
  if (Earlier.Path != Next.Path)
    return Caution::None;
  // Without a processor, LLVM assumes no order.
  bool IsGeneric = Code.Chip.Processor.empty() ||
                   StringRef(Code.Chip.Processor).starts_with("generic");
  return Code.HasSeveralPaths || IsGeneric ? Hazard(Caution::SameQueue)
                                           : std::nullopt;
}

static Hazard throughRegisters(const WaitCode &Code, const Step &Earlier,
                               Step::Issue As, const Step &Next) {
  Hazard Found;
  for (RegisterSpan Result : Earlier.Results)
    for (const Step::Operand &Operand : Next.Operands) {
      if (!Operand.Span.wholeRegisters().overlaps(Result))
        continue;
      keepGraver(Found, Operand.IsNominal || !Operand.Span.overlaps(Result)
                            ? Caution::UnreadOperand
                        : Operand.IsWrite ? ofTwoWrites(Code, Earlier, As, Next)
                                          : Caution::None);
    }
  return Found;
}

/// Whether, in some domain, \p NoAlias names all that \p Scopes has there.
static bool areDeclaredApart(const mir::Function &F, StringRef Scopes,
                             StringRef NoAlias) {
  auto Own = F.Nodes->lookup(Scopes), Excluded = F.Nodes->lookup(NoAlias);
  auto DomainOf = [&](StringRef Scope) {
    auto Operands = F.Nodes->lookup(Scope);
    return Operands.size() > 1 ? Operands[1] : "";
  };
  return llvm::any_of(Own, [&](StringRef Scope) {
    return llvm::all_of(Own, [&](StringRef Other) {
      return DomainOf(Other) != DomainOf(Scope) ||
             llvm::is_contained(Excluded, Other);
    });
  });
}

static Hazard throughLDS(const WaitCode &Code, const Step &Load,
                         const Step &Next) {
  // LLVM tells this many sets of scopes apart, and none before release 18.
  constexpr unsigned TrackedScopes = 8;
  mir::MemoryOperand Written;
  for (const mir::MemoryOperand &Memory : Load.Code->Memory)
    if (Memory.Stores && Memory.AddressSpace == LOCAL_ADDRESS)
      Written = Memory;
  Hazard Found;
  for (const mir::MemoryOperand &Memory : Next.Code->Memory) {
    if (Memory.AddressSpace != LOCAL_ADDRESS &&
        Memory.AddressSpace != FLAT_ADDRESS)
      continue;
    if (areDeclaredApart(Code.Function, Written.Scopes, Memory.NoAlias) ||
        areDeclaredApart(Code.Function, Memory.Scopes, Written.NoAlias)) {
      if (Code.ScopeCount > TrackedScopes || Code.Chip.Release < 18 ||
          Memory.Pointer.empty() || Written.Scopes.empty())
        keepGraver(Found, Caution::MayAlias);
      continue;
    }
    bool ReachesLDS = !Next.Issues.empty() && Next.Issues.back().On == Shared;
    // Where LLVM asks alias analysis, that may know more than the scopes say.
    bool MayBeProvedApart = Memory.hasAliasInfo() && !Written.Scopes.empty() &&
                            (Memory.Pointer != Written.Pointer);
    keepGraver(Found, ReachesLDS && !MayBeProvedApart ? Caution::None
                                                      : Caution::MayAlias);
  }
  return Found;
}

static bool overwritesScalarLoad(const Step &Load, const Step &Next) {
  for (const mir::MemoryOperand &Read : Load.Code->Memory)
    for (const mir::MemoryOperand &Write : Next.Code->Memory)
      if (Read.Loads && !Read.IsInvariant && Write.Stores &&
          Read.Pointer.starts_with("%") && Read.Pointer == Write.Pointer)
        return true;
  return false;
}

Hazard hazardBetween(const WaitCode &Code, const Step &Earlier, Step::Issue As,
                     const Step &Next) {
  if (Earlier.LoadsToLDS && Next.AsksForLoadsToLDS)
    return Caution::None;
  if (!Next.Code || Next.Kind == Step::End)
    return std::nullopt;
  // A caller takes it that only stores are still in flight.
  if (Next.Kind == Step::Return)
    return As.On == Stores          ? Hazard()
           : Earlier.IsInvalidation ? Caution::Convention
                                    : Caution::None;
  // The callee waits for its arguments.
  if (Next.Kind == Step::Call && As.In != Queue::Scalar &&
      As.In != Queue::Message)
    return std::nullopt;
  if (Earlier.LoadsToLDS)
    return Next.LoadsToLDS ? std::nullopt : throughLDS(Code, Earlier, Next);
  if (As.In == Queue::Scalar && Earlier.Code && Next.Kind != Step::Call &&
      overwritesScalarLoad(Earlier, Next))
    return Caution::None;
  return throughRegisters(Code, Earlier, As, Next);
}

} // namespace miscount::waits
