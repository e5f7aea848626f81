//! Who is asking. An operation that is not public takes an actor and checks it itself.

use crate::{Error, Result, ids::AccountId, messages::Message, msg};

/// In rising order: each role may do all that the one before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, sqlx::Type)]
#[sqlx(type_name = "role", rename_all = "snake_case")]
pub enum Role {
    Customer,
    Door,
    Operator,
    Admin,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Customer, Self::Door, Self::Operator, Self::Admin];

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
            Self::Customer => "customer",
            Self::Door => "door",
            Self::Operator => "operator",
            Self::Admin => "admin",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Actor {
    pub id: AccountId,
    pub role: Role,
}

impl Actor {
    pub fn is(self, role: Role) -> bool {
        self.role >= role
    }

    pub fn require(self, role: Role) -> Result<()> {
        if self.is(role) { Ok(()) } else { Err(Error::Forbidden) }
    }
}

/// For what is public, where the viewer may be signed out.
pub fn is_operator(viewer: Option<Actor>) -> bool {
    viewer.is_some_and(|actor| actor.is(Role::Operator))
}
