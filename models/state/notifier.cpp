#include "models/state/notifier.h"

namespace faultline {

ErrorId Notifier::showError(const QString& message)
{
    const ErrorId id{++m_errorCount};
    emit failed(message, id);
    return id;
}

void Notifier::clearError(ErrorId id)
{
    if (id != ErrorId::None) {
        emit errorCleared(id);
    }
}

void Notifier::showStatus(const QString& message)
{
    emit statusMessage(message);
}

void Notifier::showNotice(const QString& message)
{
    emit notice(message);
}

void Notifier::report(const Result<>& result)
{
    if (!result) {
        showError(result.error().message);
    }
}

void Notifier::reportOutcome(const Result<QString>& outcome)
{
    report(outcome.transform([this](const QString& sentence) { showStatus(sentence); }));
}

Reply<> Notifier::reporter()
{
    return [this](const Result<>& result) { report(result); };
}

} // namespace faultline
