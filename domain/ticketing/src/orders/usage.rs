//! How much has been used of what is limited besides seats: a discount code, a presale, and ticket types.
//!
//! Uses are counted from the live bookings, so one that is cancelled or expires gives its use back.

use std::collections::HashMap;

use base::{Error, Result, error::Refusal, ids::AccountId, msg};
use sqlx::PgConnection;

use super::Pass;
use crate::{
    pricing::{DiscountCode, discount},
    programme::Performance,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    code: Option<DiscountCode>,
    /// What the request's presale code opens.
    pub pass: Option<Pass>,
    uses: i64,
    own_uses: i64,
    /// The live tickets of each limited type that was asked for.
    sold: HashMap<String, i64>,
}

impl Usage {
    pub fn has_discount(&self) -> bool {
        self.code.is_some()
    }

    pub fn block(&self) -> Option<&str> {
        self.pass.as_ref()?.block.as_deref()
    }
}

/// What an order would use.
pub(crate) struct Demand<'a> {
    /// Folded.
    pub code: Option<&'a str>,
    /// Folded. It may be the same as `code`, where a buyer has one field for both.
    pub presale: Option<&'a str>,
    /// One for each ticket that is not standard.
    pub types: Vec<&'a str>,
    pub customer: Option<AccountId>,
}

impl Demand<'_> {
    fn limited(&self, performance: &Performance) -> Vec<&str> {
        let is_limited =
            |name: &&str| performance.terms.tariff.ticket_type(name).is_some_and(|each| each.max_tickets.is_some());
        self.types.iter().copied().filter(is_limited).collect()
    }

    pub fn needs_locks(&self, performance: &Performance) -> bool {
        self.code.or(self.presale).is_some() || !self.limited(performance).is_empty()
    }

    /// Keeps others from using the same until the transaction ends.
    pub async fn lock(&self, tx: &mut PgConnection, performance: &Performance) -> Result<Usage> {
        if self.needs_locks(performance) {
            sqlx::query!("select id from discount_code where folded = $1 for no key update", self.code)
                .fetch_all(&mut *tx)
                .await?;
            if let Some(code) = self.presale {
                Pass::lock(tx, performance.id, code).await?;
            }
            sqlx::query!(
                "select name from ticket_type where performance_id = $1 and name = any($2) order by name for no key update",
                performance.id.0,
                self.limited(performance) as _,
            )
            .fetch_all(&mut *tx)
            .await?;
        }
        // Statements of their own, whose snapshots are taken after any wait.
        self.read(tx, performance).await
    }

    pub async fn read(&self, db: &mut PgConnection, performance: &Performance) -> Result<Usage> {
        let (mut usage, limited) = (Usage::default(), self.limited(performance));
        if self.code.is_some() {
            usage.code = discount::load(db, &[], self.code).await?.pop();
        }
        if let Some(code) = self.presale {
            usage.pass = Pass::find(&mut *db, performance.id, code).await?;
        }
        if let Some(code) = usage.code.as_ref().filter(|code| code.max_uses.or(code.max_uses_per_customer).is_some()) {
            // A guest's uses still count for that guest once an account has taken their bookings over.
            let counted = sqlx::query!(
                r#"select count(*) as "uses!",
                          count(*) filter (where customer_id = $2
                                              or order_id in (select coalesce(split_from, id) from booking
                                                              where guest_id = $2)) as "own_uses!"
                   from code_use where discount_code_id = $1"#,
                code.id.0,
                self.customer as _,
            );
            let counted = counted.fetch_one(&mut *db).await?;
            (usage.uses, usage.own_uses) = (counted.uses, counted.own_uses);
        }
        if !limited.is_empty() {
            let sold = sqlx::query!(
                r#"select ticket_type as "name!", count(*) as "count!" from ticket
                   where performance_id = $1 and ticket_type = any($2) and cancelled_at is null group by ticket_type"#,
                performance.id.0,
                limited as _,
            );
            usage.sold = sold.fetch_all(db).await?.into_iter().map(|row| (row.name, row.count)).collect();
        }
        Ok(usage)
    }

    /// Refuses unless there is enough left. Returns the code, if one was given.
    pub fn require_left<'u>(&self, performance: &Performance, usage: &'u Usage) -> Result<Option<&'u DiscountCode>> {
        for ticket_type in &performance.terms.tariff.ticket_types {
            let (name, Some(most)) = (&ticket_type.name, ticket_type.max_tickets) else { continue };
            let left = (i64::from(most) - usage.sold.get(name).unwrap_or(&0)).max(0);
            if self.types.iter().filter(|wanted| *wanted == name).count() as i64 > left {
                return Err(Refusal::TypeSoldOut.because(msg!("ticket-type-sold-out", name, count = left)));
            }
        }
        if self.code.is_none() {
            return Ok(None);
        }
        let fault = match &usage.code {
            Some(code) if code.is_good_for(performance.show_id, performance.id, performance.currency) => {
                if is_spent(code.max_uses_per_customer, usage.own_uses) {
                    msg!("code-used-by-you")
                } else if is_spent(code.max_uses, usage.uses) {
                    msg!("code-used-up")
                } else {
                    return Ok(Some(code));
                }
            }
            _ if usage.pass.is_some() && self.presale == self.code => return Ok(None),
            _ => msg!("code-not-valid"),
        };
        Err(Error::invalid("code", fault))
    }
}

pub(crate) fn is_spent(most: Option<i32>, uses: i64) -> bool {
    most.is_some_and(|most| uses >= i64::from(most))
}
