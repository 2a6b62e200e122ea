#pragma once

#include "models/domain/base/enumnames.h"

namespace faultline {

enum class Language { Fortran, C, Cxx };
EnumNames<Language> enumNames(Language);

enum class Model { OpenMp, OpenAcc, Both };
EnumNames<Model> enumNames(Model);

/// How a file's comments and directives are written.
enum class Syntax { FreeFortran, FixedFortran, C, Cxx, Plain };

struct SourceFile {
    QString name; ///< Without a folder.
    QString text;
    QString flags; ///< For compiling this file alone.

    bool operator==(const SourceFile&) const = default;
};

/// The language of a file that is handed to a compiler. Nothing for headers, include files and data.
std::optional<Language> compiledLanguage(const QString& fileName);

/// ".f90", ".c" or ".cpp".
QString usualEnding(Language language);

/// `language` is the finding's, and decides for headers and include files.
Syntax syntaxOf(const QString& fileName, Language language);

/// The language whose compiler links the files: Fortran if any is Fortran, else C++ if any is C++.
std::optional<Language> languageOf(const QList<SourceFile>& files);

/// Returns true if the file has an `include` line or an `#include` that names `name`.
bool includes(const SourceFile& file, const QString& name);

/// OpenMP, OpenACC, both or neither.
QList<Model> modelsInDirectives(const QList<SourceFile>& files, Language language);

/// The directives and clauses that the files use, sorted: "map", "target teams".
QStringList constructsOf(const QList<SourceFile>& files, Language language);

/// By the directives in the files, or without any, by the library that they use.
Model modelOf(const QList<SourceFile>& files, Language language);

} // namespace faultline
