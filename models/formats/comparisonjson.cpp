#include "models/formats/comparisonjson.h"

#include "models/formats/json.h"

namespace faultline {

QString totalsJson(const SuiteResults& results)
{
    Json list = Json::array();
    for (const SuiteResults::Total& total : results.totals()) {
        Json outcomes;
        for (const EnumName<TestOutcome>& word : enumNames(TestOutcome{})) {
            outcomes[word.key.toString().toStdString()] = total.counts[word.value];
        }
        list.push_back({{"toolchain", total.cellKey.toolchain.label()},
                        {"target", total.cellKey.target},
                        {"total", total.total},
                        {"passed", total.counts[TestOutcome::Pass]},
                        {"outcomes", outcomes}});
    }
    return QString::fromStdString(list.dump(2)) + u'\n';
}

QString comparisonJson(const Comparison& comparison)
{
    Json list = Json::array();
    for (const Difference& pair : comparison.differences) {
        Json& entry = list.emplace_back();
        entry["id"] = comparison.idOf(pair);
        entry["target"] = pair.newTarget;
        entry["change"] = keyOf(pair.change);
        entry["old_target"] = pair.oldTarget;
        entry["suite"] = pair.test < 0 ? Json() : Json(comparison.comparisonData.results->tests[pair.test].suite);
        entry["envs"] = pair.after.envs - '0';
        entry["remark"] = keyOf(pair.remark);
    }
    return QString::fromStdString(list.dump(2)) + u'\n';
}

} // namespace faultline
