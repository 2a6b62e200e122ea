#pragma once

#include <QListWidget>

namespace faultline {

/// Lays out a list of source files with the buttons that add, order and remove them.
QLayout* fileListLayout(QListWidget* files, const std::function<void(const QStringList& paths)>& add);

} // namespace faultline
