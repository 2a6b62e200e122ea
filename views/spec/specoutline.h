#pragma once

#include "models/domain/spec/specification.h"

#include <QTreeWidget>

namespace faultline {

/// Shows the sections of a specification as a tree, with their printed pages.
class SpecOutline : public QTreeWidget
{
    Q_OBJECT

public:
    explicit SpecOutline(QWidget* parent = nullptr);

    /// `specification` may be null.
    void setSpecification(const SpecificationPtr& specification);
    /// Selects the section that holds this line, without emitting `sectionChosen`.
    void markSectionOf(int line);

signals:
    /// `index` counts in the specification's list of sections.
    void sectionChosen(qsizetype index);

private:
    SpecificationPtr m_specification;
    QList<QTreeWidgetItem*> m_items; ///< There is one item for each section.
};

} // namespace faultline
