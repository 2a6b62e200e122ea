#pragma once

#include "models/domain/suites/testsuite.h"
#include "models/remote/schedulers/queue.h"

namespace faultline {

/// Reads a suite on this computer. It needs no workspace, so any thread can call it.
Result<TestSuitePtr> readLocalSuite(const SuiteSource& source);

/// Fetches the sources of a suite on the queue's machine, as a .tar.gz. The handler is called once, unless `context`
/// has been destroyed.
void fetchSuite(Queue& queue, const SuiteSource& source, QObject* context,
                std::function<void(const Result<QByteArray>&)> handler);
Result<TestSuitePtr> readFetchedSuite(const SuiteSource& source, const QByteArray& packed);

} // namespace faultline
