//! A sheet to print, for one date or a whole run, with the QR code of one channel's link.

use base::{
    Result,
    hall_time::HallTime,
    ids::{PerformanceId, ShowId},
    messages::{ToValue, Translated, Value},
};
use chrono::Datelike;
use leptos::prelude::*;
use site::{channels, channels::Owner};
use ticketing::{
    programme::{Performance, Sale, Status, performance, show},
    reports,
};

use super::channels::{Naming, fault_of, home, may_manage_links};
use crate::{
    components::{Notice, PrintButton, Qr, Tone},
    request::{Reply, Visit, paths, say, t},
};

/// More do not fit on the sheet, so a longer run gives only its first day and its last.
const MOST_DAYS: usize = 24;

struct Bill {
    /// What it is a poster of.
    name: Value,
    title: Translated,
    dates: Vec<Performance>,
    /// Why nothing can be booked.
    obstacle: Option<String>,
    /// Posters are printed ahead of publishing.
    warning: Option<String>,
}

impl Bill {
    async fn of_date(visit: &Visit, id: PerformanceId) -> Result<Self> {
        let date = performance::get(visit.db(), visit.viewer(), id).await?;
        let sale = date.sale();
        let is_off = matches!(sale, Sale::Cancelled | Sale::Postponed | Sale::Closed);
        Ok(Self {
            name: date.to_value(),
            title: date.title.clone(),
            obstacle: sale.obstacle().filter(|_| is_off).map(say),
            warning: (sale == Sale::Unpublished).then(|| t!("channels-of-a-draft")),
            dates: vec![date],
        })
    }

    /// The coming dates that the public can see, or its drafts while it has no others.
    async fn of_run(visit: &Visit, id: ShowId) -> Result<Self> {
        let title = show::get(visit.db(), visit.actor()?, id).await?.title;
        let mut dates = reports::dates_of_show(visit.db(), visit.actor()?, id).await?;
        dates.retain(|date| !date.has_started());
        let is_public = dates.iter().any(|date| date.status.is_going_ahead());
        dates.retain(|date| if is_public { date.status.is_going_ahead() } else { date.status == Status::Draft });
        Ok(Self {
            name: title.to_value(),
            title,
            obstacle: dates.is_empty().then(|| t!("poster-no-dates")),
            warning: (!is_public && !dates.is_empty()).then(|| t!("poster-of-drafts")),
            dates,
        })
    }

    fn when(&self) -> Option<AnyView> {
        let (first, last) = self.dates.first().zip(self.dates.last())?;
        let (when, details) = if self.dates.len() == 1 {
            let when = if first.status == Status::Postponed { say(first.when()) } else { spelled_out(first.starts_at) };
            let particulars = Vec::from_iter(first.particulars().into_iter().map(say)).join(" · ");
            (when, (!particulars.is_empty()).then(|| view! { <p>{particulars}</p> }.into_any()))
        } else {
            let (from, to) = (first.starts_at.date(), last.starts_at.date());
            (if from == to { say(from) } else { t!("poster-run", from, to) }, self.days())
        };
        Some(view! { <p class="playbill-when">{when}</p> {details} }.into_any())
    }

    fn days(&self) -> Option<AnyView> {
        let is_touring = self.halls().len() > 1;
        let start = |date: &Performance| {
            let hall = is_touring.then(|| date.hall.name.to_value());
            let labels = Vec::from_iter(hall.into_iter().chain(date.terms.billing.shown_labels()));
            let clock = date.starts_at.clock();
            if labels.is_empty() { clock } else { t!("poster-labelled-start", clock, labels) }
        };
        let days = self.dates.chunk_by(|a, b| a.starts_at.local().date() == b.starts_at.local().date()).map(|day| {
            let (name, starts) = (say(day[0].starts_at.day()), Vec::from_iter(day.iter().map(start)).join(" / "));
            view! { <li><b>{name}</b> " " {starts}</li> }
        });
        let days = Vec::from_iter(days);
        (days.len() <= MOST_DAYS).then(|| view! { <ul class="playbill-days">{days}</ul> }.into_any())
    }

    fn halls(&self) -> Vec<&str> {
        let mut halls = Vec::new();
        for name in self.dates.iter().map(|date| date.hall.name.as_str()) {
            if !halls.contains(&name) {
                halls.push(name);
            }
        }
        halls
    }

    fn halls_and_price(&self) -> String {
        let priced = self.dates.iter().filter(|date| !date.terms.prices.is_empty());
        let lowest = priced.map(|date| date.total_with_fees([date.lowest_price()])).reduce(|lowest, price| {
            if price.currency == lowest.currency && price.minor < lowest.minor { price } else { lowest }
        });
        let price = lowest.map(|price| t!("poster-from", price));
        Vec::from_iter([say(self.halls())].into_iter().chain(price)).join(" · ")
    }
}

/// "Thursday 1 April 2027, 19:00".
fn spelled_out(time: HallTime) -> String {
    let date = time.local().date();
    let (weekday, year) = (date.weekday().number_from_monday(), date.year().to_string());
    t!("poster-when", weekday, day = date.day(), month = date.month(), year, clock = time.clock())
}

pub async fn page<P: Naming>(path: P, visit: Visit) -> Reply {
    let (owner, id) = path.channel();
    let link = channels::get(visit.db(), visit.links(), visit.actor()?, (owner, id)).await?.link;
    let bill = match owner {
        Owner::Show(id) => Bill::of_run(&visit, id).await?,
        Owner::Date(id) => Bill::of_date(&visit, id).await?,
    };
    let addresses = &visit.links().generator.addresses;
    let (url, text, site) =
        (addresses.short_url(&link.code), addresses.short_text(&link.code), visit.site.name.clone());
    let dead = fault_of(&link).map(|status| t!("poster-link-is-dead", address = text, status));
    let manage = may_manage_links(&visit).then_some(paths::ManageLink(link.code));

    visit.page(t!("poster-of", what = bill.name), move || {
        let (when, place) = (bill.when(), bill.halls_and_price());
        let Bill { title, obstacle, warning, .. } = bill;
        let (obstacle, (list, back)) = (obstacle.or(dead), home(owner));
        let print = obstacle.is_none().then(|| view! { <PrintButton /> });
        let warning = warning.map(|warning| {
            view! { <div class="no-print"><Notice tone=Tone::Warn>{warning}</Notice></div> }
        });
        // It takes the place of the QR code, so that no printout invites anyone to a dead end.
        let invitation = match obstacle {
            Some(obstacle) => view! { <p role="alert"><strong>{obstacle}</strong></p> }.into_any(),
            None => view! {
                <Qr text=url label=t!("poster-qr", text) />
                <p>{t!("poster-choose")}<br /><strong>{text}</strong></p>
            }
            .into_any(),
        };
        view! {
            <div class="actions toolbar">
                <a class="back" href=list>{back}</a>
                {manage.map(|manage| view! { <a href=manage>{t!("channel-manage-link")}</a> })}
                {print}
            </div>
            {warning}
            <article class="playbill">
                <p class="playbill-house">{site}</p>
                <h1>{say(title)}</h1>
                {when}
                <p>{place}</p>
                {invitation}
            </article>
        }
    })
}
