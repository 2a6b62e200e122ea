#pragma once

#include "views/common/theme.h"

#include <QTextBrowser>

namespace faultline {

/// Shows read-only text with headings and boxed output. It is built from plain strings, so nothing in them is markup.
class TextPane : public QTextBrowser
{
    Q_OBJECT

public:
    /// Collects the pane's content in the order in which it is added.
    class Page
    {
    public:
        /// `remark` follows the title on its line, in the tone's colour.
        void heading(const QString& title, const QString& remark = {}, Tone tone = Tone::Quiet);
        void text(const QString& text);
        void note(const QString& text);
        /// Adds program output or commands in a box. Of a very long text, only the start and the end are shown.
        void code(const QString& text);
        /// Adds two titled boxes side by side, or one above the other if their lines are long.
        void sideBySide(const QString& leftTitle, const QString& left, const QString& rightTitle, const QString& right);
        void append(const Page& other) { m_parts << other.m_parts; }

    private:
        friend class TextPane;
        enum class Kind { Heading, Text, Note, Code, Boxes };
        struct Part {
            Kind kind;
            QStringList texts;
            Tone tone = Tone::Quiet;

            bool operator==(const Part&) const = default;
        };
        QList<Part> m_parts;
    };

    TextPane(const QString& name, const QString& accessibleName, QWidget* parent = nullptr);

    /// Keeps the scroll position and selection if the page is the same as before.
    void setPage(const Page& page);
    /// Does the same, but a hidden pane calls `build` only when it is next shown.
    void setPageLazily(std::function<Page()> build);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// A hidden pane waits until it is shown.
    void render();

    QList<Page::Part> m_parts;
    std::function<Page()> m_build;
    bool m_outdated = false;
};

} // namespace faultline
