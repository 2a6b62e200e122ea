#include "models/formats/offtarget/findingfile.h"

#include "models/domain/base/sha256.h"

namespace faultline::offtarget {
namespace {

constexpr QByteArrayView byteOrderMark = "\xEF\xBB\xBF";

QByteArrayView rightTrimmed(QByteArrayView line)
{
    const QByteArrayView trimmed = line.trimmed();
    return trimmed.isEmpty() ? QByteArrayView() : line.first(trimmed.end() - line.begin());
}

std::optional<Disposition> dispositionOf(const QString& value)
{
    const std::optional<DispositionKind> kind = fromKey<DispositionKind>(value.section(u' ', 0, 0));
    const QString why = value.section(u' ', 1).trimmed();
    return kind && !why.isEmpty() ? std::optional(Disposition{*kind, why}) : std::nullopt;
}

/// Returns what is wrong with the entry, or an empty string if nothing is.
QString faultOf(const SiteBlock::Entry& entry, const SiteBlock& block)
{
    if (entry.key != u"control" && block.find(entry.key) != &entry) {
        return u"the site block repeats “%1”"_s.arg(entry.key);
    }
    if (entry.key == u"disposition" && !dispositionOf(entry.value)) {
        return u"a disposition is one of %1, then a reason"_s.arg(keysOf<DispositionKind>().join(u", "_s));
    }
    return entry.key == u"hide" && entry.value != u"true" && entry.value != u"false" ? u"hide is true or false"_s
                                                                                     : QString();
}

std::expected<SiteBlock, Problem> checked(SiteBlock block)
{
    static const QStringList keys =
        u"title summary workaround found_in report same_as control disposition hide devices"_s.split(u' ');
    for (const SiteBlock::Entry& entry : std::as_const(block.entries)) {
        if (!keys.contains(entry.key)) {
            block.warnings << Problem{entry.lines.first + 1,
                                      u"the site block's unknown key “%1” was ignored"_s.arg(entry.key.left(40))};
        } else if (const QString fault = faultOf(entry, block); !fault.isEmpty()) {
            return std::unexpected(Problem{entry.lines.first + 1, fault});
        }
    }
    return block;
}

} // namespace

FindingFile::FindingFile(const QByteArray& bytes, Language language)
    : m_mark(bytes.startsWith(byteOrderMark) ? byteOrderMark.toByteArray() : QByteArray()), m_language(language)
{
    for (qsizetype start = m_mark.size(); start < bytes.size(); start += m_lines.constLast().size()) {
        const qsizetype end = bytes.indexOf('\n', start);
        m_lines << bytes.mid(start, end < 0 ? -1 : end + 1 - start);
    }
}

QString FindingFile::text() const
{
    return QString::fromUtf8(m_lines.join().replace("\r\n", "\n"));
}

std::optional<QByteArrayView> FindingFile::comment(qsizetype line) const
{
    const QByteArrayView text = QByteArrayView(m_lines[line]).trimmed();
    if (m_language == Language::Fortran) {
        return text.startsWith('!') && !text.startsWith("!$") ? std::optional(text.sliced(1)) : std::nullopt;
    }
    return text.startsWith("//") ? std::optional(text.sliced(2)) : std::nullopt;
}

QString FindingFile::programHash() const
{
    QByteArray program;
    qsizetype end = 0;
    for (qsizetype line = 0; line < m_lines.size(); ++line) {
        const QByteArrayView text = rightTrimmed(m_lines[line]);
        if (!comment(line) && !(program.isEmpty() && text.isEmpty())) {
            program.append(text).append('\n');
            end = text.isEmpty() ? end : program.size();
        }
    }
    return sha256HexOf(program.first(end));
}

void FindingFile::replace(LineRange range, const QStringList& comments)
{
    const QByteArray lineEnd = m_lines.value(0).endsWith("\r\n") ? "\r\n" : "\n";
    const bool endsOpen = !m_lines.isEmpty() && !m_lines.constLast().endsWith('\n');
    if (endsOpen) {
        m_lines.last() += lineEnd;
    }
    m_lines.remove(range.first, range.count());
    for (qsizetype index = 0; index < comments.size(); ++index) {
        m_lines.insert(range.first + index, leader() + ' ' + comments[index].toUtf8() + lineEnd);
    }
    if (endsOpen && !m_lines.isEmpty() && m_lines.constLast().endsWith(lineEnd)) {
        m_lines.last().chop(lineEnd.size());
    }
}

const SiteBlock::Entry* SiteBlock::find(QStringView key) const
{
    const auto found = std::ranges::find_if(entries, [&](const Entry& entry) { return entry.key == key; });
    return found == entries.end() ? nullptr : &*found;
}

QString SiteBlock::value(QStringView key) const
{
    const Entry* entry = find(key);
    return entry ? entry->value : QString();
}

FindingFields SiteBlock::values() const
{
    return {.title = value(u"title"),
            .summary = value(u"summary"),
            .workaround = value(u"workaround"),
            .sameAs = value(u"same_as"),
            .disposition = dispositionOf(value(u"disposition")),
            .tickets = parseTickets(value(u"report"))};
}

QString siteKeyOf(Field field)
{
    switch (field) {
    case Field::Title:
    case Field::Summary:
    case Field::Workaround:
    case Field::SameAs:
    case Field::Disposition: return keyOf(field);
    case Field::Tickets: return u"report"_s;
    default: return {};
    }
}

QString siteValueOf(Field field, const FindingFields& values)
{
    if (field == Field::Disposition && values.disposition) {
        return (keyOf(values.disposition->kind) + u' ' + values.disposition->why).simplified();
    }
    return (field == Field::Tickets ? ticketsLine(values.tickets) : describeField(field, values)).simplified();
}

std::expected<SiteBlock, Problem> siteBlockOf(const FindingFile& file)
{
    SiteBlock block;
    bool inside = false;
    for (qsizetype line = 0; line < file.lines().size(); ++line) {
        const std::optional<QByteArrayView> comment = file.comment(line);
        const QByteArrayView text = comment.value_or(QByteArrayView()).trimmed();
        if (text == "site:" && (inside || block.lines.count() > 0)) {
            return std::unexpected(Problem{line + 1, u"a second site block"_s});
        }
        if (!inside) {
            inside = text == "site:";
            block.lines = inside ? LineRange{line, line} : block.lines;
        } else if (!comment) {
            return std::unexpected(Problem{line + 1, u"the site block needs “end site” before this line"_s});
        } else if (text == "end site") {
            inside = false;
            block.lines.last = line;
        } else if (text.startsWith("+ ") && !block.entries.isEmpty()) {
            QString& value = block.entries.last().value;
            value = (value + u' ' + QString::fromUtf8(text.sliced(2).trimmed())).trimmed();
            block.entries.last().lines.last = line;
        } else if (!text.contains(':')) {
            return std::unexpected(
                Problem{line + 1, u"a line of the site block is “key: value”, or starts with “+ ”"_s});
        } else {
            const QString entry = QString::fromUtf8(text);
            block.entries << SiteBlock::Entry{
                entry.section(u':', 0, 0).trimmed(), entry.section(u':', 1).trimmed(), {line, line}};
        }
    }
    if (inside) {
        return std::unexpected(Problem{block.lines.first + 1, u"the site block has no “end site”"_s});
    }
    return checked(block);
}

std::optional<FuzzHeader> fuzzHeaderOf(const FindingFile& file)
{
    static const QRegularExpression toolchain(uR"(^! toolchain: *(\w\S*))"_s, QRegularExpression::MultilineOption);
    static const QRegularExpression failure(uR"(^! failure: *(\w+)(?: +\((crash)?)?)"_s,
                                            QRegularExpression::MultilineOption);
    static const QRegularExpression also(uR"(^! also fails on:(.*))"_s, QRegularExpression::MultilineOption);
    const QString text = file.text().replace(u"\n!   "_s, u" "_s);
    const QRegularExpressionMatch first = toolchain.match(text);
    const QRegularExpressionMatch kind = failure.match(text);
    if (!first.hasMatch() || !kind.hasMatch()) {
        return std::nullopt;
    }
    FuzzHeader header{{first.captured(1)}, kind.captured(1)};
    for (const QString& more : also.match(text).captured(1).split(u',', Qt::SkipEmptyParts)) {
        appendOnce(header.toolchains, more.simplified().section(u' ', 0, 0));
    }
    if (header.outcome == u"wrong_code") {
        header.outcome = u"wrong_answer"_s;
    } else if (header.outcome == u"host_fallback") {
        header.outcome = u"fell_back_to_host"_s;
    } else if (header.outcome == u"run_error" && kind.hasCaptured(2)) {
        header.outcome = u"crash"_s;
    }
    return header;
}

} // namespace faultline::offtarget
