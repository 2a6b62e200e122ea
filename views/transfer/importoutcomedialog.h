#pragma once

#include "models/workspace/import/importoutcome.h"

#include <QDialog>

namespace faultline {

class Importer;

/// What an import changed, finding by finding, and every problem that it met.
class ImportOutcomeDialog : public QDialog
{
    Q_OBJECT

public:
    ImportOutcomeDialog(Importer& importer, const ImportOutcome& report, QWidget* parent = nullptr);
};

} // namespace faultline
