#pragma once

#include "models/domain/program/source.h"

namespace faultline::tickets {

/// Removes what should not leave the site, and notes each thing that it has removed.
class Scrubber
{
public:
    /// It removes nothing.
    Scrubber() = default;
    Scrubber(QStringList users, QStringList hosts);

    /// Home and project paths become $HOME and $PROJECT, so that commands still work once those are set.
    QString text(QString text);
    /// Nothing, for a name that is private as a whole.
    QString withheld(const QString& name);
    /// Without its header comment and a checkout's closing notes. Other comments are scrubbed, and code stays as it is.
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
