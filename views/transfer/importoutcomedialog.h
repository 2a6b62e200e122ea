#pragma once

#include "models/workspace/import/importoutcome.h"

#include <QDialog>

namespace faultline {

class Importer;

/// Lists what an import changed in each finding, and every problem that it met.
class ImportOutcomeDialog : public QDialog
{
    Q_OBJECT

public:
    ImportOutcomeDialog(Importer& importer, const ImportOutcome& report, QWidget* parent = nullptr);
};

} // namespace faultline
