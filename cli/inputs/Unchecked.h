#pragma once

#include "cli/inputs/Inputs.h"
#include "oracles/Oracle.h"
#include "oracles/loader/LoaderReach.h"

namespace miscount {

/// Follows the evaluations of a command's inputs, to tell what finding no bug
/// in them would leave open.
class Unchecked {
public:
  /// \p Named are the oracles that the user asked for.
  explicit Unchecked(ArrayRef<std::string> Named);

  /// Takes in \p Eval, which was made in \p S for a case of \p File.
  LoaderReach add(const Input &File, const Case &C, Session &S,
                  const Evaluation &Eval);

  /// A sentence for each gap; none if a pass can be believed.
  std::vector<std::string> gaps() const;

private:
  /// Each oracle that has to apply somewhere, with why it has not yet.
  std::map<std::string, std::string> Awaited;
  std::set<std::string> Applied;
  /// Why the first idle loader annotated nothing.
  std::string IdleLoader;
  bool HasBusyLoader = false;
  /// Why the weights of the first input with none to judge were not judged.
  std::string IdlePasses;
  bool HasJudgedWeights = false;
};

/// The functions of \p File whose counts an oracle in \p Eval has checked.
std::set<std::string> checkedFunctions(const Input &File,
                                       const Evaluation &Eval);

} // namespace miscount
