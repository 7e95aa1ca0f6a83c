#include "oracles/diff/MachineDumps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

namespace miscount {

namespace {

struct Dump {
  std::string Pass;
  /// How often that pass has run on the function before.
  unsigned Turn = 0;
  /// Only what bears on the difference, as flags and classes change their
  /// names.
  std::string Code;
};

using DumpsByFunction = llvm::MapVector<StringRef, std::vector<Dump>>;

} // namespace

static StringRef opcodeIn(StringRef Line) {
  for (StringRef Word : llvm::split(Line.ltrim("0123456789B\t "), ' '))
    if (!Word.empty() && llvm::isUpper(Word[0]))
      return Word;
  return "";
}

static std::string whatMatters(StringRef Line, StringRef Kind) {
  // With live intervals, each line starts with its index and a tab.
  StringRef Text = Line.contains('\t') ? Line.split('\t').second : Line;
  if (Kind == "block-layout")
    return Text.starts_with("bb.") ? cat(between(Text, "%ir-block.", ")"), " ")
                                   : "";
  if (!Text.starts_with("  ") || Text.starts_with("  successors:"))
    return "";
  if (Kind == "emitted-probes")
    return Text.contains("PSEUDO_PROBE")
               ? cat(between(Text, "PSEUDO_PROBE", ", debug-location"), "\n")
               : "";
  if (Kind == "memory-order" || Kind == "clusters")
    return Text.contains(" :: (")
               ? cat(opcodeIn(Text), " ",
                     between(Text, "%ir.", ")").split(',').first, "\n")
               : "";
  StringRef Written = Text.contains(" = ") ? Text.split(" = ").first : "";
  return cat(between(Written, "$", " "), " ", opcodeIn(Text), "\n");
}

static DumpsByFunction readDumps(StringRef Log, StringRef Kind) {
  DumpsByFunction Dumps;
  llvm::StringMap<unsigned> Turns;
  for (StringRef Text :
       llvm::drop_begin(llvm::split(Log, "# *** IR Dump After "))) {
    StringRef Title = Text.split(" ***").first;
    StringRef Function =
        between(Text, "# Machine code for function ", "\n").rsplit(':').first;
    Dump &After = Dumps[Function].emplace_back();
    // The name that -stop-after takes, where the release prints it.
    After.Pass =
        Title.ends_with(")") ? Title.drop_back().rsplit('(').second : Title;
    After.Turn = Turns[cat(Function, "\n", After.Pass)]++;
    for (StringRef Line :
         llvm::split(Text.split("# End machine code").first, '\n'))
      After.Code += whatMatters(Line, Kind);
  }
  return Dumps;
}

static std::pair<std::string, std::string> partingOf(ArrayRef<Dump> A,
                                                     ArrayRef<Dump> B) {
  // Drop all up to the last pass that both have, and after which they agree.
  std::optional<std::string> Agreed;
  for (size_t Left = A.size(); Left && !Agreed; --Left) {
    const Dump &Ours = A[Left - 1];
    const Dump *Theirs = llvm::find_if(B, [&](const Dump &Other) {
      return Other.Pass == Ours.Pass && Other.Turn == Ours.Turn;
    });
    if (Theirs != B.end() && Theirs->Code == Ours.Code) {
      Agreed = Ours.Code;
      A = A.drop_front(Left);
      B = {Theirs + 1, B.end()};
    }
  }
  auto IsUnchanged = [&](const Dump &After) { return After.Code == Agreed; };
  ArrayRef<Dump> FromA = A.drop_while(IsUnchanged),
                 FromB = B.drop_while(IsUnchanged);
  // A change that comes after the other side's says nothing more.
  auto Passed = [](ArrayRef<Dump> All, ArrayRef<Dump> Rest,
                   ArrayRef<Dump> Other) {
    return !Other.empty() &&
           llvm::any_of(All.drop_back(Rest.size()), [&](const Dump &After) {
             return After.Pass == Other[0].Pass && After.Turn == Other[0].Turn;
           });
  };
  return {FromA.empty() || Passed(A, FromA, FromB) ? "" : FromA[0].Pass,
          FromB.empty() || Passed(B, FromB, FromA) ? "" : FromB[0].Pass};
}

std::pair<std::string, std::string>
firstMachinePassApart(StringRef LogOfA, StringRef LogOfB, StringRef Kind) {
  DumpsByFunction OfA = readDumps(LogOfA, Kind), OfB = readDumps(LogOfB, Kind);
  for (const auto &[Function, Ours] : OfA)
    if (const std::vector<Dump> &Theirs = OfB[Function];
        !Theirs.empty() && Theirs.back().Code != Ours.back().Code)
      return partingOf(Ours, Theirs);
  return {};
}

} // namespace miscount
