//! A message that stands out from the page.

use leptos::prelude::*;

pub use crate::request::Tone;

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Good => "good",
            Self::Warn => "warn",
            Self::Bad => "bad",
        }
    }
}

#[component]
pub fn Notice(#[prop(optional)] tone: Tone, children: Children) -> impl IntoView {
    let role = if matches!(tone, Tone::Warn | Tone::Bad) { "alert" } else { "status" };
    view! {
        <div class=format!("notice {}", tone.class()) role=role>
            {children()}
        </div>
    }
}
