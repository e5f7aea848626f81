//! What the colours and shapes on a map mean.

use leptos::prelude::*;
use ticketing::{
    halls::{Mark, Plan},
    programme::Performance,
};

use crate::request::{say, t};

fn fees(performance: &Performance) -> Vec<String> {
    let charged = |minor| (minor > 0).then(|| performance.currency.amount(minor));
    let tariff = &performance.terms.tariff;
    let each = charged(tariff.ticket_fee).map(|fee| t!("legend-ticket-fee", fee));
    each.into_iter().chain(charged(tariff.order_fee).map(|fee| t!("legend-order-fee", fee))).collect()
}

/// A colour or a shape, and its meaning.
pub struct Legend {
    categories: Vec<(String, Option<String>)>,
    marks: Vec<Mark>,
    states: Vec<(&'static str, String)>,
    fees: Vec<String>,
}

impl Legend {
    /// Each state is a class and its name. A performance adds its prices.
    pub fn new(plan: &Plan, performance: Option<&Performance>, states: &[(&'static str, String)]) -> Self {
        let priced = performance.filter(|performance| !performance.is_free);
        let categories = plan.categories().iter().map(|category| {
            let price = priced.map(|performance| Some(performance.with_fee(performance.price(&category.name)?)));
            (category.name.clone(), price.map(|price| price.map_or_else(|| t!("legend-unpriced"), say)))
        });
        let is_used = |mark: &Mark| plan.seats().iter().any(|seat| seat.mark == Some(*mark));
        Self {
            categories: categories.collect(),
            marks: Mark::ALL.into_iter().filter(is_used).collect(),
            states: if plan.has_seats() { states.to_vec() } else { Vec::new() },
            fees: priced.map(fees).unwrap_or_default(),
        }
    }

    pub fn view(self) -> impl IntoView {
        let categories = self.categories.into_iter().enumerate().map(|(index, (name, price))| {
            view! {
                <li>
                    <i class=format!("seat c{index}")></i>
                    {name}
                    {price.map(|price| view! { <b>{price}</b> })}
                </li>
            }
        });
        let marks = self.marks.into_iter().map(|mark| (mark.code(), say(mark.label())));
        let states = self.states.into_iter().chain(marks).map(|(class, name)| {
            view! {
                <li>
                    <i class=format!("seat {class}")></i>
                    {name}
                </li>
            }
        });
        view! {
            <div class="legend">
                <ul class="legend-categories" aria-label=t!("legend-categories")>
                    {categories.collect_view()}
                    {self.fees.into_iter().map(|words| view! { <li class="muted">{words}</li> }).collect_view()}
                </ul>
                <ul aria-label=t!("legend-key")>{states.collect_view()}</ul>
            </div>
        }
    }
}
