#include "views/decide/rulingcommand.h"

#include "models/domain/offtarget/ruling.h"
#include "views/common/widgets.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace faultline {

RulingCommand::RulingCommand(const QString& name, QWidget* parent)
    : QWidget(parent), m_title(widgets::paragraph({}, u"muted"_s)), m_text(widgets::textField(name))
{
    m_text->setReadOnly(true);
    m_text->setAccessibleName(u"Command that records the ruling"_s);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_text->setFixedHeight(m_text->fontMetrics().lineSpacing() * 9 / 2);
    QPushButton* copy = widgets::button(name + u"Copy"_s, u"Copy"_s);
    copy->setAutoDefault(false);

    QHBoxLayout* row = widgets::row({m_title, copy});
    row->setStretch(0, 1);
    QVBoxLayout* layout = widgets::stack(this);
    layout->setSpacing(widgets::gap / 2);
    layout->addLayout(row);
    layout->addWidget(m_text);
    hide();

    connect(copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_text->toPlainText()); });
}

void RulingCommand::showFinding(const Finding& finding)
{
    const QString command = rulingCommandOf(finding, finding.origin.path);
    showCommands(command.isEmpty() ? QStringList() : QStringList{command});
}

void RulingCommand::showCommands(const QStringList& commands)
{
    m_title->setText(commands.size() > 1
                         ? u"To make these legal verdicts the checkout's own rulings, a maintainer runs:"_s
                         : u"To make the legal verdict the checkout's own ruling, a maintainer runs:"_s);
    if (const QString text = commands.join(u'\n'); text != m_text->toPlainText()) {
        m_text->setPlainText(text);
    }
    setHidden(commands.isEmpty());
}

} // namespace faultline
