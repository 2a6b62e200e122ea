#include "models/domain/vendormessages/messagetable.h"

namespace faultline::vendors {

/// Returns the messages of AMD's GPU runtime. AFAR, ROCm and AOMP are builds of LLVM, so their compilers' messages are
/// in LLVM's table.
MessageTable amdTable()
{
    using enum Sign;
    const QList<Form> forms{
        {MachineFault, "no ROCm-capable device is detected"},
        {MachineFault, "hipError", R"(hipError(?:NoDevice|InsufficientDriver)\b)"},
        {MachineFault, "Unable to open /dev/kfd"},

        {Fault, "emory access fault by GPU"},
        {Fault, "HSA_STATUS_ERROR", R"((?:aborting with error|Queue error) ?: HSA_STATUS_ERROR)"},
        {Fault, "in kmp_invoke_microtask, aborting"},
    };
    return {u"AMD"_s, familyNames("afar|rocm|amd|aomp|amdflang|amdclang"),
            bannerForm(R"(^(?:AMD|AOMP)\S* .*\b[cf]lang\S* version|AFAR drop|(?:ROCm|RadeonOpenCompute)/llvm-project|)"
                       R"(^InstalledDir: .*/llvm-amdgpu-\d)"),
            forms};
}

} // namespace faultline::vendors
