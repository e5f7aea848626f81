//! Stripe's amounts are ISO minor units for most currencies, but not for all.

use base::money::{Currency, Money};
use ticketing::pricing::Method;

pub fn to_stripe(amount: Money) -> Option<i64> {
    amount.minor.checked_mul(Method::online_units(amount.currency)?)
}

pub fn from_stripe(amount: i64, currency: &str) -> Option<Money> {
    let currency = Currency::parse(currency).ok()?;
    let units = Method::online_units(currency)?;
    (amount % units == 0).then(|| currency.amount(amount / units))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_converted_exactly_or_not_at_all() {
        let sent = |code| to_stripe(Currency::parse(code).unwrap().amount(500));
        assert_eq!(["JPY", "EUR", "ISK", "MGA", "KWD"].map(sent), [Some(500), Some(500), Some(50_000), None, None]);
        assert_eq!([50_000, 50_001].map(|amount| from_stripe(amount, "isk").map(|each| each.minor)), [Some(500), None]);
    }

    #[test]
    fn a_card_is_offered_only_for_what_can_be_sent() {
        let is_offered = |code| Method::Card.takes(Currency::parse(code).unwrap().amount(500));
        assert_eq!(["JPY", "EUR", "ISK", "MGA", "KWD"].map(is_offered), [true, true, true, false, false]);
    }
}
