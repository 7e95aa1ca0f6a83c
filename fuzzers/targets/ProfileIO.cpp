// profile-io: the readers and writers of sample profiles.
#include "cases/file/ProfileFile.h"
#include "fuzzers/targets/Definitions.h"
#include "fuzzers/targets/UserFiles.h"
#include "harness/Session.h"

namespace miscount {

static const Run &convert(const Case &C, Session &S) {
  return S.run(
      {Job::ConvertProfile, Job::Plain, {}, false, C.Profile, C.Encoding});
}

TargetDefinition profileIOTarget() {
  TargetDefinition Self;
  Self.LastStage = TargetDefinition::ProfileTool;
  Self.Judges = Topic::ProfileFiles;
  Self.IsSimplest = true;
  Self.Generate = generateProfileFile;
  Self.Normalize = normalize<ProfileFile>;
  Self.Lower = lowerProfileFile;
  Self.RunCase = convert;
  Self.Suits = [](const UserFiles &Files) {
    return !Files.Given.Profile.empty();
  };
  Self.Refusal = refuseMIROrNoProfile;
  Self.Adopt = [](const UserFiles &Files) {
    return Case{Files.Given.Kind, {}, false, Files.Given.Profile};
  };
  return Self;
}

} // namespace miscount
