#include "views/entry/checkfields.h"

#include "models/domain/check/checkwords.h"
#include "models/domain/finding/checkwarnings.h"
#include "views/common/banner.h"
#include "views/common/widgets.h"

namespace faultline {

CheckFields::CheckFields(QWidget* parent)
    : QWidget(parent),
      m_words(widgets::paragraph(u"checkWords"_s)),
      m_expect(widgets::lineField(u"newExpect"_s, u"Optional, such as ok or prints:sum = 10"_s)),
      m_symptoms(widgets::textField(u"newSymptom"_s, u"Optional, such as wrong or crash:"_s)),
      m_warnings(new Banner(u"newWarnings"_s, Tone::Warning))
{
    m_expect->setMaxLength(std::numeric_limits<int>::max());
    m_symptoms->setFixedHeight((m_symptoms->fontMetrics().lineSpacing() * 2) + widgets::margin);
    m_symptoms->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    // The words change as the user types, and the fields must not move meanwhile.
    m_words->setAlignment(Qt::AlignTop);
    m_words->setMinimumHeight(m_words->fontMetrics().lineSpacing() * 4);
    QFormLayout* form = widgets::form();
    form->setContentsMargins({});
    form->addRow(u"&Expect"_s, m_expect);
    form->addRow(u"&Symptom"_s, m_symptoms);
    QVBoxLayout* layout = widgets::stack(this);
    layout->setSpacing(widgets::gap);
    layout->addLayout(form);
    layout->addWidget(m_words);
    layout->addWidget(m_warnings);
    connect(m_expect, &QLineEdit::textChanged, this, &CheckFields::showWords);
    connect(m_symptoms, &QPlainTextEdit::textChanged, this, &CheckFields::showWords);
    showWords();
}

void CheckFields::setCheck(const Check& check, LastStep lastStep)
{
    m_check = check;
    m_lastStep = lastStep;
    m_expect->setText(check.expect);
    m_expect->setCursorPosition(0);
    m_symptoms->setPlainText(check.symptoms.join(u'\n'));
    showWords();
}

Check CheckFields::check() const
{
    Check check = m_check;
    check.expect = m_expect->text().trimmed().isEmpty() ? QString() : m_expect->text();
    check.symptoms = nonBlankLines(m_symptoms->toPlainText());
    return check;
}

void CheckFields::alignWith(const QFormLayout& other) const
{
    const int width = findChild<QFormLayout*>()->labelForField(m_symptoms)->sizeHint().width();
    for (int row = 0; row < other.rowCount(); ++row) {
        if (QLayoutItem* label = other.itemAt(row, QFormLayout::LabelRole); label && label->widget()) {
            label->widget()->setMinimumWidth(width);
        }
    }
}

void CheckFields::showWords()
{
    const Check typed = check();
    const Result<> valid = validate(typed);
    m_words->setText(valid ? checkInWords(typed, m_lastStep) : valid.error().message);
    m_warnings->setText(checkWarnings(typed, {}).join(u'\n'));
    emit changed();
}

} // namespace faultline
