#include "models/domain/finding/importedfinding.h"

#include <array>

namespace faultline {
namespace {

constexpr auto legalityWords = std::to_array<std::pair<QStringView, QStringView>>({
    {u"confirmed", u"independently confirmed"},
    {u"supported", u"supported by outside evidence"},
    {u"contested", u"contested"},
    {u"unconfirmed", u"not independently confirmed"},
    {u"ruled", u"settled by a maintainer's ruling"},
    {u"refuted", u"refuted by the rules engine"},
    {u"checked", u"checked by the rules engine and another compiler family"},
    {u"open", u"not yet settled"},
});

} // namespace

EnumNames<Kind> enumNames(Kind)
{
    static constexpr auto words = std::to_array<EnumName<Kind>>({
        {Kind::Incorrect, u"incorrect", u"Appears to behave incorrectly"},
        {Kind::Unsupported, u"unsupported", u"Appears not to support"},
    });
    return words;
}

EnumNames<SourceKind> enumNames(SourceKind)
{
    static constexpr auto words = std::to_array<EnumName<SourceKind>>({
        {SourceKind::Rows, u"rows", u"result rows"},
        {SourceKind::IssueList, u"issue-list", u"a list of issues"},
        {SourceKind::Page, u"page", u"an issue page"},
        {SourceKind::SiteData, u"site-data", u"the website's data"},
        {SourceKind::Checkout, u"checkout", u"a checkout"},
        {SourceKind::Own, u"own", u"source files"},
    });
    return words;
}

QString ImportedLegality::warning() const
{
    if (key() == u"refuted") {
        return u"The source's rules engine refutes this program. %1"_s.arg(capitalised(why)).trimmed();
    }
    const QString doubt = key() == u"contested" ? why : dissent;
    if (key() == u"contested" || !dissent.isEmpty()) {
        return u"A language model's reading contests this program. %1"_s.arg(capitalised(doubt)).trimmed();
    }
    return {};
}

bool ImportedLegality::isModelReading() const
{
    return key() == u"confirmed" || key() == u"contested" || why.contains(u"readings");
}

QString ImportedLegality::key() const
{
    const auto* found =
        std::ranges::find_if(legalityWords, [this](const auto& known) { return known.second == words; });
    return found == legalityWords.end() ? QString() : found->first.toString();
}

ImportedLegality ImportedLegality::of(const QString& key, const QString& why)
{
    const auto* found = std::ranges::find_if(legalityWords, [&](const auto& known) { return known.first == key; });
    return {found == legalityWords.end() ? key : found->second.toString(), why};
}

Reproducer ImportedFinding::program() const
{
    Reproducer program = ownFiles();
    if (checkout && hasRewrittenProgram()) {
        program.files.first().text = checkout->caseProgram;
    }
    return program;
}

Variant ImportedFinding::rowSettings() const
{
    if (shared && shared->caseSettings) {
        return *shared->caseSettings;
    }
    return {.check = values.check, .flags = values.flags, .extras = extras()};
}

QStringList ImportedFinding::notices() const
{
    QStringList sentences{legality.warning()};
    if (checkout) {
        sentences << checkout->mistakes;
    }
    if (checkout && hasRewrittenProgram()) {
        sentences << u"Its case runs a rewritten program. Results, reruns and tickets use that one, and not %1."_s.arg(
            checkout->file);
    }
    if (shared && shared->caseSettings && shared->caseSettings->flags != values.flags) {
        sentences << u"The checkout's tools build it with “%1”. It has other flags, so their results do not count."_s
                         .arg(shared->caseSettings->flags);
    }
    sentences.removeAll(QString());
    return sentences;
}

} // namespace faultline
