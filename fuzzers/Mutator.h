#pragma once

#include "cases/Model.h"
#include "support/Random.h"

namespace miscount {

// A mutator changes a model, or returns false if it finds nothing to change.
#define MISCOUNT_MUTATOR(Name, Weight) bool Name(Model &M, Random &Rng);
#include "fuzzers/Mutators.def"

/// Applies a few mutators, or starts afresh.
Model mutate(Model M, Random &Rng);

/// What an engine asks for: \p Bytes mutated, after crossing them with \p Other
/// unless that is empty.
std::string mutateBytes(Target Kind, StringRef Bytes, StringRef Other,
                        Random &Rng);

/// Gives \p M a part of \p Donor, in a place of the same kind.
bool graft(Model &M, const Model &Donor, Random &Rng);

/// A node other than the root.
struct NodePlace {
  Node *Parent = nullptr;
  size_t Index = 0;
  /// The tags from the root down to the parent.
  std::string Path;

  Node &node() const { return Parent->Children[Index]; }
};

/// Picks a depth first, so that a model's few settings are chosen as often as
/// its many operations.
std::optional<NodePlace> pickNode(Node &Root, Random &Rng);

} // namespace miscount
