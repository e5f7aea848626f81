//! A stored picture on a page.

use base::picture::{Picture, Size};
use leptos::prelude::*;

use crate::request::paths;

/// Without `alt` it is decoration.
#[component]
pub fn Image(
    picture: Picture,
    #[prop(default = Size::Small)] size: Size,
    #[prop(optional)] class: Option<&'static str>,
    #[prop(optional)] alt: String,
    /// It may be far down the page.
    #[prop(optional)]
    lazy: bool,
) -> impl IntoView {
    let (Picture { digest, width, height }, loading) = (picture, lazy.then_some("lazy"));
    view! { <img class=class loading=loading src=paths::Picture(digest, size) width=width height=height alt=alt /> }
}
