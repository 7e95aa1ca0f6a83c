#pragma once

#include "cases/Draft.h"

namespace miscount {

/// How one target reads a model's tree.
struct ModelType {
  Draft (*Lower)(const Node &Root, Target T, const Dialect &D);
  Node (*Normalize)(const Node &Root);
};

ModelType programModel();
ModelType linkedProgramModel();
ModelType profileFileModel();
ModelType kernelModel();

Draft lower(const Model &M, const Dialect &D);

/// \p M with only what its target reads, and with its numbers in range.
Model normalized(const Model &M);

} // namespace miscount
