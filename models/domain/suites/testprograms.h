#pragma once

#include "models/domain/program/reproducer.h"

#include <QHash>

namespace faultline {

/// Finds, among all files of a suite, those that one test needs.
class TestPrograms
{
public:
    /// Each file is named by its path in the suite's folder.
    explicit TestPrograms(const QList<SourceFile>& files);

    struct Found {
        QList<SourceFile> files; ///< They are in compilation order, and have no folders unless they need them.
        QStringList paths;       ///< These are their paths in the suite.
        QStringList includeFolders;
        QString main; ///< This is the name that the test's own file has among `files`.
    };
    /// Returns the test's file with what it includes, the modules that it uses, and the source that goes with each of
    /// its headers. With `withNeighbours`, a test that has a folder to itself also gets that folder's other sources.
    Found of(const QString& path, bool withNeighbours) const;
    /// Returns true if the file has a main program, and is not a piece of Fortran that another file includes.
    bool isProgram(const QString& path) const { return m_programs.contains(path); }

private:
    /// Returns the path of the file that `from` means by an included name, or an empty string for a system header.
    QString included(const QString& from, const QString& name) const;
    QStringList helpersOf(const QStringList& paths) const;
    QStringList neighboursOf(const QString& path) const;

    QMap<QString, SourceFile> m_files;
    QHash<QString, QStringList> m_includes;    ///< These are the names that each file includes.
    QHash<QString, QStringList> m_pathsByName; ///< The keys are names without their folders.
    QHash<QString, QStringList> m_providers;   ///< These files define each Fortran module, and have no main program.
    QHash<QString, QStringList> m_sourcesByFolder;
    QSet<QString> m_programs;
};

} // namespace faultline
