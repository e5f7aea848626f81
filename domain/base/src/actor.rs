//! Who is asking. An operation that is not public takes an actor and checks it itself.

use tinyvec::ArrayVec;
use uuid::Uuid;

use crate::{
    Error, Result,
    ids::{AccountId, ShowId},
    messages::Message,
    msg,
};

/// In rising order: each role may do all that the one before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, sqlx::Type)]
#[sqlx(type_name = "role", rename_all = "snake_case")]
pub enum Role {
    /// Books without an account. It stands for one browser, and nobody can sign in as one.
    Guest,
    Customer,
    Door,
    Seller,
    Operator,
    Admin,
}

impl Role {
    /// Those that an account can be given.
    pub const ALL: [Self; 5] = [Self::Customer, Self::Door, Self::Seller, Self::Operator, Self::Admin];

    pub fn parse(name: &str) -> Result<Self> {
        Self::ALL
            .into_iter()
            .find(|role| role.name() == name)
            .ok_or_else(|| Error::invalid("role", msg!("unknown-role")))
    }

    pub fn label(self) -> Message {
        msg!("role", role = self.name())
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Guest => "guest",
            Self::Customer => "customer",
            Self::Door => "door",
            Self::Seller => "seller",
            Self::Operator => "operator",
            Self::Admin => "admin",
        }
    }
}

/// The shows for which a role holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shows(Option<ArrayVec<[Uuid; Self::MOST]>>);

impl Shows {
    pub const ALL: Self = Self(None);
    pub const MOST: usize = 10;

    /// For `$1::uuid[] is null or show_id = any($1)`.
    pub fn only(&self) -> Option<&[Uuid]> {
        self.0.as_deref()
    }

    pub fn contains(&self, show: ShowId) -> bool {
        self.only().is_none_or(|shows| shows.contains(&show.0))
    }
}

impl From<Option<Vec<Uuid>>> for Shows {
    fn from(only: Option<Vec<Uuid>>) -> Self {
        Self(only.map(|shows| shows.into_iter().take(Self::MOST).collect()))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Actor {
    pub id: AccountId,
    pub role: Role,
    pub shows: Shows,
}

impl Actor {
    pub fn new(id: AccountId, role: Role) -> Self {
        Self { id, role, shows: Shows::ALL }
    }

    /// For the whole site. So whatever does not ask about a show is closed to staff who are limited to some.
    pub fn is(self, role: Role) -> bool {
        self.role >= role && (role <= Role::Customer || self.shows == Shows::ALL)
    }

    pub fn is_guest(self) -> bool {
        self.role == Role::Guest
    }

    pub fn is_for(self, role: Role, show: ShowId) -> bool {
        self.role >= role && self.shows.contains(show)
    }

    pub fn require(self, role: Role) -> Result<()> {
        allow(self.is(role))
    }

    pub fn require_for(self, role: Role, show: ShowId) -> Result<()> {
        allow(self.is_for(role, show))
    }

    /// For any show at all. The caller keeps to those that it returns.
    pub fn require_for_some(self, role: Role) -> Result<Shows> {
        allow(self.role >= role).map(|()| self.shows)
    }
}

fn allow(is_allowed: bool) -> Result<()> {
    if is_allowed { Ok(()) } else { Err(Error::Forbidden) }
}

/// For what is public, where the viewer may be signed out.
pub fn is_operator_for(viewer: Option<Actor>, show: ShowId) -> bool {
    viewer.is_some_and(|actor| actor.is_for(Role::Operator, show))
}
