//! The customer's flow: `choose` seats on the map, hold them, `review` them and confirm. The buttons post to `actions`.

pub mod actions;
mod confirm_form;
pub use confirm_form::ConfirmForm;

#[cfg(feature = "ssr")]
mod chart;
#[cfg(feature = "ssr")]
mod choose;
#[cfg(feature = "ssr")]
mod notices;
#[cfg(feature = "ssr")]
mod review;
#[cfg(feature = "ssr")]
mod routes;
#[cfg(feature = "ssr")]
mod turn_back;
#[cfg(feature = "ssr")]
pub use routes::routes;
