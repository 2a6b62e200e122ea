#pragma once

#include "models/tickets/ticket.h"

#include <QScrollArea>

class QMenu;
class QPushButton;
class QVBoxLayout;

namespace faultline {

class Editor;
class SectionCard;

/// Shows one tracker's ticket from top to bottom, with a card for each section.
class SectionList : public QScrollArea
{
    Q_OBJECT

public:
    SectionList(Editor& editor, Tracker tracker, QWidget* parent = nullptr);

    void showTicket(const tickets::Composition& ticket);
    void edit(const QString& section);
    void review(const QString& section);

private:
    void bringIntoView(QWidget* card);

    Editor& m_editor;
    Tracker m_tracker;
    QVBoxLayout* m_column;
    QMap<QString, SectionCard*> m_cards; ///< A card stays once it is made, since it may hold text that is not stored.
    QStringList m_order;
    QPushButton* m_add;
    QMenu* m_missing;
};

} // namespace faultline
