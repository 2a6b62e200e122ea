#pragma once

#include "models/domain/compare/comparison.h"

#include <QWidget>

class QTabWidget;

namespace faultline {

class Desk;
class PairPane;
class ReleasesPane;

/// Two toolchains side by side, and one family across its releases.
class ComparePage : public QWidget
{
    Q_OBJECT

public:
    explicit ComparePage(Desk& desk, QWidget* parent = nullptr);

signals:
    void importRequested();
    void demoRequested();
    void findingRequested(const QString& id);
    /// The reruns for a new release have ended, and its comparison is ready to be seen.
    void releaseChecked();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void reload();
    void follow(const Pairing& pairing, const QStringList& jobs);

    Desk& m_desk;
    QWidget* m_empty;
    QTabWidget* m_tabs;
    PairPane* m_pair;
    ReleasesPane* m_releases;
};

} // namespace faultline
