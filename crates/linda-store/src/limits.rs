//! Every limit of the store's own. Those on paths and globs are in `linda-vfs`.

use std::time::Duration;

const MIB: usize = 1024 * 1024;

/// The `content` of one call.
pub const CONTENT_BYTES: usize = 10 * MIB;
/// Appends may grow a file to this size. A file is always read whole.
pub const FILE_BYTES: usize = 64 * MIB;
/// JSON can spell each byte of content with six.
pub const MESSAGE_BYTES: usize = 6 * CONTENT_BYTES + 4 * MIB;
pub const PATTERN_CHARS: usize = 500;
pub const NAMESPACE_BYTES: usize = 1024;
/// One answer of `ls`, `glob` or `grep`.
pub const PAGE_ITEMS: usize = 50_000;
pub const PAGE_BYTES: usize = 4 * MIB;
/// A statement, a wait for a lock, a search, or a request to a bucket.
pub const CALL_TIME: Duration = Duration::from_secs(30);
pub const CONNECT_TIME: Duration = Duration::from_secs(5);
