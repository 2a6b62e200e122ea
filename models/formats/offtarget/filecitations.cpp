#include "models/formats/offtarget/filecitations.h"

namespace faultline::offtarget {
namespace {

/// Comment lines that follow each other, as one line of text.
struct Paragraph {
    QString text;
    QList<qsizetype> starts; ///< These are the offsets in `text` at which the lines start.
    qsizetype firstLine = 0;
    qsizetype labelLength = 0; ///< This is the length of the label "spec (...): ", if the paragraph starts with one.

    qsizetype lineAt(qsizetype offset) const
    {
        return firstLine + (std::ranges::upper_bound(starts, offset) - starts.begin()) - 1;
    }
    bool isWholeLines(qsizetype start, qsizetype end) const
    {
        // If removing the range would leave nothing after the label, the label is removed too.
        const bool afterLabel = start == labelLength && end + 1 == text.size();
        return (starts.contains(start) || afterLabel) && (starts.contains(end + 1) || end + 1 == text.size());
    }
};

QList<Paragraph> paragraphsOf(const FindingFile& file, const SiteBlock& block)
{
    QList<Paragraph> paragraphs;
    bool open = false;
    for (qsizetype line = 0; line < file.lines().size(); ++line) {
        const std::optional<QByteArrayView> comment = block.lines.contains(line) ? std::nullopt : file.comment(line);
        const QString text = comment ? QString::fromUtf8(*comment).simplified() : QString();
        const bool isLabelled = text.startsWith(u"spec (") && text.contains(u"):");
        if (!text.isEmpty() && (!open || isLabelled)) {
            paragraphs << Paragraph{.firstLine = line, .labelLength = isLabelled ? text.indexOf(u"):") + 3 : 0};
        }
        open = !text.isEmpty();
        if (open) {
            paragraphs.last().starts << paragraphs.last().text.size();
            paragraphs.last().text += text + u' ';
        }
    }
    return paragraphs;
}

void noteVersion(QStringView text, QString& version)
{
    static const QRegularExpression named(uR"(Open(?:MP|ACC) \d\.\d)"_s);
    for (const QRegularExpressionMatch& match : named.globalMatchView(text)) {
        version = match.captured() + u' ';
    }
}

/// Appends the paragraph's citations to `found`. `version` tracks the last version that the file has named.
void scan(const Paragraph& paragraph, QString& version, QList<FileCitation>& found)
{
    static const QString quoted = uR"re((?|"([^"]*)"|“([^“”]*)”))re"_s;
    static const QRegularExpression place(uR"(((?:(?:OpenMP|OpenACC|Fortran|C\+\+|C) \d+(?:\.\d+)*|\b\d\.\d),? )?)"
                                          R"((§ ?(?:\d+|[A-Z])(?:\.\d+)*(?:,? ?(?:pp?|l)\. ?\d+(?:[-–] ?\d+)?)*))"_s);
    static const QRegularExpression before(uR"((?:%1,? ?)?(\()?$)"_s.arg(quoted));
    static const QRegularExpression after(uR"(\G(?::? ?%1)?(\))?)"_s.arg(quoted));

    qsizetype used = 0;
    for (const QRegularExpressionMatch& match : place.globalMatch(paragraph.text)) {
        const QRegularExpressionMatch lead = before.match(paragraph.text.first(match.capturedStart()), used);
        const QRegularExpressionMatch tail = after.match(paragraph.text, match.capturedEnd());
        noteVersion(QStringView(paragraph.text).first(match.capturedStart()).mid(used), version);
        const bool tailIsOurs = !lead.hasCaptured(1) || !tail.hasCaptured(1);
        used = tailIsOurs ? tail.capturedEnd() : match.capturedEnd();
        version = match.capturedLength(1) > 0 ? match.captured(1) : version;

        const qsizetype start = lead.hasMatch() ? lead.capturedStart() : match.capturedStart();
        const QList<Citation> citations = parseCitations(version + match.captured(2)).value_or(QList<Citation>());
        for (Citation citation : citations) {
            citation.quote = (lead.hasCaptured(1) ? lead : tail).captured(1).simplified();
            found << FileCitation{citation,
                                  {paragraph.lineAt(start), paragraph.lineAt(used - 1)},
                                  paragraph.labelLength > 0,
                                  citations.size() == 1 && paragraph.isWholeLines(start, used)};
        }
    }
    noteVersion(QStringView(paragraph.text).mid(used), version);
}

} // namespace

QList<FileCitation> citationsIn(const FindingFile& file, const SiteBlock& block)
{
    QList<FileCitation> found;
    QString version;
    for (const Paragraph& paragraph : paragraphsOf(file, block)) {
        if (paragraph.text.contains(u'§')) {
            scan(paragraph, version, found);
        } else {
            noteVersion(paragraph.text, version);
        }
    }
    return found;
}

QList<Citation> citationsOfEntry(const json::Value& entry)
{
    static const QRegularExpression pages(uR"((?:,? ?\b(?:pp?|l)\. ?\d+(?:[-–] ?\d+)?)+)"_s);
    const QString section = json::text(entry, "section");
    const QString head = json::text(entry, "version") + (section.isEmpty() ? QString() : u" §"_s + section) + u' ';
    QList<Citation> citations = parseCitations(head + pages.match(json::text(entry, "text")).captured())
                                    .or_else([&](const Error&) { return parseCitations(head); })
                                    .value_or(QList<Citation>());
    for (Citation& citation : citations) {
        citation.quote = json::text(entry, "quote").simplified();
    }
    return citations;
}

QList<Citation> citationsOf(const FindingFile& file, const SiteBlock& block,
                            const std::optional<QList<Citation>>& verified)
{
    QList<Citation> citations = verified.value_or(QList<Citation>());
    if (std::ranges::none_of(file.lines(),
                             [&](const QByteArray& line) { return line.contains(verified ? "spec (" : "§"); })) {
        return citations;
    }
    for (const FileCitation& found : citationsIn(file, block)) {
        const bool known = std::ranges::any_of(citations, [&](const Citation& other) {
            return other.label() == found.citation.label() &&
                   ((found.citation.quote.isEmpty() && !found.standsAlone) || other == found.citation);
        });
        if (!known && (!verified || found.inSpecBlock)) {
            citations << found.citation;
        }
    }
    return citations;
}

} // namespace faultline::offtarget
