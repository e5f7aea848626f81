//! What passes between the API and a door that works without a network. Both ends use these types.

use serde::{Deserialize, Serialize};

/// Its words are in the request's language, and its times on the hall's clock.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(utoipa::ToSchema))]
pub struct KeptList {
    pub as_of: String,
    /// Before this, the performance is not today.
    pub admits_from: String,
    /// Delete the list then.
    pub keep_until: String,
    pub parties: Vec<KeptParty>,
}

/// A booking. One that is cancelled names nobody.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(utoipa::ToSchema))]
pub struct KeptParty {
    pub booking_id: String,
    pub name: String,
    pub reference: String,
    /// Its names, reading and reference as letters and digits, in lower case and hiragana, with spaces between them.
    pub search: String,
    /// In minor units.
    pub due: i64,
    /// What is due or paid, in words.
    pub balance: String,
    /// Its answers to questions, and the desk's note.
    pub notes: Vec<String>,
    /// False for an outside seller's customers, who are strangers to each other.
    pub arrives_together: bool,
    pub tickets: Vec<KeptTicket>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(utoipa::ToSchema))]
pub struct KeptTicket {
    pub id: String,
    /// The first 32 hexadecimal digits of the SHA-256 of its code.
    pub hash: String,
    /// The same, of codes that it had before it changed hands.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub void_hashes: Vec<String>,
    pub seat: String,
    /// Its type, with what that asks of the door.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// The friend who has it, and from whom.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holder: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked_in_at: Option<String>,
    /// Why it does not admit, if it is cancelled or awaits payment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct LateScans {
    /// The device's clock now. With it, the times of a device whose clock is wrong are put right.
    pub sent_at: Option<String>,
    /// Up to 100.
    pub scans: Vec<LateScan>,
}

/// It holds no code and names nobody, so it may stay on a phone after its list has left.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct LateScan {
    /// A UUID of the device's choosing. If it first tried a check-in and heard nothing, that `Idempotency-Key`.
    pub id: String,
    pub ticket_id: String,
    /// The ticket's, from the list.
    pub hash: String,
    /// When it was made, with an offset.
    pub at: String,
}
