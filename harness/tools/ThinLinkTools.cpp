// A thin link through opt, llvm-lto2 and llvm-dis.
#include "formats/ir/IRText.h"
#include "harness/ProfileFlags.h"
#include "harness/tools/External.h"
#include "harness/tools/Script.h"
#include "support/Files.h"
#include "llvm/ADT/StringSet.h"

namespace miscount {

namespace {

struct Symbol {
  std::string Name;
  bool IsDefined = false;
};

} // namespace

/// The symbols of a printed module that a linker has to resolve.
static std::vector<Symbol> symbolsOf(StringRef Text) {
  ir::Module M(Text);
  bool IsMachO = llvm::is_contained(llvm::split(M.DataLayout, "-"), "m:o");
  std::vector<Symbol> Symbols;
  auto Add = [&](const auto &Value) {
    StringRef Name = Value.Name;
    if (ir::isLocal(Value.linkage()) || Name.starts_with("llvm."))
      return;
    bool IsVerbatim = Name.consume_front("\1");
    Symbols.push_back(
        {cat(IsMachO && !IsVerbatim ? "_" : "", Name),
         !Value.isDeclaration() &&
             Value.linkage() != ir::Linkage::AvailableExternally});
  };
  for (const ir::Global &G : M.Globals)
    if (G.section() != "llvm.metadata")
      Add(G);
  llvm::for_each(M.Functions, Add);
  return Symbols;
}

static std::string importedFile(size_t Index) {
  return cat("imported", Index, ".ll");
}

void addThinLinkCommands(const Job &J, unsigned, StringRef Prefix, StringRef,
                         Script &Into) {
  // The back ends run apart, so the linker does as little of them as it can.
  Command Link{"llvm-lto2",
               {"run", "-save-temps", "-thinlto-threads=1",
                "-opt-pipeline=verify", "-cg-opt-level=0", "-o",
                cat(Prefix, "linked")}};
  llvm::append_range(Link.Arguments, J.Flags);
  llvm::StringSet<> Defined;
  for (auto [Index, Module] : llvm::enumerate(J.Modules)) {
    std::string Bitcode = cat(Prefix, "module", Index, ".bc");
    Command Summarize{"opt",
                      {"-thinlto-bc", "-passes=name-anon-globals",
                       cat(Prefix, Into.Inputs[Index].Name), "-o", Bitcode}};
    llvm::append_range(Summarize.Arguments, J.Flags);
    Into.Commands.push_back(std::move(Summarize));
    Link.Arguments.push_back(Bitcode);
    for (const auto &[Name, IsDefined] : symbolsOf(Module)) {
      bool Prevails = IsDefined && Defined.insert(Name).second;
      Link.Arguments.push_back(
          cat("-r=", Bitcode, ",", Name, Prevails ? ",px" : ",x"));
    }
  }
  Into.Commands.push_back(std::move(Link));
  for (size_t Index = 0; Index < J.Modules.size(); ++Index)
    Into.Commands.push_back({"llvm-dis",
                             {cat(Prefix, "linked.", Index + 1, ".3.import.bc"),
                              "-o", cat(Prefix, importedFile(Index))}});
  Into.Output = importedFile(0);
}

void readThinLinkFiles(const Job &J, StringRef Folder, Observation &Result) {
  for (size_t Index = 0; Index < J.Modules.size(); ++Index)
    if (Error Problem = readFile(Folder + "/" + importedFile(Index))
                            .moveInto(Result.Link.Imported.emplace_back())) {
      Result = {Observation::Rejected, "", toString(std::move(Problem))};
      return;
    }
}

} // namespace miscount
