//! A show's dates as schema.org events, for search engines.

use leptos::{nonce::use_nonce, prelude::*};
use serde_json::{Value, json};
use ticketing::programme::{
    Sale, Status,
    listing::{Date, Listing},
};

use super::{credit, distinct};
use crate::request::{Visit, language, paths, picture_url, public_url, say};

/// The soonest, so that a long run's page stays light.
const MAX_EVENTS: usize = 50;
const MAX_PERFORMERS: usize = 10;

pub fn script(visit: &Visit, Listing { show, dates }: &Listing) -> Option<AnyView> {
    let (links, summary) = (visit.links(), show.summary(language::current()));
    let performers = performers(&say(&show.cast));
    let events = dates.iter().take(MAX_EVENTS).map(|date| {
        let (performance, url) = (&date.performance, public_url(links, paths::SeatMap(date.performance.id)));
        let status = match performance.status {
            Status::Postponed => "EventPostponed",
            Status::Cancelled => "EventCancelled",
            _ => "EventScheduled",
        };
        without_nulls(json!({
            "@context": "https://schema.org",
            "@type": "Event",
            "name": say(&show.title),
            "description": (!summary.is_empty()).then_some(&summary),
            "image": show.picture.as_ref().map(|picture| picture_url(links, picture)),
            "url": url,
            "startDate": performance.starts_at.rfc3339(),
            "endDate": performance.ends_at().rfc3339(),
            "doorTime": performance.doors_open_at().map(|time| time.rfc3339()),
            "eventStatus": format!("https://schema.org/{status}"),
            "location": { "@type": "Place", "name": performance.hall.name },
            "organizer": { "@type": "Organization", "name": visit.site.name, "url": public_url(links, paths::WhatsOn) },
            "performer": (!performers.is_empty()).then_some(&performers),
            "offers": offer(date, &url),
        }))
    });
    // Nothing is unescaped inside a script, and only a `<` can end one early.
    let data = Value::from_iter(events).to_string().replace('<', "\\u003c");
    let script = view! { <script type="application/ld+json" nonce=use_nonce() inner_html=data></script> };
    (!dates.is_empty()).then(|| script.into_any())
}

/// Those above the first empty line. The writer and the crew come after it, as in a printed programme.
fn performers(cast: &str) -> Vec<Value> {
    let names = cast.lines().take_while(|line| !line.is_empty()).map(|line| credit(line).1);
    let names = distinct(names.filter(|name| !name.is_empty()).take(MAX_PERFORMERS));
    names.into_iter().map(|name| json!({ "@type": "Person", "name": name })).collect()
}

/// The cheapest standard ticket, with its fees.
fn offer(date: &Date, url: &str) -> Option<Value> {
    let performance = &date.performance;
    let availability = match (performance.sale(), date.seats_left) {
        (Sale::Open, Some(0)) => Some("SoldOut"),
        (Sale::Open, Some(_)) => Some("LimitedAvailability"),
        (Sale::Open, None) => Some("InStock"),
        (Sale::OpensAt(_) | Sale::ByLottery(_), _) => None,
        _ => return None,
    };
    let price = performance.total_with_fees([performance.lowest_price()]);
    Some(without_nulls(json!({
        "@type": "Offer",
        "url": url,
        "price": price.figure().replace(',', ""),
        "priceCurrency": price.currency.code(),
        "availability": availability.map(|name| format!("https://schema.org/{name}")),
        "validFrom": performance.terms.sale_opens_at.map(|time| time.rfc3339()),
    })))
}

fn without_nulls(mut value: Value) -> Value {
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|_, field| !field.is_null());
    }
    value
}
