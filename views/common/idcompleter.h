#pragma once

#include <QCompleter>

class QLineEdit;

namespace faultline {

class FindingList;

/// Offers the ids of the findings that contain the typed text.
class IdCompleter : public QCompleter
{
public:
    /// It becomes the field's completer and child.
    IdCompleter(FindingList& list, QLineEdit* field);
};

} // namespace faultline
