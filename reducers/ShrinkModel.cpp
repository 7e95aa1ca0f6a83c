#include "reducers/ShrinkModel.h"
#include "cases/Lower.h"
#include "llvm/ADT/StringSet.h"

namespace miscount {

namespace {

class Shrinker {
public:
  Shrinker(const Model &Start,
           llvm::function_ref<bool(const Model &)> StillFails,
           llvm::function_ref<bool()> ShouldStop)
      : Current(normalized(Start)), StillFails(StillFails),
        ShouldStop(ShouldStop) {
    Offered.insert(encode(Current));
  }

  Model run() {
    do {
      Shrank = false;
      // Outer levels first: dropping a function saves trying its blocks.
      for (std::vector<Node *> Level = {&Current.Root}; !Level.empty();) {
        std::vector<Node *> Next;
        for (Node *Record : Level) {
          dropChildren(*Record);
          for (Node &Child : Record->Children)
            Child.IsRecord ? Next.push_back(&Child) : lowerNumber(Child);
        }
        Level = std::move(Next);
      }
    } while (Shrank);
    return normalized(Current);
  }

private:
  bool accept() {
    if (ShouldStop() || !Offered.insert(encode(normalized(Current))).second ||
        !StillFails(Current))
      return false;
    return Shrank = true;
  }

  void dropChildren(Node &Record) {
    std::vector<Node> &Children = Record.Children;
    for (size_t Span = Children.size(); Span > 0; Span /= 2)
      for (size_t End = Children.size(); End >= Span; End -= Span) {
        std::vector<Node> Whole = Children;
        Children.erase(Children.begin() + End - Span, Children.begin() + End);
        if (!accept())
          Children = std::move(Whole);
      }
  }

  void lowerNumber(Node &Number) {
    uint64_t Old = Number.Value;
    for (uint64_t Smaller :
         {uint64_t(0), uint64_t(1), uint64_t(100), Old / 2}) {
      Number.Value = Smaller;
      if (Smaller < Old && accept())
        return;
    }
    Number.Value = Old;
  }

  Model Current;
  llvm::function_ref<bool(const Model &)> StillFails;
  llvm::function_ref<bool()> ShouldStop;
  llvm::StringSet<> Offered;
  bool Shrank = false;
};

} // namespace

Model shrinkModel(const Model &Start,
                  llvm::function_ref<bool(const Model &)> StillFails,
                  llvm::function_ref<bool()> ShouldStop) {
  return Shrinker(Start, StillFails, ShouldStop).run();
}

} // namespace miscount
