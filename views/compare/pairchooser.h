#pragma once

#include <QWidget>

class QComboBox;

namespace faultline {

class PairComparison;

/// Lets the user choose the two toolchains to compare, and their targets.
class PairChooser : public QWidget
{
    Q_OBJECT

public:
    /// `suffix` ends the object name of each box, since several tabs have a chooser.
    PairChooser(PairComparison& pair, const QString& suffix, QWidget* parent = nullptr);

private:
    void showChoices();
    void choose();

    PairComparison& m_pair;
    QComboBox* m_older;
    QComboBox* m_newer;
    QComboBox* m_oldTarget;
    QComboBox* m_newTarget;
};

} // namespace faultline
