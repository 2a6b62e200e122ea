#pragma once

#include "models/domain/finding/vendor.h"

#include <QMap>

namespace faultline::tickets {

/// One fact for a template. It is empty where nothing was recorded.
struct Value {
    enum class Form { Prose, List, Code, Own };
    struct Block {
        QString caption;
        QString text;
        QString language;
    };

    QString text; ///< A line for each item of a list.
    Form form = Form::Prose;
    QList<Block> blocks; ///< In place of `text`, for code.
};
using Values = QMap<QString, Value>;

/// A tracker's form of a ticket. docs/tickets.md gives the format.
struct Template {
    bool markdown = false;
    QString title;
    QString form;
    int limit = 2000;
    QStringList asks;  ///< What the tracker wants and Faultline does not record.
    QStringList needs; ///< Values without which the ticket is incomplete.
    QString body;

    static QString builtIn(Vendor vendor);
    /// Refuses a name that is not among `values`.
    static Result<Template> parse(const QString& text, const Values& values);

    QString titleWith(const Values& values) const;
    /// A paragraph with an empty value is left out.
    QString bodyWith(const Values& values) const;

    struct Link {
        QString url;
        bool holdsBody = false;
    };
    /// Without the body if that would pass the limit.
    Link linkWith(const Values& values, const QString& subject, const QString& text) const;
};

} // namespace faultline::tickets
