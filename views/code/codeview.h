#pragma once

#include "models/domain/program/source.h"
#include "views/common/theme.h"

#include <QPlainTextEdit>

namespace faultline {

class Highlighter;

/// Shows highlighted text with line numbers, a band behind each directive, and a header comment that can fold.
class CodeView : public QPlainTextEdit
{
    Q_OBJECT

public:
    /// Says how one line looks on one side of a diff.
    struct LineLook {
        int number = 0; ///< This is 0 for a gap.
        QColor Colors::* tint = nullptr;
    };

    /// A dot in the margin. It is filled if the line matters.
    struct Mark {
        bool matters = false;
        QString text; ///< This is its tooltip.

        bool operator==(const Mark&) const = default;
    };

    explicit CodeView(const QString& name, QWidget* parent = nullptr);

    /// Shows a program. A long header comment starts folded.
    void setSource(const QString& text, Syntax syntax);
    /// Shows text that is not a reproducer. `definitionName` is a KSyntaxHighlighting definition, such as "Bash".
    void setText(const QString& text, const QString& definitionName);

    /// Sets the syntax of the present text, and of all that is typed later.
    void setSyntax(Syntax syntax);
    /// Shows these lines, each with its own look, and folds nothing.
    void setLines(const QStringList& lines, Syntax syntax, QList<LineLook> looks);

    /// Marks lines, which count from 1, until lines come or go.
    void setMarks(const QMap<int, Mark>& marks);
    const QMap<int, Mark>& marks() const { return m_marks; }

    /// Returns 0 if the header is too short to fold.
    int foldableLines() const { return m_foldableLines; }
    bool isFolded() const { return m_folded; }
    void setFolded(bool folded);

signals:
    void foldChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void load(const QString& text, Syntax syntax, const QString& definitionName, QList<LineLook> looks);
    /// Returns the colour of the band behind a line, or an invalid colour for a plain line.
    QColor bandOf(const QTextBlock& block) const;
    void placeGutter();
    void paintGutter();
    /// Highlights each block on screen, and calls `visit` with it and its rectangle.
    void forVisibleBlocks(const std::function<void(const QTextBlock&, const QRectF&)>& visit);

    Highlighter* m_highlighter;
    QWidget* m_gutter;
    QList<LineLook> m_looks;
    QMap<int, Mark> m_marks;
    int m_firstFoldable = 0;
    int m_foldableLines = 0;
    bool m_folded = false;
};

} // namespace faultline
