#pragma once

#include "models/domain/base/result.h"
#include "models/formats/suiteresults/resulttext.h"

#include <QXmlStreamReader>

#include <functional>

namespace faultline::suites {

/// Calls `visit` at each start and end of an element of a result file. `visit` may read on by itself. Characters that
/// XML forbids are replaced, since harnesses copy them from a test's output. An error starts with the number of a line.
Result<> forEachXmlTag(ResultText& text, const std::function<void(QXmlStreamReader&)>& visit);

} // namespace faultline::suites
