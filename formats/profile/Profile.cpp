#include "formats/profile/Profile.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/MathExtras.h"

using llvm::SaturatingAdd;

namespace miscount {

std::string Site::text() const {
  return Discriminator ? cat(Offset, ".", Discriminator) : cat(Offset);
}

Samples &Samples::inlinee(Site At, const std::string &Callee) {
  Samples &Nested = Inlinees[At][Callee];
  Nested.Name = Callee;
  return Nested;
}

const Samples *Samples::findInlinee(Site At, const std::string &Callee) const {
  auto Callees = Inlinees.find(At);
  if (Callees == Inlinees.end())
    return nullptr;
  auto Nested = Callees->second.find(Callee);
  return Nested == Callees->second.end() ? nullptr : &Nested->second;
}

void Samples::add(const Samples &Other) {
  Total = SaturatingAdd(Total, Other.Total);
  Head = SaturatingAdd(Head, Other.Head);
  Checksum = Checksum ? Checksum : Other.Checksum;
  Attributes |= Other.Attributes;
  IsFlat |= Other.IsFlat;
  for (const auto &[At, Types] : Other.VTables)
    for (const auto &[Type, Count] : Types)
      VTables[At][Type] = SaturatingAdd(VTables[At][Type], Count);
  for (const auto &[At, Theirs] : Other.Body) {
    Record &Ours = Body[At];
    Ours.Count = SaturatingAdd(Ours.Count, Theirs.Count);
    for (const auto &[Callee, Count] : Theirs.Targets)
      Ours.Targets[Callee] = SaturatingAdd(Ours.Targets[Callee], Count);
  }
  for (const auto &[At, Callees] : Other.Inlinees)
    for (const auto &[Callee, Nested] : Callees)
      inlinee(At, Callee).add(Nested);
}

void Samples::sumTotals() {
  Total = 0;
  for (const auto &[At, Line] : Body)
    Total = SaturatingAdd(Total, Line.Count);
  for (auto &[At, Callees] : Inlinees)
    for (auto &[Callee, Nested] : Callees) {
      Nested.sumTotals();
      Total = SaturatingAdd(Total, Nested.Total);
    }
}

bool Profile::isProbeBased() const {
  return llvm::any_of(Functions, [](const Samples &S) { return S.Checksum; });
}

bool Profile::isContextSensitive() const {
  return !Functions.empty() && StringRef(Functions[0].Name).starts_with("[");
}

template <typename SamplesT, typename Visitor>
static void visitTree(SamplesT &Root, Visitor Visit) {
  Visit(Root);
  for (auto &[At, Callees] : Root.Inlinees)
    for (auto &[Callee, Nested] : Callees)
      visitTree(Nested, Visit);
}

void Profile::forEach(llvm::function_ref<void(Samples &)> Visit) {
  for (Samples &Root : Functions)
    visitTree(Root, Visit);
}

void Profile::forEach(llvm::function_ref<void(const Samples &)> Visit) const {
  for (const Samples &Root : Functions)
    visitTree(Root, Visit);
}

template <typename Value>
static void renameKeys(std::map<std::string, Value> &ByName,
                       llvm::function_ref<std::string(StringRef)> Rename) {
  for (auto &[Name, Entry] : std::exchange(ByName, {}))
    ByName[Rename(Name)] = std::move(Entry);
}

Profile
Profile::renamed(llvm::function_ref<std::string(StringRef)> Rename) const {
  Profile Result = *this;
  Result.forEach([&](Samples &S) {
    std::vector<ContextFrame> Frames = parseContext(S.Name);
    for (ContextFrame &Frame : Frames)
      Frame.Function = Rename(Frame.Function);
    S.Name = StringRef(S.Name).starts_with("[") ? contextName(Frames)
                                                : Frames[0].Function;
    for (auto &[At, Line] : S.Body)
      renameKeys(Line.Targets, Rename);
    for (auto &[At, Types] : S.VTables)
      renameKeys(Types, Rename);
    for (auto &[At, Callees] : S.Inlinees)
      renameKeys(Callees, Rename);
  });
  return Result;
}

uint64_t guidOf(StringRef Name) {
  return Name.consume_front(UnknownNamePrefix) ? leadingNumber(Name)
                                               : llvm::MD5Hash(Name);
}

std::vector<ContextFrame> parseContext(StringRef Name) {
  if (!Name.consume_front("["))
    return {{Name.str()}};
  Name.consume_back("]");
  std::vector<ContextFrame> Frames;
  for (StringRef Frame : llvm::split(Name, " @ ")) {
    auto [Function, CallSite] = Frame.split(':');
    Frames.push_back({Function.str(),
                      {uint32_t(leadingNumber(CallSite)),
                       uint32_t(leadingNumber(CallSite.split('.').second))}});
  }
  return Frames;
}

std::string contextName(ArrayRef<ContextFrame> Frames) {
  std::string Name = "[";
  for (const ContextFrame &Frame : Frames.drop_back())
    Name += cat(Frame.Function, ":", Frame.CallSite.text(), " @ ");
  return cat(Name, Frames.back().Function, "]");
}

} // namespace miscount
