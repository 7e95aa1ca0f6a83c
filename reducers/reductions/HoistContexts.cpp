// Takes the outermost caller out of profiles, so that its IR can go too.
#include "reducers/Reduction.h"

namespace miscount {

void hoistContexts(Case &C, Picker &Pick) {
  changeProfile(C, [&](Profile &P) {
    std::vector<Samples> Result;
    llvm::StringMap<size_t> Positions;
    auto Keep = [&](const Samples &S) {
      auto [Position, IsNew] = Positions.try_emplace(S.Name, Result.size());
      if (IsNew)
        Result.push_back({S.Name});
      Result[Position->second].add(S);
    };
    for (Samples &S : P.Functions) {
      std::vector<ContextFrame> Frames = parseContext(S.Name);
      if (Frames.size() > 1 && Pick())
        S.Name = contextName(ArrayRef(Frames).drop_front());
      if (S.Inlinees.empty() || StringRef(S.Name).starts_with("[") || !Pick()) {
        Keep(S);
        continue;
      }
      for (auto &[At, Callees] : S.Inlinees)
        for (auto &[Callee, Nested] : Callees) {
          // A nested profile has no head, and its first line stands for that.
          Nested.Head =
              Nested.Body.empty() ? 0 : Nested.Body.begin()->second.Count;
          Keep(Nested);
        }
    }
    P.Functions = std::move(Result);
  });
}

} // namespace miscount
