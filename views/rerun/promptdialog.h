#pragma once

#include <QString>

class QWidget;

namespace faultline {

class Prompt;

/// Shows one of ssh's questions over whatever is frontmost, until it is answered or ssh stops waiting.
void showPrompt(const QString& machine, Prompt* prompt, QWidget* window);

} // namespace faultline
