#include "views/code/highlighter.h"

#include "models/domain/directives.h"
#include "views/common/theme.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/Theme>

#include <QApplication>
#include <QPalette>

namespace faultline {
namespace {

KSyntaxHighlighting::Repository& repository()
{
    static auto* const shared = new KSyntaxHighlighting::Repository;
    return *shared;
}

QString definitionOf(Syntax syntax)
{
    switch (syntax) {
    case Syntax::FreeFortran: return u"Fortran (Free Format)"_s;
    case Syntax::FixedFortran: return u"Fortran (Fixed Format)"_s;
    case Syntax::C: return u"C"_s;
    case Syntax::Cxx: return u"ISO C++"_s;
    case Syntax::Plain: break;
    }
    return {};
}

QTextCharFormat formatOf(SpanRole role)
{
    const Colors& colors = Theme::colors();
    QTextCharFormat format;
    format.setForeground(colors.text);
    if (role == SpanRole::Sentinel || role == SpanRole::Name) {
        format.setForeground(colors.directiveName);
    } else if (role == SpanRole::Clause) {
        format.setForeground(colors.directiveClause);
    }
    format.setFontWeight(role == SpanRole::Name || role == SpanRole::Clause ? QFont::Bold : QFont::Normal);
    return format;
}

} // namespace

Highlighter::Highlighter(QTextDocument* document) : SyntaxHighlighter(document)
{
    connect(&Theme::instance(), &Theme::changed, this, &Highlighter::followTheme);
    followTheme();
}

void Highlighter::setSyntax(Syntax syntax, const QString& definitionName)
{
    m_syntax = syntax;
    setDefinition(repository().definitionForName(syntax == Syntax::Plain ? definitionName : definitionOf(syntax)));
}

// A block's state is the scanner's, shifted to leave the lowest bit for "this line is part of a directive".
bool Highlighter::isDirective(const QTextBlock& block)
{
    return block.userState() >= 0 && (block.userState() & 1) != 0;
}

void Highlighter::highlightBlock(const QString& text)
{
    SyntaxHighlighter::highlightBlock(text);
    ScanState state = ScanState::unpacked(previousBlockState() >> 1);
    const QList<Span> spans = scanDirectives(text, m_syntax, state);
    for (const Span& span : spans) {
        setFormat(span.start, span.length, formatOf(span.role));
    }
    const bool directive = !spans.isEmpty() && spans.first().role != SpanRole::Conditional;
    setCurrentBlockState((state.packed() << 1) | int(directive));
}

/// A reproducer's comments are the finding's prose, and the stock themes make them, and dark blues, too faint to read.
void Highlighter::applyFormat(int offset, int length, const KSyntaxHighlighting::Format& format)
{
    SyntaxHighlighter::applyFormat(offset, length, format);
    QTextCharFormat shown = this->format(offset);
    if (format.textStyle() == KSyntaxHighlighting::Theme::Comment) {
        shown.setForeground(Theme::colors().muted);
    } else if (format.hasTextColor(theme())) {
        const bool dark = Theme::colors().base.lightness() < 128;
        shown.setForeground(dark ? format.textColor(theme()).lighter(135) : format.textColor(theme()).darker(110));
    }
    setFormat(offset, length, shown);
}

void Highlighter::followTheme()
{
    setTheme(repository().themeForPalette(QApplication::palette()));
    rehighlight();
}

} // namespace faultline
