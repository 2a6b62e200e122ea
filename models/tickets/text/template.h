#pragma once

#include "models/domain/finding/vendor.h"
#include "models/tickets/text/value.h"

namespace faultline::tickets {

/// The layout of a ticket for one tracker. docs/tickets.md gives the format.
struct Template {
    /// A run of lines between blank lines. It becomes one section of the ticket.
    struct Paragraph {
        QString name; ///< This is its last placeholder, or else its text. Edits are stored under it.
        QString text;

        /// Returns its first line without marks if that is a heading, such as "### Expected" or "Expected:".
        QString heading() const;
        QStringList placeholders() const;
    };

    bool markdown = false;
    QString title;
    QString form;
    int limit = 2000;
    QStringList asks;   ///< The tracker asks for these things, which Faultline does not record.
    QStringList needs;  ///< The ticket is incomplete without these values.
    QStringList fields; ///< Each of these headings begins a field of the tracker's form.
    QList<Paragraph> paragraphs;

    static QString builtIn(Tracker tracker);
    /// Parses a template. It is an error if a placeholder is not among `values`.
    static Result<Template> parse(const QString& text, const Values& values);

    QString titleWith(const Values& values) const;
    /// Returns the filled-in paragraph, or an empty string if one of its values is empty.
    QString textOf(const Paragraph& paragraph, const Values& values) const;
    /// Returns the paragraph with those values that it has, for the triager to complete.
    QString blankOf(const Paragraph& paragraph, const Values& values) const;

    struct Link {
        QString url;
        bool holdsBody = false;
    };
    /// Returns the link to the tracker's form. It omits the body if the URL would otherwise exceed `limit`.
    Link linkWith(const Values& values, const QString& subject, const QString& text) const;
};

} // namespace faultline::tickets
