#include "models/jobs/suites/suitereading.h"

#include "models/formats/tarball.h"
#include "models/remote/script/suitejobs.h"
#include "models/workspace/edit/programfiles.h"

#include <QFileInfo>

namespace faultline {
namespace {

Result<TestSuitePtr> suiteWith(const SuiteSource& source, const QList<SourceFile>& files)
{
    return TestSuite::of(source, files).transform([](const TestSuite& suite) {
        return std::make_shared<const TestSuite>(suite);
    });
}

} // namespace

Result<TestSuitePtr> readLocalSuite(const SuiteSource& source)
{
    if (const Result<> valid = validate(source); !valid) {
        return fail(valid);
    }
    if (!QFileInfo(source.folder).isDir()) {
        return fail(u"%1 is not a folder on this computer."_s.arg(source.folder));
    }
    return readProgramFiles({source.folder}, {}).and_then([&](ProgramFiles read) {
        // Only a command can use files that no source includes, such as makefiles and data.
        read.files.removeIf([&](const SourceFile& file) { return source.command.isEmpty() && file.isBinary(); });
        return suiteWith(source, read.files);
    });
}

void fetchSuite(Queue& queue, const SuiteSource& source, QObject* context,
                std::function<void(const Result<QByteArray>&)> handler)
{
    const auto unwrap = [source](const Connection::Reply& reply) -> Result<QByteArray> {
        const qsizetype start = reply.output.indexOf(suiteListingMark);
        const qsizetype end = reply.output.lastIndexOf(suiteListingMark);
        if (reply.exitCode != 0 || end <= start) {
            static const QRegularExpression noise(
                uR"([A-Za-z0-9+/=]{40,}|^.*: line \d+: cd: |%1)"_s.arg(QLatin1StringView(suiteListingMark)));
            return fail(
                u"%1 cannot be read: %2"_s.arg(source.place(), reply.text().remove(noise).simplified().left(300)));
        }
        return QByteArray::fromBase64(reply.output.first(end).sliced(start + suiteListingMark.size()));
    };
    queue.connection().request(RequestKind::Inspect, suiteListingScript(source), context,
                               [unwrap, handler = std::move(handler)](const Result<Connection::Reply>& reply) {
                                   handler(reply.and_then(unwrap));
                               });
}

Result<TestSuitePtr> readFetchedSuite(const SuiteSource& source, const QByteArray& packed)
{
    return validate(source)
        .and_then([&] {
            return filesInTarball(packed).transform_error(
                [&](const Error& error) { return Error{source.place() + u": "_s + error.message}; });
        })
        .and_then([&](const QList<SourceFile>& files) { return suiteWith(source, files); });
}

} // namespace faultline
