#include "views/decide/citationdialog.h"

#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"

#include <QComboBox>

namespace faultline {

CitationDialog::CitationDialog(const QString& title, const Citation& start, QWidget* parent)
    : QDialog(parent),
      m_error(new Banner(u"citationError"_s, Tone::Failure)),
      m_spec(new QComboBox),
      m_version(widgets::lineField(u"version"_s, u"such as 5.2"_s)),
      m_section(widgets::lineField(u"section"_s, u"such as 15.8.4"_s)),
      m_page(widgets::lineField(u"page"_s, u"As printed; optional"_s)),
      m_lines(widgets::lineField(u"lines"_s, u"such as 29-30; optional"_s)),
      m_quote(widgets::textField(u"quote"_s, u"The specification's exact words; optional"_s))
{
    setObjectName(u"citationDialog"_s);
    setWindowTitle(title);
    m_spec->setObjectName(u"spec"_s);
    m_spec->setEditable(true);
    m_spec->addItems({u"OpenMP"_s, u"OpenACC"_s});
    m_spec->setCurrentText(start.spec);
    m_version->setText(start.version);
    m_section->setText(start.section);
    m_page->setText(start.page);
    m_lines->setText(start.lines);
    m_quote->setPlainText(start.quote);

    QFormLayout* form = widgets::form();
    form->addRow(m_error);
    form->addRow(u"Sp&ecification"_s, m_spec);
    form->addRow(u"&Version"_s, m_version);
    form->addRow(u"&Section"_s, m_section);
    form->addRow(u"&Page"_s, m_page);
    form->addRow(u"&Lines"_s, m_lines);
    form->addRow(u"&Quote"_s, m_quote);
    dialogs::finish(this, form, u"OK"_s);
    resize(520, 360);
    (start.version.isEmpty() ? m_version : m_section)->setFocus();
}

void CitationDialog::accept()
{
    const Result<Citation> citation = tidied({m_spec->currentText(), m_version->text(), m_section->text(),
                                              m_page->text(), m_lines->text(), m_quote->toPlainText()});
    if (!citation) {
        m_error->setText(citation.error().message);
        return;
    }
    emit entered(*citation);
}

void CitationDialog::conclude(const Result<>& stored)
{
    if (stored) {
        QDialog::accept();
    } else {
        m_error->setText(stored.error().message);
    }
}

} // namespace faultline
