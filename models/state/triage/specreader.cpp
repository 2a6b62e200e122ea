#include "models/state/triage/specreader.h"

#include "models/items/displaytext.h"
#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/state/imports.h"
#include "models/state/notifier.h"
#include "models/state/triage/knownspecs.h"
#include "models/workspace/workspacethread.h"

namespace faultline {
namespace {

/// The finest resolution is this many times `resolutionStep`.
constexpr int finestSteps = 3;

} // namespace

SpecReader::SpecReader(WorkspaceThread& thread, const Imports& imports, KnownSpecs& known,
                       const CurrentFinding& current, Editor& editor, Notifier& notifier)
    : m_thread(thread), m_known(known), m_current(current), m_editor(editor), m_notifier(notifier)
{
    connect(&thread, &WorkspaceThread::opened, this, &SpecReader::clear);
    connect(&imports, &Imports::finished, this, [this](const ImportOutcome& outcome) {
        if (!outcome.specifications.isEmpty() && !m_known.isRegistering()) {
            withLibrary([this, label = outcome.specifications.last()] { choose(label, {}); });
        }
    });
}

QStringList SpecReader::labels() const
{
    QStringList list;
    std::ranges::transform(m_library, std::back_inserter(list), &Specification::label);
    return list;
}

int SpecReader::printedPage() const
{
    return m_shown.first ? sheet() - m_shown.first->contents().frontSheets : 0;
}

void SpecReader::clear()
{
    m_library.clear();
    m_chosen.reset();
    m_match = 0;
    emit passageChosen(std::nullopt);
    emit libraryChanged();
    showSheet(0);
    emit matchesChanged({});
    emit noticeChanged({});
    emit cleared();
}

void SpecReader::withLibrary(std::function<void()> next)
{
    m_known.registerAll(this, [this, next = std::move(next)] { readLibrary(next); });
}

void SpecReader::readLibrary(std::function<void()> next)
{
    m_thread.read([](Workspace& workspace) { return workspace.specifications(); }, this,
                  [this, next = std::move(next)](const Result<QList<SpecificationPtr>>& library) {
                      const QString label = m_chosen ? m_chosen->label() : QString();
                      m_library = library.value_or(QList<SpecificationPtr>());
                      m_chosen = m_library.value(0);
                      setChosen(label);
                      emit noticeChanged(library ? QString() : library.error().message);
                      next();
                  });
}

/// Keeps the present choice if no specification has this label.
void SpecReader::setChosen(const QString& label)
{
    m_chosen = m_library.value(labels().indexOf(label), m_chosen);
    emit libraryChanged();
}

void SpecReader::choose(const QString& label, const QString& searchText)
{
    setChosen(label);
    if (searchText.isEmpty()) {
        showSheet(1);
    } else {
        search(searchText, 0);
    }
}

void SpecReader::showSheet(int sheet)
{
    const std::pair wanted(m_chosen, m_chosen ? std::clamp(sheet, 1, m_chosen->contents().sheets) : 0);
    if (std::exchange(m_shown, wanted) == wanted) {
        return;
    }
    emit sheetChanged();
    drawSheet();
}

void SpecReader::setResolution(qreal dotsPerInch)
{
    const int needed = std::clamp(int(std::ceil(dotsPerInch / resolutionStep)) * resolutionStep, resolutionStep,
                                  finestSteps * resolutionStep);
    if (std::exchange(m_dotsPerInch, needed) < needed) {
        drawSheet();
    }
}

void SpecReader::drawSheet()
{
    if (!m_shown.first) {
        return;
    }
    m_thread.workAside(
        [wanted = m_shown, dotsPerInch = m_dotsPerInch] {
            return Workspace::pictureOf(*wanted.first, wanted.second, dotsPerInch)
                .transform([](const QByteArray& bytes) { return QImage::fromData(bytes); });
        },
        this,
        [this, wanted = m_shown, dotsPerInch = m_dotsPerInch](const Result<QImage>& picture) {
            if (wanted != m_shown || dotsPerInch < m_dotsPerInch) {
                return;
            }
            if (picture) {
                emit pictureReady(*picture, QSizeF(picture->size()) * 72 / dotsPerInch);
            } else {
                emit noticeChanged(picture.error().message);
            }
        });
}

void SpecReader::showPrintedPage(int page)
{
    showSheet(page + (m_chosen ? m_chosen->contents().frontSheets : 0));
}

void SpecReader::showSection(qsizetype index)
{
    if (m_chosen && index >= 0 && index < m_chosen->contents().sections.size()) {
        const int line = m_chosen->contents().sections[index].firstLine;
        showPassage({line, line});
    }
}

void SpecReader::showPassage(Specification::Passage passage)
{
    const int last = int(m_chosen->contents().lines.size()) - 1;
    passage = {std::min(passage.first, last), std::min(passage.last, last)};
    showSheet(m_chosen->line(passage.first).sheet);
    emit passageChosen(passage);
}

void SpecReader::showCitation(const Citation& citation, const CitationCheck& check)
{
    withLibrary([=, this] {
        setChosen(citation.spec + u' ' + citation.version);
        emit passageChosen(std::nullopt);
        if (check.passage && m_chosen) {
            showPassage(*check.passage);
        } else {
            showSheet(1);
        }
        if (check.fails()) {
            emit noticeChanged(u"%1: %2."_s.arg(citation.label(), displaytext::check(check)));
        }
    });
}

void SpecReader::lookUp(const QString& name, const QStringList& topics)
{
    withLibrary([=, this] {
        QStringList candidates = labels().filter(name); // The last one is preferred.
        if (const FindingPtr& finding = m_current.finding()) {
            for (const Citation& citation : finding->values.citations) {
                candidates << candidates.filter(citation.spec + u' ' + citation.version);
            }
        }
        setChosen(candidates.value(candidates.size() - 1));
        const auto heading = candidates.isEmpty() ? std::nullopt : m_chosen->headingAbout(topics);
        if (heading) {
            showPassage(*heading);
        } else {
            showSheet(sheet());
        }
        emit lookedUp(heading.has_value());
        if (candidates.isEmpty()) {
            emit noticeChanged(
                u"No PDF of %1 is registered. Faultline ships none: register your own copy."_s.arg(name));
        } else if (!heading && !topics.isEmpty()) {
            emit noticeChanged(u"No section is named after “%1”. Search for it."_s.arg(topics.first()));
        }
    });
}

void SpecReader::search(const QString& text, int step)
{
    constexpr qsizetype shortest = 3;
    const QList<Specification::Occurrence> found =
        m_chosen && text.size() >= shortest ? m_chosen->find(text) : QList<Specification::Occurrence>();
    emit noticeChanged({});
    if (found.isEmpty()) {
        emit matchesChanged(text.size() < shortest ? QString() : u"No match"_s);
        return;
    }
    m_match = step == 0 ? 0 : (m_match + step + found.size()) % found.size();
    emit matchesChanged(u"%1 of %2"_s.arg(m_match + 1).arg(found.size()));
    const Specification::Occurrence& match = found[m_match];
    showPassage({match.first().first, std::max(match.first().first, match.last().last)});
}

void SpecReader::cite(Specification::Passage passage)
{
    m_notifier.reportOutcome(tidied(m_shown.first->cite(passage)).transform([this](const Citation& citation) {
        m_editor.edit(edits::addCitations({citation}));
        return u"Cited %1."_s.arg(citation.label());
    }));
}

} // namespace faultline
