#pragma once

#include "models/domain/program/source.h"

#include <QWidget>

class QStackedLayout;

namespace faultline {

class CodeView;
class CurrentFinding;
class Editor;

/// One file of the current finding's draft, to type in, under the ways to try, keep or discard the draft.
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
    /// By file name, for all findings: an editor holds on to text that could not be stored.
    QHash<QString, CodeView*> m_editors;
};

} // namespace faultline
