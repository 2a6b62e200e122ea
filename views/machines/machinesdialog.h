#pragma once

#include <QDialog>

namespace faultline {

class Banner;
class CodeView;
class Desk;

/// Edits the machines file as text. It saves only what Faultline can read back.
class MachinesDialog : public QDialog
{
    Q_OBJECT

public:
    explicit MachinesDialog(Desk& desk, QWidget* parent = nullptr);

    void accept() override;

private:
    Desk& m_desk;
    Banner* m_error;
    CodeView* m_editor;
};

} // namespace faultline
