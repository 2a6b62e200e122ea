#include "views/tickets/formfieldspane.h"

#include "views/common/widgets.h"

namespace faultline {
namespace {

QString previewOf(const QString& text)
{
    constexpr qsizetype longest = 300;
    static const QRegularExpression marks(uR"(^#+ (.*)|^```.*)"_s, QRegularExpression::MultilineOption);
    const QString words = QString(text).replace(marks, uR"(\1)"_s).simplified();
    return words.size() > longest ? u"%1… (%2)"_s.arg(words.first(longest), counted(text.count(u'\n') + 1, u"line"))
                                  : words;
}

} // namespace

FormFieldsPane::FormFieldsPane(QWidget* parent) : QWidget(parent)
{
    widgets::stack(this);
}

void FormFieldsPane::showFields(const QList<tickets::FormField>& fields)
{
    QStringList labels;
    std::ranges::transform(fields, std::back_inserter(labels), &tickets::FormField::label);
    // The buttons stay while the form does, so that the focus stays where the user has got to.
    if (std::exchange(m_labels, labels) != labels || !m_rows) {
        delete m_rows;
        m_rows = new QWidget;
        auto* grid = new QGridLayout(m_rows);
        grid->setSpacing(widgets::margin);
        grid->setColumnStretch(1, 1);
        for (int row = 0; const QString& label : std::as_const(labels)) {
            QPushButton* copy = widgets::button(u"copy "_s + label, u"Copy"_s);
            copy->setAccessibleName(u"Copy "_s + label);
            grid->addWidget(widgets::heading(label), row, 0, Qt::AlignTop);
            grid->addWidget(widgets::paragraph(u"field "_s + label), row, 1, Qt::AlignTop);
            grid->addWidget(copy, row++, 2, Qt::AlignTop);
            connect(copy, &QPushButton::clicked, this, [this, label] { emit copyRequested(label); });
        }
        grid->setRowStretch(int(labels.size()), 1);
        layout()->addWidget(m_rows);
    }
    for (const tickets::FormField& field : fields) {
        auto* preview = m_rows->findChild<QLabel*>(u"field "_s + field.label);
        preview->setText(field.text.isEmpty() ? u"Not recorded."_s : previewOf(field.text));
        widgets::restyle(preview, "role", field.text.isEmpty() ? u"muted"_s : QString());
        m_rows->findChild<QPushButton*>(u"copy "_s + field.label)->setEnabled(!field.text.isEmpty());
    }
}

} // namespace faultline
