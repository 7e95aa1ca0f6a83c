#include "cli/report/Markup.h"
#include "cli/report/Report.h"

namespace miscount {

namespace {

struct Series {
  std::string Name;
  StringRef Colour;
  /// Seconds and values. A negative value breaks the line.
  std::vector<std::pair<double, double>> Points;
};

} // namespace

/// One for each target; they stay apart for colour-blind readers too.
static constexpr StringRef Colours[] = {"#0072b2", "#e69f00", "#009e73",
                                        "#cc79a7", "#56b4e9", "#d55e00",
                                        "#000000", "#7f6b00", "#5d3a9b"};
static_assert(std::size(Colours) >= std::size(AllTargets));

/// A round step that covers \p Top in at most five.
static uint64_t stepFor(double Top) {
  for (uint64_t Power = 1;; Power *= 10)
    for (uint64_t Step : {Power, 2 * Power, 5 * Power})
      if (Step * 5.0 >= Top || Power > uint64_t(1) << 56)
        return Step;
}

static std::string plot(StringRef Title, ArrayRef<Series> Lines,
                        double Seconds) {
  constexpr int Left = 52, Right = 400, Top = 10, Bottom = 190;
  double Highest = 1;
  for (const Series &Line : Lines)
    for (auto [When, Value] : Line.Points)
      Highest = std::max(Highest, Value);
  uint64_t Step = stepFor(Highest);
  Highest = std::ceil(Highest / Step) * Step;
  auto X = [&](double When) {
    return int(Left + When / Seconds * (Right - Left));
  };
  auto Y = [&](double Value) {
    return int(Bottom - Value / Highest * (Bottom - Top));
  };

  std::string Drawing, Legend;
  for (uint64_t Value = 0; Value <= Highest; Value += Step)
    Drawing += cat("<path class=\"grid\" d=\"M", Left, " ", Y(Value), "H",
                   Right, "\"/><text text-anchor=\"end\" x=\"", Left - 6,
                   "\" y=\"", Y(Value) + 4, "\">", Value, "</text>");
  auto [Unit, UnitName] = Seconds > 18000 ? std::pair(3600, " h")
                          : Seconds > 300 ? std::pair(60, " min")
                                          : std::pair(1, " s");
  for (uint64_t Tick = 0; Tick * Unit <= Seconds;
       Tick += stepFor(Seconds / Unit))
    Drawing += cat("<text text-anchor=\"middle\" x=\"", X(Tick * Unit),
                   "\" y=\"", Bottom + 18, "\">", Tick, UnitName, "</text>");
  for (const Series &Line : Lines) {
    std::string Path;
    bool IsDown = false;
    for (auto [When, Value] : Line.Points) {
      if (Value >= 0)
        Path += cat(IsDown ? "L" : "M", X(When), " ", Y(Value), "h0");
      IsDown = Value >= 0;
    }
    Drawing += cat("<path class=\"line\" stroke=\"", Line.Colour, "\" d=\"",
                   Path, "\"/>");
    if (!Line.Name.empty())
      Legend += element("span", cat("<b style=\"color:", Line.Colour,
                                    "\">&#9632;</b> ", escaped(Line.Name)));
  }
  return element("figure", element("figcaption", Title) +
                               element(cat("svg role=\"img\" aria-label=\"",
                                           Title, "\" viewBox=\"0 0 425 215\""),
                                       Drawing) +
                               element("div class=\"legend\"", Legend));
}

static uint64_t countOf(const Tally::Counts &Counts, const std::string &Name) {
  return Counts.count(Name) ? Counts.at(Name) : 0;
}

std::string timelinePlots(const CampaignRecord &Record) {
  if (Record.Timeline.empty() || !(Record.Seconds > 0))
    return "";
  std::vector<Series> Coverage, Speed;
  for (auto [Position, T] : llvm::enumerate(AllTargets)) {
    std::string Name = nameOf(T).str();
    if (!Record.ByTarget.count(Name))
      continue;
    Coverage.push_back({Name, Colours[Position % std::size(Colours)]});
    Speed.push_back(Coverage.back());
    double Then = 0, Before = 0;
    for (const CampaignRecord::Moment &At : Record.Timeline) {
      double Cases = countOf(At.Cases, Name);
      Coverage.back().Points.emplace_back(
          At.Seconds, Cases ? double(countOf(At.Coverage, Name)) : -1);
      // Workers report twice a second, so a shorter span shows only noise.
      if (At.Seconds - Then < 1)
        continue;
      Speed.back().Points.emplace_back(
          At.Seconds,
          Cases > Before ? (Cases - Before) / (At.Seconds - Then) : -1);
      std::tie(Then, Before) = std::tie(At.Seconds, Cases);
    }
  }
  Series Memory{"", Colours[0]};
  for (const CampaignRecord::Moment &At : Record.Timeline)
    Memory.Points.emplace_back(At.Seconds,
                               At.MemoryMB ? double(At.MemoryMB) : -1);
  return element("div class=\"plots\"",
                 plot("Edges of LLVM covered", Coverage, Record.Seconds) +
                     plot("Cases a second", Speed, Record.Seconds) +
                     plot("Largest worker, in MB", Memory, Record.Seconds));
}

} // namespace miscount
