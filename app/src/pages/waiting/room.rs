//! The waiting room. The page reloads itself by a header, so it needs no JavaScript, and each load
//! keeps the visitor's place. Where it can, an island asks in place of the reload.

use axum::response::IntoResponse;
use base::{Error, text};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    programme::{Performance, Sale},
    waiting_room::{ABSENCE_SECONDS, Position},
};

use crate::{
    components::{Action, Done, Heading, Notice, back},
    islands::{Countdown, QuietRefresh},
    request::{Fields, Reply, Visit, paths, see},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Onward {
    then: String,
}

pub async fn page(paths::WaitingRoom(id): paths::WaitingRoom, visit: Visit, fields: Fields) -> Reply {
    let snapshot = visit.storefront().snapshots.view(None, id, &[]).await?;
    let onward = if fields.read::<Onward>()?.then == "list" {
        paths::WaitingList(id).to_string()
    } else {
        paths::SeatMap(id).into()
    };
    let (performance, map) = (&snapshot.performance, fields.carry_choice(onward));
    let position = match visit.actor() {
        _ if performance.terms.waiting_room.is_none() => return see(&map),
        Err(Error::SignedOut) => Position::Outside,
        // Its page tries again by itself, and so keeps the visitor's place.
        Err(outage) => return Err(outage.into()),
        Ok(customer) => match visit.storefront().enter_waiting_room(customer, id).await {
            Ok(Position::Inside { .. }) | Err(Error::Refused(..)) => return see(&map),
            position => position?,
        },
    };

    let page = visit.page(format!("Waiting room: {performance}"), || {
        let sold_out = snapshot.is_sold_out_for(None).then(|| {
            view! {
                <Notice>
                    "Every seat is booked or being held, but some may still come back. When it is your turn, you can join the waiting list."
                </Notice>
            }
        });
        let next = match position {
            Position::Outside => {
                let href = paths::with_next(paths::SignIn, &fields.carry_choice(paths::WaitingRoom(id)));
                view! {
                    <a class="button primary large" href=href>
                        "Sign in to take a place"
                    </a>
                }
                .into_any()
            }
            Position::Early { .. } => view! {
                <p class="muted">
                    "You are signed in and ready. Have this page open when the sale opens: it updates by itself."
                </p>
            }
            .into_any(),
            _ => view! {
                <p class="muted">
                    {format!(
                        "Keep this page open: it updates by itself. Reloading does no harm, and more tabs bring \
                         no more places. If it is closed or asleep for {ABSENCE_SECONDS} seconds, you lose your place.",
                    )}
                </p>
                <Action to=paths::LeaveRoom(id) label="Leave the queue" class="link" />
            }
            .into_any(),
        };
        let standing = standing(performance, position);
        let is_queued = matches!(position, Position::Queued { .. });
        let stage = format!("{} {is_queued} {}", snapshot.stage(), sold_out.is_some());
        view! {
            <div class="narrow">
                <Heading
                    title=performance.title.clone()
                    lead=format!("{} · {}", performance.starts_at, performance.hall.name)
                    back=back(fields.via().on(paths::Show(performance.show_id)), "All dates")
                />
                {sold_out}
                <section class="card waiting" data-stage=stage>
                    <h2>"Waiting room"</h2>
                    {standing}
                    {next}
                </section>
                <QuietRefresh />
            </div>
        }
    });
    let refresh = (position != Position::Outside).then(|| [("refresh", position.ask_again_in_seconds())]);
    Ok((refresh, page?).into_response())
}

fn standing(performance: &Performance, position: Position) -> AnyView {
    match (position, performance.sale()) {
        (Position::Queued { place, estimate_seconds }, sale) => {
            let estimate = match (sale, estimate_seconds.div_ceil(60)) {
                (Sale::Paused, _) => "The sale is paused for now. You keep your place.".to_owned(),
                (_, ..=1) => "About a minute to go.".to_owned(),
                (_, minutes) => format!("About {} to go.", text::count(minutes, "minute")),
            };
            view! {
                <div id="news" role="status">
                    <p>"Your place in the queue" <b class="waiting-place">{text::grouped(place)}</b></p>
                    <p>{estimate}</p>
                </div>
            }
            .into_any()
        }
        (_, Sale::OpensAt(time)) => {
            let seconds = (time.utc() - performance.as_of).num_seconds() as i32 + 1;
            view! {
                <Countdown seconds running="The sale opens in".to_owned() over="The sale is opening…".to_owned() />
                <p>
                    {format!(
                        "Everyone who is here on {time} gets a place by lot, so coming earlier makes no difference. \
                         Those who come later queue behind them.",
                    )}
                </p>
            }
            .into_any()
        }
        _ => view! { <p>"Many people want these seats, so a few shop at a time. Each account has one place."</p> }
            .into_any(),
    }
}

pub async fn leave(paths::LeaveRoom(id): paths::LeaveRoom, visit: Visit) -> Reply {
    visit.storefront().leave_waiting_room(visit.actor()?, id).await?;
    Done::LeftQueue.see(paths::WhatsOn)
}
