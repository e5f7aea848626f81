//! Signing up and in, and the mail and passwords that go with it.
//!
//! A school or a phone network puts many people behind one address, so an address's buckets are
//! large. Guessing is stopped by the small ones that each mail address has.

use std::net::IpAddr;

use sqlx::PgConnection;

use super::{Foyer, batcher::Question};
use crate::{
    Result,
    accounts::{self, Account, Email, Login, SignUp},
    actor::Actor,
    limits::{Caller, Rate},
};

const SIGNING_UP: Rate = Rate { name: "sign-up", burst: 300.0, per_second: 2.0 };
const SIGNING_IN: Rate = Rate { name: "sign-in", burst: 600.0, per_second: 10.0 };
/// At one account from one address. It refills more slowly than `GUESSING_FROM_ANYWHERE`, so that
/// one stranger cannot lock an account's owner out.
const GUESSING: Rate = Rate { name: "guess", burst: 10.0, per_second: 1.0 / 20.0 };
const GUESSING_FROM_ANYWHERE: Rate = Rate { name: "guess-anywhere", burst: 30.0, per_second: 1.0 / 10.0 };
const RESETTING: Rate = Rate { name: "reset", burst: 60.0, per_second: 1.0 / 5.0 };
/// Mail that anyone can have sent to one mail address.
const MAILING: Rate = Rate { name: "mail", burst: 5.0, per_second: 1.0 / 600.0 };

impl Question for Login {
    type Answer = Option<Account>;

    const IS_WORTH_WAITING_FOR: bool = false;

    async fn answer_all(
        connection: &mut PgConnection,
        logins: &[Self],
        _: impl FnMut() + Send,
    ) -> Result<Vec<Option<Self::Answer>>> {
        Ok(accounts::resume_all(connection, logins).await?.into_iter().map(Some).collect())
    }
}

impl Foyer {
    /// The account behind a session, as it is now, if that session still counts.
    pub async fn resume(&self, login: Login) -> Result<Option<Account>> {
        match self.sessions.ask(login).await {
            Some(account) => Ok(account),
            None => Box::pin(accounts::resume(&self.db, login)).await,
        }
    }

    pub async fn sign_up(&self, from: IpAddr, details: SignUp<'_>) -> Result<Account> {
        self.limiter.take(SIGNING_UP, &network(from)).await?;
        accounts::sign_up(&self.db, details).await
    }

    pub async fn sign_in(&self, from: IpAddr, email: &str, password: &str) -> Result<Account> {
        self.limiter.take(SIGNING_IN, &network(from)).await?;
        if let Ok(email) = Email::parse(email) {
            self.limiter.take(GUESSING, &format!("{} {email}", network(from))).await?;
            self.limiter.take(GUESSING_FROM_ANYWHERE, email.as_str()).await?;
        }
        accounts::sign_in(&self.db, email, password).await
    }

    pub async fn request_reset(&self, from: IpAddr, email: &str) -> Result<()> {
        self.limiter.take(RESETTING, &network(from)).await?;
        self.limiter.take(MAILING, Email::parse(email)?.as_str()).await?;
        accounts::request_reset(&self.db, email).await
    }

    pub async fn resend_confirmation(&self, actor: Actor) -> Result<()> {
        self.limiter.take(MAILING, &actor.id.to_string()).await?;
        accounts::resend_confirmation(&self.db, actor).await
    }

    pub async fn close_account(&self, actor: Actor, password: &str) -> Result<()> {
        self.limiter.take(GUESSING, &actor.id.to_string()).await?;
        crate::privacy::close_account(&self.db, actor, password).await
    }

    pub async fn change_password(&self, actor: Actor, current: &str, new: &str) -> Result<Account> {
        self.limiter.take(GUESSING, &actor.id.to_string()).await?;
        accounts::change_password(&self.db, actor, current, new).await
    }
}

fn network(address: IpAddr) -> String {
    Caller { actor: None, address }.key()
}
