#include "models/formats/comparisonjson.h"

#include "models/formats/json.h"

namespace faultline {
namespace {

void appendJsonString(const QString& text, QByteArray& json)
{
    const auto isPlain = [](QChar letter) {
        return letter >= u' ' && letter <= u'~' && letter != u'"' && letter != u'\\';
    };
    if (std::ranges::all_of(text, isPlain)) {
        json.append('"').append(text.toLatin1()).append('"');
    } else {
        // Escaping all but ASCII keeps a test's name from steering a terminal.
        json.append(QByteArrayView(Json(text).dump(-1, ' ', true, Json::error_handler_t::replace)));
    }
}

/// Appends one entry. It is written by hand because building a `Json` object for each takes ten times as long.
void appendDifference(const Comparison& comparison, const Comparison::Row& row, const Difference& pair,
                      QByteArray& json)
{
    const auto member = [&json](QByteArrayView key, const QString& value) {
        appendJsonString(value, json.append("    \"").append(key).append("\": "));
        json.append(",\n");
    };
    const ComparisonData& data = comparison.comparisonData;
    json.append("  {\n");
    member("id", comparison.idOf(row));
    member("target", comparison.targets[pair.targets].newer);
    member("change", keyOf(pair.change));
    member("old_target", comparison.targets[pair.targets].older);
    if (row.test < 0) {
        json.append("    \"suite\": null,\n");
    } else {
        member("suite", data.results->tests[row.test].suite);
    }
    json.append("    \"envs\": ").append(QByteArray::number(pair.after.envs - '0')).append(",\n");
    member("remark", keyOf(pair.remark));
    member("overall", keyOf(row.change));
    member("apart", row.isApart ? keyOf(data.packedMatrices[row.packedMatrix].apart) : QString());
    json.chop(2);
    json.append("\n  }");
}

} // namespace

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

void writeComparisonJson(const Comparison& comparison, const std::function<void(QByteArrayView)>& write)
{
    constexpr qsizetype pieceBytes = 1 << 16;
    QByteArray json = "[";
    QByteArrayView separator = "\n";
    for (const EnumName<Change>& change : enumNames(Change{})) {
        for (const Comparison::Row& row : comparison.rows) {
            for (const Difference& pair : comparison.differencesOf(row)) {
                if (pair.change == change.value) {
                    appendDifference(comparison, row, pair, json.append(std::exchange(separator, ",\n")));
                }
            }
            if (json.size() >= pieceBytes) {
                write(json);
                json.resize(0);
            }
        }
    }
    write(json.append(comparison.rows.isEmpty() ? "]\n" : "\n]\n"));
}

} // namespace faultline
