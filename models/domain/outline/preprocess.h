#pragma once

#include "models/domain/outline/node.h"

namespace faultline::outline {

struct SourceLine {
    QString text;
    int number = 0; ///< It counts from 1, and is 0 for a line that was included.
};

QList<SourceLine> linesOf(const QString& text);

/// Returns the comment at the end of a line, given the line as `blankComments` returns it.
QString commentAfter(const QString& line, const QString& blanked);

/// Does the part of a preprocessor's work that makes a file stand alone. It expands no macro, and leaves alone an
/// include that is not among the program's files.
class Preprocessor
{
public:
    using Macros = QHash<QString, QString>;

    /// Without `macros`, `#if` and its like stay in the text.
    Preprocessor(const QList<SourceFile>& files, std::optional<Macros> macros);

    /// Returns the macros that the compiler is likely to define, with those that the flags define.
    static Macros likelyMacros(const Toolchain& toolchain, Model model, Language language, const QString& flags);

    QList<SourceLine> expand(const SourceFile& file, Syntax syntax);
    /// Returns the names of the files that have been included.
    const QSet<QString>& included() const { return m_included; }

private:
    enum class Branch { Taken, Awaited, Passed };

    void add(const SourceFile& file, Syntax syntax, int depth, QList<SourceLine>& lines);
    /// Returns true if the directive is one of the `#if` family, and has been dealt with.
    bool takeConditional(const Code& directive, QList<Branch>& branches) const;
    void noteMacro(const Code& directive);
    const SourceFile* includedBy(const QString& line, const SourceFile& includer) const;

    const QList<SourceFile>& m_files;
    std::optional<Macros> m_macros;
    QSet<QString> m_included;
    QStringList m_open; ///< These files are being included.
};

} // namespace faultline::outline
