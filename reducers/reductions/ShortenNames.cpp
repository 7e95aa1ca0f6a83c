// Gives functions with long or mangled names short ones, in IR and profile.
#include "formats/ir/IRSyntax.h"
#include "reducers/Reduction.h"
#include "llvm/Support/MD5.h"

namespace miscount {

using NewNames = llvm::StringMap<std::string>;

static bool isReadable(StringRef Name) {
  return Name.size() <= 12 && !Name.starts_with("_Z") &&
         llvm::all_of(Name,
                      [](char C) { return llvm::isAlnum(C) || C == '_'; });
}

/// LLVM gives meaning to suffixes such as ".llvm.1", so they stay.
static std::string renamed(StringRef Name, const NewNames &Names) {
  StringRef Stem = Name.split('.').first;
  auto New = Names.find(Stem);
  return New == Names.end() ? Name.str()
                            : cat(New->second, Name.substr(Stem.size()));
}

static std::string renamedIn(StringRef Text, const NewNames &Names) {
  NewNames Guids;
  for (const auto &[Old, New] : Names)
    Guids[cat(int64_t(llvm::MD5Hash(Old)))] = cat(int64_t(llvm::MD5Hash(New)));
  ir::Edit Result(Text);
  ir::forEachToken(Text, [&](StringRef Token) {
    if (Guids.count(Token))
      return Result.replace(Token, Guids[Token]);
    if (!Token.consume_front("@") && !Token.consume_front("$"))
      return;
    if (std::string Old = ir::unquote(Token); renamed(Old, Names) != Old)
      Result.replace(Token, ir::quote(renamed(Old, Names)));
  });
  // Debug info and probe descriptors hold the names as strings.
  for (StringRef Line : llvm::split(Text, '\n')) {
    if (!Line.starts_with("!") || Line.contains('@'))
      continue;
    for (StringRef Piece : llvm::split(Line, '"'))
      if (std::string Old = ir::unquote(cat("\"", Piece, "\""));
          renamed(Old, Names) != Old)
        Result.replace(Piece, renamed(Old, Names));
  }
  return Result.apply();
}

static Samples renamedIn(const Samples &Old, const NewNames &Names) {
  Samples New = Old;
  std::vector<ContextFrame> Frames = parseContext(Old.Name);
  for (ContextFrame &Frame : Frames)
    Frame.Function = renamed(Frame.Function, Names);
  New.Name = StringRef(Old.Name).starts_with("[") ? contextName(Frames)
                                                  : Frames[0].Function;
  for (auto &[At, Line] : New.Body)
    for (const auto &[Callee, Count] : std::exchange(Line.Targets, {}))
      Line.Targets[renamed(Callee, Names)] = Count;
  for (const auto &[At, Callees] : std::exchange(New.Inlinees, {}))
    for (const auto &[Callee, Nested] : Callees)
      New.Inlinees[At][renamed(Callee, Names)] = renamedIn(Nested, Names);
  return New;
}

void shortenNames(Case &C, Picker &Pick) {
  if (C.IsMIR)
    return;
  std::string Everything = llvm::join(C.Modules, "") + C.Profile;
  NewNames Names;
  unsigned Number = 0;
  for (const std::string &Text : C.Modules)
    for (const ir::Function &F : ir::Module(Text).Functions) {
      StringRef Stem = StringRef(F.Name).split('.').first;
      if (isReadable(Stem) || !Pick(Stem) || Names.count(Stem))
        continue;
      while (StringRef(Everything).contains(cat("f", ++Number)))
        ;
      Names[Stem] = cat("f", Number);
    }
  if (Names.empty())
    return;
  for (std::string &Text : C.Modules)
    Text = renamedIn(Text, Names);
  changeProfile(C, [&](Profile &P) {
    for (Samples &S : P.Functions)
      S = renamedIn(S, Names);
  });
}

} // namespace miscount
