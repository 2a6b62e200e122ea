#pragma once

#include "models/formats/offtarget/rowexport.h"
#include "models/workspace/workspace.h"
#include "tests/support/files.h"

#include <QDirIterator>

namespace faultline::test {

/// The test fails if the file does not hold `old`.
inline void replaceIn(const QString& path, const QByteArray& old, const QByteArray& replacement)
{
    QByteArray bytes = readBytes(path);
    if (!bytes.contains(old)) {
        abandon(path + " lacks " + old);
    }
    writeFile(path, bytes.replace(old, replacement));
}

/// Runs one of the benchmark's scripts, and returns what it prints.
inline QByteArray python(const QString& script, const QStringList& arguments)
{
    QProcess process;
    process.start("python3", QStringList{"-B", SOURCE_DIR "/tests/bench/" + script} + arguments);
    if (!process.waitForFinished(-1) || process.exitCode() != 0) {
        abandon(script + ": " + process.readAllStandardError());
    }
    return process.readAllStandardOutput();
}

/// A copy of the fixture checkout. Its name has a blank in it.
class Checkout
{
public:
    explicit Checkout(const Sandbox& sandbox, const QString& name = "a checkout") : m_root(sandbox.path(name))
    {
        const QDir fixture(fixturePath("checkout"));
        for (QDirIterator walk(fixture.path(), QDir::Files, QDirIterator::Subdirectories); walk.hasNext();) {
            const QString file = walk.next();
            writeFile(path(fixture.relativeFilePath(file)), readBytes(file));
        }
        writeRows("a", readBytes(path("rows.jsonl")));
    }

    const QString& root() const { return m_root; }
    QString path(const QString& relative) const { return m_root + '/' + relative; }
    QString finding(const QString& file) const { return path("data/findings/" + file); }
    QString rowFile(const QString& name) const { return path("data/vendor/checks/results-site/" + name + ".jsonl.gz"); }
    QString cases() const { return path("data/vendor/checks/cases.json"); }
    void writeRows(const QString& name, const QByteArray& lines) const
    {
        must(offtarget::writeRowFile(rowFile(name), lines));
    }

    /// Returns one line of a row file. `more` holds further members, such as `"sha": "0"`.
    static QByteArray row(const QString& caseName, const QString& toolchain, int mode, const QString& env, QString obs,
                          const QString& more = "\"gpu\": 0")
    {
        return QString(
                   "{\"case\": \"%1\", \"tc\": \"%2\", \"machine\": \"%3\", \"mode\": %4, \"env\": \"%5\", \"obs\": \"%6\", %7}\n")
            .arg(caseName, toolchain, toolchain == "beta" ? "two" : "one", QString::number(mode), env,
                 obs.replace('\n', "\\n"), more)
            .toUtf8();
    }

    /// Adds members, such as `"opt": "-O0"`, to the case of sum.
    void addToCase(const QByteArray& members) const { replaceIn(cases(), "\"lang\"", members + ", \"lang\""); }

    /// Makes the case of sum run this text in place of the finding's file.
    void setCaseProgram(const QByteArray& text) const
    {
        writeFile(path("data/vendor/checks/src/sum.f90"), text);
        replaceIn(cases(), "../../findings/sum.f90", "src/sum.f90");
    }

    /// Gives sum the case sum-O0, with a check of its own and one row that meets it.
    void addFurtherCase() const
    {
        replaceIn(cases(), "[\n", R"([{"id": "sum-O0", "finding": "sum.f90", "opt": "-O0", "expect": "out:u= 1",
            "symptom": "wrong", "repro": "../../findings/sum.f90", "control": "../../findings/controls/sum.f90"},)");
        writeRows("further", row("sum-O0", "alpha10", 1, "a", "RUN_OK rc=0\nu= 1"));
    }

    /// Puts a maintainer's ruling into the review record of sum.
    void addRuling() const
    {
        replaceIn(finding("reviews/sum.json"), "\"confirmed\"", R"("ruled", "ruling": {"by": "maintainer",
            "date": "2026-03-04", "passages": [{"spec": "openmp-5.2.txt", "section": "7.7", "quote": "invented words"}],
            "quotes": {"ok": 1, "wrong_section": 0, "not_found": 0}, "reasoning": "The rule allows it."})");
    }

private:
    QString m_root;
};

/// Opens a workspace in a sandbox, and offers shortcuts for common operations.
struct Store {
    Workspace workspace;

    explicit Store(const QString& path) : workspace(must(Workspace::open(path, Workspace::Missing::Create))) {}
    ImportOutcome import(const QString& path) { return must(workspace.import(readInputs({path}, workspace.path()))); }
    Finding finding(const QString& id = "sum") { return *must(workspace.finding(id)); }
    void edit(const Edit& change, const QString& id = "sum") { must(workspace.edit(id, change)); }

    /// Returns the list as it would be with an empty inbox, since each workspace has news of its own.
    QList<Summary> listWithoutNews()
    {
        QList<Summary> summaries = must(workspace.list());
        for (Summary& summary : summaries) {
            summary.changed = {};
            summary.facets.removeAll(Facet{FacetKind::Is, "unread"});
            summary.facets.removeAll(Facet{FacetKind::Is, "inbox"});
        }
        return summaries;
    }

    /// Returns the ids of the matching findings, separated by spaces.
    QString list(const QString& query = {})
    {
        QStringList ids;
        for (const Summary& summary : must(workspace.list(query))) {
            ids << summary.id;
        }
        return ids.join(' ');
    }
};

/// Sets up a workspace into which the fixture checkout has been imported.
struct Imported : private Sandbox, Store {
    using Sandbox::path;
    using Sandbox::write;
    using Store::workspace;

    Checkout checkout{*this};
    ImportOutcome first = import(checkout.root());

    Imported() : Store(Sandbox::workspace()) {}
    ImportOutcome refresh() { return must(workspace.import(must(workspace.inputsToRefresh()))); }
    const Sandbox& sandbox() const { return *this; }
};

} // namespace faultline::test
