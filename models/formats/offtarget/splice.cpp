#include "models/formats/offtarget/splice.h"

#include "models/formats/json.h"
#include "models/formats/jsoninput.h"
#include "models/formats/offtarget/filecitations.h"

namespace faultline::offtarget {
namespace {

/// Wraps the text into comment lines at blanks. Columns are counted in bytes, as a Fortran compiler counts them.
Result<QStringList> wrapped(const FindingFile& file, const QString& text, const QString& continuation)
{
    const qsizetype width = maxColumns - file.leader().size() - 1;
    QStringList lines;
    for (const QString& word : text.split(u' ')) {
        if (lines.isEmpty()) {
            lines << word;
        } else if ((lines.last() + u' ' + word).toUtf8().size() <= width) {
            lines.last() += u' ' + word;
        } else {
            lines << continuation + word;
        }
    }
    if (std::ranges::any_of(lines, [&](const QString& line) { return line.toUtf8().size() > width; })) {
        return fail(u"it has a word too long for a line of %1 columns"_s.arg(maxColumns));
    }
    static const QRegularExpression unsafe(uR"([\p{Cc}\p{Zl}\p{Zp}]|(?:\\|\?\?/)$)"_s);
    if (!lines.filter(unsafe).isEmpty()) {
        return fail(u"a line would hold a control character, or end in a backslash, which joins the next line to it"_s);
    }
    return lines;
}

QString revisionIn(const FindingFile& file)
{
    return Reproducer{{{u"a"_s + usualEnding(file.language()), file.text()}}, file.language()}.revision();
}

SiteBlock blockOf(const FindingFile& file)
{
    return siteBlockOf(file).value_or(SiteBlock());
}

Result<> accept(FindingFile& file, const FindingFile& changed, bool readsBack)
{
    if (!readsBack || !siteBlockOf(changed) || changed.programHash() != file.programHash() ||
        revisionIn(changed) != revisionIn(file)) {
        return fail(u"the file would not read back as meant"_s);
    }
    file = changed;
    return {};
}

LineRange before(qsizetype line)
{
    return {line, line - 1};
}

/// Returns the index at which to append comments, which is before any trailing blank lines. If a comment followed those
/// lines, they would become part of the program's text.
qsizetype endOf(const FindingFile& file)
{
    qsizetype end = file.lines().size();
    while (end > 0 && file.lines()[end - 1].trimmed().isEmpty()) {
        --end;
    }
    return end;
}

/// Returns the line at which the checkout's own writer would put the key.
qsizetype placeFor(const QString& key, const SiteBlock& block)
{
    static const QStringList order =
        u"title summary workaround found_in control report same_as disposition hide devices"_s.split(u' ');
    const auto later = std::ranges::find_if(
        block.entries, [&](const SiteBlock::Entry& entry) { return order.indexOf(entry.key) > order.indexOf(key); });
    return later == block.entries.end() ? block.lines.last : later->lines.first;
}

/// Puts the key with this value in place of `entry`, which may be null. An empty value only removes the entry.
Result<FindingFile> withEntry(FindingFile file, const SiteBlock& block, const SiteBlock::Entry* entry,
                              const QString& key, const QString& value)
{
    const Result<QStringList> lines = value.isEmpty() ? QStringList() : wrapped(file, key + u": "_s + value, u"+ "_s);
    if (!lines) {
        return fail(lines);
    }
    if (block.lines.count() == 0) {
        file.replace(before(endOf(file)), QStringList{u"site:"_s} << *lines << u"end site"_s);
    } else if (entry) {
        file.replace(lines->isEmpty() && block.entries.size() == 1 ? block.lines : entry->lines, *lines);
    } else {
        file.replace(before(placeFor(key, block)), *lines);
    }
    return file;
}

const SiteBlock::Entry* controlEntryOf(const SiteBlock& block, const QString& path)
{
    const auto found = std::ranges::find_if(block.entries, [&](const SiteBlock::Entry& entry) {
        return entry.key == u"control" && entry.value.section(u' ', 0, 0) == path;
    });
    return found == block.entries.end() ? nullptr : &*found;
}

/// Sets the `control` entry for this path. An empty value removes it.
Result<> spliceControl(FindingFile& file, const QString& path, const QString& value)
{
    const SiteBlock block = blockOf(file);
    const SiteBlock::Entry* entry = controlEntryOf(block, path);
    if ((entry != nullptr) == !value.isEmpty()) {
        return {};
    }
    return withEntry(file, block, entry, u"control"_s, value).and_then([&](const FindingFile& changed) {
        return accept(file, changed, (controlEntryOf(blockOf(changed), path) != nullptr) == !value.isEmpty());
    });
}

} // namespace

QList<Citation> citationsOnly(const FindingFile& file)
{
    QList<Citation> citations;
    std::ranges::transform(citationsIn(file, blockOf(file)), std::back_inserter(citations), &FileCitation::citation);
    return citations;
}

Result<> spliceField(FindingFile& file, Field field, const FindingFields& values)
{
    const QString key = siteKeyOf(field);
    const QString value = siteValueOf(field, values);
    const SiteBlock block = blockOf(file);
    const SiteBlock::Entry* entry = block.find(key);
    if (value == block.value(key).simplified()) {
        return {};
    }
    if (field == Field::Disposition && values.disposition && values.disposition->why.trimmed().isEmpty()) {
        return fail(u"it needs a reason"_s);
    }
    return withEntry(file, block, entry, key, value).and_then([&](const FindingFile& changed) {
        return accept(file, changed, blockOf(changed).value(key) == value);
    });
}

Result<> addControl(FindingFile& file, const QString& path, const QString& what)
{
    return spliceControl(file, path, (path + u' ' + what).simplified());
}

Result<> removeControl(FindingFile& file, const QString& path)
{
    return spliceControl(file, path, {});
}

Result<> addCitation(FindingFile& file, const Citation& citation)
{
    if (citation.section.isEmpty() || citation.quote.contains(u'§')) {
        return fail(u"in a file, a citation needs a section, and a quote without one"_s);
    }
    const QString quote = citation.quote.isEmpty()
                              ? QString()
                              : (citation.quote.contains(u'"') ? u"“%1” "_s : u"\"%1\" "_s).arg(citation.quote);
    const Result<QStringList> lines =
        wrapped(file, u"spec (requirement): %1(%2)"_s.arg(quote, citation.label()), u"  "_s);
    if (!lines) {
        return fail(lines);
    }
    FindingFile changed = file;
    changed.replace(before(endOf(file)), *lines);
    return accept(file, changed, citationsOnly(changed) == citationsOnly(file) << citation);
}

Result<> removeCitation(FindingFile& file, const Citation& citation)
{
    QList<FileCitation> found = citationsIn(file, blockOf(file));
    found.removeIf([&](const FileCitation& other) { return other.citation != citation; });
    if (found.isEmpty()) {
        return fail(u"it comes from the checkout's records, and not from the finding's file"_s);
    }
    if (!std::ranges::all_of(found, &FileCitation::standsAlone)) {
        return fail(u"it is part of a sentence in the file, which only you can reword"_s);
    }
    FindingFile changed = file;
    for (const FileCitation& each : found | std::views::reverse) {
        changed.replace(each.lines, {});
    }
    QList<Citation> others = citationsOnly(file);
    others.removeAll(citation);
    return accept(file, changed, citationsOnly(changed) == others);
}

Result<QByteArray> withoutVerifiedCitation(const QByteArray& cache, const QString& file, const Citation& citation)
{
    const auto written = [&](const Json& json) {
        return QByteArray::fromStdString(json.dump(1)) + (cache.endsWith('\n') ? "\n" : "");
    };
    if (const Result<> shallow = faultline::json::checkNesting(cache); !shallow) {
        return fail(shallow);
    }
    Json json = Json::parse(cache.cbegin(), cache.cend(), nullptr, false);
    const auto entries = json.find(file.toStdString());
    if (entries == json.end() || !entries->is_array()) {
        return cache;
    }
    const bool keepsItsLayout = written(json) == cache;
    const auto removed = std::erase_if(entries->get_ref<Json::array_t&>(), [&](const Json& entry) {
        return citationsOfEntry(json::Value(entry)).contains(citation);
    });
    if (removed > 0 && !keepsItsLayout) {
        return fail(u"the checkout's list of verified citations is not laid out as its tools write it"_s);
    }
    return removed > 0 ? written(json) : cache;
}

} // namespace faultline::offtarget
