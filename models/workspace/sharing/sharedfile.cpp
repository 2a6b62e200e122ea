#include "models/workspace/sharing/sharedfile.h"

#include "models/domain/base/sha256.h"
#include "models/formats/sharing/conflictmarkers.h"
#include "models/formats/textfile.h"
#include "models/workspace/sharing/yamlcodec.h"

#include <QDir>

template <>
struct faultline::mapping::Keys<faultline::sharing::Definition> {
    static void each(auto& value, auto key)
    {
        key(u"key", value.key);
        key(u"file", value.file);
        key(u"name", value.name);
        key(u"model", value.model);
        key(u"outcome", value.outcome);
        key(u"found_in", value.foundIn);
        key(u"observed", value.observed);
    }
};

namespace faultline::sharing {
namespace {

const QString formatKey = u"format"_s;
const QString findingKey = u"finding"_s;
const QString replacedKey = u"replaces"_s;
const QString formatNumber = u"1"_s;

/// Each heading is always written, so that git has an unchanged line between any two of these fields.
constexpr auto headings = std::to_array<std::pair<Field, QStringView>>({
    {Field::Verdict, u"Verdict"},
    {Field::Notes, u"Notes"},
    {Field::Tags, u"Tags"},
    {Field::Owner, u"Owner"},
    {Field::Filings, u"Ticket states"},
    {Field::Voidings, u"Voided evidence"},
    {Field::CellMoves, u"Moved cells"},
    {Field::DistinctFrom, u"Not a duplicate of"},
});

QString fileKeyOf(Field field)
{
    switch (field) {
    case Field::SameAs: return u"duplicate_of"_s;
    case Field::Voidings: return u"voided"_s;
    case Field::CellMoves: return u"moved_cells"_s;
    case Field::Filings: return u"ticket_states"_s;
    default: return keyOf(field);
    }
}

/// Calls `use` with the member that holds the field.
void visitField(Field field, auto& values, auto use)
{
    const QString wanted = keyOf(field);
    mapping::Keys<FindingFields>::each(values, [&](QStringView key, auto& member) {
        if (key == wanted) {
            use(member);
        }
    });
}

class SharedFileReader
{
public:
    SharedFileReader(offtarget::Files& files, const QString& id)
        : m_files(files), m_id(id), m_path(files.pathOf(offtarget::sharedFileOf(id)))
    {
    }

    Result<SharedReading> read()
    {
        const Result<QString> text = m_files.read(offtarget::sharedFileOf(m_id)).and_then([&](const QByteArray& bytes) {
            m_hashes = sha256Of(bytes);
            return decodeText(m_path, bytes);
        });
        if (!text) {
            return fail(text);
        }
        m_reading.hasMarkers = hasConflictMarkers(*text);
        const Result<SharedFile> file = m_reading.hasMarkers ? parseConflict(*text) : parse(*text);
        if (!file) {
            return fail(file);
        }
        m_reading.file = *file;
        m_reading.hash = sha256HexOf(m_hashes);
        return m_reading;
    }

private:
    /// A colleague's file must not get any other file of the repository read, or later removed.
    Result<QByteArray> fetch(const QString& path)
    {
        const bool isOwn = path.startsWith(programFolderOf(m_id, true)) ||
                           path.startsWith(programFolderOf(m_id, false)) || path.startsWith(controlPrefixOf(m_id));
        if (!isOwn || QDir::cleanPath(path) != path || path.contains(QChar::Null)) {
            return fail(u"“%1” is not among this finding's own files."_s.arg(path));
        }
        const QString canonical = QFileInfo(m_files.pathOf(path)).canonicalFilePath();
        if (m_files.exists(path) && canonical != m_files.pathOf(path)) {
            return fail(u"%1 is a link, which a program's file must not be."_s.arg(path));
        }
        Result<QByteArray> bytes = m_files.read(path, mostProgramBytes);
        if (bytes && hasConflictMarkers(QString::fromUtf8(*bytes))) {
            return fail(u"%1 has a conflict from git. Settle it in an editor."_s.arg(path));
        }
        m_hashes += sha256Of(bytes.value_or(QByteArray()));
        m_reading.paths << path;
        return bytes;
    }

    Result<SharedFile> parse(const QString& text)
    {
        const Result<Yaml> map = Yaml::parse(m_path, text.toUtf8());
        if (!map) {
            return fail(map);
        }
        YamlDecoder decoder(m_path, [this](const QString& path) { return fetch(path); });
        decoder.requireMap(*map);
        decoder.require(map->keys.contains(formatKey), *map, u"the line “format: 1” is missing."_s);
        decoder.require((*map)[formatKey].text == formatNumber, (*map)[formatKey],
                        u"this format needs a later version of Faultline."_s);
        SharedFile file;
        const auto fields = enumNames(Field{});
        for (const auto& [key, item] : std::views::zip(map->keys, map->items)) {
            const Yaml& value = item;
            const auto word = std::ranges::find(fields, key, [](const auto& name) { return fileKeyOf(name.value); });
            if (word != fields.end() && isShared(word->value)) {
                file.fields << word->value;
                visitField(word->value, file.values, [&](auto& member) { decoder.decode(value, member); });
            } else if (key == findingKey) {
                decoder.decode(value, file.finding);
            } else if (key == replacedKey) {
                decoder.decode(value, file.replacedVerdicts);
            } else if (key != formatKey) {
                put(file.unknown, key, value);
            }
        }
        return decoder.outcome().transform([&] { return file; });
    }

    /// A field is never taken out of a file, so one that only one side has is new there.
    Result<SharedFile> parseConflict(const QString& text)
    {
        const auto sides = sidesOfConflicts(m_path, text);
        if (!sides) {
            return fail(sides);
        }
        Result<SharedFile> ours = parse(sides->first);
        const Result<SharedFile> theirs = parse(sides->second);
        if (!ours || !theirs) {
            return ours ? theirs : ours;
        }
        if (ours->finding && theirs->finding && ours->finding->key != theirs->finding->key) {
            return fail(u"%1: two different findings have this id. Keep one of them in git."_s.arg(m_path));
        }
        for (const Field field : theirs->fields) {
            if (!ours->fields.contains(field)) {
                ours->set(field, theirs->values);
            } else if (!readsTheSame(field, ours->values, theirs->values)) {
                m_reading.disputed << field;
                copyField(field, theirs->values, m_reading.theirs);
            }
        }
        ours->finding = ours->finding ? ours->finding : theirs->finding;
        ours->replacedVerdicts << theirs->replacedVerdicts;
        for (const auto& [key, value] : std::views::zip(theirs->unknown.keys, theirs->unknown.items)) {
            if (!ours->unknown.keys.contains(key)) {
                put(ours->unknown, key, value);
            }
        }
        return ours;
    }

    offtarget::Files& m_files;
    QString m_id;
    QString m_path;
    QByteArray m_hashes;
    SharedReading m_reading;
};

} // namespace

bool isShared(Field field)
{
    return field != Field::Starred && field != Field::Draft && field != Field::Removed;
}

QString verdictHashOf(const Verdict& verdict)
{
    return sha256HexOf(yamlEntry({}, YamlEncoder().encode(verdict), Layout::OneLine).toUtf8()).left(8);
}

QString programFolderOf(const QString& id, bool isTeamFolder)
{
    const QString name = offtarget::sharedNameOf(id);
    return isTeamFolder ? u"findings/%1/"_s.arg(name) : offtarget::paths::shared + name + u".files/"_s;
}

QString controlPrefixOf(const QString& id)
{
    return offtarget::paths::findings + u"controls/"_s + offtarget::sharedNameOf(id) + u'-';
}

void SharedFile::set(Field field, const FindingFields& from)
{
    if (field == Field::Verdict && values.verdict && values.verdict != from.verdict) {
        replacedVerdicts << verdictHashOf(*values.verdict);
    }
    appendOnce(fields, field);
    copyField(field, from, values);
}

Result<SharedReading> readSharedFile(offtarget::Files& files, const QString& id)
{
    return files.exists(offtarget::sharedFileOf(id)) ? SharedFileReader(files, id).read() : SharedReading();
}

QByteArray sharedFileText(const SharedFile& file, const PathOfFile& pathOf)
{
    YamlEncoder encoder(pathOf);
    const auto entryOf = [&](Field field) {
        QString entry;
        if (file.fields.contains(field)) {
            visitField(field, file.values, [&](const auto& member) {
                entry = yamlEntry(fileKeyOf(field), encoder.encode(member),
                                  field == Field::Verdict ? Layout::OneLine : Layout::Readable);
            });
        }
        return entry;
    };
    QStringList replaced = file.replacedVerdicts;
    replaced.sort();
    replaced.removeDuplicates();

    QString text = yamlEntry(formatKey, {formatNumber});
    for (const auto& [field, heading] : headings) {
        text += u"# %1\n%2"_s.arg(heading, entryOf(field));
        if (field == Field::Verdict && !replaced.isEmpty()) {
            text += yamlEntry(replacedKey, encoder.encode(replaced));
        }
    }
    QStringList others{file.finding ? yamlEntry(findingKey, encoder.encode(file.finding)) : QString()};
    for (const EnumName<Field>& word : enumNames(Field{})) {
        if (!std::ranges::contains(headings | std::views::keys, word.value)) {
            others << entryOf(word.value);
        }
    }
    for (const auto& [key, value] : std::views::zip(file.unknown.keys, file.unknown.items)) {
        others << yamlEntry(key, value);
    }
    others.removeAll(QString());
    return (text + u"# Other\n"_s + others.join(u'\n')).toUtf8();
}

} // namespace faultline::sharing
