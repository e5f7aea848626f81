//! The apps and the worker are killed while money is on its way, against the stand-in for Stripe.

pub mod mass_refund;
pub mod payment;
pub mod refund;
mod shop;
