#include "tests/cli/Program.h"

namespace miscount::test {

Answer ProgramTest::check(std::vector<std::string> More) const {
  More.insert(More.begin(), {"check", file("a.ll", Module), "--profile",
                             file("a.prof", Counts), "--target", "ir-loader"});
  return miscountSays(More);
}

std::string ProgramTest::file(StringRef Name, StringRef Contents) const {
  must(writeFile(Folder / Name, Contents));
  return Folder / Name;
}

Answer ProgramTest::shell(StringRef Command) const {
  return shellSays(cat("cd '", Folder.path(),
                       "' && PATH=" MISCOUNT_LLVM_TOOLS ":$PATH && ", Command));
}

json::Object ProgramTest::firstFinding(const Answer &Said) {
  json::Object Whole = Said.json();
  const json::Array &Findings = *Whole.getArray("findings");
  return Findings.empty() ? json::Object() : *Findings[0].getAsObject();
}

void ProgramTest::replace(std::string &Text, StringRef Old, StringRef New) {
  ASSERT_TRUE(StringRef(Text).contains(Old)) << Old.str();
  Text = llvm::join(llvm::split(Text, Old), New);
}

} // namespace miscount::test
