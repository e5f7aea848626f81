//! HTML that a component has rendered, kept so that it need not be rendered again.

use std::sync::Arc;

use leptos::prelude::*;

/// Cheap to clone.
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
