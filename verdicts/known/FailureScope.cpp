#include "verdicts/known/FailureScope.h"
#include "formats/ir/Suffixes.h"
#include "formats/profile/BinaryProfile.h"
#include "support/Archive.h"
#include <array>

namespace miscount {

std::optional<Profile> countsOf(const Job &J) {
  return isBinaryProfile(J.Profile)
             ? readBinaryProfile(J.Profile, ProfileCapabilities()).Counts
             : llvm::expectedToOptional(Profile::parse(J.Profile));
}

/// A job, parsed as far as shapes have asked for.
struct FailureScope::Contents {
  const Job *Run = nullptr;
  Job Copy;
  std::string Key;
  std::optional<std::vector<ir::Module>> Modules;
  std::optional<Profile> Counts;
  std::optional<SamplesByName> Roots;
  /// By the failing function's stem: its Failing, Related and Called.
  std::map<std::string, std::array<std::set<std::string, std::less<>>, 3>>
      Names;
};

/// Whether \p J may inline calls that have no nested profile.
static bool runsInliner(const Job &J) {
  return J.Tool == Job::ThinLink || hasWholePipeline(J.Passes) ||
         StringRef(J.Passes).contains("inline");
}

static void
forSelfAndInlinees(const Samples &S,
                   llvm::function_ref<void(const Samples &)> Visit) {
  Visit(S);
  forEachInlinee(S, Visit);
}

FailureScope::FailureScope(const Job &J) : Input(std::make_shared<Contents>()) {
  Input->Run = &J;
}

FailureScope::FailureScope(const Job &J, StringRef Function) {
  // The findings of one case name the same run and twin again and again.
  static thread_local std::array<std::shared_ptr<Contents>, 2> Recent;
  std::string Key = pack(J);
  if (!Recent[0] || Recent[0]->Key != Key) {
    std::swap(Recent[0], Recent[1]);
    if (!Recent[0] || Recent[0]->Key != Key) {
      Recent[0] = std::make_shared<Contents>(Contents{nullptr, J, Key});
      Recent[0]->Run = &Recent[0]->Copy;
    }
  }
  Input = Recent[0];

  if (Function.empty() ||
      !anyRelatedFunction([&](const ir::Module &, const ir::Function &F) {
        return stemOf(F.Name) == stemOf(Function);
      }))
    return;
  Stem = stemOf(Function);
  if (auto Known = Input->Names.find(Stem); Known != Input->Names.end()) {
    Failing = Known->second[0];
    Related = Known->second[1];
    Called = Known->second[2];
    return;
  }
  Failing = {Stem};
  addFormerNames();
  addProfileRelatives();
  addCodeRelatives();
  addRivalCallers();
  Input->Names[Stem] = {Failing, Related, Called};
}

const Job &FailureScope::job() const { return *Input->Run; }

ArrayRef<ir::Module> FailureScope::modules() const {
  if (!Input->Modules) {
    Input->Modules.emplace();
    if (!job().IsMIR)
      for (StringRef Text : job().Modules)
        Input->Modules->emplace_back(Text);
  }
  return *Input->Modules;
}

const Profile &FailureScope::counts() const {
  if (Input->Counts)
    return *Input->Counts;
  Input->Counts = countsOf(job()).value_or(Profile());
  if (!encodingOf(job().Profile).MD5Names)
    return *Input->Counts;
  llvm::StringSet<> Names;
  for (const ir::Module &M : modules())
    for (const ir::Function &F : M.Functions)
      Names.insert(profileNameOf(F));
  return *(Input->Counts = withNames(*Input->Counts, Names));
}

const SamplesByName &FailureScope::nestedCounts() const {
  if (!Input->Roots)
    Input->Roots = nestContexts(counts());
  return *Input->Roots;
}

/// A function may take a profile whose name the module lacks: by remapping, or
/// by the matching of renamed functions if it has none of its own.
void FailureScope::addFormerNames() {
  std::set<StringRef> Unused;
  for (const auto &[Name, Root] : nestedCounts())
    forSelfAndInlinees(
        Root, [&](const Samples &S) { Unused.insert(stemOf(S.Name)); });
  bool MayBeRenamed =
      !Unused.count(Stem) &&
      job().Flags.isOn("salvage-unused-profile", counts().isProbeBased());
  bool MayBeRemapped =
      !job().Remapping.empty() && StringRef(Stem).starts_with("_Z");
  for (const ir::Module &M : modules())
    for (const ir::Function &F : M.Functions)
      Unused.erase(stemOf(F.Name));
  for (StringRef Name : Unused)
    if (MayBeRenamed || (MayBeRemapped && Name.starts_with("_Z")))
      Failing.emplace(Name);
}

/// Adds the names above each place where one of \p Names is nested in \p S.
static bool addCallers(const Samples &S,
                       std::set<std::string, std::less<>> &Names) {
  bool IsAbove = false;
  for (const auto &[At, Callees] : S.Inlinees)
    for (const auto &[Callee, Nested] : Callees)
      IsAbove |= addCallers(Nested, Names);
  if (IsAbove)
    Names.emplace(stemOf(S.Name));
  return Names.count(stemOf(S.Name));
}

void FailureScope::addProfileRelatives() {
  // What a caller does not inline is merged down, through any number of them.
  std::set<std::string, std::less<>> Owners = Failing;
  for (size_t Before = 0;
       std::exchange(Before, Owners.size()) != Owners.size();)
    for (const auto &[Name, Root] : nestedCounts())
      addCallers(Root, Owners);
  // An inlinee that was loaded first brings its own counts along.
  for (const auto &[Name, Root] : nestedCounts())
    forSelfAndInlinees(Root, [&](const Samples &S) {
      if (isFailing(S.Name))
        forEachInlinee(S, [&](const Samples &Nested) {
          Owners.emplace(stemOf(Nested.Name));
        });
    });

  Related = Owners;
  for (const auto &[Name, Root] : nestedCounts())
    if (Owners.count(stemOf(Name)))
      forSelfAndInlinees(Root, [&](const Samples &S) {
        Related.emplace(stemOf(S.Name));
        for (const auto &[At, Line] : S.Body)
          for (const auto &[Callee, Count] : Line.Targets)
            Called.emplace(stemOf(Callee));
      });
}

void FailureScope::addCodeRelatives() {
  for (size_t Before = 0;
       std::exchange(Before, Related.size()) != Related.size();) {
    anyRelatedFunction([&](const ir::Module &M, const ir::Function &F) {
      for (const ir::Block &B : F.Blocks)
        for (const ir::Instruction &I : B.Instructions) {
          if (!I.Callee.empty())
            Called.emplace(I.isIntrinsic() ? StringRef(I.Callee)
                                           : stemOf(I.Callee));
          if (M.inlinedAt(I.Dbg) != ir::NoNode)
            for (const ir::Frame &At : M.location(I.Dbg))
              Related.emplace(stemOf(At.Function));
        }
      return false;
    });
    if (runsInliner(job()))
      Related.insert(Called.begin(), Called.end());
  }
}

/// The last call of a local function is cheaper to inline, so what its other
/// callers do decides whether the failing function inlines it.
void FailureScope::addRivalCallers() {
  std::set<std::string, std::less<>> Names;
  anyRelatedFunction([&](const ir::Module &, const ir::Function &F) {
    if (F.isLocal() && !isFailing(F.Name))
      Names.emplace(stemOf(F.Name));
    return false;
  });
  for (const auto &[Name, Root] : nestedCounts())
    addCallers(Root, Names);
  Related.insert(Names.begin(), Names.end());
}

bool FailureScope::isFailing(StringRef Name) const {
  return isWhole() || Failing.count(stemOf(Name));
}

bool FailureScope::isRelated(StringRef Name) const {
  return isWhole() || Related.count(stemOf(Name));
}

bool FailureScope::isRelatedOrCalled(StringRef Name) const {
  return isRelated(Name) || Called.count(stemOf(Name)) || Called.count(Name);
}

bool FailureScope::anyRelatedFunction(
    llvm::function_ref<bool(const ir::Module &, const ir::Function &)> Holds)
    const {
  for (const ir::Module &M : modules())
    for (const ir::Function &F : M.Functions)
      if (!F.Blocks.empty() && isRelated(F.Name) && Holds(M, F))
        return true;
  return false;
}

uint64_t FailureScope::largestCount() const {
  Profile Reaching;
  for (const auto &[Name, Root] : nestedCounts())
    forSelfAndInlinees(Root, [&](const Samples &S) {
      if (runsInliner(job()) ? isRelated(S.Name) : isFailing(S.Name))
        Reaching.Functions.push_back(S);
    });
  return miscount::largestCount(Reaching);
}

/// Finds \p Text from the start of a word on, and a plain word only whole, so
/// that "chr" is in neither "strchr" nor "chrome".
static size_t findWord(StringRef In, StringRef Text, size_t From = 0) {
  auto IsLetter = [&](size_t At) {
    return At < In.size() && llvm::isAlpha(In[At]);
  };
  size_t At = In.find(Text, From);
  while (At != StringRef::npos &&
         ((IsLetter(At) && IsLetter(At - 1)) ||
          (llvm::all_of(Text, llvm::isAlpha) && IsLetter(At + Text.size()))))
    At = In.find(Text, At + 1);
  return At;
}

bool FailureScope::moduleContains(const ir::Module &M, StringRef Text) const {
  // Functions share groups of attributes, which stand apart from them.
  std::vector<StringRef> Foreign(M.attributeGroups().begin(),
                                 M.attributeGroups().end());
  for (const ir::Function &F : M.Functions)
    if (F.isDeclaration() ? !isRelatedOrCalled(F.Name) : !isRelated(F.Name))
      Foreign.push_back(F.isDeclaration() ? F.Header : F.Text);
    else if (findWord(F.Attributes, Text) != StringRef::npos)
      return true;
  for (size_t At = findWord(M.Text, Text); At != StringRef::npos;
       At = findWord(M.Text, Text, At + 1))
    if (llvm::none_of(Foreign, [&](StringRef Piece) {
          return Piece.begin() <= M.Text.data() + At &&
                 M.Text.data() + At < Piece.end();
        }))
      return true;
  return false;
}

bool FailureScope::contains(StringRef Text) const {
  const Job &J = job();
  auto HasText = [&](StringRef Part) {
    return findWord(Part, Text) != StringRef::npos;
  };
  if (llvm::any_of(J.Flags, HasText) || HasText(J.Passes))
    return true;
  if (isWhole())
    return llvm::any_of(J.Modules, HasText) || HasText(J.Profile);
  if (llvm::any_of(modules(), [&](const ir::Module &M) {
        return moduleContains(M, Text);
      }))
    return true;
  // No record of a profile that cannot be read is known to be unrelated.
  if (counts().Functions.empty())
    return HasText(J.Profile);
  Profile Records;
  llvm::copy_if(counts().Functions, std::back_inserter(Records.Functions),
                [&](const Samples &S) {
                  return isRelated(parseContext(S.Name).back().Function);
                });
  return HasText(Records.text());
}

} // namespace miscount
