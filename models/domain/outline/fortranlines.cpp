#include "models/domain/outline/fortranlines.h"

#include "models/domain/program/comments.h"

namespace faultline::outline {
namespace {

constexpr qsizetype lastFixedColumn = 72;
constexpr qsizetype fixedPrefix = 6;

/// What one line adds to a statement.
struct Piece {
    Node::Kind kind = Node::Kind::Action;
    QString model; ///< A directive has this.
    QString text;
    bool continuesLast = false;
};

/// Collects statements from lines.
class LineJoiner
{
public:
    explicit LineJoiner(const FortranForm& form) : m_form(form) {}

    void add(SourceLine line)
    {
        static const QRegularExpression freeConditional(uR"(^\s*\K!\$(?=[\s&]))"_s);
        static const QRegularExpression fixedConditional(uR"(^[!cC*]\$(?=[ \d]{3}))"_s);
        static const QRegularExpression ofVendor(uR"(^(?:\s*!|[c*])(?:dir|dec|gcc|ibm|pgi)\$|^\s*!\$(?:cuf|ompx))"_s,
                                                 anyCase);
        const bool isFixed = m_form.syntax == Syntax::FixedFortran;
        if (m_isInMacro || line.text.contains(ofVendor) ||
            (isFixed ? line.text : line.text.trimmed()).startsWith(u'#')) {
            addPreprocessorLine(line);
            return;
        }
        if (m_form.hasOpenMp) {
            line.text.replace(isFixed ? fixedConditional : freeConditional, u"  "_s);
        }
        if (isFixed) {
            line.text = withoutTab(line.text).left(m_form.hasLongLines ? -1 : lastFixedColumn);
        }
        const QString code = blankComments(line.text, m_form.syntax, m_comments);
        const std::optional<Piece> piece = isFixed ? fixedPiece(code) : freePiece(code);
        if (!piece) {
            return;
        }
        if (!piece->continuesLast || piece->kind != m_open.kind) {
            flush();
            m_open = {.kind = piece->kind, .comment = commentAfter(line.text, code), .lines = {line.number, 0}};
            m_text = piece->model;
        }
        m_text += piece->text;
        m_open.lines.to = line.number == 0 ? 0 : line.number + 1;
    }

    Nodes finish()
    {
        flush();
        return m_statements;
    }

private:
    /// A tab stands for the first six columns, and a digit after it marks a continuation.
    static QString withoutTab(const QString& line)
    {
        static const QRegularExpression tabbed(uR"(^([ \d]{0,5})\t([1-9]?))"_s);
        const QRegularExpressionMatch match = tabbed.match(line);
        return match.hasMatch() ? match.captured(1).leftJustified(fixedPrefix - 1) +
                                      match.captured(2).leftJustified(1) + line.mid(match.capturedEnd())
                                : line;
    }

    void addPreprocessorLine(const SourceLine& line)
    {
        const QString before = m_isInMacro ? m_pending.takeLast().code.text() + u'\n' : QString();
        m_pending << statement(Node::Kind::Preprocessor, Code(before + line.text.trimmed(), true));
        m_isInMacro = line.text.trimmed().endsWith(u'\\');
    }

    std::optional<Piece> fixedPiece(const QString& code) const
    {
        static const QRegularExpression sentinel(uR"(^[!c*]\$(omp|acc))"_s, anyCase);
        const QString model = sentinel.match(code).captured(1);
        if (code.trimmed().isEmpty() || (model.isEmpty() && !code[0].isSpace() && !code[0].isDigit())) {
            return std::nullopt;
        }
        Piece piece{model.isEmpty() ? Node::Kind::Action : Node::Kind::Directive, model, code.mid(fixedPrefix)};
        piece.continuesLast =
            code.size() >= fixedPrefix && code[fixedPrefix - 1] != u' ' && code[fixedPrefix - 1] != u'0';
        if (!piece.continuesLast) {
            piece.text.prepend((model.isEmpty() ? code.left(fixedPrefix - 1).remove(u' ') : QString()) + u' ');
        }
        // A line that stops short of the margin ends its last word, and its last string goes on with blanks.
        if (!m_form.hasLongLines && code.size() < lastFixedColumn) {
            piece.text += QString(m_comments.stringEnd.isEmpty() ? 1 : lastFixedColumn - code.size(), u' ');
        }
        return piece;
    }

    std::optional<Piece> freePiece(const QString& code)
    {
        static const QRegularExpression sentinel(uR"(^!\$(omp|acc)\b)"_s, anyCase);
        QString text = code.trimmed();
        const QString model = sentinel.match(text).captured(1);
        if (text.isEmpty() || (model.isEmpty() && text.startsWith(u'!'))) {
            return std::nullopt;
        }
        text = text.mid(model.isEmpty() ? 0 : 5).trimmed();
        const bool continuesLast = std::exchange(m_continues, text.endsWith(u'&'));
        text.chop(m_continues ? 1 : 0);
        return Piece{model.isEmpty() ? Node::Kind::Action : Node::Kind::Directive, model,
                     text.startsWith(u'&') ? text.mid(1) : u' ' + text, continuesLast};
    }

    void flush()
    {
        const Code whole(std::exchange(m_text, {}), true);
        const QList<Range> parts = whole.split(whole.all(), u";");
        for (Range part : parts) {
            Node node = m_open;
            if (whole.at(part.from).kind == Code::Kind::Number) {
                node.label = QString::number(whole.word(part.from++).toInt());
            }
            node.code = whole.withText(whole.textOf(part));
            node.comment = parts.size() == 1 && node.lines.size() == 1 ? node.comment : QString();
            if (!part.isEmpty()) {
                m_statements << node;
            }
        }
        m_statements << std::exchange(m_pending, {});
    }

    FortranForm m_form;
    CommentState m_comments;
    Nodes m_statements;
    Node m_open;
    QString m_text;
    Nodes m_pending; ///< These lines for the preprocessor follow the open statement.
    bool m_continues = false;
    bool m_isInMacro = false;
};

} // namespace

Nodes fortranStatements(const QList<SourceLine>& lines, const FortranForm& form)
{
    LineJoiner joiner(form);
    for (const SourceLine& line : lines) {
        joiner.add(line);
    }
    return joiner.finish();
}

} // namespace faultline::outline
