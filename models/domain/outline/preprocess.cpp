#include "models/domain/outline/preprocess.h"

#include "models/domain/base/shell.h"
#include "models/domain/program/comments.h"

#include <QDir>

#include <array>

namespace faultline::outline {
namespace {

constexpr int deepestNesting = 20;
/// Files that include each other without guards would otherwise multiply without end.
constexpr qsizetype mostExpandedLines = 2'000'000;

double operate(const QString& sign, double left, double right)
{
    const QHash<QString, double> results{{u"||"_s, left != 0 || right != 0},
                                         {u"&&"_s, left != 0 && right != 0},
                                         {u"=="_s, left == right},
                                         {u"!="_s, left != right},
                                         {u"<"_s, left < right},
                                         {u">"_s, left > right},
                                         {u"<="_s, left <= right},
                                         {u">="_s, left >= right},
                                         {u"+"_s, left + right},
                                         {u"-"_s, left - right},
                                         {u"*"_s, left * right}};
    return results.value(sign);
}

/// Evaluates the condition of an `#if`. Whatever it does not know is 0. `effort` limits the work.
double valueOf(const Code& code, Range range, const Preprocessor::Macros& macros, int& effort)
{
    static const QRegularExpression suffix(u"[uUlL]+$"_s);
    if (--effort < 0) {
        return 0;
    }
    for (const QStringView signs : std::to_array<QStringView>({u"||", u"&&", u"== !=", u"< > <= >=", u"+ -", u"*"})) {
        if (const QList<Range> parts = code.split(range, signs); parts.size() > 1) {
            const int sign = parts.last().from - 1;
            const double left = valueOf(code, {range.from, sign}, macros, effort);
            return operate(code.word(sign), left, valueOf(code, parts.last(), macros, effort));
        }
    }
    const QString& word = range.isEmpty() ? QString() : code.word(range.from);
    if (word == u"!") {
        return valueOf(code, {range.from + 1, range.to}, macros, effort) == 0;
    }
    if (word == u"(") {
        return valueOf(code, code.inside(range.from), macros, effort);
    }
    if (word == u"defined") {
        return macros.contains(code.word(range.from + (code.is(range.from + 1, u"(") ? 2 : 1)));
    }
    if (macros.contains(word)) {
        const Code value(macros[word], false);
        return valueOf(value, value.all(), macros, effort);
    }
    return double(QString(word).remove(suffix).toLongLong(nullptr, 0));
}

} // namespace

QList<SourceLine> linesOf(const QString& text)
{
    QList<SourceLine> lines;
    for (const QString& line : text.split(u'\n')) {
        lines << SourceLine{line, int(lines.size() + 1)};
    }
    return lines;
}

QString commentAfter(const QString& line, const QString& blanked)
{
    qsizetype end = blanked.size();
    while (end > 0 && blanked[end - 1].isSpace()) {
        --end;
    }
    const QString comment = end == 0 ? QString() : line.mid(end).trimmed();
    const bool continues = comment.endsWith(u'\\') || (comment.startsWith(u"/*") && !comment.endsWith(u"*/"));
    return continues ? QString() : comment;
}

Preprocessor::Preprocessor(const QList<SourceFile>& files, std::optional<Macros> macros)
    : m_files(files), m_macros(std::move(macros))
{
}

Preprocessor::Macros Preprocessor::likelyMacros(const Toolchain& toolchain, Model model, Language language,
                                                const QString& flags)
{
    const bool isFortran = language == Language::Fortran;
    const QString llvm = isFortran ? u"__flang__"_s : u"__clang__ __GNUC__"_s;
    const QHash<QString, QString> ofFamily{{u"GCC"_s, isFortran ? u"__GFORTRAN__ __GNUC__"_s : u"__GNUC__"_s},
                                           {u"CCE"_s, isFortran ? u"_CRAYFTN"_s : llvm + u" __cray__"_s},
                                           {u"NVHPC"_s, u"__NVCOMPILER __PGI"_s},
                                           {u"Intel"_s, u"__INTEL_LLVM_COMPILER"_s}};
    Macros macros{{u"__linux__"_s, u"1"_s}};
    for (const QString& name : ofFamily.value(toolchain.family, llvm).split(u' ')) {
        macros[name] = toolchain.version.section(u'.', 0, 0);
    }
    if (model == Model::OpenMp || model == Model::Both) {
        macros[u"_OPENMP"_s] = toolchain.family == u"GCC" ? u"201511"_s : u"202011"_s;
    }
    if (model == Model::OpenAcc || model == Model::Both) {
        macros[u"_OPENACC"_s] = u"201711"_s;
    }
    if (!isFortran) {
        macros[language == Language::Cxx ? u"__cplusplus"_s : u"__STDC_VERSION__"_s] = u"201703"_s;
    }
    const QStringList words = shell::split(flags);
    for (qsizetype index = 0; index < words.size(); ++index) {
        const QString argument = words[index].size() > 2 ? words[index].mid(2) : words.value(index + 1);
        if (words[index].startsWith(u"-D")) {
            macros[argument.section(u'=', 0, 0)] = argument.contains(u'=') ? argument.section(u'=', 1) : u"1"_s;
        } else if (words[index].startsWith(u"-U")) {
            macros.remove(argument);
        }
    }
    return macros;
}

QList<SourceLine> Preprocessor::expand(const SourceFile& file, Syntax syntax)
{
    QList<SourceLine> lines;
    add(file, syntax, 0, lines);
    return lines;
}

void Preprocessor::add(const SourceFile& file, Syntax syntax, int depth, QList<SourceLine>& lines)
{
    m_open << file.name;
    QList<Branch> branches;
    CommentState comments;
    const QList<SourceLine> own = linesOf(file.text);
    for (qsizetype index = 0; index < own.size(); ++index) {
        SourceLine line{own[index].text, depth == 0 ? own[index].number : 0};
        QString code = blankComments(line.text, syntax, comments).trimmed();
        while (code.startsWith(u'#') && code.endsWith(u'\\') && index + 1 < own.size()) {
            line.text += u'\n' + own[++index].text;
            code = code.chopped(1) + blankComments(own[index].text, syntax, comments).trimmed();
        }
        const Code directive(code.startsWith(u'#') ? code.section(u"/*"_s, 0, 0) : QString(), false);
        if ((m_macros && takeConditional(directive, branches)) || branches.count(Branch::Taken) < branches.size()) {
            continue;
        }
        noteMacro(directive);
        const SourceFile* other = includedBy(code, file);
        if (!other || depth >= deepestNesting || lines.size() > mostExpandedLines) {
            for (const QString& text : line.text.split(u'\n')) {
                lines << SourceLine{text, line.number};
            }
        } else if (!m_open.contains(other->name) &&
                   !(m_included.contains(other->name) && other->text.contains(u"#pragma once"))) {
            m_included << other->name;
            add(*other, syntax, depth + 1, lines);
        }
    }
    m_open.removeLast();
}

bool Preprocessor::takeConditional(const Code& directive, QList<Branch>& branches) const
{
    const QString& keyword = directive.word(1);
    const auto branch = [&] {
        int effort = 500;
        const Macros macros = m_macros.value_or(Macros());
        const bool holds = isOneOf(keyword, u"if elif")
                               ? valueOf(directive, {2, directive.size()}, macros, effort) != 0
                               : keyword == u"else" || macros.contains(directive.word(2)) == (keyword == u"ifdef");
        return holds ? Branch::Taken : Branch::Awaited;
    };
    if (isOneOf(keyword, u"if ifdef ifndef")) {
        branches << branch();
    } else if (isOneOf(keyword, u"elif else") && !branches.isEmpty()) {
        branches.last() = branches.last() == Branch::Awaited ? branch() : Branch::Passed;
    } else if (keyword == u"endif" && !branches.isEmpty()) {
        branches.removeLast();
    } else {
        return keyword == u"pragma" && directive.is(2, u"once");
    }
    return true;
}

void Preprocessor::noteMacro(const Code& directive)
{
    if (m_macros && directive.is(1, u"define")) {
        m_macros->insert(directive.word(2), directive.textOf({3, directive.size()}));
    } else if (m_macros && directive.is(1, u"undef")) {
        m_macros->remove(directive.word(2));
    }
}

const SourceFile* Preprocessor::includedBy(const QString& line, const SourceFile& includer) const
{
    static const QRegularExpression include(uR"(^#?\s*include\s*["'<]([^"'>]+))"_s, anyCase);
    const QString name = include.match(line).captured(1);
    if (name.isEmpty()) {
        return nullptr;
    }
    const QString beside = QDir::cleanPath(includer.name + u"/../"_s + name);
    auto found = std::ranges::find(m_files, beside, &SourceFile::name);
    if (found == m_files.end()) {
        found = std::ranges::find_if(m_files, [ending = u'/' + QDir::cleanPath(name)](const SourceFile& file) {
            return (u'/' + file.name).endsWith(ending);
        });
    }
    return found == m_files.end() ? nullptr : &*found;
}

} // namespace faultline::outline
