//! An island has no catalogue. The server words its sentences, and leaves a blank for what only the browser knows.

pub const BLANK: &str = "{}";

pub fn fill(words: &str, value: impl ToString) -> String {
    words.replacen(BLANK, &value.to_string(), 1)
}
