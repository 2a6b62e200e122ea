#include "models/domain/shrinking/settings.h"

#include "models/domain/base/shell.h"

namespace faultline::shrinking {
namespace {

/// Returns the options, each with the words that are its value.
QList<QStringList> optionsIn(const QString& flags)
{
    QList<QStringList> options;
    for (const QString& word : shell::split(flags)) {
        const bool isValue =
            !options.isEmpty() && options.last().size() == 1 && options.last()[0].startsWith(u'-') &&
            (!word.startsWith(u'-') || options.last()[0].startsWith(u"-X") || options.last()[0] == u"-mllvm") &&
            !word.contains(u":-");
        (isValue ? options.last() : options.emplace_back()) << word;
    }
    return options;
}

void dropOption(QString& flags, const QStringList& option)
{
    QList<QStringList> options = optionsIn(flags);
    if (options.removeAll(option) > 0) {
        flags = shell::joined(std::accumulate(options.begin(), options.end(), QStringList()));
    }
}

void dropOptionEverywhere(Outline& outline, const QStringList& option)
{
    dropOption(outline.variant.flags, option);
    for (ScopedFlags& scoped : outline.variant.extras.flags) {
        dropOption(scoped.flags, option);
    }
    outline.variant.extras.flags.removeIf([](const ScopedFlags& scoped) { return scoped.flags.isEmpty(); });
    for (File& file : outline.files) {
        dropOption(file.source.flags, option);
    }
}

} // namespace

Changes earlierStop(const Subject& subject)
{
    Changes changes;
    for (const LastStep last : {LastStep::Compile, LastStep::Link}) {
        changes << Change{.what = keyOf(last),
                          .editAll = [last](Outline& outline) { outline.variant.program.stopAfter = last; }};
    }
    return subject.isRun ? Changes() : changes;
}

Changes settings(const Subject& subject)
{
    const Variant& variant = subject.outline.variant;
    QStringList allFlags{variant.flags};
    for (const ScopedFlags& scoped : variant.extras.flags) {
        allFlags << scoped.flags;
    }
    for (const File& file : subject.outline.files) {
        appendOnce(allFlags, file.source.flags);
    }
    Changes changes;
    for (const QString& flags : std::as_const(allFlags)) {
        for (const QStringList& option : optionsIn(flags)) {
            if (!std::ranges::contains(changes, option.join(u' '), &Change::what)) {
                changes << Change{.what = option.join(u' '),
                                  .editAll = [option](Outline& outline) { dropOptionEverywhere(outline, option); }};
            }
        }
    }
    for (const QString& variable : variant.extras.variables) {
        changes << Change{.what = variable, .editAll = [variable](Outline& outline) {
                              outline.variant.extras.variables.removeAll(variable);
                          }};
    }
    return changes;
}

Changes waysToStart(const Subject& subject)
{
    const Variant& variant = subject.outline.variant;
    Changes changes;
    for (QString Reproducer::* member : {&Reproducer::arguments, &Reproducer::launcher, &Reproducer::run}) {
        if (!(variant.program.*member).isEmpty()) {
            changes << Change{.what = variant.program.*member,
                              .editAll = [member](Outline& outline) { (outline.variant.program.*member).clear(); }};
        }
    }
    return changes;
}

} // namespace faultline::shrinking
