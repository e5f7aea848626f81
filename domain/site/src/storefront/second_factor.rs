//! Guessing at a second factor is slow, even for someone who has the password.

use accounts::{Account, second_factor, second_factor::Key};
use base::{Result, actor::Actor, limits::Rate};

use super::Storefront;

/// About one chance in a thousand for a day of guessing.
const TRIES: Rate = Rate { name: "second-factor", burst: 10.0, per_second: 1.0 / 300.0 };

impl Storefront {
    pub async fn prove_second_factor(&self, account: &Account, code: &str) -> Result<()> {
        let who = account.id.to_string();
        self.limiter.take(TRIES, &who).await?;
        second_factor::prove(&self.db, account.id, code).await?;
        self.limiter.give_back(TRIES, &who).await;
        Ok(())
    }

    pub async fn set_up_second_factor(
        &self,
        actor: Actor,
        password: &str,
        key: &Key,
        code: &str,
    ) -> Result<Option<Account>> {
        self.limiter.take(TRIES, &actor.id.to_string()).await?;
        second_factor::set_up(&self.db, actor, password, key, code).await
    }
}
