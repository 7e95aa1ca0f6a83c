#include "harness/tools/Plugins.h"
#include "harness/Death.h"
#include "harness/tools/External.h"

namespace miscount {

bool loadsPlugin(StringRef Flag) {
  return llvm::is_contained({"load-pass-plugin", "load"},
                            FlagList::nameOf(Flag));
}

namespace {

class PluginHarness final : public Harness {
public:
  explicit PluginHarness(std::unique_ptr<Harness> Given)
      : Harness(*Given), Linked(std::move(Given)) {}

  Observation run(const Job &J) override {
    if (hasPlugin(J.Flags) && !Tools)
      if (Error Problem = makeExternalHarness(ToolFolder).moveInto(Tools))
        return troubled(toString(std::move(Problem)));
    Harness &Chosen = hasPlugin(J.Flags) ? *Tools : *Linked;
    Chosen.TimeLimitSeconds = TimeLimitSeconds;
    return Chosen.run(J);
  }
  bool knowsOption(StringRef Name) override {
    return Linked->knowsOption(Name);
  }

private:
  std::unique_ptr<Harness> Linked, Tools;
};

} // namespace

std::unique_ptr<Harness> withToolsForPlugins(std::unique_ptr<Harness> Linked) {
  return std::make_unique<PluginHarness>(std::move(Linked));
}

} // namespace miscount
