//! Booking without an account.
//!
//! A guest is an account that stands for one browser, so holds, keys and limits treat it as any other. Its order waits
//! for a mailed code or for a card payment, and until then its address counts as a stranger's.
//!
//! | Read | For |
//! | --- | --- |
//! | `order.rs` | Holding and ordering |
//! | `network.rs` | How much of a house strangers can keep |
//! | `code.rs` | Mailing the code, and checking it |
//! | `proof.rs` | What follows once the address is proved |
//! | `keys.rs` | Which bookings a browser or a link opens |
//! | `sign_in.rs` | Keeping the seats of a guest who signs in after all |

pub mod code;
pub mod keys;
mod network;
mod order;
mod proof;
mod sign_in;

pub use keys::Keys;
pub use network::Network;
pub use order::{Details, book, for_request, hold};
pub use proof::prove_by_link;
pub use sign_in::hand_over_holds;
