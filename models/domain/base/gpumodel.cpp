#include "models/domain/base/gpumodel.h"

#include "models/domain/base/enumnames.h"

#include <QHash>

namespace faultline {
namespace {

QStringList wordsMatching(const QRegularExpression& form, const QString& text)
{
    QStringList found;
    for (const QRegularExpressionMatch& match : form.globalMatch(text)) {
        found << match.captured().toUpper().remove(u' ').remove(u'-');
    }
    return found;
}

QStringList gpuModelsIn(const QString& text)
{
    static const QRegularExpression model(
        uR"((?<![a-z\d])(?:MI[ -]?\d{2,3}[AX]?|G[HB]\d{2,3}|[ABHLPV]\d{2,3}S?|RTX[ -]?A?\d{4}|[LT]4)(?![a-z\d]))"_s,
        anyCase);
    return wordsMatching(model, text);
}

/// Returns the GPU architectures that the text names or that its GPU models imply. Old drivers give an AMD GPU no
/// marketing name, so its architecture is all that can be compared.
QStringList architecturesIn(const QString& text)
{
    static const QRegularExpression architecture(uR"(gfx[\da-f]{3,4}|(?<![a-z])(?:sm_?\d{2,3}|cc\d{2,3}))"_s, anyCase);
    static const QHash<QString, QString> ofModel{
        {u"MI50"_s, u"GFX906"_s},   {u"MI60"_s, u"GFX906"_s},   {u"MI100"_s, u"GFX908"_s},  {u"MI210"_s, u"GFX90A"_s},
        {u"MI250"_s, u"GFX90A"_s},  {u"MI250X"_s, u"GFX90A"_s}, {u"MI300"_s, u"GFX942"_s},  {u"MI300A"_s, u"GFX942"_s},
        {u"MI300X"_s, u"GFX942"_s}, {u"MI325X"_s, u"GFX942"_s}, {u"MI350X"_s, u"GFX950"_s}, {u"MI355X"_s, u"GFX950"_s},
        {u"P100"_s, u"SM60"_s},     {u"V100"_s, u"SM70"_s},     {u"A100"_s, u"SM80"_s},     {u"H100"_s, u"SM90"_s},
        {u"H200"_s, u"SM90"_s},     {u"GH200"_s, u"SM90"_s},    {u"B200"_s, u"SM100"_s}};
    QStringList names = wordsMatching(architecture, text);
    names.replaceInStrings(u"_"_s, QString()).replaceInStrings(u"CC"_s, u"SM"_s);
    for (const QString& model : gpuModelsIn(text)) {
        if (ofModel.contains(model)) {
            names << ofModel[model];
        }
    }
    return names;
}

} // namespace

bool isOtherGpu(const Target& column, const QString& found)
{
    if (found.isEmpty()) {
        return false;
    }
    const QString named = QStringList{column.name, column.gpu, column.arch}.join(u' ');
    for (const auto read : {gpuModelsIn, architecturesIn}) {
        const QStringList wanted = read(named);
        const QStringList present = read(found);
        if (!wanted.isEmpty() && !present.isEmpty()) {
            // A column named "MI300" accepts both an MI300A and an MI300X.
            return std::ranges::none_of(present, [&](const QString& one) {
                return wanted.contains(one) ||
                       (one.back().isLetter() && one.startsWith(u"MI") && wanted.contains(one.chopped(1)));
            });
        }
    }
    return false;
}

} // namespace faultline
