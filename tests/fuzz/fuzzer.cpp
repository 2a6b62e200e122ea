// This is libFuzzer's entry point. FAULTLINE_TARGET names the target, whose seeds are written into the folder that the
// last argument names.

#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

#include <QTextStream>

#include <span>

namespace {

void (*take)(const QByteArray&) = nullptr;

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's names and types.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv)
{
    using namespace faultline;
    const QList<fuzz::Target> targets = fuzz::allTargets();
    const auto target = std::ranges::find(targets, qEnvironmentVariable("FAULTLINE_TARGET"), &fuzz::Target::name);
    if (target == targets.end()) {
        for (const fuzz::Target& each : targets) {
            QTextStream(stdout) << each.name << '\n';
        }
        std::exit(2);
    }
    take = target->take;
    const QString corpus = std::span(*argv, *argc).back();
    for (int number = 0; const QByteArray& seed : QFileInfo(corpus).isDir() ? target->seeds() : QByteArrayList()) {
        test::writeFile(corpus + "/seed" + QString::number(++number), seed);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size)
{
    take(QByteArray(data, qsizetype(size)));
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
