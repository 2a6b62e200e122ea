#pragma once

#include "models/domain/program/source.h"

#include <QWidget>

class QStackedLayout;

namespace faultline {

class CodeView;
class CurrentFinding;
class Editor;

/// Edits one file of the current finding's draft, under the buttons that try, keep or discard the draft.
class DraftPane : public QWidget
{
    Q_OBJECT

public:
    DraftPane(CurrentFinding& current, Editor& editor, QWidget* parent = nullptr);

    CodeView& showFile(const QString& name, Syntax syntax);

signals:
    void trialRequested();

private:
    void keepAsControl();

    CurrentFinding& m_current;
    Editor& m_editor;
    QStackedLayout* m_stack;
    /// The keys are file names. All findings share these editors, because an editor keeps text that could not be
    /// stored.
    QHash<QString, CodeView*> m_editors;
};

} // namespace faultline
