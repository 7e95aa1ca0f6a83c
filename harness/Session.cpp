#include "harness/Session.h"
#include "harness/UnsupportedReads.h"
#include "support/Archive.h"

namespace miscount {

const ir::Module &Run::module() const {
  if (!Parsed)
    Parsed.emplace(Seen.Output);
  return UnsupportedReads::note(*Parsed);
}

Observation Session::observe(const Job &J) {
  if (Avoids && Avoids(J)) {
    HasAvoided = true;
    return {Observation::Rejected, "", "avoided for a known bug"};
  }
  if (!J.needsEncoding())
    return LLVM.run(J);
  const Run &Encoded = run(J.encodingJob());
  if (!Encoded.finished())
    return {Observation::Rejected, "", Encoded.Seen.Log};
  Job Ready = J;
  Ready.Profile = Encoded.Seen.Output;
  Ready.Encoding = {};
  return LLVM.run(Ready);
}

const Run &Session::run(const Job &J) {
  const Run *&Known = RunOfJob[pack(J)];
  if (!Known) {
    Observation Observed = observe(J);
    if (Trouble.empty())
      Trouble = Observed.Trouble;
    Known = &Runs.emplace_back(J, std::move(Observed));
  }
  return *Known;
}

} // namespace miscount
