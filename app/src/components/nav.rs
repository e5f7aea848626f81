//! A row of links, in which the one for this page is marked.

use leptos::prelude::*;

/// A path and its label.
pub(super) type Link<'a> = (&'a str, String);

/// The link that leads nearest to `path`.
pub(super) fn nearest<'a, 'b>(links: &'a [Link<'b>], path: &str) -> Option<&'a Link<'b>> {
    let contains = |href: &str| {
        let page = href.split_once('?').map_or(href, |(page, _)| page);
        path.strip_prefix(page).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    links.iter().filter(|(href, _)| contains(href)).max_by_key(|(href, _)| href.len())
}

pub(super) fn nav_links(links: &[Link], path: &str) -> AnyView {
    let current = nearest(links, path).map(|(href, _)| *href);
    (links.iter().cloned())
        .map(|(href, label)| {
            view! {
                <a href=href.to_owned() aria-current=(current == Some(href)).then_some("true")>
                    {label}
                </a>
            }
        })
        .collect_view()
        .into_any()
}
