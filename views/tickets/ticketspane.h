#pragma once

#include "models/domain/finding/vendor.h"

#include <QWidget>

namespace faultline {

class Banner;
class Desk;
class TableView;

/// The finding's tickets with their states, and what calls for a follow-up.
class TicketsPane : public QWidget
{
    Q_OBJECT

public:
    explicit TicketsPane(Desk& desk, QWidget* parent = nullptr);

    /// Opens the form for a new ticket of the current finding, or for `before`.
    static void edit(Desk& desk, const Filing& start, const std::optional<Filing>& before, QWidget* parent);

signals:
    void composeRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Desk& m_desk;
    QList<Filing> m_filings;
    TableView* m_table;
    Banner* m_followUp;
};

} // namespace faultline
