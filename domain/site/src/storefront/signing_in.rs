//! Signing up and in, and the mail and passwords that go with it.
//!
//! A school or a phone network puts many people behind one address, so an address's buckets are
//! large. Guessing is stopped by the small ones that each mail address has.

use std::net::IpAddr;

use accounts::{Account, Email, Extras, Login, NewAddress, SignUp};
use base::{
    Error, Result,
    actor::Actor,
    creation::Created,
    idempotency_key::IdempotencyKey,
    limits::{Caller, Rate},
};
use sqlx::PgConnection;

use super::{Storefront, batcher::Question};

const SIGNING_UP: Rate = Rate { name: "sign-up", burst: 300.0, per_second: 2.0 };
const SIGNING_IN: Rate = Rate { name: "sign-in", burst: 600.0, per_second: 10.0 };
/// At one account from one network.
const GUESSING: Rate = Rate { name: "guess", burst: 10.0, per_second: 1.0 / 20.0 };
/// Each neighbourhood's first tries at an account, which `GUESSING_FROM_ANYWHERE` does not count. So
/// however many strangers are guessing, its owner gets in.
const FIRST_TRIES: Rate = Rate { name: "first-tries", burst: 3.0, per_second: 1.0 / 1200.0 };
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

impl Storefront {
    /// The account behind a session, as it is now, if that session still counts.
    pub async fn resume(&self, login: Login) -> Result<Option<Account>> {
        match self.sessions.ask(login).await {
            Some(account) => Ok(account),
            None => Box::pin(accounts::resume(&self.db, login)).await,
        }
    }

    /// A resend signs in, so it must have the password too.
    pub async fn sign_up(
        &self,
        from: IpAddr,
        key: Option<&IdempotencyKey>,
        details: SignUp<'_>,
        extras: Extras<'_>,
        next: Option<&str>,
    ) -> Result<Created<Account>> {
        self.limiter.take(SIGNING_UP, &network(from)).await?;
        let SignUp { email, password, .. } = details;
        if let Some(record) = accounts::sign_up_once(&self.db, key, details, extras, next).await? {
            return Ok(Created { record, replayed: false });
        }
        match self.sign_in(from, email, password).await {
            Err(Error::WrongCredentials) => Err(Error::KeyReused),
            account => Ok(Created { record: account?, replayed: true }),
        }
    }

    pub async fn sign_in(&self, from: IpAddr, email: &str, password: &str) -> Result<Account> {
        self.limiter.take(SIGNING_IN, &network(from)).await?;
        let target = Email::identity(email);
        self.limiter.take(GUESSING, &format!("{} {target}", network(from))).await?;
        if self.limiter.take(FIRST_TRIES, &format!("{} {target}", neighbourhood(from))).await.is_err() {
            self.limiter.take(GUESSING_FROM_ANYWHERE, &target).await?;
        }
        accounts::sign_in(&self.db, email, password).await
    }

    pub async fn request_reset(&self, from: IpAddr, email: &str, next: Option<&str>) -> Result<()> {
        self.limiter.take(RESETTING, &network(from)).await?;
        self.limiter.take(MAILING, Email::parse(email)?.as_str()).await?;
        accounts::request_reset(&self.db, email, next).await
    }

    pub async fn resend_confirmation(&self, actor: Actor, next: Option<&str>) -> Result<Option<Email>> {
        self.limiter.take(MAILING, &actor.id.to_string()).await?;
        accounts::resend_confirmation(&self.db, actor, next).await
    }

    pub async fn change_address(
        &self,
        actor: Actor,
        password: &str,
        email: &str,
        next: Option<&str>,
    ) -> Result<Option<NewAddress>> {
        self.limiter.take(GUESSING, &actor.id.to_string()).await?;
        accounts::change_address(&self.db, actor, password, email, next).await
    }

    /// Tells a form that has set this password, and is sent again, from one that is wrong.
    pub async fn has_password(&self, actor: Actor, password: &str) -> bool {
        self.limiter.take(GUESSING, &actor.id.to_string()).await.is_ok()
            && accounts::require_password(&self.db, actor, password).await.is_ok()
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

pub(super) fn network(address: IpAddr) -> String {
    Caller { actor: None, address }.key()
}

/// One subscriber may have a whole IPv6 /48, and so 65,536 networks.
pub(super) fn neighbourhood(address: IpAddr) -> String {
    match address.to_canonical() {
        IpAddr::V4(address) => address.to_string(),
        IpAddr::V6(address) => format!("{:x}", address.to_bits() >> 80),
    }
}
