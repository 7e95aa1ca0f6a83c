#include "oracles/code/MachineCode.h"
#include "formats/ir/IRSource.h"
#include "oracles/CheckLines.h"
#include "oracles/FindingDetails.h"

namespace miscount {

/// An instruction of MIR, without its flags and the numbers of virtual
/// registers.
static std::string meaningInMIR(StringRef Text) {
  // A barrier's mask is no code, and assembly has it in a comment.
  if (Text.starts_with("SCHED_BARRIER "))
    return "SCHED_BARRIER";
  std::string Meaning;
  for (StringRef Word : llvm::split(Text, ' '))
    if (Word.starts_with("%"))
      Meaning += " %";
    else if (Word.starts_with("$") ||
             Word.find_first_of("abcdefghijklmnopqrstuvwxyz") != 0)
      Meaning += cat(" ", Word.rtrim(','));
  return Meaning;
}

std::vector<CodeLine> codeOf(StringRef Output) {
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

/// Lines that match the right code of \p Wrong's function up to \p Wrong.
static std::vector<std::string> checksUpTo(ArrayRef<CodeLine> Code,
                                           size_t Wrong) {
  constexpr size_t Context = 3;
  std::vector<std::string> Checks;
  for (const CodeLine &Line :
       Code.take_front(Wrong + Context).take_back(2 * Context))
    Checks.push_back("CHECK: " + literalPattern(Line.Meaning == "SCHED_BARRIER"
                                                    ? Line.Meaning
                                                    : Line.Text));
  return Checks;
}

std::optional<Finding> compareCode(const Run &Checked, const Run &Twin,
                                   StringRef HowTwinDiffers) {
  std::vector<CodeLine> Actual = codeOf(Checked.Seen.Output),
                        Expected = codeOf(Twin.Seen.Output);
  auto [Wrong, Right] = std::mismatch(Actual.begin(), Actual.end(),
                                      Expected.begin(), Expected.end());
  if (Wrong == Actual.end() && Right == Expected.end())
    return std::nullopt;
  CodeLine End{"", "the end of the code"};
  const CodeLine &Is = Wrong == Actual.end() ? End : *Wrong,
                 &Was = Right == Expected.end() ? End : *Right;
  StringRef Function = Is.Function.empty() ? Was.Function : Is.Function;
  size_t Position = Wrong - Actual.begin();
  return inFunction(
      Function,
      {Finding::Bug,
       "",
       "",
       explain(
           cat("instruction ", Position + 1, " of the output, in ", Function),
           cat(Was.Text, ", as ", HowTwinDiffers), Is.Text),
       {Checked.Asked, checksUpTo(Expected, Position), false, Twin.Asked}});
}

} // namespace miscount
