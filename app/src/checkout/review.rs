//! The held seats and their total, before confirming.

use base::Error;
use leptos::{prelude::*, server_fn::ServerFn};
use serde::Deserialize;
use ticketing::{
    halls::Layout,
    orders::{Agreement, Quote, hold},
    programme::{Performance, Sale, performance},
};

use super::{ConfirmForm, actions::ReleaseSeats, notices};
use crate::{
    components::{Action, Empty, Heading, Hidden, Notice, SeatList, Tone, back},
    islands::Countdown,
    request::{Fields, Reply, Visit, paths, see},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct SentBack {
    seen: String,
}

pub async fn page(paths::Review(id): paths::Review, visit: Visit, fields: Fields) -> Reply {
    let customer = visit.actor()?;
    let performance = performance::get(visit.db(), Some(customer), id).await?;
    let map = fields.via().on(paths::SeatMap(id));
    let Some(hold) = hold::current(visit.db(), customer, id).await? else {
        return visit.page("No seats held", move || {
            view! {
                <div class="narrow">
                    <Heading title=performance.title lead=performance.starts_at.to_string() />
                    <Empty title="You are not holding any seats">
                        <p>
                            "If you have just confirmed, your tickets are under " <a href=paths::Bookings>"My bookings"</a>
                            "."
                        </p>
                        <a class="button primary" href=map>
                            "Choose seats"
                        </a>
                    </Empty>
                </div>
            }
        });
    };

    let layout = Layout::of(visit.db(), &performance.hall).await?;
    let Ok(quote) = Quote::of(&performance, layout.seats().filter(|(id, _)| hold.seats.contains(id))) else {
        return see(fields.via().on(paths::with_seats(paths::SeatMap(id), &hold.seats)));
    };
    let offered = quote.agreement(&performance);
    let seen: Agreement = serde_json::from_str(&fields.read::<SentBack>()?.seen).unwrap_or_default();
    let changes = changes(&performance, &seen.broken_by(&offered), &offered);
    let agreed = serde_json::to_string(&offered).map_err(Error::internal)?;
    let seats: Vec<_> = (quote.lines.into_iter())
        .map(|line| {
            let about = line.mark.map_or(line.category.clone(), |mark| format!("{} · {}", line.category, mark.label()));
            (line.place.to_string(), about, line.price)
        })
        .collect();
    let clock = if performance.sale() == Sale::Paused && hold.expires_at > performance.as_of {
        view! { <Notice>"The sale is paused. These seats stay yours, and you can confirm when it goes on."</Notice> }
            .into_any()
    } else {
        let seconds = (hold.expires_at - performance.as_of).num_seconds().max(0) as i32;
        let over = "Your hold has run out. You can still confirm, if nobody has taken the seats.".to_owned();
        view! { <Countdown seconds running="These seats are yours for".to_owned() over /> }.into_any()
    };
    let mailed_to = visit.account.as_ref().and_then(|account| account.email.as_ref());
    let terms = format!(
        "Your tickets go to {}. {}",
        mailed_to.map_or("your account", |email| email.as_str()),
        notices::cancelling(&performance),
    );

    visit.page("Review your seats", move || {
        view! {
            <div class="narrow">
                <Heading title="Review your seats" back=back(map, "Change seats") />
                {changes}
                {clock}
                <div class="card form">
                    <div>
                        <h2>{performance.title}</h2>
                        <p class="muted">{format!("{} · {}", performance.starts_at, performance.hall.name)}</p>
                    </div>
                    <SeatList seats total_label="To pay at the door" />
                    <p class="muted">{terms}</p>
                    <ConfirmForm
                        performance=id.to_string()
                        key=hold.key.as_str().to_owned()
                        agreed
                        via=fields.via().0.map(|channel| channel.to_string())
                        seats=hold.seats.iter().map(|seat| seat.0).collect()
                    />
                </div>
                <Action to=ReleaseSeats::url() label="Release these seats" class="link">
                    <Hidden name="performance" value=id.to_string() />
                </Action>
            </div>
        }
    })
}

/// `gone` is what the customer had agreed to and cannot have.
fn changes(performance: &Performance, gone: &Agreement, now: &Agreement) -> Option<AnyView> {
    let (time, amount) = (|time| performance.hall.time_zone.at(time), |minor| performance.currency.amount(minor));
    let lines = [
        (gone.total.filter(|total| *total >= 0).zip(now.total))
            .map(|(was, is)| format!("The total is now {}, not {}.", amount(is), amount(was))),
        gone.starts_at.map(|was| format!("It now starts on {}, not {}.", performance.starts_at, time(was))),
        gone.cancel_until
            .map(|was| format!("Cancelling now ends on {}, not {}.", performance.cancel_deadline(), time(was))),
        gone.marks.as_ref().map(|_| "A seat is now described differently. See the words under each.".to_owned()),
    ];
    let lines: Vec<_> = lines.into_iter().flatten().map(|line| view! { <li>{line}</li> }).collect();
    (!lines.is_empty()).then(|| {
        view! {
            <Notice tone=Tone::Warn>
                <p><strong>"Nothing is booked yet."</strong>" The box office changed this while you were looking. Confirm again if it still suits you."</p>
                <ul>{lines}</ul>
            </Notice>
        }
        .into_any()
    })
}
