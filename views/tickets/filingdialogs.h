#pragma once

#include "models/domain/finding/vendor.h"

class QWidget;

namespace faultline {

class Editor;

/// Opens the form for a new ticket of the finding `id`, or for `before`. What the form does not show, such as the text
/// that was sent, is kept from `start`.
void editFiling(Editor& editor, const QString& id, const Filing& start, const std::optional<Filing>& before,
                QWidget* parent);

/// Shows the ticket's title and text as they left Faultline.
void showWhatWasSent(const Filing& filing, QWidget* parent);

} // namespace faultline
