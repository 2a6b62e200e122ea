#pragma once

#include "models/domain/program/source.h"

#include <QDialog>

class QLabel;

namespace faultline {

class Banner;
class CodeView;
class Reduction;
class SizePlot;
class TextPane;

/// Shows a reduction at work, and then its result. Closing it does not stop the reduction.
class ReductionWindow : public QDialog
{
    Q_OBJECT

public:
    /// Raises the reduction's window, or makes one.
    static void openFor(Reduction& reduction, QWidget* parent);

private:
    ReductionWindow(Reduction& reduction, QWidget* parent);

    void showProgress();
    void showProgram();

    Reduction& m_reduction;
    QList<SourceFile> m_shownFiles;
    CodeView* m_code;
    QLabel* m_figures;
    QLabel* m_step;
    SizePlot* m_plot;
    Banner* m_problems;
    TextPane* m_notes;
    QPushButton* m_stop;
};

} // namespace faultline
