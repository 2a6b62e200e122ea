#pragma once

#include "models/domain/finding/vendor.h"

#include <QWidget>

namespace faultline {

class Banner;
class CurrentFinding;
class Editor;
class TableView;

/// Lists the finding's tickets with their states, and shows what calls for a follow-up.
class TicketsPane : public QWidget
{
    Q_OBJECT

public:
    TicketsPane(CurrentFinding& current, Editor& editor, QWidget* parent = nullptr);

signals:
    void composeRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    CurrentFinding& m_current;
    Editor& m_editor;
    QList<Filing> m_filings;
    TableView* m_table;
    Banner* m_followUp;
};

} // namespace faultline
