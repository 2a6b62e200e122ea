#pragma once

#include "models/domain/base/text.h"

#include <QHash>

/// An outline is a program as a tree of statements. It knows enough of Fortran, C and C++ to edit them, and leaves
/// it to compilers to say whether the result is right. Any text has an outline.
namespace faultline::outline {

/// The tokens from `from` up to, but not including, `to`.
struct Range {
    int from = 0;
    int to = 0;

    int size() const { return to - from; }
    bool isEmpty() const { return to <= from; }
};

/// Returns true if the word is among `words`, which are separated by blanks.
bool isOneOf(QStringView word, QStringView words);

/// The text of one statement, divided into tokens. An index outside the tokens is harmless.
class Code
{
public:
    enum class Kind : quint8 { Name, Number, String, Symbol };
    struct Token {
        Kind kind = Kind::Symbol;
        QString word; ///< In Fortran, this is in lower case unless it is a string.
        int start = 0;
        int end = 0;
        int partner = -1; ///< For an opening bracket, this is the index of the one that closes it.
    };

    Code() = default;
    Code(const QString& text, bool isFortran);

    const QString& text() const { return m_text; }
    bool isFortran() const { return m_isFortran; }
    int size() const { return int(m_tokens.size()); }
    Range all() const { return {0, size()}; }
    const Token& at(int index) const;
    const QString& word(int index) const { return at(index).word; }
    bool is(int index, QStringView wanted) const { return word(index) == wanted; }
    bool isName(int index) const { return at(index).kind == Kind::Name; }
    /// Returns true for a name after `%`, `.` or `->`.
    bool isComponent(int index) const;
    /// Returns true if the range has this name, other than as a component.
    bool mentions(const QString& name, Range range) const;
    bool mentions(const QString& name) const { return mentions(name, all()); }

    /// Returns the index after this token or, for an opening bracket, after its partner.
    int after(int index) const { return std::max(index, at(index).partner) + 1; }
    /// Returns the index after a name with its subscripts and components, such as `a%b(i)`.
    int afterDesignator(int index) const;
    Range inside(int bracket) const { return {bracket + 1, std::max(bracket + 1, at(bracket).partner)}; }
    /// Returns the first of these words that stands outside brackets, or -1.
    int find(QStringView words, Range range) const;
    /// Splits the range at each of these words that stands outside brackets. An empty range has no parts.
    QList<Range> split(Range range, QStringView separators = u",") const;

    /// Returns the tokens as they were written, with one blank wherever there was space between them.
    QString textOf(Range range) const;
    Code withText(const QString& text) const { return {text, m_isFortran}; }
    Code replaced(Range range, const QString& text) const;
    /// Replaces names by texts. A component is looked up as "%name".
    Code substituted(const QHash<QString, QString>& texts) const;

    bool operator==(const Code& other) const { return m_text == other.m_text; }

private:
    QString m_text;
    QList<Token> m_tokens;
    bool m_isFortran = false;
};

} // namespace faultline::outline
