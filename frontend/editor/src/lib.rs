//! The hall editor.
