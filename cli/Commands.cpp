#include "cli/Commands.h"
#include "harness/Fixed.h"
#include "oracles/Rule.h"
#include "support/Process.h"
#include "llvm/ADT/StringSwitch.h"
#include <csignal>

namespace miscount {

static constexpr std::errc InternalCode = std::errc::state_not_recoverable;

Error internalFailure(const Twine &Message) {
  return llvm::createStringError(std::make_error_code(InternalCode), Message);
}

void reportError(Error Problem, Outcome &Response) {
  handleAllErrors(std::move(Problem), [&](const llvm::ErrorInfoBase &Cause) {
    llvm::errs() << "miscount: error: " << Cause.message() << "\n";
    Response.Status =
        Cause.convertToErrorCode() == InternalCode ? InternalFailure : BadUsage;
    Response.Json["error"] = jsonText(Cause.message());
  });
}

void reportShortfall(Error Problem, Outcome &Response) {
  bool HasBug = Response.Status == FoundBug;
  reportError(std::move(Problem), Response);
  if (HasBug)
    Response.Status = FoundBug;
}

Error checkSignature(StringRef Signature) {
  auto [OracleName, Rest] = Signature.split('/');
  StringRef RuleName = Rest.split('/').first;
  if (Error Problem = findOracle(OracleName).takeError())
    return Problem;
  // Any crash counts as the same failure as any other.
  if (findRule(OracleName, RuleName) || Signature == "crash")
    return Error::success();
  std::vector<StringRef> Names;
  for (const Rule *Declared : allRules())
    if (Declared->Oracle == OracleName)
      Names.push_back(Declared->Name);
  return failure("'" + Signature + "' names no rule of " + OracleName +
                 "; its rules are " + llvm::join(Names, ", "));
}

Expected<OracleSettings> oracleSettings(const Options &O) {
  for (const std::string &Name : O.Oracles)
    if (Error Problem = findOracle(Name).takeError())
      return Problem;
  return OracleSettings{O.Oracles, Effort::Thorough, O.ClusterBytes};
}

static volatile std::sig_atomic_t Interrupted = false;

void catchInterrupts() {
  for (int Signal : {SIGINT, SIGTERM, SIGHUP})
    std::signal(Signal, [](int) { Interrupted = true; });
}

bool wasInterrupted() { return Interrupted; }

void forgetInterrupt() { Interrupted = false; }

/// Leaves a command that runs only the fixed LLVM to the program that links it,
/// where that LLVM runs in process and gives coverage.
static Error handOverToFixed(Options &O, ArrayRef<const char *> Arguments) {
  if (!llvm::is_contained({"fuzz", "check", "lit", "reduce"}, O.Command) ||
      !meansFixed(O.llvm()))
    return Error::success();
  if (isFixedProgram()) {
    O.LLVMs[0].clear();
    return Error::success();
  }
  Expected<std::string> Program = findFixedProgram();
  if (!Program)
    return Program.takeError();
  execute(*Program,
          std::vector<std::string>(Arguments.begin(), Arguments.end()));
  return failure("cannot run '" + *Program + "'");
}

static Expected<Outcome> dispatch(ParsedCommandLine &Line,
                                  ArrayRef<const char *> Arguments) {
  if (!Line.Problem.empty())
    return failure(Line.Problem);
  if (Error Problem = handOverToFixed(Line.Given, Arguments))
    return Problem;
  return llvm::StringSwitch<Expected<Outcome> (*)(const Options &)>(
             Line.Given.Command)
      .Case("fuzz", runFuzz)
      .Case("check", runCheck)
      .Case("lit", runLit)
      .Case("audit", runAudit)
      .Case("audit-plugin", runAuditPlugin)
      .Case("reduce", runReduce)
      .Case("diff", runDiff)
      .Case("bisect", runBisect)
      .Case("report", runReport)
      .Case("observe", runObserve)
      .Case("bugs", runBugs)
      .Case("edit", runEdit)
      .Case("oracles", runOracles)
      .Case("doctor", runDoctor)(Line.Given);
}

int runMiscount(int Count, const char *const *Arguments) {
  ParsedCommandLine Line = parseCommandLine(Count, Arguments);
  if (!Line.Reply.empty()) {
    llvm::outs() << Line.Reply;
    return NoBug;
  }
  Outcome Response;
  reportError(
      dispatch(Line, {Arguments + 1, Arguments + Count}).moveInto(Response),
      Response);
  Response.Json.try_emplace("findings", json::Array());
  json::Value Fields = std::move(Response.Json);
  llvm::outs() << (Line.Given.Json ? prettyJson(Fields) : Response.Text);
  llvm::outs().flush();
  // A reader that has left, as head does, wanted no more.
  if (std::error_code Lost = llvm::outs().error();
      Lost && Lost != std::errc::broken_pipe)
    reportShortfall(
        failure("cannot write to standard output: " + Lost.message()),
        Response);
  llvm::outs().clear_error();
  llvm::errs().clear_error();
  return Response.Status;
}

} // namespace miscount
