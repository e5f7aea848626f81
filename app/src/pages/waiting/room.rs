//! The waiting room. The page reloads itself by a header, so it needs no JavaScript, and each load
//! keeps the visitor's place. Where it can, an island asks in place of the reload.

use crate::request::say;
use crate::request::t;
use axum::response::IntoResponse;
use base::{Error, ids::PerformanceId};
use leptos::{prelude::*, server_fn::ServerFn};
use serde::Deserialize;
use ticketing::{
    programme::{Performance, Sale},
    waiting_room::{ABSENCE_SECONDS, Position},
};

use crate::{
    checkout::Next,
    components::{Action, Countdown, Done, Heading, Hidden, Notice, back},
    islands::QuietRefresh,
    problem::Problem,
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

    let page = visit.page(t!("room-page-title", performance), || {
        let sold_out = snapshot.is_sold_out_for(None).then(|| view! { <Notice>{t!("room-sold-out")}</Notice> });
        let next = match position {
            Position::Outside => {
                let href = paths::with_next(paths::SignIn, &fields.carry_choice(paths::WaitingRoom(id)));
                view! {
                    <a class="button primary large" href=href>
                        {t!("room-sign-in")}
                    </a>
                }
                .into_any()
            }
            Position::Early { .. } => view! { <p class="muted">{t!("room-ready")}</p> }.into_any(),
            _ => view! {
                <p class="muted">{t!("room-keep-open", seconds = ABSENCE_SECONDS)}</p>
                <LeaveButton performance=id />
            }
            .into_any(),
        };
        let standing = standing(performance, position);
        let is_queued = matches!(position, Position::Queued { .. });
        let stage = format!("{} {is_queued} {}", snapshot.stage(), sold_out.is_some());
        view! {
            <div class="narrow">
                <Heading
                    title=say(&performance.title)
                    lead=format!("{} · {}", say(performance.starts_at), performance.hall.name)
                    back=back(fields.via().on(paths::Show(performance.show_id)), t!("show-all-dates"))
                />
                {sold_out}
                <section class="card waiting" data-stage=stage>
                    <h2>{t!("room-title")}</h2>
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
                (Sale::Paused, _) => t!("room-paused"),
                (_, ..=1) => t!("room-about-a-minute"),
                (_, minutes) => t!("room-estimate", count = minutes),
            };
            view! {
                <div id="news" role="status">
                    <p>{t!("room-your-place")} <b class="waiting-place">{say(place)}</b></p>
                    <p>{estimate}</p>
                </div>
            }
            .into_any()
        }
        (_, Sale::OpensAt(time)) => {
            let seconds = (time.utc() - performance.as_of).num_seconds() as i32 + 1;
            view! {
                <Countdown seconds running=|left| t!("room-opens-in", left) over=t!("room-opening") />
                <p>{t!("room-by-lot", time)}</p>
            }
            .into_any()
        }
        _ => view! { <p>{t!("room-why")}</p> }.into_any(),
    }
}

#[component]
fn LeaveButton(performance: PerformanceId) -> impl IntoView {
    view! {
        <Action to=LeaveWaitingRoom::url() label=t!("room-leave") class="link">
            <Hidden name="performance" value=performance.to_string() />
        </Action>
    }
}

#[server(prefix = "/api/actions", endpoint = "leave-room")]
pub async fn leave_waiting_room(performance: PerformanceId) -> Result<Next, Problem> {
    let visit = Visit::current()?;
    visit.storefront().leave_waiting_room(visit.actor()?, performance).await?;
    Ok(Next(Done::LeftQueue.at(paths::WhatsOn)))
}
