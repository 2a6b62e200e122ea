#include "views/common/idcompleter.h"

#include "models/state/desk.h"

#include <QLineEdit>
#include <QStringListModel>

namespace faultline {

IdCompleter::IdCompleter(Desk& desk, QLineEdit* field) : QCompleter(field)
{
    auto* ids = new QStringListModel(this);
    setModel(ids);
    setFilterMode(Qt::MatchContains);
    setCaseSensitivity(Qt::CaseInsensitive);
    // A field asks its completer after this signal. Thousands of ids are gathered only for someone who types.
    connect(field, &QLineEdit::textEdited, this, [&desk, ids] {
        QStringList all;
        std::ranges::transform(desk.all(), std::back_inserter(all), &Summary::id);
        if (all != ids->stringList()) {
            ids->setStringList(all);
        }
    });
    field->setCompleter(this);
}

} // namespace faultline
