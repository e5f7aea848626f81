//! One line of a list to ring: whom, what to tell them, and the tick.

use base::{Result, hall_time::TimeZone, ids::AnnouncementId, msg};
use chrono::DateTime;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    announcements::{Kind, calls, calls::Call},
    halls::Place,
    orders,
    programme::Status,
    rescheduling,
    rescheduling::Change,
};

use crate::{
    components::{Hidden, Once},
    request::{Fields, Flash, Number, Reply, Visit, WithParam, language, paths, say, t},
};

pub struct Line {
    kind: Kind,
    call: Call,
    change: Option<Change>,
}

impl Line {
    pub async fn load(visit: &Visit, kind: Kind, call: Call) -> Result<Self> {
        let change = match kind {
            Kind::Postponed | Kind::Transferred => rescheduling::of_booking(visit.db(), call.booking.id).await?,
            Kind::Message | Kind::TimeChanged | Kind::Cancelled => None,
        };
        Ok(Self { kind, call, change })
    }

    /// From the booking as it stands, so that it is still right after a later change.
    fn news(&self) -> String {
        let booking = &self.call.booking;
        let news = match (self.kind, &self.change, booking.performance.status) {
            (Kind::Message, ..) => msg!("tell-message"),
            (.., Status::Cancelled) => msg!("tell-cancelled"),
            _ if booking.has_ended() => msg!("tell-booking-ended"),
            (_, Some(change), _) => change.outcome(booking),
            (.., Status::Postponed) => msg!("tell-postponed"),
            _ => msg!("tell-new-time", time = booking.performance.starts_at),
        };
        let is_a_seller = booking.kind == orders::Kind::Allocation;
        language::current().sentences([
            self.change.as_ref().map(|change| msg!("tell-was", time = change.was)),
            Some(news),
            self.change.as_ref().and_then(|change| change.offer(booking)).filter(|_| !is_a_seller),
            (booking.due().minor < 0).then(|| msg!("tell-owed", amount = booking.due().negated())),
            is_a_seller.then(|| msg!("tell-seller")),
        ])
    }

    fn seats(&self) -> String {
        let booking = &self.call.booking;
        let ended_at = booking.tickets.iter().filter_map(|ticket| ticket.cancelled_at).max();
        let ended_at = ended_at.filter(|_| booking.has_ended());
        let last_had = booking.tickets.iter().filter(|ticket| ticket.cancelled_at == ended_at);
        say(Place::list(last_had.map(|ticket| &ticket.place)))
    }

    /// `after` is the page that it is on.
    pub fn row(self, id: AnnouncementId, after: Option<u32>, clock: TimeZone) -> AnyView {
        let (news, seats) = (self.news(), self.seats());
        let Call { booking, was_refused, told } = self.call;
        let (name, reference) = (say(booking.shown_name()), booking.reference);
        let kind = (booking.kind != orders::Kind::Sale).then(|| say(booking.kind.label()));
        let notes = [booking.reading, kind, booking.language.map(|language| language.name())];
        let notes = Vec::from_iter(notes.into_iter().flatten().map(|note| view! { <small>{note}</small> }));
        let phone = match booking.phone {
            Some(phone) => {
                let dialled = format!("tel:{}", phone.replace(|letter: char| !matches!(letter, '0'..='9' | '+'), ""));
                view! { <a class="nowrap" href=dialled>{phone}</a> }.into_any()
            }
            None => view! { <span class="muted">{t!("calls-no-phone")}</span> }.into_any(),
        };
        let (class, label, full_label) = match told {
            Some(_) => ("button", t!("calls-untick"), t!("calls-untick-of", name, reference)),
            None => ("button primary", t!("calls-tick"), t!("calls-tick-of", name, reference)),
        };
        let seen = told.as_ref().map(|(_, at)| at.timestamp_micros().to_string());
        let told = told.map(|(name, at)| t!("calls-told-by", name, time = clock.at(at).without_year()));
        let after = after.map(|skip| view! { <Hidden name="after" value=skip.to_string() /> });
        view! {
            <tr id=format!("call-{}", booking.id)>
                <td><a href=paths::DeskBooking(booking.id)>{name}</a> {notes}</td>
                <td>{phone} {was_refused.then(|| view! { <small>{t!("calls-mail-refused")}</small> })}</td>
                <td class="own-line">
                    {seats} <small>{say(&booking.performance)}</small> <small><code>{reference}</code></small>
                </td>
                <td class="own-line">{news}</td>
                <td class="call-tick">
                    {told.map(|told| view! { <p>{told}</p> })}
                    <form class="no-print" method="post" action=paths::Call(id, booking.id)>
                        <Once />
                        {seen.map(|value| view! { <Hidden name="undo" value /> })}
                        {after}
                        <button class=class aria-label=full_label>{label}</button>
                    </form>
                </td>
            </tr>
        }
        .into_any()
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TickForm {
    /// The time of the tick to take back, in microseconds.
    undo: Option<i64>,
    after: Number<u32>,
}

pub async fn submit(paths::Call(id, booking): paths::Call, visit: Visit, fields: Fields) -> Reply {
    let TickForm { undo, after: Number(after) } = fields.read()?;
    let (db, actor) = (visit.db(), visit.actor()?);
    let page = paths::Announcement(id).with_param("after", after.map(|skip| skip.to_string()).unwrap_or_default());
    let outcome = match undo.map(|seen| DateTime::from_timestamp_micros(seen.max(0)).unwrap_or_default()) {
        None if calls::tick(db, actor, id, booking).await? => Ok(t!("calls-ticked")),
        None => Err(t!("calls-ticked-already")),
        Some(seen) if calls::untick(db, actor, id, booking, seen).await? => Ok(t!("calls-unticked")),
        Some(_) => Err(t!("calls-unticked-already")),
    };
    match outcome {
        Ok(news) => Flash::good(news).see(format!("{page}#call-{booking}")),
        // At the top of the page, where the notice is.
        Err(news) => Flash::info(news).see(page),
    }
}
