#pragma once

#include <QTextBrowser>

namespace faultline {

/// Shows the pages of the manual that are built into the program, and follows their links.
class ManualBrowser : public QTextBrowser
{
    Q_OBJECT

public:
    struct Heading {
        QString title;
        QString anchor;
        int level = 1;
    };

    explicit ManualBrowser(QWidget* parent = nullptr);

    /// Returns the address of a page such as "triage.md".
    static QUrl addressOf(const QString& page, const QString& anchor = {});
    /// Returns the headings of a page, with the anchors that GitHub gives them.
    static QList<Heading> headingsOf(const QString& page);

    QVariant loadResource(int type, const QUrl& name) override;

private:
    void finishPage(const QUrl& address);
};

} // namespace faultline
