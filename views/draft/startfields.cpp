#include "views/draft/startfields.h"

#include "views/common/widgets.h"

namespace faultline {

StartFields::StartFields(QFormLayout& form)
    : m_stopAfter(widgets::choice(u"stopAfter"_s, u"How far to go"_s)),
      m_lines{widgets::lineField(u"arguments"_s, u"Words after the program"_s),
              widgets::lineField(u"input"_s, u"The name of one of the files"_s),
              widgets::lineField(u"launcher"_s, u"Such as mpirun -n 2"_s)}
{
    for (const EnumName<LastStep>& step : enumNames(LastStep{})) {
        m_stopAfter->addItem(step.label.toString());
    }
    m_stopAfter->setToolTip(u"A finding that is only compiled or linked needs no GPU"_s);
    form.addRow(u"Steps"_s, m_stopAfter);
    form.addRow(u"Arguments"_s, m_lines[0]);
    form.addRow(u"Standard input"_s, m_lines[1]);
    form.addRow(u"&Launcher"_s, m_lines[2]);
    for (QLineEdit* line : std::as_const(m_lines)) {
        QObject::connect(m_stopAfter, &QComboBox::currentIndexChanged, line,
                         [line](int index) { line->setEnabled(LastStep(index) == LastStep::Run); });
    }
}

void StartFields::showValues(LastStep stopAfter, const QStringList& values) const
{
    m_stopAfter->setCurrentIndex(int(stopAfter));
    for (const auto& [line, value] : std::views::zip(m_lines, values)) {
        line->setText(value);
    }
}

LastStep StartFields::stopAfter() const
{
    return LastStep(m_stopAfter->currentIndex());
}

QStringList StartFields::texts() const
{
    QStringList typed;
    std::ranges::transform(m_lines, std::back_inserter(typed),
                           [](const QLineEdit* line) { return line->text().trimmed(); });
    return typed;
}

} // namespace faultline
