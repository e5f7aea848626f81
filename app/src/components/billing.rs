//! A date's doors, labels and notice, wherever the date is offered.

use leptos::prelude::*;
use ticketing::programme::Performance;

use super::Badge;
use crate::request::{say, t};

/// None for a date that has none of them.
pub fn billing(performance: &Performance) -> Option<AnyView> {
    let billing = &performance.terms.billing;
    let doors =
        performance.doors_open_at().map(|time| view! { <span>{t!("doors-open-at", clock = time.clock())}</span> });
    let labels: Vec<_> = billing.shown_labels().into_iter().map(|label| view! { <Badge text=say(label) /> }).collect();
    let notice = billing.notice.as_ref().map(|notice| view! { <p class="prose">{say(notice)}</p> });
    (doors.is_some() || !labels.is_empty() || notice.is_some())
        .then(|| view! { <div class="billing">{doors} {labels} {notice}</div> }.into_any())
}
