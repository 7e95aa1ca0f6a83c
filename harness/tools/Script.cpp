#include "harness/tools/Script.h"
#include "formats/profile/InstrumentedProfile.h"
#include "harness/ProfileFlags.h"
#include "harness/ProfileSteps.h"

namespace miscount {

std::string shellQuote(StringRef Word) {
  auto IsPlain = [](char C) {
    return llvm::isAlnum(C) || StringRef("-_=+./,:@%").contains(C);
  };
  if (!Word.empty() && llvm::all_of(Word, IsPlain))
    return Word.str();
  return cat("'", llvm::join(llvm::split(Word, '\''), "'\\''"), "'");
}

std::string Command::text() const {
  std::string Line = shellQuote(Tool);
  for (const std::string &Argument : Arguments)
    Line += " " + shellQuote(Argument);
  return Line;
}

static std::string spellPasses(StringRef Modern, unsigned Major) {
  static constexpr struct {
    unsigned Since;
    StringRef New, Old;
  } Renames[] = {
      {18, "instcombine<no-verify-fixpoint>", "instcombine"},
      {19, "(lower-switch)", "(lowerswitch)"},
      {19, "(flatten-cfg)", "(flattencfg)"},
      {13, "simplifycfg<hoist-common-insts;sink-common-insts>", "simplifycfg"},
      {12, "simplifycfg", "simplify-cfg"},
      {11, "loop-unroll)", "unroll)"},
  };
  std::string Passes = Modern.empty() ? "verify" : Modern.str();
  for (const auto &[Since, New, Old] : Renames)
    if (Major < Since)
      Passes = llvm::join(llvm::split(Passes, New), Old);
  return Passes;
}

static Command optCommand(const Job &J, unsigned Major, StringRef ProfilePath,
                          StringRef RemappingPath) {
  std::vector<std::string> Words = {"-S",
                                    "-passes=" + spellPasses(J.Passes, Major)};
  if (!J.Profile.empty() && hasWholePipeline(J.Passes)) {
    Words.push_back("-pgo-kind=pgo-sample-use-pipeline");
    Words.push_back(cat("-profile-file=", ProfilePath));
    if (!J.Remapping.empty())
      Words.push_back(cat("-profile-remapping-file=", RemappingPath));
  }
  if (ProfileRounds Rounds(J.Counters);
      Rounds.IsOfIR && hasWholePipeline(J.Passes)) {
    Words.push_back("-pgo-kind=pgo-instr-use-pipeline");
    Words.push_back(cat("-profile-file=", ProfilePath));
    if (Rounds.IsContextSensitive)
      Words.push_back("-cspgo-kind=cspgo-instr-use-pipeline");
  }
  // These became the default in 12.
  for (StringRef Name :
       {"sample-profile-merge-inlinee", "sample-profile-top-down-load"})
    if (Major < 12 && !J.Profile.empty() && !J.Flags.value(Name))
      Words.push_back(cat("-", Name));
  // A pass that deletes its loop prints nothing, and only the next pass's input
  // shows what it did.
  if (J.Detail == Job::PassByPass && J.CutsStages)
    Words.insert(Words.end(), {"-print-changed", "-print-before-changed",
                               "-print-module-scope"});
  else if (J.Detail == Job::PassByPass)
    Words.insert(Words.end(), {"-print-changed=quiet", "-print-module-scope"});
  return {"opt", Words};
}

static Command llcCommand(const Job &J) {
  if (J.Detail == Job::ObjectFile)
    return {"llc", {"-filetype=obj"}};
  if (J.Detail == Job::FlowSensitivePasses && !J.Profile.empty())
    return {
        "llc",
        {"-print-before=fs-profile-loader", "-print-after=fs-profile-loader"}};
  if (J.Detail == Job::Probabilities)
    return {"llc",
            {"-print-after-all",
             J.IsMIR ? "-print-before-all" : "-print-module-scope",
             "-print-machine-bfi"}};
  return {"llc"};
}

static void addProfdata(const Job &J, StringRef Prefix, StringRef Output,
                        Script &Into) {
  static constexpr StringRef Formats[] = {"--text", "--binary", "--extbinary"};
  const ProfileEncoding &Encoding = J.Encoding;
  std::vector<std::string> Words = {"merge", "--sample",
                                    Formats[unsigned(Encoding.Format)].str()};
  auto Add = [&](bool Wanted, std::string Word) {
    if (Wanted)
      Words.push_back(std::move(Word));
  };
  Add(Encoding.Compressed, "--compress-all-sections");
  Add(Encoding.MD5Names, "--use-md5");
  Add(Encoding.FlowSensitive, "--profile-isfs");
  Add(Encoding.Partial, "--gen-partial-profile");
  Add(!Encoding.SymbolList.empty(),
      cat("--prof-sym-list=", Prefix, "symbols.txt"));
  if (!Encoding.SymbolList.empty())
    Into.Inputs.push_back({"symbols.txt", Encoding.SymbolList});
  llvm::append_range(Words, J.Flags);
  Words.insert(Words.end(),
               {cat(Prefix, "input.prof"), "-o", cat(Prefix, Output)});
  Into.Commands.push_back({"llvm-profdata", Words});
}

Script scriptFor(const Job &J, unsigned Major, StringRef Prefix) {
  Script Result;
  for (auto [Index, Text] : llvm::enumerate(J.Modules))
    Result.Inputs.push_back(
        {cat("input", Index ? cat(Index) : "", J.IsMIR ? ".mir" : ".ll"),
         Text});
  if (!J.Profile.empty() || J.Tool == Job::ConvertProfile)
    Result.Inputs.push_back({"input.prof", J.Profile});
  if (!J.Counters.empty())
    Result.Inputs.push_back({"input.profdata", J.Counters});
  if (!J.Remapping.empty())
    Result.Inputs.push_back({"input.map", J.Remapping});

  std::string ProfilePath =
      cat(Prefix, J.Counters.empty() ? "input.prof" : "input.profdata");
  std::string RemappingPath = cat(Prefix, "input.map");
  if (J.needsEncoding()) {
    addProfdata(J.encodingJob(), Prefix, "encoded.prof", Result);
    ProfilePath = cat(Prefix, "encoded.prof");
  }

  Command Main;
  switch (J.Tool) {
  case Job::ConvertProfile:
    addProfdata(J, Prefix, Result.Output = "output.prof", Result);
    if (J.Passes == ReadBackStep)
      Result.Commands.push_back(
          {"llvm-profdata",
           {"merge", "--sample", "--text", cat(Prefix, "output.prof"), "-o",
            cat(Prefix, Result.Output = "read-back.prof")}});
    else if (!J.Passes.empty())
      Result.Commands.push_back(
          {"llvm-profdata",
           {"show", "--sample", J.Passes, cat(Prefix, "output.prof"), "-o",
            cat(Prefix, Result.Output = "shown.txt")}});
    return Result;
  case Job::ThinLink:
    addThinLinkCommands(J, Major, Prefix, ProfilePath, Result);
    return Result;
  case Job::GenerateProfile:
    Result.Inputs = {{ProfiledBinaryName.str(), J.Binary},
                     {"input.perfscript", J.Samples}};
    Result.Output = "output.prof";
    Main = {"llvm-profgen",
            {"-format=text", cat("-binary=", Prefix, ProfiledBinaryName),
             cat("-perfscript=", Prefix, "input.perfscript"),
             cat("-output=", Prefix, Result.Output)}};
    llvm::append_range(Main.Arguments, J.Flags);
    Result.Commands = {std::move(Main)};
    return Result;
  case Job::Execute:
    llvm_unreachable("no tool of LLVM's counts runs");
  case Job::Optimize:
    Main = optCommand(J, Major, ProfilePath, RemappingPath);
    Result.Output = "output.ll";
    break;
  case Job::Compile:
    Main = llcCommand(J);
    Result.Output = J.Detail == Job::ObjectFile ? "output.o" : "output.s";
    break;
  }
  llvm::append_range(Main.Arguments,
                     profileFlags(J, ProfilePath, RemappingPath));
  llvm::append_range(Main.Arguments, J.Flags);
  Main.Arguments.insert(
      Main.Arguments.end(),
      {cat(Prefix, Result.Inputs[0].Name), "-o", cat(Prefix, Result.Output)});
  Result.Commands.push_back(std::move(Main));
  return Result;
}

} // namespace miscount
