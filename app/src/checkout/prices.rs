//! What the map's page says of money, besides the standard prices in its legend.

use base::{messages::Message, msg};
use leptos::prelude::*;
use ticketing::{
    halls::Plan,
    pricing::{Method, Prices},
    programme::Performance,
};

use crate::request::{say, t};

/// Nothing, where the legend has them all.
pub fn all_prices(performance: &Performance, plan: &Plan) -> Option<AnyView> {
    let terms = &performance.terms;
    if terms.tariff.on_the_day.is_empty() && performance.public_types().next().is_none() {
        return None;
    }
    let cost = |&minor: &i64| performance.with_fee(performance.currency.amount(minor));
    let rows_of = |name: String, in_advance: &Prices, on_the_day: &Prices| -> Vec<AnyView> {
        let rows = plan.categories().iter().filter_map(|category| {
            let price = cost(in_advance.get(&category.name)?);
            let price = match on_the_day.get(&category.name).map(cost) {
                Some(later) => t!("prices-in-advance-and-on-the-day", price, later),
                None => say(price),
            };
            let row = view! {
                <tr>
                    <th scope="row">{format!("{name} · {}", category.name)}</th>
                    <td>{price}</td>
                </tr>
            };
            Some(row.into_any())
        });
        rows.collect()
    };
    let mut rows = rows_of(t!("standard-ticket"), &terms.prices, &terms.tariff.on_the_day);
    rows.extend(performance.public_types().flat_map(|each| rows_of(each.name.clone(), &each.prices, &each.on_the_day)));
    let how = performance.public_types().next().map(|_| view! { <p class="hint">{t!("prices-types-come-next")}</p> });
    let details = view! {
        <details class="all-prices">
            <summary>{t!("prices-all")}</summary>
            <table class="bill">
                <tbody>{rows}</tbody>
            </table>
            {how}
        </details>
    };
    Some(details.into_any())
}

pub fn ways_to_pay(performance: &Performance, has_provider: bool) -> Message {
    let least = performance.total_with_fees([performance.lowest_price()]);
    match performance.ways_to_pay(least, has_provider) {
        ways if ways == [Method::Door] => msg!("checkout-pay-at-the-door"),
        ways => msg!("checkout-ways-to-pay", ways = Vec::from_iter(ways.into_iter().map(Method::label))),
    }
}
