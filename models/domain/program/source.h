#pragma once

#include "models/domain/base/enumnames.h"

namespace faultline {

enum class Language { Fortran, C, Cxx };
EnumNames<Language> enumNames(Language);

/// The programming model whose directives a program uses.
enum class Model { OpenMp, OpenAcc, Both };
EnumNames<Model> enumNames(Model);

/// The way in which a file's comments and directives are written. A `Plain` file has neither.
enum class Syntax { FreeFortran, FixedFortran, C, Cxx, Plain };

inline bool isCOrCxx(Syntax syntax)
{
    return syntax == Syntax::C || syntax == Syntax::Cxx;
}

/// One file of a reproducer.
struct SourceFile {
    QString name; ///< The name has no folder.
    QString text;
    QString flags; ///< These flags apply only when this file is compiled.

    bool operator==(const SourceFile&) const = default;
};

/// Returns the language of a file that is passed to a compiler, or nothing for headers, include files and data.
std::optional<Language> compiledLanguage(const QString& fileName);

/// Returns the usual file extension: ".f90", ".c" or ".cpp".
QString usualEnding(Language language);

/// Returns a file's syntax by its name. For headers and include files, the finding's `language` decides.
Syntax syntaxOf(const QString& fileName, Language language);

/// Returns the language whose compiler links the files: Fortran if any is Fortran, else C++ if any is C++, else C.
std::optional<Language> languageOf(const QList<SourceFile>& files);

/// Returns true if the file has an `include` line or an `#include` that names `name`.
bool includes(const SourceFile& file, const QString& name);

/// Returns the models whose directives occur in the files: OpenMP, OpenACC, both or neither.
QList<Model> modelsInDirectives(const QList<SourceFile>& files, Language language);

/// Returns the sorted directives and clauses that the files use, such as "map" and "target teams".
QStringList constructsOf(const QList<SourceFile>& files, Language language);

/// Returns the model of the files' directives or, if they have none, of the runtime library that they use.
Model modelOf(const QList<SourceFile>& files, Language language);

} // namespace faultline
