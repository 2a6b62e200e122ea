#include "views/code/highlighter.h"

#include "models/domain/program/directives.h"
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

bool isDark()
{
    return Theme::colors().base.lightness() < 128;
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

/// Gives a unified diff the colours of `DiffView`. The names are those of KSyntaxHighlighting's definition.
QTextCharFormat diffLookOf(const QString& name)
{
    QTextCharFormat look;
    if (name == u"Removed line" || name == u"Changed line (old)") {
        look.setBackground(Theme::colors().oldTint);
    } else if (name == u"Added line" || name == u"Changed line (new)") {
        look.setBackground(Theme::colors().newTint);
    } else if (name != u"Normal Text") {
        look.setForeground(Theme::colors().muted);
        look.setFontWeight(QFont::Bold);
    }
    return look;
}

} // namespace

Highlighter::Highlighter(QTextDocument* document) : QObject(document), m_document(document)
{
    connect(&Theme::instance(), &Theme::changed, this, &Highlighter::followTheme);
    connect(document, &QTextDocument::contentsChange, this, [this](int from) {
        m_lines.resize(std::clamp<qsizetype>(m_document->findBlock(from).blockNumber(), 0, m_lines.size()));
    });
}

void Highlighter::setSyntax(Syntax syntax, const QString& definitionName)
{
    m_syntax = syntax;
    m_lines.clear();
    setDefinition(repository().definitionForName(syntax == Syntax::Plain ? definitionName : definitionOf(syntax)));
    if (!theme().isValid()) {
        followTheme();
    }
}

void Highlighter::highlightThrough(const QTextBlock& block)
{
    for (const int last = block.blockNumber(); m_lines.size() <= last;) {
        const QTextBlock next = m_document->findBlockByNumber(int(m_lines.size()));
        const QString text = next.text();
        Line line = m_lines.value(m_lines.size() - 1);
        line.state = highlightLine(text, line.state);
        const QList<Span> spans = scanDirectives(text, m_syntax, line.scan);
        for (const Span& span : spans) {
            m_ranges << QTextLayout::FormatRange{span.start, span.length, formatOf(span.role)};
        }
        line.isDirective = !spans.isEmpty() && spans.first().role != SpanRole::Conditional;
        next.layout()->setCacheEnabled(true); // Otherwise the text is shaped again for each paint.
        next.layout()->setFormats(std::exchange(m_ranges, {}));
        m_lines << line;
    }
}

void Highlighter::applyFormat(int offset, int length, const KSyntaxHighlighting::Format& format)
{
    if (!m_looks.contains(format.id())) {
        m_looks[format.id()] = lookOf(format);
    }
    if (const QTextCharFormat& look = m_looks[format.id()]; !look.isEmpty()) {
        m_ranges << QTextLayout::FormatRange{offset, length, look};
    }
}

/// Returns a format with more contrast than the stock themes give. They make comments and dark blues too faint to read,
/// and a reproducer's comments describe the finding.
QTextCharFormat Highlighter::lookOf(const KSyntaxHighlighting::Format& format) const
{
    QTextCharFormat look;
    if (definition().name() == u"Diff") {
        return diffLookOf(format.name());
    }
    if (format.textStyle() == KSyntaxHighlighting::Theme::Comment) {
        look.setForeground(Theme::colors().muted);
    } else if (format.hasTextColor(theme())) {
        look.setForeground(isDark() ? format.textColor(theme()).lighter(135) : format.textColor(theme()).darker(110));
    }
    if (format.isBold(theme())) {
        look.setFontWeight(QFont::Bold);
    }
    return look;
}

void Highlighter::followTheme()
{
    using KSyntaxHighlighting::Repository;
    setTheme(repository().defaultTheme(isDark() ? Repository::DarkTheme : Repository::LightTheme));
    m_looks.clear();
    m_lines.clear();
}

} // namespace faultline
