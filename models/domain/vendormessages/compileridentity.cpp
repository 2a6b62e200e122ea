#include "models/domain/vendormessages/compileridentity.h"

#include "models/domain/run/signature.h"
#include "models/domain/vendormessages/messagetable.h"

#include <QVersionNumber>

namespace faultline {
namespace {

/// Returns the first version number on each line. It skips paths and remarks in parentheses, which name a packager's
/// revision or another product. A version needs at least two parts, so a year or "64-bit" is not one.
QStringList statedVersions(const QString& versionText)
{
    static const QRegularExpression remarkOrPath(uR"(\(.*?\)|\S*/\S*)"_s);
    static const QRegularExpression dottedNumber(uR"(\d+(?:\.\d+)+)"_s);
    QStringList versions;
    for (QString line : versionText.split(u'\n')) {
        versions << dottedNumber.match(line.remove(remarkOrPath)).captured();
    }
    versions.removeAll(QString());
    return versions;
}

bool isOrRefines(const QString& stated, const QString& asked)
{
    const QVersionNumber wanted = QVersionNumber::fromString(asked);
    const QVersionNumber found = QVersionNumber::fromString(stated);
    return wanted.isPrefixOf(found) || wanted.normalized() == found.normalized();
}

/// Returns the table of the vendor that comes first in a family's name, so "Cray clang" is CCE and "LLVM for AMD" is
/// LLVM.
const vendors::MessageTable* tableOfFamily(const QString& family)
{
    const vendors::MessageTable* first = nullptr;
    qsizetype firstAt = family.size();
    for (const vendors::MessageTable& table : vendors::tables()) {
        const qsizetype at = table.family.isEmpty() ? -1 : family.indexOf(table.names);
        if (at >= 0 && at < firstAt) {
            first = &table;
            firstAt = at;
        }
    }
    return first;
}

const vendors::MessageTable* tableOfBanner(const QString& banner)
{
    for (const vendors::MessageTable& table : vendors::tables()) {
        if (!table.family.isEmpty() && banner.contains(table.banner)) {
            return &table;
        }
    }
    return nullptr;
}

bool isAmd(const vendors::MessageTable* table)
{
    return table && table->family == u"AMD";
}

/// Returns which of AMD's products a banner belongs to, with that product's release.
std::optional<Toolchain> amdProductIn(const QString& banner)
{
    static const QRegularExpression drop(uR"(AFAR drop #?(\d+(?:\.\d+)+))"_s);
    static const QRegularExpression dropFolder(uR"(InstalledDir: .*\b(?:afar|drop)[-/](\d+(?:\.\d+)+))"_s);
    static const QList<std::pair<QString, QRegularExpression>> others{
        {u"ROCm"_s, QRegularExpression(uR"(\broc-(\d+(?:\.\d+)+))"_s)},
        {u"AOMP"_s, QRegularExpression(uR"(\bAOMP_[A-Z]+_(\d+(?:\.\d+)+))"_s)},
        {u"AOCC"_s, QRegularExpression(uR"(\bAOCC_(\d+(?:\.\d+)+))"_s)},
        {u"ROCm"_s, QRegularExpression(uR"(InstalledDir: .*/(?:rocm(?:/core)?|llvm-amdgpu)[-/](\d+(?:\.\d+)+))"_s)}};

    // A patched drop may keep its predecessor's banner: 23.2.1 says 23.2.0, and only its folder has the full version.
    const QString stated = drop.match(banner).captured(1);
    const QString folder = dropFolder.match(banner).captured(1);
    if (!stated.isEmpty() || !folder.isEmpty()) {
        const bool patched =
            folder.section(u'.', 0, 1) == stated.section(u'.', 0, 1) && std::is_gt(compareVersions(folder, stated));
        return Toolchain{u"AFAR"_s, stated.isEmpty() || patched ? folder : stated};
    }
    for (const auto& [product, release] : others) {
        if (const QRegularExpressionMatch match = release.match(banner); match.hasMatch()) {
            return Toolchain{product, match.captured(1)};
        }
    }
    return std::nullopt;
}

/// Returns the first line of a banner that holds `text`, or else its first line.
QString bannerLine(const QString& banner, const QString& text)
{
    const QStringList lines = nonBlankLines(banner);
    return lines.filter(text).value(0, lines.value(0)).simplified().left(300);
}

std::unexpected<Error> otherVersion(const Toolchain& asked, const QString& line)
{
    return fail(u"the compiler is not version %1; it says: %2"_s.arg(asked.release(), line));
}

bool namesAmdProduct(const QString& family)
{
    static const QRegularExpression productName = vendors::familyNames("afar|rocm|aomp");
    return family.contains(productName);
}

Result<QString> confirmAmdRelease(const Toolchain& asked, const QString& banner)
{
    const std::optional<Toolchain> found = amdProductIn(banner);
    if (!found) {
        return fail(u"the compiler states only its LLVM version, so give %1 a version command; it says: %2"_s.arg(
            asked.label(), bannerLine(banner, versionIn(banner))));
    }
    const QString line = bannerLine(banner, found->version);
    if (namesAmdProduct(asked.family) && !asked.family.contains(found->family, Qt::CaseInsensitive)) {
        return fail(u"the compiler is %1, not %2; it says: %3"_s.arg(found->label(), asked.label(), line));
    }
    if (!isOrRefines(found->version, asked.release())) {
        return otherVersion(asked, line);
    }
    return found->version;
}

} // namespace

Result<QString> confirmCompiler(const Toolchain& asked, const QString& banner)
{
    if (const QString clause = wrongVendor(asked, banner); !clause.isEmpty()) {
        return fail(clause);
    }
    if (isAmd(tableOfBanner(banner)) && !QVersionNumber::fromString(asked.release()).isNull()) {
        // A family that names no product, such as "amdflang", may carry the product's version or LLVM's.
        if (Result<QString> release = confirmAmdRelease(asked, banner); release || namesAmdProduct(asked.family)) {
            return release;
        }
    }
    if (const std::optional<QString> measured = confirmVersion(asked.release(), banner)) {
        return *measured;
    }
    return otherVersion(asked, bannerLine(banner, versionIn(banner)));
}

QString wrongVendor(const Toolchain& asked, const QString& banner)
{
    const vendors::MessageTable* wanted = tableOfFamily(asked.family);
    const vendors::MessageTable* found = tableOfBanner(banner);
    if (!wanted || !found || wanted == found) {
        return {};
    }
    return u"the compiler is from %1, not %2; it says: %3"_s.arg(found->family, asked.family,
                                                                 bannerLine(banner, versionIn(banner)));
}

std::optional<Toolchain> toolchainIn(const QString& banner)
{
    const vendors::MessageTable* table = tableOfBanner(banner);
    if (isAmd(table)) {
        return amdProductIn(banner);
    }
    const QString version = versionIn(banner);
    return table && !version.isEmpty() ? std::optional(Toolchain{table->family, version}) : std::nullopt;
}

std::optional<QString> confirmVersion(const QString& asked, const QString& versionText)
{
    if (QVersionNumber::fromString(asked).isNull()) {
        return versionText.contains(asked) ? std::optional(asked) : std::nullopt;
    }
    for (const QString& stated : statedVersions(versionText)) {
        if (isOrRefines(stated, asked)) {
            return stated;
        }
    }
    return std::nullopt;
}

QString versionIn(const QString& versionText)
{
    return statedVersions(versionText).value(0);
}

} // namespace faultline
