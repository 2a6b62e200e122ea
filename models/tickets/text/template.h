#pragma once

#include "models/domain/finding/vendor.h"

#include <QMap>

namespace faultline::tickets {

/// The value of one placeholder in a template. It is empty if nothing was recorded.
struct Value {
    enum class Form { Prose, List, Code, Own };
    struct Block {
        QString caption;
        QString text;
        QString language;
    };

    QString text; ///< For a list, the text has one line for each item.
    Form form = Form::Prose;
    QList<Block> blocks; ///< Code uses these blocks instead of `text`.
};
using Values = QMap<QString, Value>;

/// The layout of a ticket for one vendor's tracker. docs/tickets.md gives the format.
struct Template {
    bool markdown = false;
    QString title;
    QString form;
    int limit = 2000;
    QStringList asks;  ///< The tracker asks for these things, which Faultline does not record.
    QStringList needs; ///< The ticket is incomplete without these values.
    QString body;

    static QString builtIn(Tracker vendor);
    /// Parses a template. It is an error if a placeholder is not among `values`.
    static Result<Template> parse(const QString& text, const Values& values);

    QString titleWith(const Values& values) const;
    /// Returns the filled-in body. A paragraph in which a value is empty is left out.
    QString bodyWith(const Values& values) const;

    struct Link {
        QString url;
        bool holdsBody = false;
    };
    /// Returns the link to the tracker's form. It omits the body if the URL would otherwise exceed `limit`.
    Link linkWith(const Values& values, const QString& subject, const QString& text) const;
};

} // namespace faultline::tickets
