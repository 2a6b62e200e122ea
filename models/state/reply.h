#pragma once

#include "models/domain/base/result.h"

#include <functional>

namespace faultline {

/// Receives the result of a request, later and on the window's thread. A function that takes one also takes a
/// `context`, and drops the reply if that object has been destroyed by then.
template <class T = void>
using Reply = std::function<void(const Result<T>&)>;

} // namespace faultline
