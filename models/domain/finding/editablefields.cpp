#include "models/domain/finding/editablefields.h"

#include "models/domain/base/sha256.h"
#include "models/domain/program/remembered.h"

#include <array>

namespace faultline {
namespace {

/// Calls `use` with a pointer to the member that holds the field.
template <class Use>
auto withMember(Field field, Use use)
{
    switch (field) {
    case Field::Title: return use(&FindingFields::title);
    case Field::Summary: return use(&FindingFields::summary);
    case Field::Notes: return use(&FindingFields::notes);
    case Field::Workaround: return use(&FindingFields::workaround);
    case Field::SameAs: return use(&FindingFields::sameAs);
    case Field::Verdict: return use(&FindingFields::verdict);
    case Field::Disposition: return use(&FindingFields::disposition);
    case Field::Citations: return use(&FindingFields::citations);
    case Field::Tickets: return use(&FindingFields::tickets);
    case Field::CellMoves: return use(&FindingFields::cellMoves);
    case Field::Check: return use(&FindingFields::check);
    case Field::Flags: return use(&FindingFields::flags);
    case Field::Program: return use(&FindingFields::program);
    case Field::Draft: return use(&FindingFields::draft);
    case Field::Controls: return use(&FindingFields::controls);
    case Field::Filings: return use(&FindingFields::filings);
    case Field::Wordings: return use(&FindingFields::wordings);
    case Field::Extras: return use(&FindingFields::extras);
    case Field::ReportedFailures: return use(&FindingFields::reportedFailures);
    case Field::Dependence: return use(&FindingFields::dependence);
    case Field::Tags: return use(&FindingFields::tags);
    case Field::Owner: return use(&FindingFields::owner);
    case Field::Starred: return use(&FindingFields::starred);
    case Field::DistinctFrom: return use(&FindingFields::distinctFrom);
    case Field::Removed: return use(&FindingFields::removed);
    case Field::Voidings: break;
    }
    return use(&FindingFields::voidings);
}

QString withReason(const QString& what, const QString& why)
{
    return why.isEmpty() ? what : what + u": "_s + why;
}

QString describe(const QString& text)
{
    return text;
}

QString describe(const std::optional<Verdict>& verdict)
{
    return verdict ? withReason(labelOf(verdict->value), verdict->why) : QString();
}

QString describe(const std::optional<Disposition>& disposition)
{
    return disposition ? withReason(labelOf(disposition->kind), disposition->why) : QString();
}

QString describe(const Citation& citation)
{
    return citation.line();
}

QString describe(const Voiding& voiding)
{
    const QString what = voiding.run.isEmpty() ? u"The report"_s : u"Run "_s + voiding.run;
    return withReason(u"%1 on %2"_s.arg(what, voiding.cellKey.label()), voiding.why);
}

QString describe(const CellMove& cellMove)
{
    return withReason(u"%1 counts as “%2”"_s.arg(cellMove.cellKey.label(), labelOf(cellMove.state)), cellMove.why);
}

QString describe(const Ticket& ticket)
{
    return ticket.reference;
}

QString describe(const Filing& filing)
{
    return u"%1 %2: %3 %4 %5"_s
        .arg(filing.vendor ? labelOf(*filing.vendor) : QString(), filing.reference, labelOf(filing.state),
             filing.remark.isEmpty() ? QString() : u'(' + filing.remark + u')', filing.url)
        .simplified();
}

QString describe(const TicketWording& wording)
{
    QStringList lines{u"%1: %2"_s.arg(labelOf(wording.tracker), wording.title).trimmed(), wording.description,
                      wording.cellKey ? u"About "_s + wording.cellKey->label() : QString()};
    for (const EditedSection& section : wording.sections) {
        lines << u"%1: %2"_s.arg(section.name, section.text.isEmpty() ? u"(left out)"_s : section.text);
    }
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QString describe(const std::optional<Dependence>& dependence)
{
    return dependence ? u"%1: %2 (program %3)"_s.arg(dependence->cellKey.label(), dependence->sentence(),
                                                     dependence->studied.left(12))
                      : QString();
}

QString describe(bool isSet)
{
    return isSet ? u"yes"_s : QString();
}

QString describe(const QStringList& words)
{
    return words.join(u", "_s);
}

QString describe(const Extras& extras)
{
    return (extras.flagsText() + u'\n' + extras.variablesText()).trimmed();
}

QString describe(const ReportedFailure& failure)
{
    return u"%1 (output %2)"_s.arg(failure.cellKey.label(), sha256HexOf(failure.output.toUtf8()).left(12));
}

QString describe(const Check& check)
{
    QStringList lines{u"expect "_s + (check.expect.isEmpty() ? u"(none)"_s : check.expect)};
    for (const QString& symptom : check.symptoms) {
        lines << u"symptom "_s + symptom;
    }
    lines << u"limits %1 s to compile, %2 s to run"_s.arg(check.compileSeconds).arg(check.runSeconds);
    if (check.memoryMib != Check().memoryMib) {
        lines.last() += u", %1 MiB"_s.arg(check.memoryMib);
    }
    return lines.join(u'\n');
}

/// Describes a program as text. It includes a hash of each file, so that different programs never get the same
/// description.
QString describe(const Reproducer& program)
{
    constexpr qsizetype mostListed = 100;
    QStringList lines = remembered(program.files, {}, [&] {
        QStringList each;
        for (const SourceFile& file : program.files) {
            each << u"%1 (%2, text %3) %4 %5"_s
                        .arg(file.name, counted(file.text.count(u'\n'), u"line"), sha256HexOf(file.bytes()).left(12),
                             file.flags, file.role == FileRole::ByName ? QString() : keyOf(file.role))
                        .trimmed();
        }
        return each.size() <= mostListed
                   ? each
                   : QStringList{u"%1 (text %2)"_s.arg(counted(each.size(), u"file"),
                                                       sha256HexOf(each.join(u'\n').toUtf8()).left(12))};
    });
    lines << program.commands() << program.startSettings();
    lines.removeAll(QString());
    return lines.join(u'\n').trimmed();
}

QString describe(const std::optional<Revision>& revision)
{
    return revision ? describe(revision->program) : QString();
}

QString describe(const Variant& variant)
{
    QStringList lines{variant.what, describe(variant.program), describe(variant.check),
                      variant.flags.isEmpty() ? QString() : u"flags "_s + variant.flags, describe(variant.extras)};
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QString describe(const std::optional<Variant>& draft)
{
    return draft ? describe(*draft) : QString();
}

template <class T>
QString describe(const QList<T>& list)
{
    QStringList lines;
    for (const T& item : list) {
        lines << describe(item);
    }
    return lines.join(u'\n');
}

} // namespace

EnumNames<Legality> enumNames(Legality)
{
    static constexpr auto words = std::to_array<EnumName<Legality>>({
        {Legality::Legal, u"legal", u"Legal"},
        {Legality::Illegal, u"illegal", u"Illegal"},
        {Legality::Unspecified, u"unspecified", u"Unspecified"},
        {Legality::Disputed, u"disputed", u"Disputed"},
    });
    return words;
}

EnumNames<DispositionKind> enumNames(DispositionKind)
{
    static constexpr auto words = std::to_array<EnumName<DispositionKind>>({
        {DispositionKind::NotACompilerIssue, u"not-a-compiler-issue", u"Not a compiler issue"},
        {DispositionKind::OutOfScope, u"out-of-scope", u"Out of scope"},
        {DispositionKind::Mixed, u"mixed", u"Mixed evidence"},
    });
    return words;
}

EnumNames<Field> enumNames(Field)
{
    static constexpr auto words = std::to_array<EnumName<Field>>({
        {Field::Title, u"title", u"title"},
        {Field::Summary, u"summary", u"description"},
        {Field::Notes, u"notes", u"notes"},
        {Field::Workaround, u"workaround", u"workaround"},
        {Field::SameAs, u"same_as", u"duplicate link"},
        {Field::Verdict, u"verdict", u"verdict"},
        {Field::Disposition, u"disposition", u"set-aside mark"},
        {Field::Citations, u"citations", u"citations"},
        {Field::Tickets, u"tickets", u"tickets"},
        {Field::Check, u"check", u"pass and fail rules"},
        {Field::Flags, u"flags", u"flags"},
        {Field::Voidings, u"retirements", u"voided evidence"},
        {Field::CellMoves, u"overrules", u"overruled cells"},
        {Field::Program, u"program", u"program"},
        {Field::Draft, u"draft", u"draft"},
        {Field::Controls, u"controls", u"own controls"},
        {Field::Filings, u"filings", u"state of tickets"},
        {Field::Wordings, u"wordings", u"wording of tickets"},
        {Field::Extras, u"extras", u"variables and family flags"},
        {Field::ReportedFailures, u"reported_failures", u"failures seen elsewhere"},
        {Field::Dependence, u"dependence", u"what the bug depends on"},
        {Field::Tags, u"tags", u"tags"},
        {Field::Owner, u"owner", u"owner"},
        {Field::Starred, u"starred", u"star"},
        {Field::DistinctFrom, u"distinct_from", u"findings that are not duplicates"},
        {Field::Removed, u"removed", u"removal"},
    });
    return words;
}

bool sameField(Field field, const FindingFields& left, const FindingFields& right)
{
    return withMember(field, [&](auto member) { return left.*member == right.*member; });
}

void copyField(Field field, const FindingFields& from, FindingFields& to)
{
    withMember(field, [&](auto member) { to.*member = from.*member; });
}

QString describeField(Field field, const FindingFields& values)
{
    if (field == Field::Removed && values.removed) {
        return u"removed"_s;
    }
    return withMember(field, [&](auto member) { return describe(values.*member); });
}

bool readsTheSame(Field field, const FindingFields& left, const FindingFields& right)
{
    const auto revision = [field](const FindingFields& values) {
        if (field == Field::Program && values.program) {
            return values.program->program.revision();
        }
        return field == Field::Verdict && values.verdict ? values.verdict->revision : QString();
    };
    return describeField(field, left).simplified() == describeField(field, right).simplified() &&
           revision(left) == revision(right);
}

QList<Ticket> parseTickets(const QString& line)
{
    QList<Ticket> tickets;
    for (const QString& reference : line.simplified().split(u", "_s, Qt::SkipEmptyParts)) {
        tickets << Ticket{reference.trimmed()};
    }
    return tickets;
}

QString ticketsLine(const QList<Ticket>& tickets)
{
    return describe(tickets).replace(u'\n', u", "_s);
}

FindingFields overlay(const FindingFields& source, const QList<Decision>& decisions)
{
    FindingFields values = source;
    for (const Decision& decision : decisions) {
        copyField(decision.field, decision.value, values);
        if (decision.field != Field::Citations) {
            continue;
        }
        for (const Citation& citation : source.citations) {
            if (!decision.base.citations.contains(citation)) {
                appendOnce(values.citations, citation);
            }
        }
    }
    return values;
}

bool conflicts(const Decision& decision, const FindingFields& source)
{
    if (readsTheSame(decision.field, decision.value, source)) {
        return false;
    }
    if (decision.field != Field::Citations) {
        return !sameField(decision.field, decision.base, source);
    }
    return std::ranges::any_of(decision.base.citations, [&](const Citation& citation) {
        return citation.borrowedFrom.isEmpty() && decision.value.citations.contains(citation) &&
               !source.citations.contains(citation);
    });
}

} // namespace faultline
