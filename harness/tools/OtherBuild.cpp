#include "harness/tools/OtherBuild.h"
#include "harness/Death.h"
#include "harness/Fixed.h"
#include "harness/Toolchains.h"
#include "support/Archive.h"
#include "support/Files.h"
#include "support/Process.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace miscount {

namespace {

class OtherBuild final : public Harness {
public:
  Observation run(const Job &J) override {
    std::string NoRoom;
    ScratchFolder Folder(NoRoom);
    if (!NoRoom.empty())
      return troubled(NoRoom);
    if (Error Problem = writeFile(Folder / "job", cat(FormatMark, pack(J))))
      return troubled(toString(std::move(Problem)));
    ChildResult Answer = runProgram(
        Program, {"observe", "job", cat("--time-limit=", TimeLimitSeconds)},
        Folder.path(), 2 * timeLimitFor(J, TimeLimitSeconds) + 5);
    return Answer.Status == 0
               ? unpack<Observation>(Answer.Log)
               : troubled(cat("'", Program, "' failed: ", Answer.Log));
  }
  bool knowsOption(StringRef Name) override { return Known.contains(Name); }

  std::string Program;
  llvm::StringSet<> Known;
};

} // namespace

Expected<std::unique_ptr<Harness>> openBuild(StringRef Program) {
  ChildResult Answer = runProgram(Program, {"observe"}, ".", 10);
  llvm::SmallVector<StringRef, 0> Lines;
  StringRef(Answer.Log).split(Lines, '\n');
  if (Answer.Status != 0 || Lines.size() < 2 || Lines[0] != FormatMark)
    return failure("'" + Program + "' is another version of miscount");
  auto LLVM = std::make_unique<OtherBuild>();
  LLVM->Program = Program.str();
  LLVM->Version = Lines[1].str();
  LLVM->Major = leadingNumber(Lines[1]);
  LLVM->ToolFolder = llvm::sys::path::parent_path(Program).str();
  LLVM->IsLinked = true;
  LLVM->Known.insert(Lines.begin() + 2, Lines.end());
  LLVM->HasProfileGenerator = LLVM->knowsOption("compress-recursion");
  return LLVM;
}

Expected<std::unique_ptr<Harness>> openHarnessOrBuild(StringRef Name) {
  if (meansFixed(Name))
    return openFixed();
  for (StringRef Below : {"", "/miscount", "/bin/miscount"})
    if (llvm::SmallString<128> Path;
        !Name.empty() && !llvm::sys::fs::real_path(Name + Below, Path) &&
        llvm::sys::path::filename(Path) == "miscount" &&
        llvm::sys::fs::can_execute(Path))
      return openBuild(Path);
  return openHarness(Name, Isolation::AfterDeath);
}

} // namespace miscount
