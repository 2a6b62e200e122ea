#include "models/domain/machine/compilerflags.h"

#include "models/domain/base/text.h"

namespace faultline {
namespace {

constexpr QStringView directivesOffPattern = uR"(-(?:[fq]no-(?:openmp|openacc)|nomp|noacc|h ?no(?:omp|acc)))";

} // namespace

bool isLibrary(const QString& word)
{
    static const QRegularExpression library(uR"(^-l(?!ist\b)\S|^[^-].*\.(?:a|so(?:\.\d+)*)$)"_s);
    return word.contains(library);
}

QString directivesOffOptionIn(const QString& commandLine)
{
    static const QRegularExpression option(u"(?<= )%1(?= |$)"_s.arg(directivesOffPattern));
    return option.match(commandLine).captured();
}

bool mentionsDirectivesOffOption(const QString& text)
{
    static const QRegularExpression option(uR"(%1\b(?!-))"_s.arg(directivesOffPattern));
    return text.contains(option);
}

} // namespace faultline
