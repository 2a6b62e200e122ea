#pragma once

#include "models/workspace/import/importoutcome.h"

#include <QDialog>

namespace faultline {

class Desk;

/// What an import changed, finding by finding, and every problem that it met.
class ImportReportDialog : public QDialog
{
    Q_OBJECT

public:
    ImportReportDialog(Desk& desk, const ImportReport& report, QWidget* parent = nullptr);
};

} // namespace faultline
