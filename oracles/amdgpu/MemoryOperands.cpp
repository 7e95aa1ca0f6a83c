// The scheduler orders and clusters accesses by their memory operands. One that
// claims too little lets aliasing accesses swap, and one that claims too much
// keeps apart what could move.
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/amdgpu/Clusters.h"
#include <map>

namespace miscount {

namespace {

class AccessChecker {
public:
  AccessChecker(const Run &Compiled, const MergeStep &Step, Verdict &Result)
      : Compiled(Compiled), Step(Step), Result(Result) {}

  /// Each returns whether all was right.
  bool checkSizes(bool IsAfter);
  bool checkOffsets(bool IsAfter);
  void checkMergedBytes();

private:
  void report(const Rule &Broken, bool IsAfter, const EncodedAccess &Access,
              StringRef Expected, StringRef Actual, std::string Check,
              std::vector<uint64_t> Right = {},
              std::vector<uint64_t> Wrong = {});

  const Run &Compiled;
  const MergeStep &Step;
  Verdict &Result;
};

} // namespace

static StringRef opcodeOf(const EncodedAccess &Access) {
  StringRef Text = Access.Text;
  return (Text.contains(" = ") ? Text.split(" = ").second : Text)
      .split(' ')
      .first;
}

/// Zero if the size of one of \p Parts is unknown.
static uint64_t bytesOf(ArrayRef<Footprint> Parts) {
  uint64_t Bytes = 0;
  for (const Footprint &Part : Parts) {
    if (!Part.Bytes)
      return 0;
    Bytes += Part.Bytes;
  }
  return Bytes;
}

static int64_t startOf(ArrayRef<Footprint> Parts) {
  return llvm::min_element(Parts,
                           [](const Footprint &A, const Footprint &B) {
                             return A.Offset < B.Offset;
                           })
      ->Offset;
}

void AccessChecker::report(const Rule &Broken, bool IsAfter,
                           const EncodedAccess &Access, StringRef Expected,
                           StringRef Actual, std::string Check,
                           std::vector<uint64_t> Right,
                           std::vector<uint64_t> Wrong) {
  Job Stopped = Compiled.Asked;
  if (!Stopped.Flags.value("run-pass")) {
    Stopped.Flags.remove(IsAfter ? "stop-before" : "stop-after");
    Stopped.Flags.set(
        cat(IsAfter ? "-stop-after=" : "-stop-before=", MergeStep::Pass));
  }
  // Each kind of instruction is selected and merged by code of its own.
  std::string Place =
      cat(IsAfter ? "merged-" : "", opcodeOf(Access).split('_').first.lower());
  Result.report(
      inFunction(Step.Function,
                 {Finding::Bug,
                  Broken.name(),
                  Place,
                  explain(cat(Step.Function, IsAfter ? ", after " : ", before ",
                              MergeStep::Pass, ":\n    ", Access.Text),
                          Expected, Actual),
                  {Stopped, {std::move(Check)}}},
                 std::move(Right), std::move(Wrong)));
}

static const Rule SizeRule("memory-operands", "size", Rule::Invariant,
                           "The memory operands of a load or a store state the "
                           "bytes that its opcode moves.");

bool AccessChecker::checkSizes(bool IsAfter) {
  bool IsRight = true;
  for (const EncodedAccess &Access : IsAfter ? Step.After : Step.Before) {
    uint64_t Stated = bytesOf(Access.Stated), Encoded = bytesOf(Access.Encoded);
    Result.check({}, Stated != 0);
    if (!Stated || Stated == Encoded)
      continue;
    IsRight = false;
    report(SizeRule, IsAfter, Access,
           cat("memory operands of ", Encoded, " bytes"), cat(Stated, " bytes"),
           cat("CHECK-NOT: ", opcodeOf(Access), " {{.*}} :: {{.*}}(s",
               Access.Stated[0].Bytes * 8, ")"),
           {Encoded}, {Stated});
  }
  return IsRight;
}

static const Rule OffsetRule("memory-operands", "offset", Rule::Invariant,
                             "Two accesses through the same registers lie as "
                             "far apart as their memory operands say.");

bool AccessChecker::checkOffsets(bool IsAfter) {
  bool IsRight = true;
  std::map<std::pair<unsigned, unsigned>, const EncodedAccess *> Firsts;
  for (const EncodedAccess &Access : IsAfter ? Step.After : Step.Before) {
    if (Access.HasUnclearAddress || Access.Stated.empty() ||
        !Access.Stated[0].Origin ||
        Access.Stated[0].Origin != Access.Stated.back().Origin)
      continue;
    const EncodedAccess &First =
        *Firsts
             .try_emplace({Access.Encoded[0].Origin, Access.Stated[0].Origin},
                          &Access)
             .first->second;
    auto Encoded = int32_t(startOf(Access.Encoded) - startOf(First.Encoded)),
         Stated = int32_t(startOf(Access.Stated) - startOf(First.Stated));
    Result.check({}, &First != &Access);
    if (Encoded == Stated)
      continue;
    IsRight = false;
    report(
        OffsetRule, IsAfter, Access,
        cat("a memory operand ", Encoded, " bytes from that of ", First.Text),
        cat(Stated, " bytes from it"),
        cat("CHECK-NOT: ", patternOfInstruction(Access.Text, true)));
  }
  return IsRight;
}

static const Rule MergedBytesRule("memory-operands", "merged-bytes",
                                  Rule::Invariant,
                                  "Merged accesses read and write the same "
                                  "bytes as the accesses that they replace.");

void AccessChecker::checkMergedBytes() {
  using Byte = std::tuple<unsigned, bool, int32_t>;
  auto Touched = [](ArrayRef<EncodedAccess> Accesses) {
    std::map<Byte, const EncodedAccess *> Bytes;
    for (const EncodedAccess &Access : Accesses)
      for (const Footprint &Part : Access.Encoded)
        for (uint64_t At = 0; At < Part.Bytes; ++At)
          Bytes.emplace(Byte(Part.Origin, Part.IsWrite, Part.Offset + At),
                        &Access);
    return Bytes;
  };
  if (llvm::any_of(llvm::concat<const EncodedAccess>(Step.Before, Step.After),
                   std::mem_fn(&EncodedAccess::HasUnclearAddress)))
    return;
  Result.check({}, Step.Before.size() != Step.After.size());
  auto Before = Touched(Step.Before), After = Touched(Step.After);
  for (const auto &[Key, Access] : After)
    if (!Before.count(Key))
      return report(
          MergedBytesRule, true, *Access,
          "only bytes that were accessed before",
          cat("also the byte at offset ", std::get<2>(Key)),
          cat("CHECK-NOT: ", patternOfInstruction(Access->Text, false)));
  for (const auto &[Key, Access] : Before)
    if (!After.count(Key))
      return report(MergedBytesRule, true, *Access,
                    "it stays, or another takes over its bytes",
                    cat("none accesses the byte at offset ", std::get<2>(Key)),
                    cat("CHECK: ", patternOfInstruction(Access->Text, false)));
}

static Verdict check(Subject &Subj) {
  const Run &Compiled = runCodeGen(Subj.C, Subj.S);
  if (std::string Why = whyNoSchedule(Compiled);
      !Why.empty() && Compiled.Seen.Schedule.Merges.empty())
    return Verdict::notApplicable(Why);
  Verdict Result =
      Verdict::notApplicable("no access has come to the pass that merges them");
  for (const MergeStep &Step : Compiled.Seen.Schedule.Merges) {
    // The memory operands of MIR are its author's, and merging keeps a wrong
    // one.
    Verdict OfInput;
    AccessChecker Before(Compiled, Step, Subj.C.IsMIR ? OfInput : Result),
        After(Compiled, Step, Result);
    if (Before.checkSizes(/*IsAfter=*/false))
      After.checkSizes(/*IsAfter=*/true);
    if (Before.checkOffsets(/*IsAfter=*/false))
      After.checkOffsets(/*IsAfter=*/true);
    After.checkMergedBytes();
  }
  return Result;
}

const Oracle &memoryOperandsOracle() {
  static const Oracle Self{
      "memory-operands",
      Topic::Schedules,
      "A memory operand states the size and offset of its access; merging or "
      "splitting accesses keeps the same bytes.",
      {Target::AMDGPUSched},
      check};
  return Self;
}

} // namespace miscount
