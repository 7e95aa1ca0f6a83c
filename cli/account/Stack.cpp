#include "cli/account/Stack.h"
#include "BuildConfig.h"
#include "harness/Session.h"
#include "support/Process.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Signals.h"

namespace miscount {

/// \p Frame without parameters, template arguments, return type and place.
static std::string functionIn(StringRef Frame) {
  std::string Whole =
      llvm::join(llvm::split(Frame, "(anonymous namespace)::"), "");
  std::string Name;
  unsigned Depth = 0;
  for (char C : Whole) {
    bool IsOperator = StringRef(Name).rtrim("<=>-").ends_with("operator");
    if (!Depth && C == '(')
      break;
    if (C == '<' && !IsOperator)
      ++Depth;
    else if (C == '>' && Depth)
      --Depth;
    else if (!Depth)
      Name += C;
  }
  for (StringRef Word : llvm::reverse(llvm::to_vector(llvm::split(Name, ' '))))
    // A frame without a symbol has only a path, and one in C has no "(".
    if (!Word.empty() && !Word.contains('/') && !Word.contains('.') &&
        !llvm::isDigit(Word[0]) && Word != "+") {
      Word.consume_front("llvm::");
      return cat(Word, Word.ends_with("operator") ? "()" : "");
    }
  return "";
}

static bool startsWithAny(StringRef Name, ArrayRef<StringRef> Prefixes) {
  return llvm::any_of(
      Prefixes, [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

Stack Stack::fromLog(StringRef Log) {
  Stack Result;
  for (StringRef Line : llvm::split(Log, '\n')) {
    Line = Line.trim();
    if (auto [Number, What] = Line.split(".\t");
        !What.empty() && llvm::all_of(Number, llvm::isDigit)) {
      if (!What.starts_with("Program arguments"))
        Result.Activities.push_back(What.str());
      continue;
    }
    // A frame is "#3 0xADDRESS NAME", or with no symbolizer "3 FILE 0x...
    // NAME".
    if (!Line.consume_front("#") && (Line.empty() || !llvm::isDigit(Line[0])))
      continue;
    std::string Name = functionIn(Line.split(" 0x").second.split(' ').second);
    if (startsWithAny(Name, {"miscount::", "main", "optMain"}))
      break;
    if (!Name.empty() &&
        !startsWithAny(Name, {"sys::PrintStackTrace", "sys::RunSignalHandlers",
                              "SignalHandler", "PrintStackTrace", "__", "_nl_",
                              "raise", "gsignal", "abort", "pthread_kill",
                              "detail::PassModel", "function_ref::"}))
      Result.Frames.push_back(std::move(Name));
  }
  return Result;
}

Stack Stack::fromVerifier(StringRef Log) {
  constexpr size_t MostLines = 10;
  Stack Result;
  Result.LastPass = between(Log, "# After ", "\n");
  if (size_t At = Log.find("*** Bad machine code"); At != StringRef::npos)
    Log = Log.substr(At);
  for (StringRef Line : llvm::split(Log, '\n')) {
    if (Line.empty() || Line.contains("LLVM ERROR") ||
        StringRef(Result.Complaint).count('\n') == MostLines)
      break;
    Result.Complaint += cat(Line, "\n");
  }
  return Result;
}

StringRef Stack::suspect() const {
  for (StringRef Name : Frames)
    if (!startsWithAny(Name, {"std::", "operator", "malloc", "free", "mem", "_",
                              "report_", "llvm_unreachable", "SmallVector",
                              "DenseMap", "StringMap", "SmallPtrSet",
                              "allocate_buffer", "MD5"}))
      return Name;
  return "";
}

std::string Stack::text() const {
  constexpr size_t MostFrames = 16;
  std::string Text;
  for (StringRef Activity : Activities)
    Text += cat(Activity, "\n");
  std::vector<StringRef> Shown;
  for (StringRef Name : Frames) {
    if (llvm::is_contained(Shown, Name))
      continue;
    if (Shown.size() == MostFrames)
      return Text + "...\n";
    size_t Times = llvm::count(Frames, Name);
    Text += cat("#", Shown.size(), " ", Name,
                Times > 1 ? cat(" (", Times, " frames)") : "", "\n");
    Shown.push_back(Name);
  }
  return Text;
}

std::string lastWordsOfLinkedLLVM(const Job &J, unsigned Seconds) {
  // LLVM keeps a reference to this name.
  std::string Program = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  auto Run = [&] {
    setenv("LLVM_SYMBOLIZER_PATH", MISCOUNT_LLVM_TOOLS "/llvm-symbolizer",
           true);
    // The symbolizer would else ask a server for debug info.
    for (const char *Name : {"LLVM_DISABLE_SYMBOLIZATION", "DEBUGINFOD_URLS"})
      unsetenv(Name);
    llvm::sys::PrintStackTraceOnErrorSignal(Program);
    llvm::EnablePrettyStackTrace();
    std::unique_ptr<Harness> LLVM = makeLinkedHarness();
    return Session(*LLVM).run(J).finished() ? 0 : 1;
  };
  return runChild(Run, Seconds).Log;
}

} // namespace miscount
