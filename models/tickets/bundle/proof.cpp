#include "models/tickets/bundle/proof.h"

#include "models/domain/base/sha256.h"
#include "models/domain/base/text.h"
#include "models/domain/vendormessages/compileridentity.h"

namespace faultline::tickets {
namespace {

bool isFinishedTest(const Run& run)
{
    return run.purpose == Purpose::BundleTest && !isCutShort(run.voidCause);
}

/// Returns a clause if the script's commands found another compiler than the cell's, as a bare `gcc` may.
QString wrongCompilerIn(const QStringList& lines, const TestOrder& order)
{
    static const QRegularExpression mark(u"^compiler: "_s);
    const QStringList banner = lines.filter(mark).replaceInStrings(mark, QString());
    if (banner.isEmpty() || order.banner.contains(banner.first().trimmed())) {
        return {};
    }
    const Result<QString> confirmed = confirmCompiler(order.cellKey.toolchain, banner.join(u'\n'));
    return confirmed ? QString() : confirmed.error().message;
}

} // namespace

QString hashOfBundle(const QList<SourceFile>& files)
{
    static const QRegularExpression numbered(uR"(\b(HOME|PROJECT|PRIVATE)\d+\b)"_s);
    Sha256 hash;
    for (const SourceFile& file : files) {
        const QByteArray bytes =
            file.original.isEmpty() ? QString(file.text).replace(numbered, uR"(\1)"_s).toUtf8() : file.original;
        hash.add(u"%1 %2 %3\n"_s.arg(QString::number(bytes.size()), QString::number(int(file.executable)), file.name)
                     .toUtf8());
        hash.add(bytes);
    }
    return QString::fromLatin1(hash.finish().toHex());
}

const Run* latestTestOf(const Finding& finding, const QString& hash)
{
    for (const Run& run : finding.sideRuns | std::views::reverse) {
        if (isFinishedTest(run) && run.variant == hash) {
            return &run;
        }
    }
    return nullptr;
}

Proof proofOf(const Finding& finding, const TestOrder& order)
{
    using enum Proof::State;
    const Run* test = latestTestOf(finding, order.hash);
    if (!test) {
        const bool wasTested = std::ranges::any_of(
            finding.sideRuns, [&](const Run& run) { return isFinishedTest(run) && run.cellKey == order.cellKey; });
        return wasTested ? Proof{Stale, u"The bundle has changed since it was tested."_s}
                         : Proof{Untested, u"The bundle has not been tested."_s};
    }
    const Observation& seen = test->observation;
    const QString output = seen.body();
    const QStringList lines = nonBlankLines(output);
    const QString sentence = lines.value(lines.size() - 1).simplified().left(300);
    if (test->isVoid()) {
        return {Undecided, u"The bundle's test on %1 is void: %2."_s.arg(test->machine, test->voidText), output};
    }
    if (const QString wrong = wrongCompilerIn(lines, order); !wrong.isEmpty()) {
        return {Undecided,
                u"The bundle's commands do not start %1 on %2: %3."_s.arg(order.cellKey.toolchain.label(),
                                                                          test->machine, wrong),
                output};
    }
    if (seen.exitCode == 1 && output.contains(u"\nThe bug shows")) {
        return {ShowsBug, u"The bundle shows the bug in a clean environment on %1."_s.arg(test->machine), output};
    }
    const bool passes = seen.stage == Stage::RunOk;
    return {passes ? LacksBug : Undecided,
            u"The bundle did not show the bug in a clean environment on %1. %2%3"_s
                .arg(test->machine, sentence,
                     passes ? u" If the bug needs a variable of your login, add that to the finding."_s : QString())
                .trimmed(),
            output};
}

} // namespace faultline::tickets
