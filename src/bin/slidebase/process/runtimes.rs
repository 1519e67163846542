//! Settings for a program, where the defaults depend on the machine.

use std::ffi::OsString;
use std::path::Path;

/// Python writes UTF-8 only to a terminal, or where the locale says so. On Windows a pipe gets a
/// code page, in which an arrow or a line of a box is a crash. And a program that clears the
/// screen would print the codes of our own terminal.
pub const VARIABLES: [(&str, &str); 3] =
    [("PYTHONUTF8", "1"), ("PYTHONIOENCODING", "utf-8"), ("TERM", "dumb")];

/// UTF-8 for Java, before version 19 and from it on.
const JAVA_OPTIONS: [&str; 2] = ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"];
/// The most of a memory limit that is left to Java's own needs, outside its heap.
const MAX_JAVA_OVERHEAD_MIB: u32 = 256;

/// The command, with our options if it runs Java. They come first, so that the user's own win.
///
/// Java's default heap is a quarter of the machine's memory. It may then run out below
/// `memory_mib`, or let its garbage grow past that.
pub fn with_options(mut words: Vec<OsString>, memory_mib: u32) -> Vec<OsString> {
    if Path::new(&words[0]).file_stem().is_some_and(|name| name == "java") {
        let heap = memory_mib - (memory_mib / 4).min(MAX_JAVA_OVERHEAD_MIB);
        let heap = (heap > 0).then(|| format!("-Xmx{heap}m").into());
        words.splice(1..1, JAVA_OPTIONS.map(OsString::from).into_iter().chain(heap));
    }
    words
}
