#include "cases/file/ProfileFile.h"
#include "fuzzers/generators/Generator.h"

namespace miscount {

namespace {

class ProfileFileGenerator {
public:
  explicit ProfileFileGenerator(Random &Dice) : Dice(Dice) {}
  ProfileFile file();

private:
  uint64_t number(uint64_t Usual) {
    return Dice.percent(Boundaries) ? Dice.boundary() : Dice.below(Usual);
  }
  FileEntry entry();
  FileFunction function(unsigned Depth);
  FileDamage damage(bool IsText);

  Random &Dice;
  unsigned Boundaries = Dice.pick({0, 0, 5, 30});
  /// Where it is small, totals and counts tie and their order is at stake.
  uint64_t CountBound = Dice.pick({2, 200, 100000});
  uint64_t NameBound = Dice.percent(50) ? profileNames().size() : 7;
};

} // namespace

FileEntry ProfileFileGenerator::entry() {
  return {uint16_t(number(6)), uint32_t(Dice.percent(30) ? number(300) : 0),
          number(CountBound), uint8_t(Dice.below(NameBound))};
}

FileFunction ProfileFileGenerator::function(unsigned Depth) {
  FileFunction F{entry(), number(CountBound), number(UINT64_MAX),
                 uint8_t(Dice.pick({0, 0, 1, 2, 2, 3, 4, 6}))};
  for (unsigned Left = Dice.below(5); Left--;) {
    FileLine &Line = F.Lines.emplace_back(FileLine{entry()});
    while (Dice.percent(35))
      Line.Targets.push_back(entry());
  }
  while (Depth < 4 && Dice.percent(35))
    F.Inlinees.push_back(function(Depth + 1));
  while (Depth == 0 && Dice.percent(55))
    F.Callers.push_back(entry());
  return F;
}

FileDamage ProfileFileGenerator::damage(bool IsText) {
  FileDamage Damage{
      FileDamage::Kind(Dice.percent(IsText ? 10 : 45)
                           ? 0
                           : Dice.between(1, FileDamage::Cut)),
      uint16_t(Dice.next()),
      Dice.pick({Dice.below(4), Dice.below(256), Dice.boundary()})};
  if (IsText && Dice.percent(70))
    Damage.Value = Dice.element(" \n\r\t:.![]@#-09x");
  return Damage;
}

ProfileFile ProfileFileGenerator::file() {
  ProfileFile File;
  for (unsigned Left = Dice.pick({1, 2, 3, 4, 6, 20}); Left--;)
    File.Functions.push_back(function(0));
  File.ByProbe = Dice.percent(35);
  File.HasContexts = Dice.percent(25);
  File.HasAttributes = Dice.percent(File.HasContexts ? 60 : 20);
  File.Form = Dice.percent(60)   ? ProfileFile::Text
              : Dice.percent(80) ? ProfileFile::Binary
                                 : ProfileFile::GCC;
  File.Format = Dice.pick({ProfileFormat::Text, ProfileFormat::Binary,
                           ProfileFormat::Binary, ProfileFormat::ExtBinary});
  if (File.Format == ProfileFormat::ExtBinary || Dice.percent(30)) {
    File.Compressed = Dice.percent(35);
    File.MD5Names = Dice.percent(35);
    File.FlowSensitive = Dice.percent(25);
    File.Partial = Dice.percent(25);
    while (Dice.percent(45))
      File.Symbols.push_back(Dice.below(NameBound));
  }
  bool IsText = File.Form == ProfileFile::Text;
  for (unsigned Chance = IsText ? 25 : 65; Dice.percent(Chance); Chance = 25)
    File.Damage.push_back(damage(IsText));
  return File;
}

Node generateProfileFile(Random &Dice) {
  return Fields::write(ProfileFileGenerator(Dice).file());
}

} // namespace miscount
