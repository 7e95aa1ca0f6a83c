// Cuts a binary profile down to some functions. LLVM's reader finds them by the
// file's offset table, without reading the others.
#include "harness/linked/Linked.h"
#include "harness/linked/Versions.h"
#include "support/Process.h"
#include "llvm/IR/Module.h"
#include "llvm/ProfileData/SampleProfReader.h"
#include "llvm/ProfileData/SampleProfWriter.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace llvm::sampleprof;

namespace miscount::linked {

/// A listed symbol counts as cold unless the profile names it somewhere. The
/// part may no longer name it, so it is then left off the list.
static void cutSymbolList(SampleProfileReader &Reader,
                          ArrayRef<std::string> Names,
                          ProfileSymbolList &Part) {
  std::unique_ptr<ProfileSymbolList> Whole = Reader.getProfileSymbolList();
  if (!Whole || !Whole->size())
    return;
  std::map<uint64_t, StringRef> Listed;
  for (StringRef Name : Names)
    if (Whole->contains(Name))
      Listed[MD5Hash(Name)] = Name;
  // After LLVM 22 this is a range, and no pointer to one.
  auto Table = Reader.getNameTable();
  for (FunctionId Named : whicheverCompiles(
           Table,
           [](auto &Its) -> decltype(make_range(Its->begin(), Its->end())) {
             return make_range(Its->begin(), Its->end());
           },
           [](auto &Its) { return Its; }))
    Listed.erase(Named.getHashCode());
  for (auto [Hash, Name] : Listed)
    Part.add(Name);
}

Error cutProfile(const Job &J, Observation &Observed) {
  if (Error Problem = resetLLVM({}))
    return Problem;
  LLVMContext Context;
  captureDiagnostics(Context, Observed);
  Module Wanted("", Context);
  DenseSet<uint64_t> Hashes;
  for (StringRef Name : J.Modules) {
    // Otherwise the reader would cut off a .__uniq suffix, and skip the record.
    cast<Function>(
        Wanted.getOrInsertFunction(Name, Type::getVoidTy(Context)).getCallee())
        ->addFnAttr("sample-profile-suffix-elision-policy", "none");
    Hashes.insert(MD5Hash(Name));
  }

  auto Buffer = MemoryBuffer::getMemBuffer(J.Profile, "input.prof");
  auto Reader =
      SampleProfileReader::create(Buffer, Context, *vfs::getRealFileSystem(),
                                  FSDiscriminatorPass::PassLast);
  if (!Reader)
    return errorCodeToError(Reader.getError());
  (*Reader)->setModule(&Wanted);
  if (std::error_code Problem = (*Reader)->read())
    return errorCodeToError(Problem);

  // The other formats have no table, and are read whole.
  ProfileEncoding Encoding = encodingOf(J.Profile);
  bool IsExtensible = Encoding.Format == ProfileFormat::ExtBinary;
  SampleProfileMap Part;
  for (const auto &[Key, Function] : (*Reader)->getProfiles())
    if (IsExtensible || Hashes.contains(Function.getGUID()))
      Part.create(Function.getContext()) = Function;
  // Without any record, the part would not be a profile of the same kind.
  SampleContextFrame Absent(FunctionId("not_in_module"), {0, 0});
  if (Part.empty()) {
    FunctionSamples &Filler = Part.create(FunctionSamples::ProfileIsCS
                                              ? SampleContext(ArrayRef(Absent))
                                              : SampleContext(Absent.Func));
    Filler.addBodySamples(1, 0, 1);
    Filler.addTotalSamples(1);
    Filler.setFunctionHash(FunctionSamples::ProfileIsProbeBased);
  }
  ProfileSymbolList Symbols;
  cutSymbolList(**Reader, J.Modules, Symbols);

  MemoryFile Output;
  {
    auto Writer = SampleProfileWriter::create(
        Output.path(), IsExtensible ? SPF_Ext_Binary : SPF_Binary);
    if (!Writer)
      return errorCodeToError(Writer.getError());
    (*Writer)->setProfileSymbolList(&Symbols);
    if (Encoding.MD5Names)
      (*Writer)->setUseMD5();
    if (Encoding.Partial)
      (*Writer)->setPartialProfile();
    if (std::error_code Problem = (*Writer)->write(Part))
      return errorCodeToError(Problem);
  }
  Observed.Output = Output.read();
  return Error::success();
}

} // namespace miscount::linked
