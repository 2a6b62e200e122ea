#pragma once

#include "models/state/reply.h"

#include <QObject>

namespace faultline {

/// Identifies one error that was shown, so that its sender can take it back.
enum class ErrorId : quint64 { None };

/// Passes errors, notices and status messages from any part of the window to the widgets that show them.
class Notifier : public QObject
{
    Q_OBJECT

public:
    ErrorId showError(const QString& message);
    /// Takes back an error that no longer holds. It ignores `ErrorId::None`.
    void clearError(ErrorId id);
    /// Shows a message for a few seconds.
    void showStatus(const QString& message);
    /// Shows a message until the user dismisses it.
    void showNotice(const QString& message);

    /// Shows the error, if the result is one.
    void report(const Result<>& result);
    /// Shows the error, or else the sentence as a status message.
    void reportOutcome(const Result<QString>& outcome);
    /// Returns a reply that calls `report`.
    Reply<> reporter();

signals:
    void failed(const QString& message, faultline::ErrorId id);
    void errorCleared(faultline::ErrorId id);
    void statusMessage(const QString& message);
    void notice(const QString& message);

private:
    quint64 m_errorCount = 0;
};

} // namespace faultline
