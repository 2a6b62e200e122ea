#pragma once

#include <QDialog>

#include <functional>

class QLineEdit;
class QTreeWidget;

namespace faultline {

/// Finds a command or a finding by a few letters of its words.
class Palette : public QDialog
{
    Q_OBJECT

public:
    struct Entry {
        QString name;
        QString location; ///< This is a command's menu, or a finding's id.
        QString keys;
        std::function<void()> act;
    };

    Palette(QList<Entry> entries, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showMatches();
    void choose();

    QList<Entry> m_entries;
    QLineEdit* m_field;
    QTreeWidget* m_list;
};

} // namespace faultline
