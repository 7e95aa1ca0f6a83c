// llvm-profdata, in process.
#include "harness/ProfileSteps.h"
#include "harness/linked/Linked.h"
#include "support/Process.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/ProfileData/ProfileCommon.h"
#include "llvm/ProfileData/SampleProfReader.h"
#include "llvm/ProfileData/SampleProfWriter.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <sys/resource.h>

using namespace llvm;
using namespace llvm::sampleprof;

namespace miscount::linked {

// llvm-profdata declares these options itself.
static cl::opt<std::string> Layout("convert-sample-profile-layout");
static cl::opt<bool> MergesColdContexts("sample-merge-cold-context");
static cl::opt<unsigned> ColdContextDepth("sample-frame-depth-for-cold-context",
                                          cl::init(1));
static cl::opt<unsigned> SizeLimit("output-size-limit");

static Error profileError(std::error_code Code) {
  return Code ? failure("error: " + Code.message()) : Error::success();
}

static void configure(SampleProfileWriter &Writer,
                      const ProfileEncoding &Encoding) {
  if (Encoding.Compressed)
    Writer.setToCompressAllSections();
  if (Encoding.MD5Names)
    Writer.setUseMD5();
  if (Encoding.Partial)
    Writer.setPartialProfile();
}

static void rewrite(SampleProfileMap &Counts) {
  auto &HasContexts = FunctionSamples::ProfileIsCS;
  if (HasContexts && MergesColdContexts) {
    auto Summary =
        SampleProfileSummaryBuilder(ProfileSummaryBuilder::DefaultCutoffs)
            .computeSummaryForProfiles(Counts);
    uint64_t Cold = ProfileSummaryBuilder::getColdCountThreshold(
        Summary->getDetailedSummary());
    SampleContextTrimmer(Counts).trimAndMergeColdContextProfiles(
        Cold, /*TrimColdContext=*/false, /*MergeColdContext=*/true,
        ColdContextDepth, /*TrimBaseProfileOnly=*/false);
  }
  if (Layout == "flat")
    ProfileConverter::flattenProfile(Counts, HasContexts);
  else if (Layout == "nest" && HasContexts)
    ProfileConverter(Counts).convertCSProfiles();
  HasContexts &= Layout.empty();
}

static Error convert(const Job &J, Observation &Observed) {
  static constexpr SampleProfileFormat Formats[] = {SPF_Text, SPF_Binary,
                                                    SPF_Ext_Binary};
  FlagList Flags = J.Flags;
  if (J.Encoding.FlowSensitive)
    Flags.set("-profile-isfs");
  if (Error Problem = resetLLVM(Flags))
    return Problem;

  LLVMContext Context;
  captureDiagnostics(Context, Observed);
  auto Buffer = MemoryBuffer::getMemBuffer(J.Profile, "input.prof");
  auto Reader =
      SampleProfileReader::create(Buffer, Context, *vfs::getRealFileSystem(),
                                  FSDiscriminatorPass::PassLast);
  if (Error Problem =
          profileError(Reader ? (*Reader)->read() : Reader.getError()))
    return Problem;

  SampleProfileMap Merged;
  for (const auto &[Key, Function] : (*Reader)->getProfiles())
    if (Error Problem =
            profileError(Merged[Function.getContext()].merge(Function)))
      return Problem;
  rewrite(Merged);

  ProfileSymbolList Symbols;
  if (auto Read = (*Reader)->getProfileSymbolList())
    Symbols.merge(*Read);
  for (StringRef Name : split(J.Encoding.SymbolList, '\n'))
    if (!Name.empty())
      Symbols.add(Name.trim());

  // The extensible writer seeks, so it needs a file.
  MemoryFile Output;
  {
    auto Writer = SampleProfileWriter::create(
        Output.path(), Formats[unsigned(J.Encoding.Format)]);
    if (!Writer)
      return profileError(Writer.getError());
    (*Writer)->setProfileSymbolList(&Symbols);
    configure(**Writer, J.Encoding);
    if (Error Problem =
            profileError((*Writer)->writeWithSizeLimit(Merged, SizeLimit)))
      return Problem;
  }
  Observed.Output = Output.read();
  return Error::success();
}

static Error show(StringRef Option, const std::string &Bytes,
                  Observation &Observed) {
  if (Error Problem = resetLLVM({}))
    return Problem;
  LLVMContext Context;
  captureDiagnostics(Context, Observed);
  auto Buffer = MemoryBuffer::getMemBuffer(Bytes, "output.prof");
  auto Reader =
      SampleProfileReader::create(Buffer, Context, *vfs::getRealFileSystem(),
                                  FSDiscriminatorPass::PassLast);
  if (!Reader)
    return profileError(Reader.getError());
  raw_string_ostream Out(Observed.Output);
  if (Option == ShowSections) {
    (*Reader)->dumpSectionInfo(Out);
    return Error::success();
  }
  if (Error Problem = profileError((*Reader)->read()))
    return Problem;
  if (Option == ShowJSON)
    (*Reader)->dumpJson(Out);
  else
    (*Reader)->dump(Out);
  if (Option == ShowSymbols)
    (*Reader)->getProfileSymbolList()->dump(Out);
  return Error::success();
}

Error convertProfile(const Job &J, Observation &Observed) {
  // Readers allocate whatever a damaged file asks for.
  if (rlimit Limit{};
      !LLVM_ADDRESS_SANITIZER_BUILD && !getrlimit(RLIMIT_DATA, &Limit)) {
    Limit.rlim_cur = std::min(Limit.rlim_cur, rlim_t(4) << 30);
    setrlimit(RLIMIT_DATA, &Limit);
  }
  if (J.Passes == CutStep)
    return cutProfile(J, Observed);
  if (Error Problem = convert(J, Observed))
    return Problem;
  if (J.Passes.empty() || !Observed.finished())
    return Error::success();
  if (J.Passes != ReadBackStep)
    return show(J.Passes, std::exchange(Observed.Output, ""), Observed);
  return convert({Job::ConvertProfile,
                  Job::Plain,
                  {},
                  false,
                  std::exchange(Observed.Output, "")},
                 Observed);
}

} // namespace miscount::linked
