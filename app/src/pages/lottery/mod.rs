//! A lottery for the public: entering it, and checking its draw.

mod enter;
mod entry_form;
mod results;

use base::limits::Lane::*;
use leptos::prelude::*;
use ticketing::lottery::{
    Lottery,
    results::{Entry, EntryStatus},
};

use crate::{
    components::{Badge, FileLink, Leaf, Tone},
    request::{Right::*, Route, paths, say, t},
};

pub fn routes() -> [Route; 5] {
    [
        Route::get(enter::page, Browsing, Anyone),
        Route::post(enter::submit, Holding, SignedIn),
        Route::post(enter::withdraw, Holding, SignedIn),
        Route::get(results::page, Browsing, Anyone),
        Route::get(results::list, Browsing, Anyone),
    ]
}

fn tone(standing: EntryStatus) -> Tone {
    match standing {
        EntryStatus::Won | EntryStatus::Accepted => Tone::Good,
        _ => Tone::Info,
    }
}

pub(super) fn badge(standing: EntryStatus) -> AnyView {
    view! { <Badge tone=tone(standing) text=say(standing.label()) /> }.into_any()
}

fn fact(label: String, value: impl IntoView + 'static) -> AnyView {
    view! { <dt>{label}</dt><dd>{value}</dd> }.into_any()
}

/// All that is published of it.
pub(super) fn facts(lottery: &Lottery) -> AnyView {
    let randomness = Some(lottery.randomness.clone()).filter(|words| !words.is_empty());
    let mut facts = vec![
        fact(t!("lottery-closes"), say(lottery.closes_at)),
        fact(t!("lottery-time-to-pay"), t!("lottery-hours", hours = lottery.hours_to_pay)),
        fact(t!("lottery-randomness"), randomness.unwrap_or_else(|| t!("lottery-randomness-unstated"))),
    ];
    if let Some(hash) = lottery.entries_hash.clone() {
        let (href, label) = (paths::LotteryList(lottery.id), t!("lottery-download-list", count = lottery.entries));
        facts.push(fact(t!("lottery-list"), view! { <FileLink href>{label}</FileLink> }));
        facts.push(fact(t!("lottery-hash"), view! { <code>{hash}</code> }));
    }
    facts.extend(lottery.seed.clone().map(|seed| fact(t!("lottery-seed"), view! { <code>{seed}</code> })));
    facts.extend(lottery.drawn_at.map(|time| fact(t!("lottery-drawn-at"), say(time))));
    view! { <dl class="facts lottery-facts">{facts}</dl> }.into_any()
}

/// For My bookings.
pub(super) fn entry_row((lottery, entry): &(Lottery, Entry)) -> AnyView {
    let (id, title, time, standing) = (lottery.id, say(&lottery.title), lottery.closes_at, badge(entry.standing));
    let about = t!("lottery-entry-in-brief", number = entry.number.to_string(), count = entry.wish.count, time);
    let label = format!("{}: {title}", t!("lottery-see"));
    view! {
        <li>
            <Leaf time />
            <div>
                <strong>{title}</strong>
                " "
                {standing}
                <p class="muted">{about}</p>
            </div>
            <a class="button" href=paths::Lottery(id) aria-label=label>{t!("lottery-see")}</a>
        </li>
    }
    .into_any()
}
