#include "models/state/triage/bulkedit.h"

#include "models/state/editor.h"

namespace faultline {

QList<BulkChange> bulkChanges()
{
    QList<BulkChange> list;
    for (const EnumName<Legality>& word : enumNames(Legality{})) {
        list << BulkChange{u"Verdict: "_s + word.label.toString(), u"The reason"_s,
                           [value = word.value](const QString& why) { return edits::setVerdict(value, why); }};
    }
    for (const EnumName<DispositionKind>& word : enumNames(DispositionKind{})) {
        list << BulkChange{u"Set aside as: "_s + word.label.toString(), u"The reason"_s,
                           [value = word.value](const QString& why) { return edits::setDisposition(value, why); }};
    }
    return list +
           QList<BulkChange>{
               {u"Mark as duplicate of"_s, u"The id of the finding to keep"_s, edits::groupUnder, true},
               {u"Add a ticket"_s, u"Its id or address"_s, edits::addTickets},
               {u"Add a citation"_s, u"Such as OpenMP 5.2 §15.8.4 p.311 l.29-30"_s,
                [](const QString& line) { return parseCitations(line).transform(edits::addCitations); }},
               {u"Workaround"_s, u"The workaround"_s, edits::setWorkaround},
               {u"Add tags"_s, u"Tags, with commas between them"_s, edits::addTags},
               {u"Owner"_s, u"Who looks after them"_s, edits::setOwner},
               {u"Clear the tags"_s, {}, [](const QString&) { return edits::setTags({}); }},
               {u"Clear the owner"_s, {}, [](const QString&) { return edits::setOwner({}); }},
               {u"Clear the verdict"_s, {}, [](const QString&) { return edits::setVerdict(std::nullopt); }},
               {u"No longer set aside"_s, {}, [](const QString&) { return edits::setDisposition(std::nullopt); }},
               {u"No longer a duplicate"_s, {}, [](const QString&) { return edits::setSameAs({}); }},
           };
}

BulkEdit::BulkEdit(Editor& editor, QStringList ids) : m_editor(editor), m_ids(std::move(ids))
{
    readFindings();
}

void BulkEdit::apply(const BulkChange& change, const QString& text)
{
    if (!change.asksFor.isEmpty() && text.trimmed().isEmpty()) {
        emit failed(u"This change needs its text."_s);
    } else if (const Result<Edit> edit = change.edit(text.trimmed())) {
        store(*edit);
    } else {
        emit failed(edit.error().message);
    }
}

void BulkEdit::readFindings()
{
    m_shown.reset();
    m_editor.readListed(m_ids, this, [this](const Result<QList<ShownPtr>>& shown) {
        const std::optional<Edit> waiting = std::exchange(m_waiting, {});
        if (!shown) {
            emit failed(shown.error().message);
            return;
        }
        m_shown = *shown;
        if (waiting) {
            store(*waiting);
        }
    });
}

void BulkEdit::store(const Edit& edit)
{
    if (!m_shown) {
        m_waiting = edit;
        return;
    }
    m_editor.editAsShown(*m_shown, edit, this, [this](const EditOutcome& outcome) {
        if (outcome.result) {
            emit stored();
            return;
        }
        emit failed(outcome.result.error().message);
        if (outcome.wasOutdated) {
            // The user now knows of the changes, so a second try applies to the list as it is after its refresh.
            m_editor.whenFlushed(this, [this] { readFindings(); });
        }
    });
}

} // namespace faultline
