//! The held seats and their total, before confirming.

use domain::{
    booking::hold,
    ids::PerformanceId,
    inventory::{Layout, performance},
};
use leptos::{prelude::*, server_fn::ServerFn};

use crate::{
    actions::ReleaseSeats,
    components::{Action, Empty, Heading, Hidden, SeatList},
    islands::{ConfirmForm, Countdown},
    web::{Fields, Path, Reply, Visit},
};

pub async fn page(visit: Visit, Path(id): Path<PerformanceId>, fields: Fields) -> Reply {
    let customer = visit.actor()?;
    let performance = performance::get(visit.db(), Some(customer), id).await?;
    let map = fields.via().on(format!("/performances/{id}"));
    let Some(hold) = hold::current(visit.db(), customer, id).await? else {
        return visit.page("No seats held", move || {
            view! {
                <div class="narrow">
                    <Heading title=performance.title lead=performance.starts_at.to_string() />
                    <Empty title="You are not holding any seats">
                        <p>
                            "If you have just confirmed, your tickets are under " <a href="/bookings">"My bookings"</a>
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
    let seats: Vec<_> = (layout.seats().filter(|(id, _)| hold.seats.contains(id)))
        .map(|(_, seat)| {
            let about = seat.mark.map_or(seat.category.clone(), |mark| format!("{} · {}", seat.category, mark.label()));
            (seat.place.to_string(), about, performance.price(&seat.category))
        })
        .collect();
    let seconds = (hold.expires_at - performance.as_of).num_seconds().max(0) as i32;
    let mailed_to = visit.account.as_ref().and_then(|account| account.email.as_ref());
    let terms = format!(
        "Your tickets go to {}. You can cancel until {}.",
        mailed_to.map_or("your account", |email| email.as_str()),
        performance.cancel_deadline(),
    );

    visit.page("Review your seats", move || {
        view! {
            <div class="narrow">
                <Heading title="Review your seats" back=(map, "Change seats".to_owned()) />
                <Countdown
                    seconds
                    running="These seats are yours for".to_owned()
                    over="Your hold has run out. You can still confirm, if nobody has taken the seats.".to_owned()
                />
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
