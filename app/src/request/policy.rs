//! What a route declares about itself. The server's layers act on this, and never on a path.

use base::{
    Result,
    actor::{Actor, Role},
    limits::Lane,
};

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub lane: Lane,
    pub right: Right,
    pub audience: Audience,
    /// A success changes what the public sees, so every app forgets what it has cached.
    pub wipes_caches: bool,
    /// Each sending makes a new record. So a form that is drawn again after Back, and sent alike, is taken for a repeat.
    pub creates: bool,
    /// It refunds or changes settings, so on a site that takes money online a session needs a second factor.
    pub is_guarded: bool,
    /// It keeps to the caller's shows. Any other route for staff is closed to those who are limited to some.
    pub is_by_show: bool,
}

impl Policy {
    pub fn new(lane: Lane, right: Right) -> Self {
        Self {
            lane,
            right,
            audience: Audience::People,
            wipes_caches: false,
            creates: false,
            is_guarded: false,
            is_by_show: false,
        }
    }

    pub fn admit(self, actor: Actor, role: Role) -> Result<()> {
        if self.is_by_show { actor.require_for_some(role).map(drop) } else { actor.require(role) }
    }
}

/// The least that a caller must be. The operation may ask for more, such as owning the record.
#[derive(Clone, Copy, Debug)]
pub enum Right {
    Anyone,
    /// An account or a guest.
    Buyer,
    SignedIn,
    Door,
    Seller,
    Operator,
    Admin,
}

impl Right {
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Anyone => None,
            Self::Buyer => Some(Role::Guest),
            Self::SignedIn => Some(Role::Customer),
            Self::Door => Some(Role::Door),
            Self::Seller => Some(Role::Seller),
            Self::Operator => Some(Role::Operator),
            Self::Admin => Some(Role::Admin),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    /// Known by their session. A failure is a page.
    People,
    /// Known by a token or a session. A failure is JSON.
    Programs,
    /// Known by their session. A failure is a page for a plain form, and JSON for an island.
    FormsAndIslands,
}
