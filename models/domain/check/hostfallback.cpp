#include "models/domain/check/hostfallback.h"

#include <QRegularExpression>

namespace faultline {
namespace {

constexpr QLatin1StringView hostMarker("ran_on_host");

} // namespace

bool saysRanOnHost(const QByteArray& output)
{
    static const QRegularExpression report(uR"(\b%1= *1\b)"_s.arg(hostMarker));
    return output.contains(QByteArrayView(hostMarker)) && QString::fromUtf8(output).contains(report);
}

bool isUnwantedHostFallback(const Observation& observation, const Check& check)
{
    if (!saysRanOnHost(observation.output)) {
        return false;
    }
    const bool isSymptom =
        std::ranges::any_of(check.symptoms, [](const QString& symptom) { return symptom.contains(hostMarker); });
    return !isSymptom || !showsSymptom(Classifier(check).classify(observation));
}

} // namespace faultline
