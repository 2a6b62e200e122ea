#include "views/common/idcompleter.h"

#include "models/state/findinglist.h"

#include <QLineEdit>
#include <QStringListModel>

namespace faultline {

IdCompleter::IdCompleter(FindingList& list, QLineEdit* field) : QCompleter(field)
{
    auto* ids = new QStringListModel(this);
    setModel(ids);
    setFilterMode(Qt::MatchContains);
    setCaseSensitivity(Qt::CaseInsensitive);
    // A field asks its completer after this signal. Thousands of ids are gathered only for someone who types.
    connect(field, &QLineEdit::textEdited, this, [&list, ids] {
        const QStringList all = list.allIds();
        if (all != ids->stringList()) {
            ids->setStringList(all);
        }
    });
    field->setCompleter(this);
}

} // namespace faultline
