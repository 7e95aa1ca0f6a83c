// A sample profile as plain data. Oracles compute their expectations from it,
// so it is read and written without LLVM's readers and writers.
#pragma once

#include "support/Support.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <map>
#include <tuple>

namespace miscount {

/// A line offset or probe id, with its discriminator.
struct Site {
  uint32_t Offset = 0;
  uint32_t Discriminator = 0;

  auto tie() const { return std::tie(Offset, Discriminator); }
  bool operator<(const Site &Other) const { return tie() < Other.tie(); }
  bool operator==(const Site &Other) const { return tie() == Other.tie(); }
  std::string text() const;
};

struct Record {
  uint64_t Count = 0;
  std::map<std::string, uint64_t> Targets;
};

/// The samples of one function in one context.
struct Samples {
  /// In a context-sensitive profile, a context such as "[main:3 @ f]".
  std::string Name;
  uint64_t Total = 0;
  uint64_t Head = 0;
  std::map<Site, Record> Body;
  std::map<Site, std::map<std::string, Samples>> Inlinees;
  uint64_t Checksum = 0;
  uint32_t Attributes = 0;
  /// How often each vtable was seen at a virtual call.
  std::map<Site, std::map<std::string, uint64_t>> VTables;
  /// Its contexts were merged into it, and a loader may be told to skip it.
  bool IsFlat = false;

  Samples &inlinee(Site At, const std::string &Callee);
  const Samples *findInlinee(Site At, const std::string &Callee) const;
  /// Adds \p Other's counts, saturating.
  void add(const Samples &Other);
  /// Sets each Total to the sum of what lies below it.
  void sumTotals();
};

/// Bits of Samples::Attributes.
enum ContextAttribute : uint32_t {
  WasInlined = 1,
  ShouldBeInlined = 2,
  DuplicatedIntoBase = 4,
};

struct Profile {
  std::vector<Samples> Functions;

  static Expected<Profile> parse(StringRef Text);
  std::string text() const;

  bool isProbeBased() const;
  bool isContextSensitive() const;

  /// With every function name, in contexts and call targets too, replaced.
  Profile renamed(llvm::function_ref<std::string(StringRef)> Rename) const;

  /// Visits every Samples, nested ones too, parents first.
  void forEach(llvm::function_ref<void(Samples &)> Visit);
  void forEach(llvm::function_ref<void(const Samples &)> Visit) const;
};

/// Put before an MD5 hash whose name is not known.
constexpr StringRef UnknownNamePrefix = "md5_of_";

/// The GUID of a function in a profile.
uint64_t guidOf(StringRef Name);

struct ContextFrame {
  std::string Function;
  /// Where this frame calls the next. Unused in the last.
  Site CallSite;
};

/// The frames of a Samples::Name, outermost first.
std::vector<ContextFrame> parseContext(StringRef Name);
std::string contextName(ArrayRef<ContextFrame> Frames);

} // namespace miscount
