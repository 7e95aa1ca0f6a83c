#include "formats/profile/BinaryProfile.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/MD5.h"

namespace miscount {

using namespace sprof;

namespace {

class Writer {
public:
  Writer(const Profile &P, NumberFilter Filter);

  std::string raw();
  std::string extensible(const ProfileEncoding &Encoding);
  std::string gcc();

private:
  void number(uint64_t Value) { llvm::encodeULEB128(Filter(Value), Out); }
  template <typename Word> void fixed(uint64_t Value) {
    llvm::support::endian::write<Word>(Out, Filter(Value),
                                       llvm::endianness::little);
  }
  void site(Site At) {
    number(At.Offset);
    number(At.Discriminator);
  }
  void identity(const Samples &S) {
    number(HasContexts && S.Name[0] == '[' ? &S - P.Functions.data()
                                           : Names[S.Name]);
  }

  void header(uint8_t Format);
  void summary();
  void names(bool AreHashed);
  void contexts();
  void functions();
  void body(const Samples &S);
  void inlinees(const Samples &S, llvm::function_ref<void(const Samples &)>);
  void metadata(const Samples &S, bool WithAttributes);
  void gccBody(const Samples &S);

  const Profile &P;
  NumberFilter Filter;
  bool HasContexts = P.isContextSensitive();
  std::map<std::string, uint64_t> Names;
  std::string Bytes;
  llvm::raw_string_ostream Out{Bytes};
};

} // namespace

Writer::Writer(const Profile &P, NumberFilter Filter) : P(P), Filter(Filter) {
  P.forEach([&](const Samples &S) {
    for (const ContextFrame &Frame : parseContext(S.Name))
      Names[Frame.Function];
    for (const auto &[At, Line] : S.Body)
      for (const auto &[Callee, Count] : Line.Targets)
        Names[Callee];
  });
  uint64_t Next = 0;
  for (auto &[Name, Index] : Names)
    Index = Next++;
}

static size_t countInlinees(const Samples &S) {
  size_t Count = 0;
  for (const auto &[At, Callees] : S.Inlinees)
    Count += Callees.size();
  return Count;
}

void Writer::header(uint8_t Format) {
  llvm::encodeULEB128(MagicPrefix << 8 | Format, Out);
  number(FormatVersion);
}

/// Conversion makes a new summary, so only its form matters here.
void Writer::summary() {
  // Five totals, then a list of one percentile.
  for (uint64_t Value : {1, 1, 1, 1, 1, 1, 999999, 1, 1})
    number(Value);
}

void Writer::names(bool AreHashed) {
  number(Names.size());
  for (const auto &[Name, Index] : Names)
    if (AreHashed)
      number(llvm::MD5Hash(Name));
    else
      Out << Name << '\0';
}

void Writer::contexts() {
  number(P.Functions.size());
  for (const Samples &S : P.Functions) {
    std::vector<ContextFrame> Frames = parseContext(S.Name);
    number(Frames.size());
    for (const ContextFrame &Frame : Frames) {
      number(Names[Frame.Function]);
      site(Frame.CallSite);
    }
  }
}

void Writer::inlinees(const Samples &S,
                      llvm::function_ref<void(const Samples &)> Write) {
  number(countInlinees(S));
  for (const auto &[At, Callees] : S.Inlinees)
    for (const auto &[Callee, Nested] : Callees) {
      site(At);
      Write(Nested);
    }
}

void Writer::body(const Samples &S) {
  identity(S);
  number(S.Total);
  number(S.Body.size());
  for (const auto &[At, Line] : S.Body) {
    site(At);
    number(Line.Count);
    number(Line.Targets.size());
    for (const auto &[Callee, Count] : Line.Targets) {
      number(Names[Callee]);
      number(Count);
    }
  }
  inlinees(S, [&](const Samples &Nested) { body(Nested); });
}

void Writer::functions() {
  for (const Samples &S : P.Functions) {
    number(S.Head);
    body(S);
  }
}

void Writer::metadata(const Samples &S, bool WithAttributes) {
  identity(S);
  if (P.isProbeBased())
    number(S.Checksum);
  if (WithAttributes)
    number(S.Attributes);
  if (!HasContexts)
    inlinees(S,
             [&](const Samples &Nested) { metadata(Nested, WithAttributes); });
}

std::string Writer::raw() {
  header(RawFormat);
  summary();
  names(false);
  functions();
  return Bytes;
}

std::string Writer::extensible(const ProfileEncoding &Encoding) {
  std::vector<std::tuple<Section, uint64_t, std::string>> Sections;
  auto EndSection = [&](Section Type, uint64_t Flags) {
    if (Encoding.Compressed && !Bytes.empty()) {
      std::string Plain = std::exchange(Bytes, "");
      llvm::SmallVector<uint8_t> Packed;
      llvm::compression::zlib::compress(llvm::arrayRefFromStringRef(Plain),
                                        Packed);
      number(Plain.size());
      number(Packed.size());
      Out << llvm::toStringRef(Packed);
      Flags |= Compressed;
    }
    if (!Bytes.empty())
      Sections.emplace_back(Type, Flags, std::exchange(Bytes, ""));
  };
  auto If = [](bool Wanted, uint64_t Flag) { return Wanted ? Flag : 0; };
  bool WithAttributes = needsAttributes(P);

  summary();
  EndSection(SummarySection,
             If(Encoding.Partial, Partial) | If(HasContexts, FullContexts) |
                 If(Encoding.FlowSensitive, FlowSensitive) |
                 If(WithAttributes && !HasContexts, PreInlined));
  // LLVM's own writer has long stopped storing hashes in this form.
  names(Encoding.MD5Names);
  EndSection(NameSection, If(Encoding.MD5Names, MD5Names));
  if (HasContexts)
    contexts();
  EndSection(ContextSection, 0);
  functions();
  EndSection(FunctionSection, 0);
  for (char C : Encoding.SymbolList)
    Out << (C == '\n' ? '\0' : C);
  EndSection(SymbolSection, 0);
  for (const Samples &S : P.Functions)
    if (P.isProbeBased() || WithAttributes)
      metadata(S, WithAttributes);
  EndSection(MetadataSection, If(P.isProbeBased(), HasChecksums) |
                                  If(WithAttributes, HasAttributes));

  header(ExtensibleFormat);
  fixed<uint64_t>(Sections.size());
  uint64_t Offset = Bytes.size() + 32 * Sections.size();
  for (const auto &[Type, Flags, Contents] : Sections) {
    for (uint64_t Field : {uint64_t(Type), Flags, Offset, Contents.size()})
      fixed<uint64_t>(Field);
    Offset += Contents.size();
  }
  for (const auto &[Type, Flags, Contents] : Sections)
    Out << Contents;
  return Bytes;
}

void Writer::gccBody(const Samples &S) {
  auto Position = [&](Site At) {
    fixed<uint32_t>(At.Offset << 16 | (At.Discriminator & 0xFFFF));
  };
  fixed<uint32_t>(Names[S.Name]);
  fixed<uint32_t>(S.Body.size());
  fixed<uint32_t>(countInlinees(S));
  for (const auto &[At, Line] : S.Body) {
    Position(At);
    fixed<uint32_t>(Line.Targets.size());
    fixed<uint64_t>(Line.Count);
    for (const auto &[Callee, Count] : Line.Targets) {
      fixed<uint32_t>(GCCCallTargets);
      fixed<uint64_t>(Names[Callee]);
      fixed<uint64_t>(Count);
    }
  }
  for (const auto &[At, Callees] : S.Inlinees)
    for (const auto &[Callee, Nested] : Callees) {
      Position(At);
      gccBody(Nested);
    }
}

std::string Writer::gcc() {
  (Out << GCCMagic).write_zeros(3);
  fixed<uint64_t>(GCCNamesTag);
  fixed<uint32_t>(Names.size());
  for (const auto &[Name, Index] : Names) {
    fixed<uint32_t>(Name.size() / 4 + 1);
    (Out << Name).write_zeros(4 - Name.size() % 4);
  }
  fixed<uint64_t>(GCCFunctionsTag);
  fixed<uint32_t>(P.Functions.size());
  for (const Samples &S : P.Functions) {
    fixed<uint64_t>(S.Head);
    gccBody(S);
  }
  return Bytes;
}

std::string writeBinaryProfile(const Profile &P,
                               const ProfileEncoding &Encoding,
                               NumberFilter Filter) {
  Writer File(P, Filter);
  return Encoding.Format == ProfileFormat::ExtBinary ? File.extensible(Encoding)
                                                     : File.raw();
}

std::string writeGCCProfile(const Profile &P, NumberFilter Filter) {
  return Writer(P, Filter).gcc();
}

} // namespace miscount
