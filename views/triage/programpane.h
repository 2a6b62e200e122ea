#pragma once

#include "models/domain/source.h"

#include <QWidget>

class QPushButton;
class QTabBar;

namespace faultline {

class CodeView;
class Desk;
class FindBar;

/// The reproducer's files and its controls, one at a time.
class ProgramPane : public QWidget
{
    Q_OBJECT

public:
    explicit ProgramPane(Desk& desk, QWidget* parent = nullptr);

    FindBar& findBar() const { return *m_findBar; }
    void copyProgram() const;

private:
    struct Tab {
        QString title;
        QString text;
        Syntax syntax = Syntax::Plain;
        bool fromPage = false;

        bool operator==(const Tab&) const = default;
    };

    void showFinding();
    void showTab();
    void showFold();

    Desk& m_desk;
    QList<Tab> m_files;
    QTabBar* m_tabs;
    QPushButton* m_fold;
    CodeView* m_code;
    FindBar* m_findBar;
};

} // namespace faultline
