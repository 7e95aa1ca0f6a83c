#include "harness/Death.h"
#include "llvm/Support/Path.h"
#include <cerrno>
#include <csignal>
#include <cstring>

using namespace llvm;

namespace miscount {

static StringRef lineWith(StringRef Log, StringRef Phrase) {
  size_t At = Log.find(Phrase);
  return At == StringRef::npos
             ? StringRef()
             : Log.slice(Log.rfind('\n', At) + 1, Log.find('\n', At));
}

/// The first words of \p Text that are plain words, joined by dashes.
static std::string slug(StringRef Text) {
  std::vector<std::string> Words;
  for (StringRef Word : split(Text, ' '))
    if (Word = Word.rtrim(".,:!");
        !Word.empty() && Words.size() < 8 &&
        all_of(Word, [](char C) { return isAlpha(C) || C == '-'; }))
      Words.push_back(Word.lower());
  return join(Words, "-");
}

std::string runningPass(StringRef Log) {
  StringRef Rest = Log.rsplit("Running pass ").second;
  if (Rest.empty())
    return "";
  return slug(Rest.drop_front().take_until(
      [](char C) { return StringRef("\"'<(/").contains(C); }));
}

static std::string assertionSlug(StringRef Line) {
  StringRef Condition = Line.split("Assertion `").second;
  if (Condition.contains('"'))
    return slug(between(Condition, "\"", "\""));
  std::string Words = Condition.rsplit('\'').first.str();
  std::replace_if(
      Words.begin(), Words.end(), [](char C) { return !isAlpha(C); }, ' ');
  return slug(Words);
}

/// Without the program, the folder of its source and the function's type.
static std::string shortAssertion(StringRef Line) {
  auto [Head, Rest] = Line.split("Assertion `");
  return cat(sys::path::filename(between(Head, ": ", ": ")), ": Assertion `",
             Rest);
}

/// The first line of \p Log that is neither a warning nor IR which opt dumped.
static StringRef verifierMessage(StringRef Log) {
  size_t LastDump = Log.rfind("*** IR Dump ");
  bool HasDump = LastDump != StringRef::npos;
  for (StringRef Line : split(Log.substr(HasDump ? LastDump : 0), '\n')) {
    StringRef Word = Line.split(' ').first;
    bool IsIR = Word.empty() || !isAlpha(Word[0]) || Word.ends_with(":") ||
                is_contained({"define", "declare", "attributes", "target",
                              "source_filename", "module", "uselistorder"},
                             Word);
    if (!Line.empty() && !Line.contains_insensitive("warning") &&
        !(HasDump && IsIR))
      return Line;
  }
  return "";
}

Death describeDeath(const Observation &Observed) {
  StringRef Log = Observed.Log, Line;
  auto Has = [&](StringRef Phrase) {
    return !(Line = lineWith(Log, Phrase)).empty();
  };
  if (!Observed.Trouble.empty())
    return {"error", "", Observed.Trouble};
  Death Result;
  std::string Pass = runningPass(Log), Detail, Message;
  if (Observed.Ending == Observation::TimedOut) {
    Result.Kind = "time-out";
    Line = "it was still running at the time limit";
  } else if (Has("Bad machine code: ")) {
    Result.Kind = "machine-verifier";
    Pass.clear();
    Detail = slug(Line.split(": ").second);
  } else if (Observed.Ending == Observation::InvalidOutput) {
    Result.Kind = "ir-verifier";
    Pass.clear();
    Line = verifierMessage(Log);
    Detail = slug(Line);
  } else if (Has("Assertion `")) {
    Result.Kind = "assertion";
    Detail = assertionSlug(Line);
    Message = shortAssertion(Line);
  } else if (Has("aborted due to an unhandled Error") ||
             Has("Unchecked Expected<T> contained error")) {
    // Only a build with assertions checks that an Error was handled.
    Result.Kind = "assertion";
    StringRef Dropped = between(Log.substr(Log.find(Line)), "\n", "\n");
    Detail = slug(cat("unhandled ", Dropped.split(':').first));
    Message = cat(Line, " ", Dropped);
  } else if (Has("UNREACHABLE executed")) {
    Result.Kind = "unreachable";
    Line = Log.take_front(Log.find(Line)).rtrim().rsplit('\n').second;
    Detail = slug(Line);
  } else if (Has("out of memory") || Has("bad_alloc")) {
    Result.Kind = "out-of-memory";
  } else if (Has("LLVM ERROR: ")) {
    Result.Kind = "fatal-error";
    Detail = slug(Line.split("LLVM ERROR: ").second.split(':').first);
  } else if (Has("runtime error: ") || Has("Sanitizer: ")) {
    Result.Kind = "sanitizer";
    Detail = slug(Line.rsplit(": ").second.split(" on ").first);
  } else if (Has("Killed by signal: ")) {
    Result.Kind = slug(Line.split(": ").second);
  } else {
    Result.Kind = "error";
    Line = Has("error") ? Line : Log.trim().split('\n').first;
    Detail = slug(Line.rsplit(": ").second);
  }
  Result.Place = cat(Pass, Pass.empty() || Detail.empty() ? "" : ":", Detail);
  Result.Message = Message.empty() ? Line.str() : Message;
  return Result;
}

unsigned timeLimitFor(const Job &J, unsigned Base) {
  size_t Bytes = J.Profile.size() + J.Samples.size() / 10;
  for (const std::string &Module : J.Modules)
    Bytes += Module.size();
  return Base + Bytes / 20000;
}

Observation troubled(std::string Cause) {
  Observation Result{Observation::Rejected, "", Cause};
  Result.Trouble = std::move(Cause);
  return Result;
}

std::string troubleOf(StringRef Program, const ChildResult &Child) {
  StringRef Log = Child.Log;
  if (Child.Status == 0)
    return "";
  for (int Code : {ENOSPC, EDQUOT, EFBIG})
    if (Log.contains(cat(": ", strerror(Code), "\n")))
      return cat(Program,
                 " cannot write in the temporary folder: ", strerror(Code));
  if (Child.Status == -SIGXFSZ)
    return cat(Program,
               " cannot write in the temporary folder: ", strerror(EFBIG));
  // The shell and the dynamic loader use these, and LLVM never does.
  if (Child.Status == 126 || Child.Status == 127)
    return cat(
        Program, " cannot be run: it exits with ", Child.Status,
        Log.trim().empty() ? "" : " and says: ", Log.trim().split('\n').first);
  if (Child.Status == -SIGKILL && !Child.TimedOut)
    return cat(Program, " was killed from outside, as for lack of memory");
  if (is_contained({SIGINT, SIGTERM, SIGHUP, SIGQUIT}, -Child.Status))
    return cat(Program, " was ended from outside: ", strsignal(-Child.Status));
  return "";
}

Observation::EndingKind endingOf(const ChildResult &Child) {
  auto Says = [&](std::initializer_list<StringRef> Phrases) {
    return any_of(Phrases, [&](StringRef Phrase) {
      return StringRef(Child.Log).contains(Phrase);
    });
  };
  if (Child.TimedOut)
    return Observation::TimedOut;
  if (Child.Status == 0)
    return Observation::Finished;
  // llc only warns, and goes on for a processor that has no instructions.
  if (Says({"is not a recognized processor"}))
    return Observation::Rejected;
  if (Says(
          {"Bad machine code", "Broken module found", "Broken function found"}))
    return Observation::InvalidOutput;
  if (Child.Status < 0 || Says({"LLVM ERROR", "Sanitizer", "runtime error:"}))
    return Observation::Crashed;
  return Observation::Rejected;
}

} // namespace miscount
