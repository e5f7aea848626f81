//! Which pages a viewer may open, by their routes' own policies, so that nobody is shown a link that would refuse them.

use std::{collections::HashMap, sync::OnceLock};

use axum::http::Method;
use base::actor::Actor;
use leptos::prelude::use_context;

use super::{Policy, Route};

static PAGES: OnceLock<HashMap<String, Policy>> = OnceLock::new();

/// Before any page is drawn.
pub(crate) fn learn_pages(routes: &[Route]) {
    let pages = routes.iter().filter(|route| route.method == Method::GET);
    PAGES.get_or_init(|| pages.map(|route| (route.path.clone(), route.policy)).collect());
}

/// While a page is drawn. `route` is a path's `PATH`. Whether the record is of the viewer's shows is not asked.
pub fn may_open(route: &str) -> bool {
    PAGES.get().and_then(|pages| pages.get(route)).is_some_and(|policy| match policy.right.role() {
        Some(role) => use_context::<Actor>().is_some_and(|viewer| policy.admit(viewer, role).is_ok()),
        None => true,
    })
}
