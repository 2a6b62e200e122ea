#pragma once

namespace faultline {

/// Makes SQLite's locks belong to its own descriptors. The POSIX locks that it uses otherwise are lost as soon as
/// anything in the process closes the file, as a file dialog does when it looks for an icon. Another process then takes
/// itself for the last user, and deletes the write-ahead log with the edits in it.
///
/// To be called before a database is opened. Throws `StoreError` if SQLite does not allow it.
void useLastingLocks();

} // namespace faultline
