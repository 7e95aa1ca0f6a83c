// The only file that includes CLI11, which is slow to compile.
#include "BuildConfig.h"
#include "cli/Options.h"
#include <CLI/CLI.hpp>

namespace miscount {

/// Turns "90", "30s", "10m" or "8h" into seconds.
static std::string toSeconds(std::string &Text) {
  static const std::map<std::string, double> Units = {
      {"", 1}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
  char *Unit = nullptr;
  double Number = std::strtod(Text.c_str(), &Unit);
  if (!(Number > 0 && Number < 1e7) || !Units.count(Unit))
    return "'" + Text + "' is not a time such as 30s, 10m or 8h";
  Text = std::to_string(Number * Units.at(Unit));
  return "";
}

/// An empty value is usually a shell variable that was never set, and going on
/// with the default would check something else than what was meant.
static void refuseEmptyValues(CLI::App &Command) {
  for (const char *Name :
       {"FILE", "DIR", "PATH", "--llvm", "--oracle", "--known", "--profile",
        "--remapping", "--target", "--signature", "--good", "--test", "NAME",
        "--patch", "-p", "--seeds", "--baseline", "--build", "--run"})
    if (CLI::Option *Option = Command.get_option_no_throw(Name))
      Option->check([](const std::string &Value) -> std::string {
        return Value.empty() ? "the value is empty" : "";
      });
}

static void addCaseLimit(CLI::App &Command, Options &O,
                         const char *Description) {
  Command.add_option("--cases", O.MaxCases, Description)
      ->check([](const std::string &Value) -> std::string {
        return std::strtoll(Value.c_str(), nullptr, 0) > 0
                   ? ""
                   : "it must be at least 1, or nothing would be checked";
      });
}

static void addTrust(CLI::App &Command, Options &O) {
  Command.add_flag(
      "--trust", O.Trust,
      "Let a stored case use options that load code or write files");
}

static CLI::App &addCommand(CLI::App &App, Options &O, const char *Name,
                            const char *Description) {
  CLI::App &Command = *App.add_subcommand(Name, Description);
  Command.add_flag("--json", O.Json, "Print one JSON object");
  return Command;
}

static CLI::Option *addRepeated(CLI::App &Command, const char *Name,
                                std::vector<std::string> &Values,
                                const char *Type, const char *Description) {
  return Command.add_option(Name, Values, Description)
      ->type_name(Type)
      ->allow_extra_args(false);
}

static void addOracleOptions(CLI::App &Command, Options &O) {
  addRepeated(
      Command, "--llvm", O.LLVMs, "LLVM",
      "A major version, install prefix, bin folder or 'fixed' "
      "(default: the linked LLVM); 'tools:' before it spawns opt and llc");
  addRepeated(Command, "--oracle", O.Oracles, "NAME",
              "Run only this oracle; may be repeated");
  Command.add_option("--cluster-bytes", O.ClusterBytes,
                     "The bytes an AMDGPU cluster may hold (default: LLVM's "
                     "own bound)");
}

static CLI::Option *addLabelOptions(CLI::App &Command, Options &O) {
  Command
      .add_option("--baseline", O.Baseline,
                  "The LLVM before your change; what it has too is known "
                  "(default: the nearest stock release)")
      ->type_name("LLVM");
  return addRepeated(Command, "--known", O.KnownFolders, "DIR",
                     "A folder of your own known bugs or saved findings; may "
                     "be repeated");
}

static void addCompilerOptions(CLI::App &Command, Options &O) {
  Command.add_option("--passes", O.Passes, "A pipeline, as opt takes it");
  addRepeated(Command, "--llvm-flag", O.LLVMFlags, "FLAG",
              "An option for opt or llc, as in --llvm-flag=-mcpu=gfx900 or "
              "--llvm-flag=-load-pass-plugin=FILE");
}

static void addTimeLimit(CLI::App &Command, Options &O) {
  Command
      .add_option("--time-limit", O.TimeLimitSeconds,
                  "Seconds of processor time after which a run has hung "
                  "(default: 10, and more for large inputs)")
      ->check(CLI::Range(1, 86400));
}

static void addCaseOptions(CLI::App &Command, Options &O) {
  addOracleOptions(Command, O);
  addTrust(Command, O);
  Command.add_option("--profile", O.Profile,
                     "A sample profile in any format, or an instrumented one");
  Command.add_flag("--whole-profile", O.WholeProfile,
                   "Do not cut a large profile down to the module's functions");
  Command.add_option("--remapping", O.Remapping, "A symbol remapping file");
  Command.add_option("--target", O.TargetName,
                     "Run only this target (default: all that apply)");
  addCompilerOptions(Command, O);
  addTimeLimit(Command, O);
}

static void addCampaignOptions(CLI::App &Command, Options &O) {
  Command
      .add_option("--time", O.Seconds, "Such as 30s, 10m or 8h (default: 1m)")
      ->type_name("TIME")
      ->transform(CLI::Validator(toSeconds, ""));
  Command.add_option("--seed", O.Seed, "Seed of the random choices");
}

/// Such as "a, b or c".
static std::string targetNames() {
  std::string Names;
#define MISCOUNT_TARGET(Key, Number, Name, Define) Names += ", " Name;
#include "cases/Targets.def"
  return Names.replace(Names.rfind(','), 1, " or").substr(2);
}

static void addFuzz(CLI::App &App, Options &O) {
  CLI::App &Fuzz =
      addCommand(App, O, "fuzz", "Generate cases and look for bugs");
  Fuzz.add_option("TARGET", O.Operands, targetNames() + " (default: all)");
  addCampaignOptions(Fuzz, O);
  addOracleOptions(Fuzz, O);
  addCompilerOptions(Fuzz, O);
  addRepeated(Fuzz, "--seeds", O.SeedFolders, "DIR",
              "Mutate your own IR and profiles, paired by name (a.ll, a.prof); "
              "may be repeated");
  Fuzz.add_option("-j,--jobs", O.Jobs, "Workers to run at once (default: 1)")
      ->check(CLI::Range(1, 1024));
  addTrust(Fuzz, O);
  addCaseLimit(Fuzz, O, "Stop after about this many cases");
  Fuzz.add_option("--engine", O.Engine, "The fuzzing engine")
      ->check(CLI::IsMember({"libfuzzer", "afl"}));
  Fuzz.add_option("--generator", O.Generator, "Where programs come from")
      ->check(CLI::IsMember({"model", "csmith"}));
  Fuzz.add_option("-o,--out", O.Out,
                  "The campaign's folder, from which it resumes (default: a "
                  "new one in miscount-out)");
  Fuzz.add_option("--reduce-time", O.FindingSeconds,
                  "For reducing each bug (default: 30s)")
      ->type_name("TIME")
      ->transform(CLI::Validator(toSeconds, ""));
  Fuzz.add_flag("--no-corpus", O.NoCorpus, "Start without the shipped seeds");
  Fuzz.add_flag("--no-known", O.NoKnown, "Treat known bugs as new")
      ->excludes(addLabelOptions(Fuzz, O));
  Fuzz.add_flag("--stop-on-bug", O.StopOnBug, "Stop at the first new bug");
}

static void addCores(CLI::App &Command, Options &O) {
  Command
      .add_option("-j,--jobs", O.Cores,
                  "Processes to run at once (default: one on each core)")
      ->check(CLI::Range(1, 1024));
}

static void addFailOn(CLI::App &Command, Options &O) {
  Command
      .add_option("--fail-on", O.FailOn,
                  "With 'new', known bugs are shown and do not set the status")
      ->check(CLI::IsMember({"any", "new"}));
}

static void addCheck(CLI::App &App, Options &O) {
  CLI::App &Check =
      addCommand(App, O, "check", "Run the oracles on given files");
  Check.add_option(
      "FILE", O.Operands,
      "A source file; a .ll, .bc, .o or .mir file, a folder of them "
      "or '-'; a finding, a fuzzer's input, or a known bug's name");
  Check
      .add_option("-p", O.BuildFolder,
                  "Check the files in this folder's compile_commands.json")
      ->type_name("BUILD");
  addFailOn(Check, O);
  Check.add_flag("--thorough", O.Thorough,
                 "Run every twin and costly check on a build or a folder too");
  addCores(Check, O);
  Check.footer("After '--' come the flags that source files are compiled with, "
               "and before them may stand the clang to use.");
  addCaseOptions(Check, O);
  addLabelOptions(Check, O);
  Check.add_option("-o,--out", O.Out,
                   "Save the findings in this folder, for report");
  Check.add_flag(
      "--explain", O.Explain,
      "Print each AMDGPU kernel's occupancy, spills, unmet hints, "
      "needless waits and clusters, or what each pass did to the weights");
}

static void addLit(CLI::App &App, Options &O) {
  CLI::App &Lit = addCommand(
      App, O, "lit", "Check the opt and llc commands of LLVM's own tests");
  Lit.add_option("PATH", O.Operands, "Test files, or folders of them")
      ->required();
  addFailOn(Lit, O);
  Lit.add_flag("--thorough", O.Thorough, "Try more inputs, and every twin");
  addCores(Lit, O);
  addOracleOptions(Lit, O);
  addRepeated(Lit, "--llvm-flag", O.LLVMFlags, "FLAG",
              "An option to add to each command");
  addTimeLimit(Lit, O);
  Lit.add_flag("--trust", O.Trust,
               "Let a test use options that load code or write files");
  addLabelOptions(Lit, O);
  Lit.add_option("-o,--out", O.Out,
                 "Save the findings in this folder, for report");
}

static void addAudit(CLI::App &App, Options &O) {
  CLI::App &Audit = addCommand(
      App, O, "audit", "Hold the counts of a build against its real run");
  Audit
      .add_option("--build", O.BuildCommand,
                  "The shell command that builds with your profile")
      ->type_name("CMD")
      ->required();
  addRepeated(Audit, "--run", O.RunCommands, "CMD",
              "A shell command of the workload; may be repeated")
      ->required();
  Audit.add_flag("--no-prices", O.NoPrices,
                 "Do not measure what each cause costs in taken branches");
  addFailOn(Audit, O);
  addLabelOptions(Audit, O);
  Audit.get_option("--baseline")
      ->description(
          "The LLVM before your change, or an earlier audit's folder");
  Audit.add_option("-o,--out", O.Out,
                   "Save the result in this folder, for report");
}

static CLI::Option *addSignature(CLI::App &Command, Options &O) {
  return Command.add_option("--signature", O.Signature,
                            "The failure that is meant, as check prints it");
}

static void addReduce(CLI::App &App, Options &O) {
  CLI::App &Reduce = addCommand(
      App, O, "reduce", "Shrink IR and profile together into a lit test");
  Reduce
      .add_option("FILE", O.Operands,
                  "A finding, a .ll, .bc or .mir file, a fuzzer's input, or a "
                  "known bug's name")
      ->required();
  addCaseOptions(Reduce, O);
  addLabelOptions(Reduce, O);
  addCores(Reduce, O);
  Reduce.add_option("-o,--out", O.Out,
                    "Folder for the result (default: a new one in "
                    "miscount-out)");
  Reduce.add_flag("--no-bisect", O.NoBisect,
                  "Do not try the installed releases for the report");
  CLI::Option *Signature = addSignature(Reduce, O);
  CLI::Option *Good =
      Reduce.add_option("--good", O.Good, "An LLVM that has to keep passing")
          ->type_name("LLVM");
  Reduce
      .add_option("--test", O.Test,
                  "Keep what this script exits with 0 on, in place of an "
                  "oracle's failure; it is given the IR and the profile")
      ->type_name("SCRIPT")
      ->excludes(Signature)
      ->excludes(Good);
}

static void addDiff(CLI::App &App, Options &O) {
  CLI::App &Diff =
      addCommand(App, O, "diff", "Show what two LLVMs do differently");
  Diff.add_option("FILE", O.Operands,
                  "Files, findings or folders of them (default: generated "
                  "cases)");
  addCaseOptions(Diff, O);
  addCampaignOptions(Diff, O);
  Diff.get_option("--time")->each(
      [&](const std::string &) { O.HasSeconds = true; });
  Diff.get_option("--llvm")->description(
      "Side A, and if given again side B (default: the linked LLVM): a major "
      "version, install prefix, bin folder, 'fixed' or another build of "
      "miscount");
  addCores(Diff, O);
  addCaseLimit(Diff, O, "Stop after this many inputs");
  Diff.add_option("--reduce-time", O.ReduceSeconds,
                  "For reducing the examples, in all (default: 20s for each, "
                  "and at least 1m)")
      ->type_name("TIME")
      ->transform(CLI::Validator(toSeconds, ""));
  Diff.add_option("-o,--out", O.Out,
                  "Folder for the examples (default: a new one in "
                  "miscount-out)");
  Diff.footer("The status is 1 only if an oracle holds on A and fails on B.");
}

static void addBisect(CLI::App &App, Options &O) {
  CLI::App &Bisect = addCommand(
      App, O, "bisect", "Find the releases where a failure comes and goes");
  Bisect
      .add_option("FILE", O.Operands,
                  "A finding, a known bug's name, or a file as for check")
      ->required()
      ->expected(1);
  addCaseOptions(Bisect, O);
  Bisect.get_option("--llvm")->description(
      "Try only this LLVM; may be repeated, oldest first (default: every "
      "installed release)");
  addSignature(Bisect, O);
  addCores(Bisect, O);
  Bisect.footer("Exit status, as 'git bisect run' takes it: 0 passes, 1 fails, "
                "125 cannot run the case.");
}

static void addReport(CLI::App &App, Options &O) {
  CLI::App &Report = addCommand(
      App, O, "report", "Write a campaign as an HTML page and as JUnit XML");
  Report
      .add_option("DIR", O.Operands,
                  "The folder that fuzz, check, lit or audit wrote")
      ->required()
      ->expected(1);
  Report.add_option("-o,--out", O.Out, "The page (default: DIR/report.html)")
      ->type_name("FILE");
  Report.add_option("--junit", O.JUnit, "The XML (default: DIR/junit.xml)")
      ->type_name("FILE");
  Report.add_flag("--no-bisect", O.NoBisect,
                  "Do not try the findings on the installed releases");
  addRepeated(Report, "--llvm", O.LLVMs, "LLVM",
              "The tree that the findings are from, to replay them there");
  addCores(Report, O);
  addTrust(Report, O);
}

static void addBugs(CLI::App &App, Options &O) {
  CLI::App &Bugs =
      addCommand(App, O, "bugs", "List the known bugs, or explain one");
  CLI::Option *Name =
      Bugs.add_option("NAME", O.Operands, "The bug to explain")->expected(1);
  Bugs.add_option("--patch", O.PatchSource,
                  "Print its fix and lit test for 'git am' in this LLVM source")
      ->type_name("SOURCE")
      ->needs(Name);
  addLabelOptions(Bugs, O);
}

/// Hidden: diff runs it in another build of miscount.
static void addObserve(CLI::App &App, Options &O) {
  CLI::App &Observe = *App.add_subcommand("observe")->group("");
  Observe.add_option("JOB", O.Operands);
  Observe.add_option("--time-limit", O.TimeLimitSeconds);
}

/// Hidden: the clang of an audited build runs it, to get its plugin.
static void addAuditPlugin(CLI::App &App, Options &O) {
  App.add_subcommand("audit-plugin")
      ->group("")
      ->add_option("PATH", O.Operands, "LLVM's bin folder, and a link to make")
      ->required()
      ->expected(2);
}

/// Hidden: the scripts that build fixes and mutants run it.
static void addEdit(CLI::App &App, Options &O) {
  CLI::App &Edit = *addCommand(App, O, "edit", "").group("");
  Edit.add_option("FILE", O.Operands, "LLVM's llvm folder, then TOML files")
      ->required()
      ->expected(2, -1);
}

bool isSourceFile(const std::string &Path) {
  static const std::set<std::string> Endings = {
      "c", "i",  "cc", "cp",    "cpp", "cxx", "c++",
      "C", "ii", "cl", "clcpp", "hip", "cu"};
  size_t Dot = Path.rfind('.');
  return Dot != std::string::npos && Endings.count(Path.substr(Dot + 1));
}

/// Moves a compile command into \p O, and returns how many arguments are left.
/// Without a source file or a build before it, "--" only ends the options.
static int takeCompileFlags(int Count, const char *const *Arguments,
                            Options &O) {
  std::vector<std::string> Words(Arguments, Arguments + Count);
  auto Mark = std::find(Words.begin(), Words.end(), "--");
  if (Mark == Words.end() || Words[1] != "check" ||
      std::none_of(Words.begin(), Mark, [](const std::string &Word) {
        return isSourceFile(Word) || Word.rfind("-p", 0) == 0;
      }))
    return Count;
  O.HasCompileFlags = true;
  O.CompileFlags.assign(Mark + 1, Words.end());
  return Mark - Words.begin();
}

ParsedCommandLine parseCommandLine(int Count, const char *const *Arguments) {
  ParsedCommandLine Result;
  Options &O = Result.Given;
  CLI::App App("Finds the bugs in LLVM that make programs slower without "
               "breaking them.",
               "miscount");
  App.set_version_flag("--version", "miscount " MISCOUNT_VERSION);
  App.footer("Exit status: 0 no bug, 1 a bug in LLVM, 2 bad usage or input, "
             "3 miscount itself failed.");
  App.require_subcommand(0, 1);
  addFuzz(App, O);
  addCheck(App, O);
  addLit(App, O);
  addAudit(App, O);
  addReduce(App, O);
  addDiff(App, O);
  addBisect(App, O);
  addReport(App, O);
  addBugs(App, O);
  addObserve(App, O);
  addAuditPlugin(App, O);
  addEdit(App, O);
  addCommand(App, O, "oracles", "List the oracles");
  addRepeated(
      addCommand(App, O, "doctor",
                 "Show this build's LLVM, engines and releases"),
      "--llvm", O.LLVMs, "LLVM",
      "Show only this LLVM, and build its runner even if that failed before");

  for (CLI::App *Command : App.get_subcommands({}))
    refuseEmptyValues(*Command);
  try {
    App.parse(takeCompileFlags(Count, Arguments, O), Arguments);
    if (App.get_subcommands().empty())
      Result.Problem = "name a command; 'miscount --help' lists them";
    else
      O.Command = App.get_subcommands()[0]->get_name();
  } catch (const CLI::CallForHelp &) {
    Result.Reply = App.help();
  } catch (const CLI::CallForVersion &Version) {
    Result.Reply = std::string(Version.what()) + "\n";
  } catch (const CLI::ParseError &Problem) {
    Result.Problem = Problem.what();
  }
  if (O.Command == "check" && O.Operands.empty() && O.BuildFolder.empty())
    Result.Problem = "FILE is required, or -p BUILD";
  if (O.Command != "bisect" && O.Command != "doctor" &&
      O.LLVMs.size() > (O.Command == "diff" ? 2 : 1))
    Result.Problem = "--llvm is given too often";
  return Result;
}

} // namespace miscount
