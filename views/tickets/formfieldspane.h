#pragma once

#include "models/tickets/ticket.h"

#include <QWidget>

namespace faultline {

/// Shows what goes into each box of a tracker's form, with a Copy button for each.
class FormFieldsPane : public QWidget
{
    Q_OBJECT

public:
    explicit FormFieldsPane(QWidget* parent = nullptr);

    void showFields(const QList<tickets::FormField>& fields);

signals:
    void copyRequested(const QString& label);

private:
    QWidget* m_rows = nullptr;
    QStringList m_labels;
};

} // namespace faultline
