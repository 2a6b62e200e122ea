#pragma once

#include "models/domain/vendormessages/scan.h"

namespace faultline::test {

/// Lists the forms with these signs that decide no line of any example. Such a form is untested, or hidden by another.
inline QString formsWithoutExample(std::initializer_list<vendors::Sign> signs, const QStringList& examples)
{
    const vendors::Scanner scanner(signs);
    QList<const vendors::Form*> unused = scanner.forms();
    for (const QString& line : examples.join('\n').split('\n')) {
        for (const vendors::Sighting& sighting : scanner.scan(line.toUtf8()).bySign) {
            unused.removeAll(sighting.form);
        }
    }
    QStringList names;
    for (const vendors::Form* form : std::as_const(unused)) {
        names << QString::fromUtf8(form->cue) + ' ' + form->pattern.pattern();
    }
    return names.join('\n');
}

} // namespace faultline::test
