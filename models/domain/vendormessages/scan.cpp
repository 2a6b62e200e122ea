#include "models/domain/vendormessages/scan.h"

#include <bitset>
#include <cstring>
#include <vector>

namespace faultline::vendors {
namespace {

/// Patterns see at most this many bytes of a line, so that no line takes long.
constexpr qsizetype windowBytes = 1000;

qsizetype positionOfCue(const Form& form, QByteArrayView text)
{
    if (std::cmp_less(text.size(), form.cue.size())) {
        return -1;
    }
    const void* found = memmem(text.data(), text.size(), form.cue.data(), form.cue.size());
    return found == nullptr ? -1 : static_cast<const char*>(found) - text.data();
}

/// A filter that records which pairs of adjacent bytes occur in a text. Most outputs are short and hold few cues, so it
/// rules out the other cues faster than searching for each.
class BytePairs
{
public:
    explicit BytePairs(QByteArrayView text)
    {
        for (qsizetype at = 1; at < text.size(); ++at) {
            m_pairs[indexOf(text[at - 1], text[at])] = true;
        }
    }

    bool mayHold(std::string_view cue) const
    {
        return std::ranges::adjacent_find(
                   cue, [this](char first, char second) { return !m_pairs[indexOf(first, second)]; }) == cue.end();
    }

private:
    static size_t indexOf(char first, char second) { return ((uchar(first) % 64U) * 64U) + (uchar(second) % 64U); }

    std::bitset<4096> m_pairs;
};

QByteArrayView lineFrom(QByteArrayView text, qsizetype start)
{
    const QByteArrayView rest = text.mid(start);
    const qsizetype end = rest.indexOf('\n');
    return end < 0 ? rest : rest.first(end);
}

/// Returns a short line whole, and only the words around `position` for a long line.
QByteArrayView windowAround(QByteArrayView line, qsizetype position)
{
    if (line.size() <= windowBytes) {
        return line;
    }
    qsizetype start = std::max<qsizetype>(0, position - (windowBytes / 2));
    if (start > 0) {
        const qsizetype blank = line.sliced(start, position - start).indexOf(' ');
        start = blank < 0 ? position : start + blank + 1;
    }
    const QByteArrayView window = line.mid(start, windowBytes);
    const qsizetype lastBlank = window.lastIndexOf(' ');
    return window.size() == windowBytes && lastBlank > windowBytes * 3 / 4 ? window.first(lastBlank) : window;
}

/// Returns true if the line is source code that a compiler quotes. Compilers quote it behind a gutter, as in "  12 | x
/// = 1", or above a line with a caret, or as a bare directive.
bool quotesSource(QByteArrayView line, QByteArrayView next)
{
    static const QRegularExpression source(uR"(^\s*+(?:\d*+ +\||\d++ \||\||!|#\s*pragma\b))"_s);
    static const QRegularExpression caret(uR"(^[\s~-]*+\^[\s~^]*+$)"_s);
    return QString::fromUtf8(line.left(windowBytes)).contains(source) ||
           (next.contains('^') && QString::fromUtf8(next.left(windowBytes)).contains(caret));
}

/// Returns the text that a form reports for a line, or nothing if the line does not have that form.
std::optional<QString> textFor(const Form& form, QByteArrayView line)
{
    const qsizetype cue = positionOfCue(form, line);
    if (cue < 0) {
        return std::nullopt;
    }
    const QString window = QString::fromUtf8(windowAround(line, cue)).remove(u'\r');
    const QRegularExpressionMatch match = form.pattern.match(window);
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    return (match.hasCaptured(1) ? match.captured(1) : window).simplified();
}

std::optional<Sighting> sightingAt(const QList<const Form*>& forms, QByteArrayView text, qsizetype start)
{
    const QByteArrayView line = lineFrom(text, start);
    for (const Form* form : forms) {
        const std::optional<QString> words = textFor(*form, line);
        if (!words) {
            continue;
        }
        const QByteArrayView next = lineFrom(text, start + line.size() + 1);
        if (quotesSource(line, next)) {
            return std::nullopt;
        }
        Sighting sighting{form, start, {*words}};
        if (form->join == Join::Next) {
            sighting.lines.append(tidied(next));
        } else if (form->join == Join::Previous && start > 0) {
            sighting.lines.prepend(tidied(lineFrom(text, startOfLine(text, start - 1))));
        }
        sighting.lines.removeAll(QString());
        return sighting;
    }
    return std::nullopt;
}

/// A form that a scan is still looking for, with the next position of its cue.
struct Search {
    const Form* form = nullptr;
    qsizetype next = 0;
};

/// Moves every search past a line, and ends those whose cue does not occur again. Returns whether the line has the form
/// of any of them.
bool passLine(std::vector<Search>& searches, QByteArrayView text, qsizetype start, qsizetype end)
{
    bool fits = false;
    for (Search& search : searches) {
        if (search.next < end) {
            fits = fits || textFor(*search.form, text.sliced(start, end - start));
            const qsizetype distance = positionOfCue(*search.form, text.sliced(end));
            search.next = distance < 0 ? -1 : end + distance;
        }
    }
    std::erase_if(searches, [](const Search& search) { return search.next < 0; });
    return fits;
}

} // namespace

const Sighting* Sightings::of(Sign sign) const
{
    const auto found = bySign.constFind(sign);
    return found == bySign.cend() ? nullptr : &*found;
}

const Sighting* Sightings::earliest(std::initializer_list<Sign> signs) const
{
    const Sighting* first = nullptr;
    for (const Sign sign : signs) {
        if (const Sighting* sighting = of(sign); sighting && (!first || sighting->position < first->position)) {
            first = sighting;
        }
    }
    return first;
}

const Sighting* Sightings::best(std::initializer_list<Sign> signs) const
{
    const auto* found = std::ranges::find_if(signs, [&](Sign sign) { return bySign.contains(sign); });
    return found == signs.end() ? nullptr : of(*found);
}

Scanner::Scanner(std::initializer_list<Sign> signs)
{
    for (const MessageTable& table : tables()) {
        for (const Form& form : table.forms) {
            if (std::ranges::contains(signs, form.sign)) {
                m_forms << &form;
            }
        }
    }
}

Sightings Scanner::scan(const QByteArray& output) const
{
    const QByteArray text = withoutColours(output);
    QList<const Form*> present;
    std::vector<Search> searches;
    const BytePairs pairs(text);
    for (const Form* form : m_forms) {
        if (const qsizetype position = pairs.mayHold(form->cue) ? positionOfCue(*form, text) : -1; position >= 0) {
            present << form;
            searches.push_back({form, position});
        }
    }

    Sightings found;
    QList<const Form*> wanted = present;
    while (!searches.empty()) {
        const qsizetype cue = std::ranges::min(searches, {}, &Search::next).next;
        const qsizetype start = startOfLine(text, cue);
        if (!passLine(searches, text, start, cue + lineFrom(text, cue).size())) {
            continue;
        }
        const std::optional<Sighting> sighting = sightingAt(present, text, start);
        if (!sighting || !wanted.contains(sighting->form)) {
            continue;
        }
        const Sign sign = sighting->form->sign;
        found.bySign[sign] = *sighting;
        const qsizetype rank = present.indexOf(sighting->form);
        wanted.removeIf([&](const Form* form) {
            return form->sign == sign && (sign != Sign::Died || present.indexOf(form) >= rank);
        });
        std::erase_if(searches, [&](const Search& search) { return !wanted.contains(search.form); });
    }
    return found;
}

qsizetype startOfLine(QByteArrayView text, qsizetype position)
{
    // Qt 6.8's lastIndexOf reads one byte past the end of an empty view.
    return position == 0 ? 0 : text.first(position).lastIndexOf('\n') + 1;
}

QByteArray withoutColours(const QByteArray& output)
{
    qsizetype escape = output.indexOf('\x1b');
    if (escape < 0) {
        return output;
    }
    const std::string_view bytes(output.constData(), output.size());
    QByteArray text;
    qsizetype copied = 0;
    for (; escape >= 0; escape = output.indexOf('\x1b', copied)) {
        text += QByteArrayView(output).sliced(copied, escape - copied);
        const size_t length = bytes.substr(escape + 1).find_first_not_of("[0123456789;");
        copied = length == std::string_view::npos ? output.size() : escape + 1 + qsizetype(length);
        if (copied < output.size() && (output[copied] == 'm' || output[copied] == 'K')) {
            ++copied;
        }
    }
    return text + output.sliced(copied);
}

QString tidied(QByteArrayView line)
{
    return QString::fromUtf8(windowAround(line.trimmed(), 0)).replace(QChar::Null, u' ').simplified();
}

} // namespace faultline::vendors
