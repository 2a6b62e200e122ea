#pragma once

#include "models/domain/program/source.h"
#include "views/common/theme.h"

#include <QPlainTextEdit>

namespace faultline {

class Highlighter;

/// Highlighted text with line numbers, a band behind each directive, and a header comment that can fold.
class CodeView : public QPlainTextEdit
{
    Q_OBJECT

public:
    /// How a line of one side of a diff shows.
    struct LineLook {
        int number = 0; ///< 0 for a gap.
        QColor Colors::* tint = nullptr;
    };

    explicit CodeView(const QString& name, QWidget* parent = nullptr);

    /// A long header comment starts folded.
    void setSource(const QString& text, Syntax syntax);
    /// For text that is no reproducer. `definitionName` is a KSyntaxHighlighting definition, such as "Bash".
    void setText(const QString& text, const QString& definitionName);

    /// For the text that is there, and all that is typed.
    void setSyntax(Syntax syntax);
    /// With a look for each line, and nothing folded.
    void setLines(const QStringList& lines, Syntax syntax, QList<LineLook> looks);

    /// 0 if the header is too short to fold.
    int foldableLines() const { return m_foldableLines; }
    bool isFolded() const { return m_folded; }
    void setFolded(bool folded);

signals:
    void foldChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void load(const QString& text, Syntax syntax, const QString& definitionName, QList<LineLook> looks);
    /// Invalid for a plain line.
    QColor bandOf(const QTextBlock& block) const;
    void placeGutter();
    void paintGutter();
    /// Highlights each block on screen, and calls `visit` with it and its rectangle.
    void forVisibleBlocks(const std::function<void(const QTextBlock&, const QRectF&)>& visit);

    Highlighter* m_highlighter;
    QWidget* m_gutter;
    QList<LineLook> m_looks;
    int m_foldableLines = 0;
    bool m_folded = false;
};

} // namespace faultline
