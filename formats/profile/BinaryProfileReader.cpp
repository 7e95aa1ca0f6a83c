#include "formats/profile/BinaryProfile.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"
#include <set>

namespace miscount {

using namespace sprof;

namespace {

/// Once it has stopped every number reads as zero, and so every loop ends.
class Reader {
public:
  Reader(StringRef Bytes, const ProfileCapabilities &Knows)
      : Rest(Bytes), Knows(Knows) {}
  BinaryContents read();

private:
  /// Stops unless \p Holds. Without a \p Defect the file may still be right.
  bool require(bool Holds, StringRef Defect = "") {
    if (!Holds && !std::exchange(HasStopped, true))
      Result.Obstacle = Defect;
    return !HasStopped;
  }
  /// For what a release may ignore, refuse or give a meaning to.
  void doubtUnless(bool Holds) { IsDoubtful |= !Holds && !HasStopped; }
  template <typename Body> void repeat(uint64_t Count, Body Step) {
    while (Count-- && !HasStopped)
      Step();
  }

  StringRef take(uint64_t Size);
  uint64_t number();
  template <typename Word> uint64_t fixed() {
    StringRef Bytes = take(sizeof(Word));
    return HasStopped ? 0
                      : llvm::support::endian::read<Word>(
                            Bytes.data(), llvm::endianness::little);
  }
  std::string string();
  uint64_t tableSize();
  std::string lookUp(ArrayRef<std::string> Table, uint64_t Index,
                     StringRef Defect = "name-index");
  std::string identity() {
    return lookUp(HasContexts ? Contexts : Names, number());
  }
  Site site(uint32_t MaxOffset = UINT32_MAX);
  Samples &addFunction(const std::string &Name);

  void summary();
  void names(uint64_t Flags);
  void contexts();
  void functions();
  void body(Samples &S, unsigned Depth);
  void metadata(Samples &S, uint64_t Flags, unsigned Depth);
  void section(uint64_t Type, uint64_t Flags);
  void sections(StringRef File);
  void gccBody(Samples &S, unsigned Depth);
  void gcc();

  static constexpr unsigned MaxDepth = 1000;
  StringRef Rest;
  ProfileCapabilities Knows;
  bool HasStopped = false, IsDoubtful = false, HasContexts = false;
  bool HasMetadata = false;
  /// Whether something stands twice, which releases resolve differently.
  bool IsAmbiguous = false;
  std::vector<std::string> Names, Contexts;
  std::map<std::string, Samples> Functions;
  BinaryContents Result;
};

} // namespace

StringRef Reader::take(uint64_t Size) {
  if (!require(Size <= Rest.size(), "ends-early"))
    return "";
  return std::exchange(Rest, Rest.drop_front(Size)).take_front(Size);
}

uint64_t Reader::number() {
  StringRef Digits =
      take(Rest.take_while([](char C) { return C & 0x80; }).size() + 1);
  const char *Problem = nullptr;
  uint64_t Value = llvm::decodeULEB128(Digits.bytes_begin(), nullptr,
                                       Digits.bytes_end(), &Problem);
  doubtUnless(Digits.size() <= 10);
  return require(!Problem) ? Value : 0;
}

std::string Reader::string() {
  return take(std::min(Rest.find('\0'), Rest.size()) + 1).rtrim('\0').str();
}

uint64_t Reader::tableSize() {
  uint64_t Size = number();
  return require(Size <= Rest.size(), "table-size") ? Size : 0;
}

std::string Reader::lookUp(ArrayRef<std::string> Table, uint64_t Index,
                           StringRef Defect) {
  return require(Index < Table.size(), Defect) ? Table[Index] : "";
}

Site Reader::site(uint32_t MaxOffset) {
  uint64_t Offset = number();
  require(uint32_t(Offset) <= MaxOffset, "line-offset");
  uint64_t Discriminator = number();
  IsAmbiguous |= (Offset | Discriminator) > UINT32_MAX;
  return {uint32_t(Offset), uint32_t(Discriminator)};
}

Samples &Reader::addFunction(const std::string &Name) {
  auto [Entry, IsNew] = Functions.try_emplace(Name, Samples{Name});
  IsAmbiguous |= !IsNew;
  return Entry->second;
}

void Reader::summary() {
  repeat(5, [&] { number(); });
  repeat(number(), [&] { repeat(3, [&] { number(); }); });
}

void Reader::names(uint64_t Flags) {
  doubtUnless(!(Flags & FixedLengthMD5) ||
              (Knows.FixedLengthMD5 && Flags & MD5Names));
  require(!(Flags & MD5Names) || Knows.MD5Names);
  IsAmbiguous |= !Names.empty();
  Names.clear();
  repeat(tableSize(), [&] {
    Names.push_back(Flags & FixedLengthMD5 ? cat(fixed<uint64_t>())
                    : Flags & MD5Names     ? cat(number())
                                           : string());
    // LLVM's maps reserve these hashes, so a reader may refuse them.
    doubtUnless(!(Flags & MD5Names) || (Names.back() != cat(UINT64_MAX) &&
                                        Names.back() != cat(UINT64_MAX - 1)));
    IsAmbiguous |= Names.back() == "0" || Names.back()[0] == '[';
  });
}

void Reader::contexts() {
  IsAmbiguous |= !Contexts.empty();
  Contexts.clear();
  repeat(tableSize(), [&] {
    std::vector<ContextFrame> Frames;
    repeat(number(), [&] {
      Frames.push_back({lookUp(Names, number()), site(MaxLineOffset)});
      IsAmbiguous |= StringRef(Frames.back().Function).contains(':');
    });
    if (require(!Frames.empty(), "empty-context")) {
      IsAmbiguous |= !(Frames.back().CallSite == Site());
      Contexts.push_back(contextName(Frames));
    }
  });
}

void Reader::body(Samples &S, unsigned Depth) {
  require(Depth < MaxDepth);
  S.Total = number();
  repeat(number(), [&] {
    Site At = site(MaxLineOffset);
    IsAmbiguous |= S.Body.count(At);
    Record &Line = S.Body[At];
    Line.Count = number();
    repeat(number(), [&] {
      std::string Callee = lookUp(Names, number());
      IsAmbiguous |= !Line.Targets.emplace(Callee, number()).second;
    });
  });
  repeat(number(), [&] {
    Site At = site();
    std::string Callee = lookUp(Names, number());
    IsAmbiguous |= S.findInlinee(At, Callee) != nullptr;
    body(S.inlinee(At, Callee), Depth + 1);
  });
}

void Reader::functions() {
  while (!Rest.empty() && !HasStopped) {
    uint64_t Head = number();
    Samples &S = addFunction(identity());
    S.Head = Head;
    body(S, 0);
  }
}

void Reader::metadata(Samples &S, uint64_t Flags, unsigned Depth) {
  // Readers take a record that ends after its name for an empty one.
  require(!Rest.empty() && Depth < MaxDepth);
  if (Flags & HasChecksums)
    IsAmbiguous |= (S.Checksum = number()) == 0;
  if (Flags & HasAttributes) {
    uint64_t Attributes = number();
    require(Attributes <= UINT32_MAX);
    // A second record may replace the attributes, or add to them.
    IsAmbiguous |= (S.Attributes & ~Attributes) != 0;
    S.Attributes = Attributes;
  }
  repeat(HasContexts ? 0 : number(), [&] {
    Site At = site();
    std::string Callee = identity();
    IsAmbiguous |= !S.findInlinee(At, Callee);
    metadata(S.inlinee(At, Callee), Flags, Depth + 1);
  });
}

/// The flags that a section of \p Type may have, if that is a type we know.
static std::optional<uint64_t> flagsKnownFor(uint64_t Type) {
  constexpr uint64_t Common = Compressed | Flat;
  switch (Type) {
  case SummarySection:
    return Common | Partial | FullContexts | FlowSensitive | PreInlined;
  case NameSection:
    return Common | MD5Names | FixedLengthMD5 | UniqueSuffixes;
  case OffsetSection:
    return Common | Ordered;
  case MetadataSection:
    return Common | HasChecksums | HasAttributes;
  case SymbolSection:
  case ContextSection:
  case FunctionSection:
    return Common;
  default:
    return std::nullopt;
  }
}

void Reader::section(uint64_t Type, uint64_t Flags) {
  switch (Type) {
  case SummarySection:
    // The flag says how contexts and functions are read. If it comes after
    // some, nothing says which kind those are.
    IsAmbiguous |= Flags & FullContexts && !HasContexts &&
                   !(Contexts.empty() && Functions.empty());
    HasContexts |= Flags & FullContexts;
    require(!HasContexts || Knows.Metadata);
    summary();
    break;
  case NameSection:
    names(Flags);
    break;
  case ContextSection:
    require(Knows.Metadata);
    contexts();
    break;
  case FunctionSection:
    functions();
    break;
  case SymbolSection:
    while (!Rest.empty() && !HasStopped)
      Result.Symbols.push_back(string());
    break;
  case MetadataSection: {
    doubtUnless(Knows.Metadata);
    IsAmbiguous |= std::exchange(HasMetadata, true);
    std::set<std::string> Described;
    while (!Rest.empty() && !HasStopped) {
      std::string Name = identity();
      IsAmbiguous |= !Functions.count(Name) || !Described.insert(Name).second;
      metadata(Functions[Name], Flags, 0);
    }
    IsAmbiguous |= Described.size() != Functions.size();
    break;
  }
  default:
    // Only the loaders read the offsets, and only some releases check them.
    Rest = "";
  }
  require(Rest.empty());
}

void Reader::sections(StringRef File) {
  std::vector<std::array<uint64_t, 4>> Table;
  repeat(fixed<uint64_t>(), [&] {
    Table.push_back({fixed<uint64_t>(), fixed<uint64_t>(), fixed<uint64_t>(),
                     fixed<uint64_t>()});
  });
  // A later release may add a section or a flag that changes how any other is
  // read, so nothing in such a file counts as damage.
  for (auto [Type, Flags, Offset, Size] : Table) {
    std::optional<uint64_t> Known = flagsKnownFor(Type);
    doubtUnless(Known && !(Flags & ~*Known));
    Result.HasWideSectionType |= Type >= SectionTypeLimit;
  }
  // Whatever stops this reader first, LLVM's may go on to the later sections.
  for (auto [Type, Flags, Offset, Size] : Table)
    require(!Size || (Offset <= File.size() && Size <= File.size() - Offset),
            "section-past-end");
  for (auto [Type, Flags, Offset, Size] : Table) {
    if (!Size || HasStopped)
      continue;
    Rest = File.substr(Offset, Size);
    llvm::SmallVector<uint8_t> Plain;
    if (Flags & Compressed) {
      // Deflate shrinks nothing by more than this.
      constexpr uint64_t BestRatio = 1032;
      uint64_t PlainSize = number(), PackedSize = number();
      if (!require(PackedSize <= Rest.size() &&
                       PlainSize <= PackedSize * BestRatio,
                   "compressed-size"))
        return;
      require(
          !errorToBool(llvm::compression::zlib::decompress(
              llvm::arrayRefFromStringRef(take(PackedSize)), Plain, PlainSize)),
          "compressed-data");
      require(Plain.size() == PlainSize, "compressed-size");
      Rest = llvm::toStringRef(Plain);
    }
    // Some readers look at the low half only.
    section(uint32_t(Type), Flags);
    if (Flags & Compressed && Result.Obstacle == "ends-early")
      Result.EndsEarlyWhenUnpacked = true;
  }
}

void Reader::gccBody(Samples &S, unsigned Depth) {
  auto Position = [&] {
    uint32_t Both = fixed<uint32_t>();
    return Site{Both >> 16, Both & 0xFFFF};
  };
  require(Depth < MaxDepth);
  uint64_t Lines = fixed<uint32_t>(), Inlinees = fixed<uint32_t>();
  repeat(Lines, [&] {
    Site At = Position();
    IsAmbiguous |= S.Body.count(At);
    uint64_t Targets = fixed<uint32_t>();
    S.Body[At].Count = fixed<uint64_t>();
    repeat(Targets, [&] {
      require(fixed<uint32_t>() == GCCCallTargets, "tag");
      std::string Callee = lookUp(Names, fixed<uint64_t>(), "gcc-name-index");
      IsAmbiguous |=
          !S.Body[At].Targets.emplace(Callee, fixed<uint64_t>()).second;
    });
  });
  repeat(Inlinees, [&] {
    Site At = Position();
    std::string Callee = lookUp(Names, fixed<uint32_t>(), "gcc-name-index");
    IsAmbiguous |= S.findInlinee(At, Callee) != nullptr;
    gccBody(S.inlinee(At, Callee), Depth + 1);
  });
}

void Reader::gcc() {
  take(GCCMagic.size() + 3);
  require(uint32_t(fixed<uint64_t>()) == GCCNamesTag, "tag");
  repeat(fixed<uint32_t>(), [&] {
    uint64_t Words = fixed<uint32_t>();
    require(Words > 0);
    require(Words <= Rest.size() / 4, "gcc-name-length");
    Names.push_back(take(4 * Words).split('\0').first.str());
    IsAmbiguous |= Names.back()[0] == '[';
  });
  require(uint32_t(fixed<uint64_t>()) == GCCFunctionsTag, "tag");
  repeat(fixed<uint32_t>(), [&] {
    uint64_t Head = fixed<uint64_t>();
    Samples &S =
        addFunction(lookUp(Names, fixed<uint32_t>(), "gcc-name-index"));
    S.Head = Head;
    gccBody(S, 0);
    S.sumTotals();
  });
}

BinaryContents Reader::read() {
  StringRef File = Rest;
  if (File.starts_with(GCCMagic)) {
    gcc();
  } else if (require(isBinaryProfile(File) && !File.starts_with("adcg"))) {
    uint8_t Format = number();
    require(Format == RawFormat || Format == ExtensibleFormat);
    // A later release may know a later version.
    uint64_t Version = number();
    require(Version == FormatVersion, Version < FormatVersion ? "version" : "");
    if (Format == ExtensibleFormat) {
      sections(File);
    } else {
      summary();
      names(0);
      functions();
    }
  }
  Result.Defect = IsDoubtful ? "" : Result.Obstacle;
  if (!HasStopped && !IsDoubtful && !IsAmbiguous) {
    Result.Counts.emplace();
    for (auto &[Name, S] : Functions)
      Result.Counts->Functions.push_back(std::move(S));
  }
  return std::move(Result);
}

BinaryContents readBinaryProfile(StringRef Bytes,
                                 const ProfileCapabilities &Knows) {
  return Reader(Bytes, Knows).read();
}

} // namespace miscount
