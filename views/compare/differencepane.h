#pragma once

#include "models/domain/compare/comparison.h"

#include <QWidget>

class QLabel;

namespace faultline {

class CodeView;
class Desk;
class DiffView;

/// Both outputs of one difference as a diff, beside the program.
class DifferencePane : public QWidget
{
    Q_OBJECT

public:
    explicit DifferencePane(Desk& desk, QWidget* parent = nullptr);

    /// `difference` is one of the comparison's, or null.
    void showDifference(const std::shared_ptr<const Comparison>& comparison, const Difference* difference);

private:
    struct Texts {
        QString before;
        QString after;
        SourceFile program;
        bool operator==(const Texts&) const = default;
    };

    void showTexts(const Texts& texts);

    Desk& m_desk;
    Texts m_texts;
    QLabel* m_before;
    QLabel* m_after;
    QLabel* m_name;
    DiffView* m_outputs;
    CodeView* m_program;
};

} // namespace faultline
