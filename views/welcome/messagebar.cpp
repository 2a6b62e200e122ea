#include "views/welcome/messagebar.h"

#include "models/state/notifier.h"
#include "models/state/openworkspace.h"
#include "views/common/banner.h"
#include "views/common/widgets.h"

namespace faultline {

MessageBar::MessageBar(const Notifier& notifier, const OpenWorkspace& workspace, QWidget* parent) : QWidget(parent)
{
    auto* errors = new Banner(u"errors"_s, Tone::Failure);
    auto* notices = new Banner(u"notices"_s, Tone::Warning);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(errors);
    layout->addWidget(notices);

    const auto clearErrors = [errors] { errors->setText({}); };
    connect(errors->addButton(u"dismissErrors"_s, u"Dismiss"_s), &QPushButton::clicked, this, clearErrors);
    connect(notices->addButton(u"dismissNotices"_s, u"Dismiss"_s), &QPushButton::clicked, this,
            [notices] { notices->setText({}); });
    connect(&notifier, &Notifier::failed, errors, qOverload<const QString&, ErrorId>(&Banner::addText));
    connect(&notifier, &Notifier::errorCleared, errors, &Banner::removeError);
    connect(&notifier, &Notifier::notice, notices, qOverload<const QString&>(&Banner::addText));
    connect(&workspace, &OpenWorkspace::opened, this, clearErrors);
}

} // namespace faultline
