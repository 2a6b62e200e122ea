#include "views/common/askdialog.h"

#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"

namespace faultline {

AskDialog::AskDialog(const Question& question, Submit submit, QWidget* parent)
    : QDialog(parent),
      m_submit(std::move(submit)),
      m_error(new Banner(u"answerError"_s, Tone::Failure)),
      m_field(widgets::lineField(u"answer"_s, question.placeholder))
{
    setWindowTitle(question.title);
    m_field->setAccessibleName(question.placeholder);
    QLabel* explanation = widgets::paragraph(u"explanation"_s);
    explanation->setText(question.explanation);

    auto* body = new QVBoxLayout;
    body->addWidget(m_error);
    body->addWidget(explanation);
    body->addWidget(m_field);
    body->addStretch();
    m_accept = dialogs::finish(this, body, question.acceptText);
    resize(520, heightForWidth(520));
    m_field->setFocus();
}

void AskDialog::accept()
{
    m_accept->setEnabled(false);
    m_submit(m_field->text(), this, [this](const Result<>& result) {
        m_accept->setEnabled(true);
        m_field->setFocus();
        if (result) {
            QDialog::accept();
        } else {
            m_error->setText(result.error().message);
        }
    });
}

} // namespace faultline
