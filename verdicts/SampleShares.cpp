#include "verdicts/SampleShares.h"
#include "formats/profile/InstrumentedProfile.h"
#include "llvm/Support/MathExtras.h"

namespace miscount {

uint64_t profileGuidOf(StringRef Symbol) {
  constexpr StringRef Unique = ".__uniq.";
  size_t At = Symbol.find(Unique);
  return guidOf(Symbol.take_front(
      Symbol.find('.', At == StringRef::npos ? 1 : At + Unique.size())));
}

void SampleShares::add(const Profile &Counts, bool IsHashed) {
  auto GuidOf = [&](StringRef Name) {
    return IsHashed ? leadingNumber(Name) : profileGuidOf(Name);
  };
  // The totals in a profile are estimates, and need not add up.
  auto AddPart = [&](auto &Self, const Samples &S, uint64_t Guid) -> uint64_t {
    size_t Position = Parts.size();
    Parts.emplace_back();
    PartsOf[Guid].push_back(Position);
    uint64_t Sum = 0;
    for (const auto &[At, Line] : S.Body)
      Sum = llvm::SaturatingAdd(Sum, Line.Count);
    for (const auto &[At, Callees] : S.Inlinees)
      for (const auto &[Name, Nested] : Callees)
        Sum = llvm::SaturatingAdd(Sum, Self(Self, Nested, GuidOf(Name)));
    Parts[Position] = {Sum, Parts.size()};
    return Sum;
  };
  for (const Samples &S : Counts.Functions) {
    Root &Added = Roots.emplace_back(Root{"", {}, Parts.size()});
    for (const ContextFrame &Frame : parseContext(S.Name)) {
      Added.Name = Frame.Function;
      Added.Context.push_back(GuidOf(Frame.Function));
    }
    Total =
        llvm::SaturatingAdd(Total, AddPart(AddPart, S, Added.Context.back()));
  }
}

Error SampleShares::addCounters(StringRef Indexed) {
  Expected<Profile> Totals = totalsOfFunctions(Indexed);
  if (!Totals)
    return Totals.takeError();
  if (Totals->Functions.empty())
    return failure("no function ran in it");
  for (Samples &Record : Totals->Functions)
    Record.Name = splitLocalName(Record.Name).second.str();
  add(*Totals, /*IsHashed=*/false);
  return Error::success();
}

uint64_t SampleShares::within(const Functions &Some) const {
  std::vector<size_t> Positions;
  for (uint64_t Guid : Some)
    if (auto Found = PartsOf.find(Guid); Found != PartsOf.end())
      llvm::append_range(Positions, Found->second);
  llvm::sort(Positions);
  uint64_t Sum = 0;
  size_t Counted = 0;
  for (size_t Position : Positions)
    if (Position >= Counted) {
      Sum = llvm::SaturatingAdd(Sum, Parts[Position].Samples);
      Counted = Parts[Position].End;
    }
  return Sum;
}

void SampleShares::forEachHolder(
    const Functions &Annotated,
    llvm::function_ref<void(uint64_t, StringRef, uint64_t)> Visit) const {
  for (const Root &Record : Roots) {
    auto Holder =
        std::find_if(Record.Context.rbegin(), Record.Context.rend(),
                     [&](uint64_t Guid) { return Annotated.count(Guid); });
    Visit(Holder == Record.Context.rend() ? Record.Context.back() : *Holder,
          Record.Name, Parts[Record.Position].Samples);
  }
}

} // namespace miscount
