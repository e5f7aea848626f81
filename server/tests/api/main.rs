//! The binary, tested through HTTP.
