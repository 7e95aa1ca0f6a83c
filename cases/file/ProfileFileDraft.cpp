#include "cases/file/ProfileFile.h"
#include "formats/profile/BinaryProfile.h"

namespace miscount {

ArrayRef<std::string> profileNames() {
  // Models store indices into this table: only ever append to it.
  static const std::string Names[] = {
      "f",
      "g",
      "main",
      "ff",
      "F",
      "_Z1fv",
      "_ZN2ns5Class6methodEPKcm",
      "f.llvm.123456789",
      "_ZL1gv.__uniq.2718281828",
      "f.part.0.cold.1",
      "ns::Class::method",
      "operator new",
      "vector<pair<int, char *> >::at",
      "-[Class selector:with:]",
      "?f@@YAXH@Z",
      "file.c;f",
      "file.c:f",
      "f:",
      "f:1x",
      "$f#!\"'\\",
      "{{lambda}}[[0]]",
      "größe_函数",
      "\xFF\xFE",
      "_" + std::string(300, 'n'),
  };
  return Names;
}

namespace {

class ProfileBuilder {
public:
  explicit ProfileBuilder(const ProfileFile &File) : File(File) {}

  Profile build() const {
    std::map<std::string, Samples> ByName;
    for (const FileFunction &F : File.Functions) {
      std::vector<ContextFrame> Frames;
      for (const FileEntry &Caller : F.Callers)
        Frames.push_back({nameOf(Caller), siteOf(Caller)});
      Frames.push_back({nameOf(F.Own)});
      std::string Name = File.HasContexts ? contextName(Frames) : nameOf(F.Own);
      fill(ByName[Name] = {Name, 0, F.Head}, F);
    }
    Profile Result;
    llvm::append_range(Result.Functions, llvm::make_second_range(ByName));
    return Result;
  }

private:
  static Site siteOf(const FileEntry &E) { return {E.Offset, E.Discriminator}; }

  std::string nameOf(const FileEntry &E) const {
    const std::string &Name = profileNames()[E.Name % profileNames().size()];
    // A context has no room for a colon or an at sign.
    return File.HasContexts && Name.find_first_of(":@") != std::string::npos
               ? cat("h", E.Name)
               : Name;
  }

  void fill(Samples &S, const FileFunction &F) const {
    S.Total = F.Own.Count;
    S.Checksum = File.ByProbe ? std::max<uint64_t>(F.Checksum, 1) : 0;
    S.Attributes = File.HasAttributes ? F.Attributes : 0;
    for (const FileLine &Line : F.Lines) {
      Record &Into = S.Body[siteOf(Line.Own)];
      Into.Count = Line.Own.Count;
      for (const FileEntry &Callee : Line.Targets)
        Into.Targets[nameOf(Callee)] = Callee.Count;
    }
    for (const FileFunction &Nested : F.Inlinees)
      if (!File.HasContexts)
        fill(S.inlinee(siteOf(Nested.Own), nameOf(Nested.Own)), Nested);
  }

  const ProfileFile &File;
};

} // namespace

/// Drops what the form or the release has no room for.
static void dropUnsupported(ProfileFile &File, const Capabilities &Caps) {
  bool IsPlain = File.Form == ProfileFile::GCC || !Caps.Profiles.Metadata;
  File.ByProbe &= !IsPlain;
  File.HasContexts &= !IsPlain;
  File.HasAttributes &=
      !IsPlain && (File.HasContexts || Caps.Profiles.NestedAttributes);
  File.MD5Names &= Caps.ProfileFlags;
  File.Partial &= Caps.ProfileFlags;
  File.FlowSensitive &= Caps.FlowSensitiveProfiles;
}

static ProfileEncoding encodingFor(const ProfileFile &File) {
  ProfileEncoding Encoding{File.Format, File.Compressed, File.MD5Names,
                           File.FlowSensitive, File.Partial};
  for (uint8_t Index : File.Symbols)
    Encoding.SymbolList += profileNames()[Index % profileNames().size()] + "\n";
  bool IsBinary = File.Format != ProfileFormat::Text || File.Form;
  if (Encoding.needsExtBinary() ||
      (IsBinary && (File.ByProbe || File.HasContexts || File.HasAttributes)))
    Encoding.Format = ProfileFormat::ExtBinary;
  return Encoding;
}

static std::string filteredText(StringRef Text, NumberFilter Filter) {
  std::string Result;
  while (!Text.empty()) {
    StringRef Piece = Text.take_while([&](char C) {
      return llvm::isDigit(C) == llvm::isDigit(Text.front());
    });
    uint64_t Value = 0;
    Result += Piece.getAsInteger(10, Value) ? Piece.str() : cat(Filter(Value));
    Text = Text.drop_front(Piece.size());
  }
  return Result;
}

static void damageBytes(std::string &Bytes, const FileDamage &Damage) {
  size_t At = Damage.Position % Bytes.size(), Length = 1 + Damage.Value % 64;
  switch (Damage.What) {
  case FileDamage::SetNumber:
    break;
  case FileDamage::SetByte:
    Bytes[At] = char(Damage.Value);
    break;
  case FileDamage::InsertByte:
    Bytes.insert(At, 1, char(Damage.Value));
    break;
  case FileDamage::DropBytes:
    Bytes.erase(At + 1, Length);
    break;
  case FileDamage::RepeatBytes:
    Bytes.insert(At, Bytes.substr(At, Length));
    break;
  case FileDamage::Cut:
    Bytes.resize(At + 1);
  }
}

/// \p Text as someone might edit it, with lines that a reader must skip.
static std::string spacedOut(StringRef Text, unsigned Spacing) {
  std::string Spaced;
  for (unsigned Line = 1; !Text.empty(); ++Line) {
    auto [First, Rest] = Text.split('\n');
    Spaced += cat(First, "\n");
    if (Line % Spacing == 0)
      Spaced += Line / Spacing % 2 ? "\n" : "# A comment\n";
    Text = Rest;
  }
  return Spaced;
}

Draft lowerProfileFile(const Node &Root, const Capabilities &Caps) {
  auto File = Fields::read<ProfileFile>(Root);
  dropUnsupported(File, Caps);
  Profile Counts = ProfileBuilder(File).build();
  ProfileEncoding Encoding = encodingFor(File);
  auto Write = [&](NumberFilter Filter) {
    return File.Form == ProfileFile::Text ? filteredText(Counts.text(), Filter)
           : File.Form == ProfileFile::GCC
               ? writeGCCProfile(Counts, Filter)
               : writeBinaryProfile(Counts, Encoding, Filter);
  };

  Draft Result;
  Case &C = Result.Partial;
  size_t Numbers = 0, Next = 0;
  C.Profile = Write([&](uint64_t Value) { return ++Numbers, Value; });
  if (!File.Damage.empty())
    C.Profile = Write([&](uint64_t Value) {
      for (const FileDamage &Damage : File.Damage)
        if (Damage.What == FileDamage::SetNumber &&
            Damage.Position % Numbers == Next)
          Value = Damage.Value;
      return ++Next, Value;
    });
  if (File.Form == ProfileFile::Text && File.Spacing)
    C.Profile = spacedOut(C.Profile, File.Spacing);
  for (const FileDamage &Damage : File.Damage)
    damageBytes(C.Profile, Damage);
  // Writers are tried on what is whole; a reader's result is asked for as text.
  if (File.Form == ProfileFile::Text && File.Damage.empty())
    C.Encoding = Encoding;
  return Result;
}

} // namespace miscount
