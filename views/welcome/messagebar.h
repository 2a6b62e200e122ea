#pragma once

#include <QWidget>

namespace faultline {

class Notifier;
class OpenWorkspace;

/// Shows errors and notices above the page, until they are dismissed or no longer hold.
class MessageBar : public QWidget
{
    Q_OBJECT

public:
    MessageBar(const Notifier& notifier, const OpenWorkspace& workspace, QWidget* parent = nullptr);
};

} // namespace faultline
