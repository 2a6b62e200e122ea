#include "tests/support/runs.h"

#include "tests/support/files.h"

namespace faultline::test {

Observation observed(const QString& text)
{
    const QString head = text.section('\n', 0, 0);
    return {must(fromKey<Stage>(head.section(' ', 0, 0))), head.section("rc=", 1).toInt(),
            text.section('\n', 1).toUtf8()};
}

CellKey cellKeyOf(const QString& label)
{
    return {must(parseToolchain(label.section(", ", 0, 0))), label.section(", ", 1)};
}

Run runOf(const QString& cellKey, const QString& observation, const QString& env)
{
    static int count = 0;
    const QString id = QString::number(++count);
    return {.id = id, .cellKey = cellKeyOf(cellKey), .env = env, .observation = observed(observation), .job = id};
}

QString stateOf(const Matrix& matrix, const QString& cellKey)
{
    const Cell* cell = matrix.find(cellKeyOf(cellKey));
    if (!cell) {
        return "no such cell";
    }
    return keyOf(cell->state) + (cell->reason.isEmpty() ? "" : ": " + cell->reason);
}

} // namespace faultline::test
