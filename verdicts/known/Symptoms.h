#pragma once

#include "oracles/Finding.h"
#include "verdicts/known/FailureScope.h"

namespace miscount {

/// How the wrong values of a finding follow from a known bug's cause.
using Symptom = bool (*)(const Finding &, const FailureScope &);

/// Null for an unknown name.
Symptom findSymptom(StringRef Name);

} // namespace miscount
