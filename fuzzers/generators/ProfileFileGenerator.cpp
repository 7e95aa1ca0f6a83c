#include "cases/file/ProfileFile.h"
#include "fuzzers/generators/Generator.h"

namespace miscount {

namespace {

class ProfileFileGenerator {
public:
  explicit ProfileFileGenerator(Random &Rng) : Rng(Rng) {}
  ProfileFile file();

private:
  uint64_t number(uint64_t Usual) {
    return Rng.percent(Boundaries) ? Rng.boundary() : Rng.below(Usual);
  }
  FileEntry entry();
  FileFunction function(unsigned Depth);
  FileDamage damage(bool IsText);

  Random &Rng;
  unsigned Boundaries = Rng.pick({0, 0, 5, 30});
  /// Where it is small, totals and counts tie and their order is at stake.
  uint64_t CountBound = Rng.pick({2, 200, 100000});
  uint64_t NameBound = Rng.percent(50) ? profileNames().size() : 7;
};

} // namespace

FileEntry ProfileFileGenerator::entry() {
  return {uint16_t(number(6)), uint32_t(Rng.percent(30) ? number(300) : 0),
          number(CountBound), uint8_t(Rng.below(NameBound))};
}

FileFunction ProfileFileGenerator::function(unsigned Depth) {
  FileFunction F{entry(), number(CountBound), number(UINT64_MAX),
                 uint8_t(Rng.pick({0, 0, 1, 2, 2, 3, 4, 6}))};
  for (unsigned Left = Rng.below(5); Left--;) {
    FileLine &Line = F.Lines.emplace_back(FileLine{entry()});
    while (Rng.percent(35))
      Line.Targets.push_back(entry());
  }
  while (Depth < 4 && Rng.percent(35))
    F.Inlinees.push_back(function(Depth + 1));
  while (Depth == 0 && Rng.percent(55))
    F.Callers.push_back(entry());
  return F;
}

FileDamage ProfileFileGenerator::damage(bool IsText) {
  FileDamage Damage{FileDamage::Kind(Rng.percent(IsText ? 10 : 45)
                                         ? 0
                                         : Rng.between(1, FileDamage::Cut)),
                    uint16_t(Rng.next()),
                    Rng.pick({Rng.below(4), Rng.below(256), Rng.boundary()})};
  if (IsText && Rng.percent(70))
    Damage.Value = Rng.element(" \n\r\t:.![]@#-09x");
  return Damage;
}

ProfileFile ProfileFileGenerator::file() {
  ProfileFile File;
  for (unsigned Left = Rng.pick({1, 2, 3, 4, 6, 20}); Left--;)
    File.Functions.push_back(function(0));
  File.ByProbe = Rng.percent(35);
  File.HasContexts = Rng.percent(25);
  File.HasAttributes = Rng.percent(File.HasContexts ? 60 : 20);
  File.Form = Rng.percent(60)   ? ProfileFile::Text
              : Rng.percent(80) ? ProfileFile::Binary
                                : ProfileFile::GCC;
  File.Format = Rng.pick({ProfileFormat::Text, ProfileFormat::Binary,
                          ProfileFormat::Binary, ProfileFormat::ExtBinary});
  if (File.Format == ProfileFormat::ExtBinary || Rng.percent(30)) {
    File.Compressed = Rng.percent(35);
    File.MD5Names = Rng.percent(35);
    File.FlowSensitive = Rng.percent(25);
    File.Partial = Rng.percent(25);
    while (Rng.percent(45))
      File.Symbols.push_back(Rng.below(NameBound));
  }
  bool IsText = File.Form == ProfileFile::Text;
  for (unsigned Chance = IsText ? 25 : 65; Rng.percent(Chance); Chance = 25)
    File.Damage.push_back(damage(IsText));
  return File;
}

Node generateProfileFile(Random &Rng) {
  ProfileFile File = ProfileFileGenerator(Rng).file();
  File.Spacing = Rng.percent(15) ? Rng.between(1, 7) : 0;
  return Fields::write(File);
}

} // namespace miscount
