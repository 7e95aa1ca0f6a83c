#include "harness/ThinLinkSteps.h"
#include "formats/ir/IRSource.h"
#include "harness/Pipelines.h"

namespace miscount {

const Run &runPreLink(const Case &C, size_t Index, Session &S) {
  Case Single = C;
  Single.Modules = {C.Modules[Index]};
  if (!ir::tripleOf(Single.Modules[0]) && !C.Flags.value("mtriple"))
    Single.Flags.push_back("-mtriple=x86_64-unknown-linux-gnu");
  if (splitPasses(C.Passes).Loading.empty())
    Single.Passes += cat(C.Passes.empty() ? "" : ",", "thinlto-pre-link<O2>");
  return runOptimizer(Single, S);
}

/// The linker wants a data layout, which opt leaves out before LLVM 17.
static std::string withDataLayout(const Run &PreLinked) {
  StringRef Text = PreLinked.Seen.Output;
  if (!ir::dataLayoutLine(Text).empty())
    return Text.str();
  StringRef Layout = ir::tripleOf(Text).value_or("").starts_with("aarch64")
                         ? "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
                         : "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:"
                           "128-n8:16:32:64-S128";
  return cat("target datalayout = \"", Layout, "\"\n", Text);
}

const Run &runThinLink(const Case &C, Session &S) {
  Job Link{Job::ThinLink};
  for (size_t Index = 0; Index < C.Modules.size(); ++Index) {
    const Run &PreLinked = runPreLink(C, Index, S);
    if (!PreLinked.finished())
      return PreLinked;
    Link.Modules.push_back(withDataLayout(PreLinked));
  }
  // llvm-lto2 lacks opt's own options, and only these bear on a link.
  for (const std::string &Flag : C.Flags)
    if (StringRef Name = FlagList::nameOf(Flag);
        Name.contains("import") || Name.contains("partial-") ||
        Name.starts_with("profile-summary-"))
      Link.Flags.push_back(Flag);
  return S.run(Link);
}

const Run &runBackEnds(const Case &C, Session &S) {
  const Run &Link = runThinLink(C, S);
  Case BackEnd = C;
  BackEnd.Passes = "thinlto<O2>";
  for (const std::string &Module : Link.Seen.Link.Imported)
    if (const Run &Optimised = S.run(loaderJob(BackEnd, Module));
        !Optimised.finished())
      return Optimised;
  return Link;
}

} // namespace miscount
