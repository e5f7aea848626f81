//! Which pages a viewer may open, by their routes' own policies, so that nobody is shown a link that would refuse them.

use std::{collections::HashMap, sync::LazyLock};

use axum::http::Method;
use base::actor::Actor;
use leptos::prelude::use_context;

use super::Policy;

static PAGES: LazyLock<HashMap<String, Policy>> = LazyLock::new(|| {
    let pages = crate::pages::routes().into_iter().filter(|route| route.method == Method::GET);
    pages.map(|route| (route.path, route.policy)).collect()
});

/// While a page is drawn. `route` is a path's `PATH`. Whether the record is of the viewer's shows is not asked.
pub fn may_open(route: &str) -> bool {
    PAGES.get(route).is_some_and(|policy| match policy.right.role() {
        Some(role) => use_context::<Actor>().is_some_and(|viewer| policy.admit(viewer, role).is_ok()),
        None => true,
    })
}
