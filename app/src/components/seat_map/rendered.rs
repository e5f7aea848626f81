//! HTML that a component has rendered, kept so that it need not be rendered again.

use std::sync::Arc;

use leptos::{
    attr::any_attribute::AnyAttribute,
    prelude::*,
    tachys::{
        hydration::Cursor,
        no_attrs,
        view::{Position, PositionState},
    },
};

/// What may follow a map on its page. Leptos sizes a page's buffer without what is inside an island, and a buffer
/// that grows after the map has been written copies the map.
const REST_OF_THE_PAGE: usize = 16 * 1024;

/// Cheap to clone. As a child in a view it is copied into the page once, where `inner_html` copies it twice.
#[derive(Clone, Default)]
pub(super) struct Rendered(Arc<str>);

impl Rendered {
    pub fn of(view: impl IntoView) -> Self {
        Self(view.to_html().into())
    }

    /// For an element's `inner_html`.
    pub fn html(self) -> Arc<str> {
        self.0
    }
}

/// One after another.
impl FromIterator<Self> for Rendered {
    fn from_iter<I: IntoIterator<Item = Self>>(pieces: I) -> Self {
        Self(Vec::from_iter(pieces.into_iter().map(Self::html)).concat().into())
    }
}

impl RenderHtml for Rendered {
    type AsyncOutput = Self;
    type Owned = Self;

    const MIN_LENGTH: usize = 0;

    fn html_len(&self) -> usize {
        self.0.len()
    }

    fn to_html_with_buf(self, page: &mut String, position: &mut Position, _: bool, _: bool, _: Vec<AnyAttribute>) {
        page.reserve(self.0.len() + REST_OF_THE_PAGE);
        page.push_str(&self.0);
        *position = Position::NextChild;
    }

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }

    fn hydrate<const FROM_SERVER: bool>(self, _: &Cursor, _: &PositionState) {}

    fn into_owned(self) -> Self {
        self
    }
}

/// Only the server draws it, so there is nothing to build in a browser.
impl Render for Rendered {
    type State = ();

    fn build(self) {}

    fn rebuild(self, (): &mut ()) {}
}

no_attrs!(Rendered);
