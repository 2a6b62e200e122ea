#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/program/programdiff.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;

namespace faultline {

class Desk;
class DiffView;

/// A file of a finding, as the window shows it.
Program programOf(const Finding& finding, const QString& name, const QString& text);

/// The reproducer beside one of its controls, the program that its rows ran, or another finding.
class DiffPane : public QWidget
{
    Q_OBJECT

public:
    explicit DiffPane(Desk& desk, QWidget* parent = nullptr);

    void compareWith(const QString& id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Choice {
        QString name;
        QString id; ///< Of another finding, whose program is read once it is chosen.
        Program program;

        bool operator==(const Choice&) const = default;
    };

    void showFinding();
    void choose(int index);
    void askForFinding();
    void showDiff();

    Desk& m_desk;
    QString m_id;
    Program m_program;
    QList<Choice> m_own; ///< Those that the finding itself offers.
    QList<Choice> m_choices;
    QComboBox* m_other;
    QCheckBox* m_comments;
    QLabel* m_count;
    DiffView* m_view;
};

} // namespace faultline
