//! A discount code, and what it takes off each ticket.

use base::{
    Result,
    ids::{DiscountCodeId, PerformanceId, ShowId},
    messages::Message,
    money::{Currency, Money},
    msg, text,
};
use serde::Serialize;
use sqlx::PgConnection;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Discount {
    /// Off the whole order.
    Amount(Money),
    Percent(i32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct DiscountCode {
    pub id: DiscountCodeId,
    pub code: String,
    pub discount: Discount,
    /// It is good for these shows and these dates. If both are empty, it is good for all.
    pub shows: Vec<ShowId>,
    pub performances: Vec<PerformanceId>,
    pub max_uses: Option<i32>,
    pub max_uses_per_customer: Option<i32>,
    pub is_active: bool,
    pub version: i32,
}

/// "Spring-27" and "ＳＰＲＩＮＧ ２７" are one code.
pub fn fold(typed: &str) -> String {
    text::search_key(typed)
}

/// Those that have one of `ids`, or the folded `code`. The newest first.
pub(crate) async fn load(
    db: &mut PgConnection,
    ids: &[DiscountCodeId],
    code: Option<&str>,
) -> Result<Vec<DiscountCode>> {
    let rows =
        sqlx::query!("select * from discount_code where id = any($1) or folded = $2 order by id desc", ids as _, code);
    let codes = rows.fetch_all(db).await?.into_iter().map(|row| DiscountCode {
        id: row.id,
        code: row.code,
        discount: match row.amount {
            Some(amount) => Discount::Amount(row.currency.amount(amount)),
            None => Discount::Percent(row.percent.unwrap_or(0)),
        },
        shows: row.shows,
        performances: row.performances,
        max_uses: row.max_uses,
        max_uses_per_customer: row.max_uses_per_customer,
        is_active: row.is_active,
        version: row.version,
    });
    Ok(codes.collect())
}

impl DiscountCode {
    pub fn scope(&self) -> Message {
        match (self.shows.len(), self.performances.len()) {
            (0, 0) => msg!("discount-for-all"),
            (shows, dates) => msg!("discount-for-some", shows, dates),
        }
    }

    pub fn limits(&self) -> Message {
        match (self.max_uses, self.max_uses_per_customer) {
            (None, None) => msg!("discount-no-limit"),
            (Some(all), None) => msg!("discount-limit-in-all", all),
            (None, Some(each)) => msg!("discount-limit-for-each", each),
            (Some(all), Some(each)) => msg!("discount-limit-both", all, each),
        }
    }

    pub fn state(&self) -> Message {
        if self.is_active { msg!("discount-is-on") } else { msg!("discount-is-off") }
    }
    pub fn is_good_for(&self, show: ShowId, performance: PerformanceId, currency: Currency) -> bool {
        let is_for_all = self.shows.is_empty() && self.performances.is_empty();
        let in_another_currency = matches!(self.discount, Discount::Amount(amount) if amount.currency != currency);
        self.is_active
            && !in_another_currency
            && (is_for_all || self.shows.contains(&show) || self.performances.contains(&performance))
    }
}

impl Discount {
    pub fn label(self) -> Message {
        match self {
            Self::Amount(amount) => msg!("discount-amount-off", amount),
            Self::Percent(percent) => msg!("discount-percent-off", percent),
        }
    }

    pub fn percent(self) -> Option<i32> {
        if let Self::Percent(percent) = self { Some(percent) } else { None }
    }

    /// Each ticket's share, in proportion to its price. The shares add up to the discount exactly, so the refunds of
    /// tickets that are cancelled one by one add up to what was paid.
    pub fn shares(self, prices: &[i64]) -> Vec<i64> {
        let total: i64 = prices.iter().sum();
        let off = match self {
            Self::Amount(amount) => amount.minor.min(total),
            Self::Percent(percent) => total * i64::from(percent) / 100,
        };
        let share_of_first = |sum: i64| (i128::from(off) * i128::from(sum) / i128::from(total.max(1))) as i64;
        let shares = prices.iter().scan(0, |before, price| {
            let share = share_of_first(*before + price) - share_of_first(*before);
            *before += price;
            Some(share)
        });
        shares.collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn shares_add_up_and_none_is_more_than_its_price(
            prices in prop::collection::vec(prop_oneof![0..4_i64, 0..1_000_000_000_i64], 1..50),
            off in prop_oneof![1..10_i64, 1..1_000_000_000_i64],
        ) {
            let shares = Discount::Amount(Currency::parse("JPY").unwrap().amount(off)).shares(&prices);
            prop_assert_eq!(shares.iter().sum::<i64>(), off.min(prices.iter().sum()));
            prop_assert!(shares.iter().zip(&prices).all(|(share, price)| (0..=*price).contains(share)));
        }
    }
}
