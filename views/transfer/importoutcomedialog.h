#pragma once

#include "models/workspace/import/importoutcome.h"

#include <QDialog>

namespace faultline {

class Desk;

/// What an import changed, finding by finding, and every problem that it met.
class ImportOutcomeDialog : public QDialog
{
    Q_OBJECT

public:
    ImportOutcomeDialog(Desk& desk, const ImportOutcome& report, QWidget* parent = nullptr);
};

} // namespace faultline
