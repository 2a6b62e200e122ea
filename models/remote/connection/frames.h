#pragma once

#include <QByteArray>
#include <QString>

#include <chrono>
#include <optional>

/// The protocol between a `Channel` and resources/jobs/dispatcher.sh. Every line from the dispatcher carries a random
/// mark, which tells it from whatever the login scripts print.
namespace faultline::frames {

/// Returns what to send first to a new `bash -s`. It greets, becomes a login shell if asked, and starts the dispatcher.
QByteArray opening(const QByteArray& mark, bool asLoginShell);

/// Returns the bytes of one request. The dispatcher kills the request shortly after `deadline`.
QByteArray request(int id, const QString& script, std::chrono::milliseconds deadline);

struct Frame {
    enum class Kind {
        Greeting, ///< The login has succeeded.
        Start,
        Data,
        End,
        Broken, ///< The request has ended, but its output could not be encoded.
    };

    Kind kind = Kind::Greeting;
    int id = 0;
    QByteArray data;
    int exitCode = 0;
};

/// Returns the frame in one line of the dispatcher's output, if it holds one.
std::optional<Frame> frameIn(const QByteArray& line, const QByteArray& mark);

} // namespace faultline::frames
