#pragma once

#include "models/domain/program/source.h"

namespace faultline::tickets {

/// Removes private paths, user names and host names from a ticket, and records each thing that it removes.
class Scrubber
{
public:
    /// Creates a scrubber that removes nothing.
    Scrubber() = default;
    Scrubber(QStringList users, QStringList hosts);

    /// Returns the text without private names. Home and project paths become $HOME and $PROJECT, so that commands still
    /// work once those are set.
    QString text(QString text);
    /// Returns an empty string for a name that is entirely private, or the name itself if the scrubber is off.
    QString withheld(const QString& name);
    /// Returns a file's text without its header comment and a checkout's closing notes. Other comments are scrubbed,
    /// and the code is left unchanged.
    QString program(const SourceFile& file, Language language);

    const QStringList& removed() const { return m_removed; }
    bool isOn() const { return m_on; }

private:
    void replace(QString& text, const QRegularExpression& what, const QString& by);

    bool m_on = false;
    QStringList m_users;
    QStringList m_hosts;
    QStringList m_removed;
};

} // namespace faultline::tickets
