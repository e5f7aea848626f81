//! Addresses for other sites. They start with the configured one, never with the request's `Host`.

use std::fmt::Display;

use base::picture::{Picture, Size};
use links::Links;

use super::paths;

pub fn public_url(links: &Links, path: impl Display) -> String {
    format!("{}{path}", links.generator.addresses.site.origin().ascii_serialization())
}

pub fn picture_url(links: &Links, picture: &Picture) -> String {
    public_url(links, paths::Picture(picture.digest.clone(), Size::Large))
}
