#include "oracles/loader/ProfileShape.h"
#include "oracles/Digraph.h"

namespace miscount {

StringRef withoutAddedSuffixes(StringRef Symbol) {
  for (StringRef Suffix : {".llvm", ".part"})
    if (StringRef Front = Symbol.rsplit('.').first;
        Front != Symbol && Front.consume_back(Suffix))
      Symbol = Front;
  return Symbol;
}

std::string profileNameOf(const ir::Function &F) {
  std::optional<std::string> Policy =
      F.attribute("sample-profile-suffix-elision-policy");
  if (Policy == "none")
    return F.Name;
  return (Policy == "selected" ? withoutAddedSuffixes(F.Name)
                               : StringRef(F.Name).split('.').first)
      .str();
}

std::set<std::string> profileNamesIn(const ir::Module &M) {
  std::set<std::string> Names;
  for (const ir::Function &F : M.Functions)
    Names.insert(profileNameOf(F));
  return Names;
}

bool hasMiscutName(const ir::Module &M, const Profile &Counts) {
  std::map<std::string, unsigned> Bearers;
  for (const ir::Function &F : M.Functions) {
    if (F.isDeclaration())
      continue;
    std::string Name = profileNameOf(F);
    ++Bearers[Name];
    // A clone's probes and inlined code go by the name in its debug info.
    if (F.Subprogram != ir::NoNode &&
        M.subprogram(F.Subprogram).Function != Name)
      ++Bearers[M.subprogram(F.Subprogram).Function];
  }
  std::map<std::string, unsigned> Mentions, Records;
  Counts.forEach([&](const Samples &S) {
    for (const ContextFrame &Frame : parseContext(S.Name))
      ++Mentions[Frame.Function];
  });
  for (const Samples &S : Counts.Functions)
    if (std::vector<ContextFrame> Frames = parseContext(S.Name);
        Frames.size() == 1)
      ++Records[Frames[0].Function];
  return llvm::any_of(M.Functions, [&](const ir::Function &F) {
    std::string Cut = profileNameOf(F),
                Own = withoutAddedSuffixes(F.Name).str();
    if (F.isDeclaration() || Cut.size() >= Own.size())
      return false;
    if (Mentions[Cut])
      return Mentions[Own] || Bearers[Cut] > 1;
    // A lone record that nothing takes harms no other function.
    return Mentions[Own] > Records[Own];
  });
}

bool isSurelyVisited(const ir::Function &F) {
  return !F.Blocks.empty() && F.linkage() == ir::Linkage::External &&
         F.hasAttribute("use-sample-profile") &&
         !F.hasAttribute("profile-checksum-mismatch");
}

static Samples masked(const Samples &S, uint32_t Mask) {
  Samples Result{S.Name, S.Total, S.Head, {}, {}, S.Checksum, S.Attributes};
  for (const auto &[At, Line] : S.Body)
    Result.add({"", 0, 0, {{{At.Offset, At.Discriminator & Mask}, Line}}});
  for (const auto &[At, Callees] : S.Inlinees)
    for (const auto &[Callee, Nested] : Callees)
      Result.inlinee({At.Offset, At.Discriminator & Mask}, Callee)
          .add(masked(Nested, Mask));
  return Result;
}

SamplesByName nestContexts(const Profile &P, uint32_t Mask) {
  SamplesByName Roots;
  for (const Samples &S : P.Functions) {
    std::vector<ContextFrame> Frames = parseContext(S.Name);
    Samples *Place = &Roots[Frames[0].Function];
    Place->Name = Frames[0].Function;
    for (size_t Depth = 1; Depth < Frames.size(); ++Depth)
      Place =
          &Place->inlinee(Frames[Depth - 1].CallSite, Frames[Depth].Function);
    if (Mask == ~0u)
      Place->add(S);
    else
      Place->add(masked(S, Mask));
  }
  return Roots;
}

void forEachInlinee(const Samples &S,
                    llvm::function_ref<void(const Samples &)> Visit) {
  for (const auto &[At, Callees] : S.Inlinees)
    for (const auto &[Callee, Nested] : Callees) {
      Visit(Nested);
      forEachInlinee(Nested, Visit);
    }
}

uint64_t estimateEntries(const Samples &S, bool IsContext) {
  if (S.Head)
    return S.Head;
  uint64_t Count = 0;
  if (!IsContext && !S.Inlinees.empty() &&
      (S.Body.empty() || !(S.Body.begin()->first < S.Inlinees.begin()->first)))
    for (const auto &[Callee, Nested] : S.Inlinees.begin()->second)
      Count += estimateEntries(Nested);
  else if (!S.Body.empty())
    Count = S.Body.begin()->second.Count;
  return std::max<uint64_t>(Count, S.Total > 0);
}

uint64_t largestCount(const Profile &P) {
  uint64_t Largest = 0;
  P.forEach([&](const Samples &S) {
    Largest = std::max(Largest, S.Head);
    for (const auto &[At, Line] : S.Body) {
      Largest = std::max(Largest, Line.Count);
      for (const auto &[Callee, Count] : Line.Targets)
        Largest = std::max(Largest, Count);
    }
  });
  return Largest;
}

CallOrder orderByCalls(const SamplesByName &Roots, const ir::Module *Static) {
  std::map<std::string, std::set<std::string>> Callees;
  auto AddCalls = [&](const Samples &S) {
    std::set<std::string> &Called = Callees[S.Name];
    for (const auto &[At, Line] : S.Body)
      for (const auto &[Callee, Count] : Line.Targets)
        if (Callee != S.Name)
          Called.insert(Callee);
    for (const auto &[At, Nested] : S.Inlinees)
      for (const auto &[Callee, Inlinee] : Nested)
        Called.insert(Callee);
  };
  for (const auto &[Name, Root] : Roots) {
    AddCalls(Root);
    forEachInlinee(Root, AddCalls);
  }
  for (const ir::Function &F :
       Static ? ArrayRef(Static->Functions) : ArrayRef<ir::Function>())
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        if (!I.Callee.empty() && I.Callee != F.Name)
          Callees[profileNameOf(F)].insert(
              withoutAddedSuffixes(I.Callee).str());

  std::map<StringRef, unsigned> Numbers;
  std::vector<std::string> Names;
  SuccessorLists Calls;
  auto NumberOf = [&](StringRef Name) {
    auto [Entry, IsNew] = Numbers.emplace(Name, Names.size());
    if (IsNew) {
      Names.push_back(Name.str());
      Calls.emplace_back();
    }
    return Entry->second;
  };
  for (const auto &[Caller, Called] : Callees) {
    unsigned From = NumberOf(Caller);
    for (const std::string &Callee : Called) {
      unsigned To = NumberOf(Callee);
      Calls[From].push_back(To);
    }
  }

  CallOrder Order;
  std::vector<Component> Components = componentsBottomUp(Calls);
  for (const Component &SCC : llvm::reverse(Components))
    for (unsigned Function : SCC.Nodes) {
      if (!SCC.HasCycle && !Order.Unordered.count(Names[Function])) {
        Order.TopDown.push_back(Names[Function]);
        continue;
      }
      for (unsigned Callee : Calls[Function])
        Order.Unordered.insert(Names[Callee]);
    }
  return Order;
}

} // namespace miscount
