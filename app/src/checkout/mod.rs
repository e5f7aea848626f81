//! The customer's flow: `choose` seats on the map, `hold` them, `review` them and `confirm`. In a busy sale, `waiting` comes first.
//!
//! Each step that changes something is a server function, beside the component whose form posts to it. A plain form
//! can do that, and so can an island. Each names its endpoint, because the default path differs between builds.

mod confirm;
mod follow;
pub use confirm::ConfirmForm;

#[cfg(feature = "ssr")]
pub(crate) mod action;
#[cfg(feature = "ssr")]
mod asking;
#[cfg(feature = "ssr")]
mod chart;
#[cfg(feature = "ssr")]
mod choose;
#[cfg(feature = "ssr")]
mod guest;
#[cfg(feature = "ssr")]
mod hold;
#[cfg(feature = "ssr")]
mod notices;
#[cfg(feature = "ssr")]
mod order_form;
#[cfg(feature = "ssr")]
mod picks;
#[cfg(feature = "ssr")]
mod presale;
#[cfg(feature = "ssr")]
mod prices;
#[cfg(feature = "ssr")]
mod review;
#[cfg(feature = "ssr")]
mod routes;
#[cfg(feature = "ssr")]
mod turn_back;
#[cfg(feature = "ssr")]
pub(crate) mod waiting;
#[cfg(feature = "ssr")]
pub use routes::routes;

/// What each server function answers with.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Next {
    /// The page to show next.
    pub path: String,
    /// The cookie with what that page says. The browser gets it as a header.
    flash: Option<String>,
}

#[cfg(feature = "ssr")]
impl Next {
    pub fn to(path: impl ToString) -> Self {
        Self { path: path.to_string(), flash: None }
    }

    pub fn saying(self, flash: crate::request::Flash) -> Self {
        Self { flash: Some(flash.cookie()), ..self }
    }
}
