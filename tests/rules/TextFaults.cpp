#include "tests/rules/TextFaults.h"

namespace miscount::test {

void changeBetween(std::string &Text, StringRef Open, StringRef Close,
                   llvm::function_ref<std::string(StringRef)> Change) {
  for (size_t At = Text.find(Open); At != std::string::npos;
       At = Text.find(Open, At)) {
    At += Open.size();
    StringRef Old = StringRef(Text).substr(At).split(Close).first;
    std::string New = Change(Old);
    Text.replace(At, Old.size(), New);
    At += New.size();
  }
}

void changeNumbers(std::string &Text, StringRef Prefix,
                   llvm::function_ref<uint64_t(uint64_t)> Change) {
  changeBetween(Text, Prefix, "\n", [&](StringRef Rest) {
    uint64_t Number = 0;
    return Rest.consumeInteger(10, Number) ? Rest.str()
                                           : cat(Change(Number), Rest);
  });
}

Fault afterLoading(std::function<void(std::string &)> Change) {
  return afterEachRun([Change](const Job &J, Observation &Result) {
    if (J.Tool == Job::Optimize && !J.Profile.empty())
      Change(Result.Output);
  });
}

Fault loaderAdds(uint64_t Excess, const std::string &Prefix) {
  return afterLoading([Excess, Prefix](std::string &IR) {
    changeNumbers(IR, Prefix, [&](uint64_t Right) { return Right + Excess; });
  });
}

static Fault inAllWeights(std::function<void(Weights &)> Change) {
  return afterLoading([Change](std::string &IR) {
    changeBetween(IR, "!\"branch_weights\", i32 ", "}", [&](StringRef List) {
      Weights All;
      for (StringRef Digits : llvm::split(List, ", i32 "))
        All.push_back(std::stoi(Digits.str()));
      Change(All);
      auto Print = [](uint32_t Weight) { return cat(int32_t(Weight)); };
      return llvm::join(llvm::map_range(All, Print), ", i32 ");
    });
  });
}

Fault inBranchWeights(std::function<void(Weights &)> Change) {
  return inAllWeights([Change](Weights &All) {
    if (All.size() > 1)
      Change(All);
  });
}

Fault doublesCallCounts() {
  return inAllWeights([](Weights &All) {
    if (All.size() == 1)
      All[0] *= 2;
  });
}

} // namespace miscount::test
