#pragma once

#include <QListWidget>

namespace faultline {

/// Shows a short list of things that can each be ticked.
class TickList : public QListWidget
{
    Q_OBJECT

public:
    TickList(const QString& name, const QString& accessibleName);

    /// These three emit no signal.
    void add(const QString& text, bool ticked);
    void setTicked(int row, bool ticked);
    void setLabel(int row, const QString& text);

    bool isTicked(int row) const { return item(row)->checkState() == Qt::Checked; }
    /// Returns those of the values whose rows are ticked.
    template <class T>
    QList<T> tickedAmong(const QList<T>& values) const
    {
        QList<T> ticked;
        for (int row = 0; row < std::min<qsizetype>(count(), values.size()); ++row) {
            if (isTicked(row)) {
                ticked << values[row];
            }
        }
        return ticked;
    }
};

} // namespace faultline
