#pragma once

#include "models/tickets/composition.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QStackedWidget;

namespace faultline {

class Banner;
class CodeView;
class Desk;

/// The current finding's ticket for one vendor: the triager's words and what is missing, beside a live preview.
class Composer : public QDialog
{
    Q_OBJECT

public:
    explicit Composer(Desk& desk, QWidget* parent = nullptr);

    void done(int result) override;

signals:
    /// After it has closed.
    void remedyRequested(const faultline::tickets::Shortfall& shortfall);

private:
    Vendor vendor() const;
    QWidget* makeWords(Vendor vendor);
    QWidget* makeActions();
    void compose();
    void showTicket(const Result<tickets::Composition>& ticket);
    void showShortfalls();
    void save(const QString& name, Result<> (*write)(const tickets::Composition&, const QString&, const QString&));
    void openForm();

    Desk& m_desk;
    tickets::Composition m_ticket;
    QComboBox* m_vendor;
    QStackedWidget* m_words;
    QCheckBox* m_keep;
    QWidget* m_readiness;
    Banner* m_error;
    CodeView* m_preview;
    QLabel* m_removed;
    QLabel* m_status;
    QWidget* m_actions;
    std::optional<tickets::Shortfall> m_remedy; ///< To be asked for once the dialog has closed.
    bool m_refused = false;
    bool m_warned = false;
};

} // namespace faultline
