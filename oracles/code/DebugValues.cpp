// A build with -g must run like one without, or what is profiled and debugged
// is not what ships.
#include "formats/ir/IRSource.h"
#include "oracles/CheckLines.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/code/SameCode.h"

namespace miscount {

namespace {

struct CodeLine {
  StringRef Function, Text;
  /// The text without what a debug instruction may rightly change.
  std::string Meaning;

  bool operator==(const CodeLine &Other) const {
    return Meaning == Other.Meaning;
  }
};

} // namespace

/// An instruction of MIR, without its flags and the numbers of virtual
/// registers.
static std::string meaningInMIR(StringRef Text) {
  std::string Meaning;
  for (StringRef Word : llvm::split(Text, ' '))
    if (Word.starts_with("%"))
      Meaning += " %";
    else if (Word.starts_with("$") ||
             Word.find_first_of("abcdefghijklmnopqrstuvwxyz") != 0)
      Meaning += cat(" ", Word.rtrim(','));
  return Meaning;
}

/// The instructions of assembly or of MIR.
static std::vector<CodeLine> codeOf(StringRef Output) {
  std::vector<CodeLine> Code;
  StringRef Function;
  bool IsInBody = false;
  for (StringRef Line : llvm::split(Output, '\n')) {
    if (StringRef Name = Line.split("-- Begin function ").second; !Name.empty())
      Function = Name;
    if (Line.starts_with("name:"))
      Function = Line.split(':').second.trim(" '\"");
    IsInBody = Line.starts_with("body:") || (IsInBody && Line != "...");
    StringRef Text = Line.split(';')
                         .first.split(" :: ")
                         .first.split(" debug-")
                         .first.trim()
                         .rtrim(',');
    if (Text.empty() || ir::isDebugInstruction(Text))
      continue;
    if (!IsInBody && Line.starts_with("\t") && llvm::isAlpha(Text[0]))
      Code.push_back({Function, Text, Text.str()});
    else if (IsInBody && Line.starts_with("    ") &&
             !Text.starts_with("liveins:") &&
             !Text.starts_with("successors:") && !Text.starts_with("BUNDLE") &&
             !Text.contains("CFI_INSTRUCTION"))
      Code.push_back({Function, Text, meaningInMIR(Text)});
  }
  return Code;
}

/// The stretch of the pipeline in which the two sides part.
static std::string stageAtFault(const Job &With, const Job &Without,
                                Harness &LLVM) {
  static constexpr std::pair<StringRef, StringRef> Stages[] = {
      {"-stop-after=finalize-isel", "selection"},
      {"-stop-before=si-load-store-opt", "machine-ssa"},
      {"-stop-after=si-load-store-opt", "si-load-store-opt"},
      {"-stop-before=machine-scheduler", "before-scheduling"},
      {"-stop-after=machine-scheduler", "machine-scheduler"},
      {"-stop-before=prologepilog", "allocation"},
      {"-stop-before=postmisched", "after-allocation"},
      {"-stop-after=postmisched", "postmisched"}};
  if (std::optional<StringRef> Pass = With.Flags.value("run-pass"))
    return Pass->str();
  if (With.IsMIR || With.Flags.value("stop-after") ||
      With.Flags.value("stop-before") || With.Flags.value("O0"))
    return "";
  for (auto [Stop, Name] : Stages) {
    // A pipeline that lacks the pass is no crash of LLVM's, so these runs stay
    // out of the history.
    auto Stopped = [&, Flag = Stop.str()](Job J) {
      J.Flags.set(Flag);
      return LLVM.run(J).Output;
    };
    std::string A = Stopped(With), B = Stopped(Without);
    if (codeOf(A) != codeOf(B))
      return Name.str();
  }
  return "after-scheduling";
}

static const Rule DebugValuesRule(
    "same-code", "debug-values", Rule::Twins,
    "The machine code is the same with and without debug instructions.");

/// Lines that match the right code of \p Wrong's function up to \p Wrong.
static std::vector<std::string> checksUpTo(ArrayRef<CodeLine> Code,
                                           size_t Wrong) {
  constexpr size_t Context = 3;
  std::vector<std::string> Checks;
  for (const CodeLine &Line :
       Code.take_front(Wrong + Context).take_back(2 * Context))
    Checks.push_back("CHECK: " + literalPattern(Line.Text));
  return Checks;
}

Verdict checkDebugValues(Subject &Subj) {
  std::optional<Job> With = codeGenJob(Subj.C, Subj.S);
  if (!With)
    return Verdict::notApplicable("LLVM did not finish");
  With->Detail = Job::Plain;
  Job Without = *With;
  Without.Modules = {ir::withoutDebugInstructions(With->Modules[0])};
  if (Without.Modules == With->Modules)
    return Verdict::notApplicable("the input has no debug instructions");
  const Run &Debugged = Subj.S.run(*With), &Plain = Subj.S.run(Without);
  if (!Debugged.finished() || !Plain.finished())
    return Verdict::notApplicable("LLVM did not finish");

  std::vector<CodeLine> Actual = codeOf(Debugged.Seen.Output),
                        Expected = codeOf(Plain.Seen.Output);
  Verdict Result{unsigned(Expected.size()), "LLVM printed no code"};
  auto [Wrong, Right] = std::mismatch(Actual.begin(), Actual.end(),
                                      Expected.begin(), Expected.end());
  if (Wrong == Actual.end() && Right == Expected.end())
    return Result;
  CodeLine End{"", "the end of the code"};
  const CodeLine &Is = Wrong == Actual.end() ? End : *Wrong,
                 &Was = Right == Expected.end() ? End : *Right;
  StringRef Function = Is.Function.empty() ? Was.Function : Is.Function;
  size_t Position = Wrong - Actual.begin();
  Result.report(inFunction(
      Function,
      {Finding::Bug,
       DebugValuesRule.name(),
       stageAtFault(*With, Without, Subj.S.LLVM),
       explain(
           cat("instruction ", Position + 1, " of the output, in ", Function),
           cat(Was.Text, ", as without debug instructions"), Is.Text),
       {*With, checksUpTo(Expected, Position), false, Without}}));
  return Result;
}

} // namespace miscount
