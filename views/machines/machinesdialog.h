#pragma once

#include <QDialog>

namespace faultline {

class Banner;
class CodeView;
class MachineEditor;

/// Edits the machines file as text. It saves only what Faultline can read back.
class MachinesDialog : public QDialog
{
    Q_OBJECT

public:
    explicit MachinesDialog(MachineEditor& machineEditor, QWidget* parent = nullptr);

    void accept() override;

private:
    MachineEditor& m_machineEditor;
    Banner* m_error;
    CodeView* m_text;
};

} // namespace faultline
