#pragma once

#include "models/domain/source.h"

#include <KSyntaxHighlighting/SyntaxHighlighter>

namespace faultline {

/// Stock highlighting paints `!$omp` as a comment. This lays directives, names and clauses over it.
class Highlighter : public KSyntaxHighlighting::SyntaxHighlighter
{
    Q_OBJECT

public:
    explicit Highlighter(QTextDocument* document);

    /// `definitionName` names a KSyntaxHighlighting definition for text that is `Syntax::Plain`.
    void setSyntax(Syntax syntax, const QString& definitionName = {});

    static bool isDirective(const QTextBlock& block);

protected:
    void highlightBlock(const QString& text) override;
    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format& format) override;

private:
    void followTheme();

    Syntax m_syntax = Syntax::Plain;
};

} // namespace faultline
