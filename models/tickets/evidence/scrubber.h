#pragma once

#include "models/domain/base/text.h"

#include <QMap>
#include <QRegularExpression>
#include <QSet>

namespace faultline::tickets {

/// Removes private paths, user names and host names from a ticket, and records each thing that it removes.
class Scrubber
{
public:
    /// Creates a scrubber that removes nothing.
    Scrubber() = default;
    Scrubber(QStringList users, QStringList hosts);

    /// Returns the text without private names and job folders. Each home or project folder becomes a variable of its
    /// own, such as $HOME, $PROJECT or $PROJECT2.
    QString text(QString text);
    /// Does the same for bash code. All that is removed becomes a variable, quoted to suit its place, so the code does
    /// what it did once `variables` are set.
    QString commands(const QString& code);
    /// Leaves these file names and arguments as they are from now on, even if they hold a user's or a host's name.
    void keep(const QStringList& words);
    /// Does the same for the names and folders in a program's code. The vendor sees them there anyway, and the ticket
    /// must agree with the program.
    void keepWhatOccursIn(const QString& code);
    /// Returns what `keepWhatOccursIn` has found.
    const QSet<QString>& foundInCode() const { return m_inCode; }
    /// Makes sure that no folder becomes a variable which this code uses for something else.
    void reserveVariablesOf(const QString& code);
    /// Returns the variables that `commands` has put in, each with the text that it stands for.
    const QMap<QString, QString>& variables() const { return m_variables; }
    /// Returns an empty string for a name that is entirely private, or the name itself if the scrubber is off.
    QString withheld(const QString& name);

    const QStringList& removed() const { return m_removed; }

private:
    /// Returns the variable for a folder or name that the pattern in scrubber.cpp has matched.
    QString variableFor(const QRegularExpressionMatch& match);
    bool isKept(QStringView text, const QRegularExpressionMatch& match) const;

    bool m_on = false;
    QStringList m_users;
    QStringList m_hosts;
    QStringList m_removed;
    QRegularExpression m_inText;
    QRegularExpression m_inCommands;
    QSet<QString> m_kept;
    QSet<QString> m_inCode;
    QSet<QString> m_reserved;
    QMap<QString, QString> m_variableOf; ///< This has an entry for each folder or name that has been replaced.
    QMap<QString, QString> m_variables;
};

} // namespace faultline::tickets
