//! People and programs that can sign in, and how they prove who they are.

// `sqlx.toml` names types by their crate.
extern crate self as accounts;

mod account;
mod address;
pub mod api_token;
mod confirm;
mod current_password;
mod email;
mod first_admin;
mod guest_bookings;
pub mod link_token;
pub mod password;
mod profile;
mod reset;
pub mod return_page;
pub mod second_factor;
pub mod show_limit;
mod sign_in;
mod sign_up;
pub mod staff;
pub mod unconfirmed;

pub use account::{Account, Login, load, resume, resume_all};
pub use address::{NewAddress, change_address};
pub use confirm::{account_to_confirm, confirm_address, resend_confirmation};
pub use current_password::require_password;
pub use email::Email;
pub use first_admin::{create_first_admin, first_admin_token};
pub use password::MIN_PASSWORD_LENGTH;
pub use profile::{Extras, change_profile};
pub use reset::{change_password, check_reset_link, request_reset, reset_password};
pub use sign_in::sign_in;
pub use sign_up::{SignUp, sign_up, sign_up_once};
