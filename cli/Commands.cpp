#include "cli/Commands.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <csignal>

namespace miscount {

static constexpr std::errc InternalCode = std::errc::state_not_recoverable;

Error internalFailure(const Twine &Message) {
  return llvm::createStringError(std::make_error_code(InternalCode), Message);
}

Expected<OracleSettings> oracleSettings(const Options &O) {
  for (const std::string &Name : O.Oracles)
    if (Error Problem = findOracle(Name).takeError())
      return Problem;
  return OracleSettings{O.Oracles, /*Thorough=*/true, O.ClusterBytes};
}

static volatile std::sig_atomic_t Interrupted = false;

void catchInterrupts() {
  for (int Signal : {SIGINT, SIGTERM})
    std::signal(Signal, [](int) { Interrupted = true; });
}

bool wasInterrupted() { return Interrupted; }

std::string siblingProgram(StringRef Name) {
  std::string Self = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  return cat(llvm::sys::path::parent_path(Self), "/", Name);
}

static Expected<Outcome> dispatch(const ParsedCommandLine &Line) {
  if (!Line.Problem.empty())
    return failure(Line.Problem);
  return llvm::StringSwitch<Expected<Outcome> (*)(const Options &)>(
             Line.Given.Command)
      .Case("fuzz", runFuzz)
      .Case("check", runCheck)
      .Case("reduce", runReduce)
      .Case("diff", runDiff)
      .Case("bisect", runBisect)
      .Case("observe", runObserve)
      .Case("oracles", runOracles)
      .Case("doctor", runDoctor)(Line.Given);
}

int runMiscount(int Count, const char *const *Arguments) {
  ParsedCommandLine Line = parseCommandLine(Count, Arguments);
  if (!Line.Reply.empty()) {
    llvm::outs() << Line.Reply;
    return NoBug;
  }
  Outcome Said;
  handleAllErrors(
      dispatch(Line).moveInto(Said), [&](const llvm::ErrorInfoBase &Problem) {
        llvm::errs() << "miscount: error: " << Problem.message() << "\n";
        Said.Status = Problem.convertToErrorCode() == InternalCode
                          ? InternalFailure
                          : BadUsage;
        Said.Json["error"] = jsonText(Problem.message());
      });
  Said.Json.try_emplace("findings", json::Array());
  llvm::outs() << (Line.Given.Json ? prettyJson(std::move(Said.Json))
                                   : Said.Text);
  return Said.Status;
}

} // namespace miscount
