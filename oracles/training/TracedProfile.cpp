#include "oracles/training/TracedProfile.h"

namespace miscount {

using Entry = ProfileEntry;

std::string ProfileEntry::text() const {
  switch (Kind) {
  case Head:
    return "the head samples of " + Context;
  case Target:
    return cat("the calls of ", Callee, " from ", At.text(), " in ", Context);
  case Count:
    return cat("the count of ", At.text(), " in ", Context);
  case Total:
    return "the total of " + Context;
  }
  llvm_unreachable("each kind has its words");
}

static std::string contextOf(ArrayRef<ContextFrame> Path) {
  std::string Name = contextName(Path);
  return StringRef(Name).starts_with("[") ? Name : cat("[", Name, "]");
}

static void addEntries(const Samples &Own, InlinePath &Path, bool HasTotals,
                       ProfileEntries &Entries) {
  std::string Context = contextOf(Path);
  Entries[{Entry::Head, Context}] = Own.Head;
  if (HasTotals)
    Entries[{Entry::Total, Context}] = Own.Total;
  for (const auto &[At, Line] : Own.Body) {
    Entries[{Entry::Count, Context, At}] = Line.Count;
    for (const auto &[Callee, Count] : Line.Targets)
      Entries[{Entry::Target, Context, At, Callee}] = Count;
  }
  for (const auto &[At, Callees] : Own.Inlinees)
    for (const auto &[Callee, Nested] : Callees) {
      Path.back().CallSite = At;
      Path.push_back({Callee});
      addEntries(Nested, Path, HasTotals, Entries);
      Path.pop_back();
    }
}

ProfileEntries entriesOf(const Profile &Counts) {
  ProfileEntries Entries;
  for (const Samples &Own : Counts.Functions) {
    InlinePath Path = parseContext(Own.Name);
    addEntries(Own, Path, !Counts.isContextSensitive() || Own.Checksum,
               Entries);
  }
  return Entries;
}

/// Whether tail calls that ran lead from one call to a function in two ways.
static bool hasAmbiguousTailCalls(const TracedBinary &Traced) {
  using Function = const Executable::Function *;
  std::set<std::pair<uint32_t, uint32_t>> Jumps;
  std::map<uint32_t, std::set<Function>> Callees;
  for (auto [Position, Branch] : llvm::enumerate(Traced.Run.Branches))
    if (Traced.isCall(Position) && Traced.Binary.isCode(Branch.To)) {
      Callees[Branch.From].insert(Traced.Binary.functionAt(Branch.To));
      if (Branch.Kind == TakenBranch::Jump)
        Jumps.emplace(Branch.From, Branch.To);
    }
  std::multimap<Function, Function> Edges;
  for (auto [From, To] : Jumps)
    Edges.emplace(Traced.Binary.functionAt(From), Traced.Binary.functionAt(To));
  for (const std::set<Function> &Starts : llvm::make_second_range(Callees)) {
    std::set<Function> Reached;
    for (std::vector<Function> Left(Starts.begin(), Starts.end());
         !Left.empty();) {
      Function Next = Left.back();
      Left.pop_back();
      if (!Reached.insert(Next).second)
        return true;
      llvm::append_range(Left, llvm::make_second_range(
                                   llvm::make_range(Edges.equal_range(Next))));
    }
  }
  return false;
}

namespace {

class ProfileBuilder {
public:
  ProfileBuilder(const TracedBinary &Traced, const CodePlaces &Places,
                 bool HasStacks, TracedProfile &Result);

  void addInstructions();
  void addCalls();

private:
  InlinePath pathOf(unsigned Context, const CodePlace &Place) const {
    InlinePath Path = HasStacks ? Callers[Context] : InlinePath();
    llvm::append_range(Path, Place.Path);
    return Path;
  }
  void addProbe(const InlinePath &Path, const CodePlace &Probe, uint64_t Count);

  const TracedBinary &Traced;
  const CodePlaces &Places;
  bool HasStacks;
  TracedProfile &Result;
  ProfileEntries &Entries = Result.Entries;
  /// For each context of the trace, the frames above its function.
  std::vector<InlinePath> Callers;
};

} // namespace

ProfileBuilder::ProfileBuilder(const TracedBinary &Traced,
                               const CodePlaces &Places, bool HasStacks,
                               TracedProfile &Result)
    : Traced(Traced), Places(Places), HasStacks(HasStacks), Result(Result),
      Callers(2) {
  if (!HasStacks)
    return;
  for (const TracedBinary::Context &Call :
       llvm::drop_begin(Traced.Contexts, 2)) {
    const CodePlace *Place = Places.ofCall(Call.Site);
    Callers.push_back(Place ? pathOf(Call.Caller, *Place) : InlinePath());
  }
  for (auto [Position, Branch] : llvm::enumerate(Traced.Run.Branches))
    if (Position && Traced.isCall(Position) &&
        Traced.Binary.isCode(Branch.To)) {
      if (!Places.ofCall(Branch.From))
        Result.WhyOtherContexts = "a call has no probe or no line";
      else if (Branch.Kind == TakenBranch::Jump && !Places.HasProbes)
        Result.WhyOtherContexts = "no stack shows the frame of a tail call";
    }
  if (hasAmbiguousTailCalls(Traced))
    Result.WhyOtherContexts = "tail calls lead to a function in several ways";
}

void ProfileBuilder::addProbe(const InlinePath &Path, const CodePlace &Probe,
                              uint64_t Count) {
  // To llvm-profgen, a call site of zero marks an outermost function.
  for (const ContextFrame &Caller : ArrayRef(Probe.Path).drop_back())
    if (!Caller.CallSite.Offset)
      Result.WhyOtherContexts = "a merged probe has no call site";
  // With stacks, a call counts when it is taken.
  if (HasStacks && Probe.IsCallProbe)
    return;
  std::string Context = contextOf(Path);
  Entries[{Entry::Count, Context, Path.back().CallSite}] += Count;
  if (Path.back().CallSite.Offset != 1)
    return;
  if (HasStacks || Path.size() == 1)
    Entries[{Entry::Head, Context}] += Count;
  // An inlined call ran as often as its callee's first block.
  if (ArrayRef Caller = ArrayRef(Path).drop_back();
      HasStacks && Probe.Path.size() > 1)
    for (Entry::KindType Kind : {Entry::Count, Entry::Target})
      Entries[{Kind, contextOf(Caller), Caller.back().CallSite,
               Kind == Entry::Target ? Path.back().Function : ""}] += Count;
}

void ProfileBuilder::addInstructions() {
  // Several stacks may give one context, if a line has several calls.
  std::map<std::pair<Entry, uint32_t>, uint64_t> Lines;
  std::set<const Executable::Function *> Entered;
  for (const auto &[Where, Count] : countInstructions(Traced, HasStacks)) {
    auto [Context, Address] = Where;
    Entered.insert(Traced.Binary.functionAt(Address));
    for (const CodePlace &Place : Places.at(Address)) {
      InlinePath Path = pathOf(Context, Place);
      if (Places.HasProbes)
        addProbe(Path, Place, Count);
      else
        Lines[{{Entry::Count, contextOf(Path), Path.back().CallSite},
               Address}] += Count * Place.Factor;
      for (size_t Depth = Path.size() - Place.Path.size() + 1;
           Depth <= Path.size(); ++Depth)
        if (ArrayRef Outer = ArrayRef(Path).take_front(Depth); !HasStacks)
          Entries[{Entry::Total, contextOf(Outer)}] +=
              Count * (Places.HasProbes ? 1 : Traced.Run.sizeAt(Address));
        else if (!Places.HasProbes && Depth < Path.size())
          Result.Estimated.emplace(contextOf(Outer), Outer.back().CallSite);
    }
  }
  // Each instruction of a line runs as often as the line, or less.
  for (const auto &[Line, Count] : Lines)
    Entries[Line.first] = std::max(Entries[Line.first], Count);
  // Without a record, a loader would take a probe for one that is gone.
  for (const auto &[Address, Probe] : Places.Probes)
    if (!HasStacks && Entered.count(Traced.Binary.functionAt(Address)))
      Entries[{Entry::Count, contextOf(Probe.Path),
               Probe.Path.back().CallSite}];
}

void ProfileBuilder::addCalls() {
  std::map<std::tuple<unsigned, uint32_t, uint32_t>, uint64_t> Calls;
  for (auto [Position, Branch] : llvm::enumerate(Traced.Run.Branches))
    // The library's functions are not in the profile.
    if (!Traced.Binary.isCode(Branch.To))
      continue;
    else if (Traced.isCall(Position))
      ++Calls[{Position && HasStacks ? Traced.ContextAfter[Position - 1] : 0,
               Branch.From, Branch.To}];
    else if (const auto *F = Traced.Binary.functionAt(Branch.To);
             F && F->Start == Branch.To && !F->isPart())
      Result.LoopsAtEntry.insert(Places.functionAt(Branch.To));

  ProfileEntries Sums;
  for (const auto &[Call, Count] : Calls) {
    auto [Context, From, To] = Call;
    std::string Callee = Places.functionAt(To);
    Result.HasClone |=
        !Callee.empty() && Traced.Binary.functionAt(To)->Name != Callee;
    const CodePlace *Place =
        Traced.Binary.isCode(From) ? Places.ofCall(From) : nullptr;
    InlinePath Path = Place ? pathOf(Context, *Place) : InlinePath();
    if (Place) {
      Result.HasMarkedCall |=
          Place->Factor > 1 || Path.back().CallSite.Discriminator;
      if (!Callee.empty())
        Entries[{Entry::Target, contextOf(Path), Path.back().CallSite,
                 Callee}] += Count;
      if (!Callee.empty() || (HasStacks && Places.HasProbes))
        Sums[{Entry::Count, contextOf(Path), Path.back().CallSite}] += Count;
    }
    if (Places.HasProbes || Callee.empty())
      continue;
    Path.resize(HasStacks ? Path.size() : 0);
    Path.push_back({Callee});
    Entries[{Entry::Head, contextOf(Path)}] += Count;
  }
  // The copies of a call add up, where those of other code do not.
  for (const auto &[Call, Count] : Sums)
    Entries[Call] = HasStacks && Places.HasProbes
                        ? Entries[Call] + Count
                        : std::max(Entries[Call], Count);
}

TracedProfile::TracedProfile(const TracedBinary &Traced,
                             const CodePlaces &Places, bool HasStacks) {
  ProfileBuilder Builder(Traced, Places, HasStacks, *this);
  Builder.addInstructions();
  Builder.addCalls();
  if (HasStacks && Places.HasProbes)
    for (const auto &[Each, Count] : ProfileEntries(Entries))
      if (Each.Kind == Entry::Count)
        Entries[{Entry::Total, Each.Context}] += Count;
}

} // namespace miscount
