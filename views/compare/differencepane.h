#pragma once

#include "models/state/compare/paircomparison.h"

#include <QWidget>

class QLabel;

namespace faultline {

class CodeView;
class DiffView;

/// Shows the two outputs of one difference as a diff, beside the program.
class DifferencePane : public QWidget
{
    Q_OBJECT

public:
    explicit DifferencePane(QWidget* parent = nullptr);

    void showTexts(const DifferenceTexts& texts);

private:
    DifferenceTexts m_texts;
    QLabel* m_before;
    QLabel* m_after;
    QLabel* m_name;
    DiffView* m_outputs;
    CodeView* m_program;
};

} // namespace faultline
