#pragma once

#include "models/tickets/evidence/shortfall.h"

#include <QWidget>

namespace faultline {

/// Lists what forbids sending a ticket, and below that what is missing, each with the button that leads to its remedy.
class ChecklistPane : public QWidget
{
    Q_OBJECT

public:
    explicit ChecklistPane(QWidget* parent = nullptr);

    /// `hasTicket` is false if there is no ticket to check.
    void showShortfalls(const QList<tickets::Shortfall>& shortfalls, bool hasTicket);

signals:
    void remedyRequested(const faultline::tickets::Shortfall& shortfall);

private:
    QWidget* makeGroup(const QList<tickets::Shortfall>& shortfalls);

    QWidget* m_groups = nullptr;
    QList<tickets::Shortfall> m_shown;
};

} // namespace faultline
