#pragma once

namespace faultline {

/// Gives freed memory back to the system now, and not half a second later. Between two large steps, that lowers the
/// peak.
void releaseFreedMemory();

} // namespace faultline
