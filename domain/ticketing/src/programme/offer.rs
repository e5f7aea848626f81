//! What customers are told of a performance's prices before they order.

use base::{Result, money::Money};
use sqlx::PgPool;

use super::Performance;
use crate::pricing::TicketType;

impl Performance {
    /// What a ticket of this price costs.
    pub fn with_fee(&self, price: Money) -> Money {
        self.currency.amount(price.minor + self.ticket_fee(price).minor)
    }

    /// What an order of standard tickets at these prices costs.
    pub fn total_with_fees(&self, prices: impl IntoIterator<Item = Money>) -> Money {
        let tickets: i64 = prices.into_iter().map(|price| self.with_fee(price).minor).sum();
        self.currency.amount(if tickets == 0 { 0 } else { tickets + self.terms.tariff.order_fee })
    }

    /// Those that customers can pick for themselves, besides the standard one.
    pub fn public_types(&self) -> impl Iterator<Item = &TicketType> {
        self.terms.tariff.ticket_types.iter().filter(|each| !each.desk_only)
    }

    /// Whether it is worth asking for a discount code.
    pub async fn takes_codes(&self, db: &PgPool) -> Result<bool> {
        let exists = sqlx::query_scalar!(
            r#"select exists (select from discount_code
                              where is_active and ($1 = any(shows) or $2 = any(performances)
                                                   or cardinality(shows) + cardinality(performances) = 0)) as "exists!""#,
            self.show_id.0,
            self.id.0,
        );
        Ok(exists.fetch_one(db).await?)
    }
}
