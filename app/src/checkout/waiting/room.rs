//! The waiting room. The page reloads itself by a header, so it needs no JavaScript, and each load
//! keeps the visitor's place. Where it can, an island asks in place of the reload.

use axum::response::IntoResponse;
use base::{Error, ids::PerformanceId};
use leptos::{prelude::*, server_fn::ServerFn};
use serde::Deserialize;
use ticketing::{
    orders::hold,
    programme::{Performance, Sale},
    waiting_room::{ABSENCE_SECONDS, GivenUp, Position},
};

use super::address_warning;
use crate::{
    checkout::Next,
    components::{Action, Countdown, Heading, Hidden, Notice, Preview, back},
    islands::QuietRefresh,
    problem::Problem,
    request::{Fields, Flash, Reply, Visit, paths, say, see, t},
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
        Ok(customer) => match visit.storefront().look_into_waiting_room(customer, id).await {
            Ok(Position::Inside { .. }) | Err(Error::Refused(..)) => return see(&map),
            position => position?,
        },
    };
    let is_holding = match visit.viewer() {
        // The shared snapshot spares the database, but may still show seats that were booked a moment ago.
        Some(me) if snapshot.is_held_by(me.id) => hold::current(visit.db(), me, id).await?.is_some(),
        _ => false,
    };
    let here = fields.carry_choice(paths::WaitingRoom(id));

    // A link to the seat map ends here for whoever draws its card.
    let preview = Preview::of_date(&visit, performance).await?;

    let page = visit.page(t!("room-page-title", performance), || {
        provide_context(preview);
        let sold_out = snapshot.is_sold_out_for(None).then(|| view! { <Notice>{t!("room-sold-out")}</Notice> });
        let hold = is_holding.then(|| hold_notice(fields.via().on(paths::Review(id))));
        let warning = address_warning(&visit, performance, &here);
        let (step, next) = match position {
            Position::Outside if visit.account.is_none() => ("signed-out", sign_in_button(&here)),
            Position::Outside => ("left", queue_again_button(id, fields.carry_choice(""))),
            Position::Early { .. } => {
                let words = if warning.is_some() { t!("room-be-here") } else { t!("room-ready") };
                ("early", view! { <p class="muted">{words}</p> }.into_any())
            }
            _ => {
                let advice = view! { <p class="muted">{t!("room-keep-open", seconds = ABSENCE_SECONDS)}</p> };
                ("queued", (advice, leave_button(id, t!("room-leave"))).into_any())
            }
        };
        let status = status_of(performance, position);
        // This page reloads itself, so the code is typed on another.
        let presale = (snapshot.has_presale && performance.sale() != Sale::Open).then(|| {
            let href = fields.via().on(format!("{}?date={id}", paths::EnterPresale(performance.show_id)));
            view! {
                <Notice>
                    <p>{t!("room-code-needs-no-turn")}</p>
                    <a class="button" href=href>
                        {t!("show-book-with-a-code")}
                    </a>
                </Notice>
            }
        });
        let stage = format!("{} {step} {:?}", snapshot.edition(), [sold_out.is_some(), is_holding, warning.is_some()]);
        view! {
            <div class="narrow">
                <Heading
                    title=say(&performance.title)
                    lead=format!("{} · {}", say(performance.starts_at), performance.hall.name)
                    back=back(fields.via().on(paths::Show(performance.show_id)), t!("show-all-dates"))
                />
                {hold}
                {warning}
                {sold_out}
                {presale}
                <section class="card waiting" data-stage=stage>
                    <h2>{t!("room-title")}</h2>
                    {status}
                    {next}
                </section>
                <QuietRefresh every=None />
            </div>
        }
    });
    Ok(([("refresh", position.ask_again_in_seconds())], page?).into_response())
}

fn status_of(performance: &Performance, position: Position) -> AnyView {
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

fn hold_notice(review: String) -> impl IntoView {
    view! {
        <Notice>
            <p>{t!("room-still-holding")}</p>
            <a class="button primary" href=review>
                {t!("list-review")}
            </a>
        </Notice>
    }
}

fn sign_in_button(here: &str) -> AnyView {
    view! {
        <a class="button primary large" href=paths::with_next(paths::SignIn, here)>
            {t!("room-sign-in")}
        </a>
    }
    .into_any()
}

fn queue_again_button(performance: PerformanceId, choice: String) -> AnyView {
    view! {
        <p>{t!("room-not-queued")}</p>
        <a class="button primary" href=paths::Bookings>
            {t!("my-bookings")}
        </a>
        <Action to=QueueAgain::url() label=t!("room-queue-again")>
            <Hidden name="performance" value=performance.to_string() />
            <Hidden name="choice" value=choice />
        </Action>
    }
    .into_any()
}

/// After a booking or after leaving, when opening the page takes no place. `choice` is that page's query.
#[server(prefix = "/api/actions", endpoint = "join-room")]
pub async fn queue_again(performance: PerformanceId, choice: Option<String>) -> Result<Next, Problem> {
    let visit = Visit::current()?;
    visit.storefront().enter_waiting_room(visit.actor()?, performance).await?;
    let choice = choice.filter(|query| query.starts_with('?') && query.bytes().all(|byte| byte.is_ascii_graphic()));
    Ok(Next::to(format!("{}{}", paths::WaitingRoom(performance), choice.unwrap_or_default())))
}

/// For the map, which is where a turn is spent.
#[component]
pub fn GiveUpTurn(performance: PerformanceId) -> impl IntoView {
    view! { <div class="give-up-turn">{leave_button(performance, t!("room-give-up-turn"))}</div> }
}

fn leave_button(performance: PerformanceId, label: String) -> impl IntoView {
    view! {
        <Action to=LeaveWaitingRoom::url() label class="link">
            <Hidden name="performance" value=performance.to_string() />
        </Action>
    }
}

#[server(prefix = "/api/actions", endpoint = "leave-room")]
pub async fn leave_waiting_room(performance: PerformanceId) -> Result<Next, Problem> {
    let visit = Visit::current()?;
    let flash = match visit.storefront().leave_waiting_room(visit.actor()?, performance).await? {
        Some(GivenUp::Place) => Flash::good(t!("done-left-queue")),
        Some(GivenUp::Turn) => Flash::good(t!("room-turn-given-up")),
        None => Flash::info(t!("room-had-no-place")),
    };
    Ok(Next::to(paths::WhatsOn).saying(flash))
}
