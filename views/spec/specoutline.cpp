#include "views/spec/specoutline.h"

#include "models/items/displaytext.h"

#include <QHeaderView>

namespace faultline {

SpecOutline::SpecOutline(QWidget* parent) : QTreeWidget(parent)
{
    setObjectName(u"specOutline"_s);
    setAccessibleName(u"The specification's contents"_s);
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setColumnCount(2);
    setHeaderHidden(true);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    const auto choose = [this](QTreeWidgetItem* item) {
        if (item) {
            emit sectionChosen(m_items.indexOf(item));
        }
    };
    connect(this, &QTreeWidget::currentItemChanged, this, choose);
    connect(this, &QTreeWidget::itemClicked, this, choose);
}

void SpecOutline::setSpecification(const SpecificationPtr& specification)
{
    if (std::exchange(m_specification, specification) == specification) {
        return;
    }
    const QSignalBlocker quiet(this);
    m_items.clear();
    clear();
    if (!specification) {
        return;
    }
    QHash<QString, QTreeWidgetItem*> byNumber;
    for (const Specification::Section& section : specification->contents().sections) {
        const QString title = section.number + u"  "_s + section.title;
        QTreeWidgetItem* above = byNumber.value(section.number.section(u'.', 0, -2), invisibleRootItem());
        auto* item = new QTreeWidgetItem(above, {title, QString::number(specification->pageOf(section.firstLine))});
        item->setToolTip(0, displaytext::toolTip(title));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        byNumber[section.number] = item;
        m_items << item;
    }
}

void SpecOutline::markSectionOf(int line)
{
    if (m_specification) {
        const QList<Specification::Section>& sections = m_specification->contents().sections;
        const auto after = std::ranges::upper_bound(sections, line, {}, &Specification::Section::firstLine);
        const QSignalBlocker quiet(this);
        setCurrentItem(m_items.value(after - sections.begin() - 1));
    }
}

} // namespace faultline
