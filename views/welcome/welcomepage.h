#pragma once

#include <QWidget>

class QVBoxLayout;

namespace faultline {

/// What the window shows in place of an empty workspace.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    explicit WelcomePage(QWidget* parent = nullptr);

    void showRecent(const QStringList& paths);

signals:
    void demoRequested();
    void checkoutRequested();
    void importRequested();
    void newFindingRequested();
    void openRequested();
    void recentRequested(const QString& path);

private:
    QWidget* m_recent = nullptr;
    QVBoxLayout* m_column;
};

} // namespace faultline
