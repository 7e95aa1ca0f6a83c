#include "formats/ir/Suffixes.h"
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

TEST(Suffixes, ALeadingDotIsPartOfTheName) {
  EXPECT_EQ(stemOf(".omp_outlined.1"), ".omp_outlined");
  EXPECT_EQ(llvm::join(cutsOf(".f.llvm.1"), " "), ".f.llvm.1 .f.llvm .f");
}

TEST(Suffixes, AHashMayBeOfANameWithoutItsSuffix) {
  ir::Module M("declare void @f.llvm.1()\n");
  Profile Hashed = must(Profile::parse(cat(guidOf("f"), ":5:5\n 1: 5 77:5\n")));
  EXPECT_EQ(withNames(Hashed, cutsOfNamesIn(M)).text(),
            cat("f:5:5\n 1: 5 ", UnknownNamePrefix, "77:5\n"));
}

} // namespace
