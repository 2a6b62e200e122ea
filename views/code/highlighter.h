#pragma once

#include "models/domain/program/directives.h"

#include <KSyntaxHighlighting/AbstractHighlighter>
#include <KSyntaxHighlighting/State>
#include <QTextBlock>
#include <QTextLayout>

namespace faultline {

/// Colours a document from its top, as far down as it is asked to. Stock highlighting paints `!$omp` as a comment, so
/// this lays directives, names and clauses over it.
class Highlighter : public QObject, private KSyntaxHighlighting::AbstractHighlighter
{
    Q_OBJECT

public:
    explicit Highlighter(QTextDocument* document);

    /// `definitionName` names a KSyntaxHighlighting definition for text that is `Syntax::Plain`.
    void setSyntax(Syntax syntax, const QString& definitionName = {});
    void highlightThrough(const QTextBlock& block);
    /// The block must have been highlighted already.
    bool isDirective(const QTextBlock& block) const { return m_lines.value(block.blockNumber()).isDirective; }

private:
    /// Records a highlighted line, with the state that the next line starts from.
    struct Line {
        KSyntaxHighlighting::State state;
        ScanState scan;
        bool isDirective = false;
    };

    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format& format) override;
    QTextCharFormat lookOf(const KSyntaxHighlighting::Format& format) const;
    void followTheme();

    QTextDocument* m_document;
    Syntax m_syntax = Syntax::Plain;
    QList<Line> m_lines;
    QList<QTextLayout::FormatRange> m_ranges; ///< These belong to the line that is being highlighted.
    QHash<int, QTextCharFormat> m_looks;
};

} // namespace faultline
