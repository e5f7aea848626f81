//! How far a transfer has got, and whom it could not seat.

use axum::response::IntoResponse;
use base::{Error, ids::PerformanceId, messages::some_of};
use leptos::prelude::*;
use ticketing::{
    allocations,
    halls::Place,
    orders::{Booking, Status},
    programme::performance,
    rescheduling::{Grounds, transfer, transfer::Progress},
};

use crate::{
    components::{Action, Heading, Notice, Pager, Table, Tone, back},
    islands::QuietRefresh,
    request::{Fields, Flash, Number, Reply, Search, Visit, WithParam, paths, say, t},
};

pub async fn page(visit: &Visit, id: PerformanceId, progress: Progress, fields: &Fields) -> Reply {
    let Search { after: Number(after), .. } = fields.read()?;
    let Progress { to, refund_until, announcement, moved, unseated, left, is_done, .. } = progress;
    let from = performance::load(visit.db(), id).await?;
    let listed = match is_done && unseated > 0 {
        true => Some(transfer::unseated(visit.db(), visit.actor()?, id, after.unwrap_or(0)).await?),
        false => None,
    };
    let sellers = some_of(allocations::open_of(visit.db(), id).await?.iter().map(|allocation| &allocation.seller));

    let page = visit.page(t!("transfer-title"), move || {
        let news = match (is_done, unseated) {
            (false, _) => t!("transfer-under-way", done = moved + unseated, all = moved + unseated + left),
            (true, 0) => t!("transfer-is-done"),
            (true, count) => t!("transfer-left-some", count),
        };
        let figures = [(t!("transfer-moved"), moved), (t!("transfer-unseated"), unseated), (t!("transfer-left"), left)];
        let figures = figures.map(|(name, count)| view! { <div><dt>{name}</dt><dd>{say(count)}</dd></div> });
        let allocated = (!sellers.is_empty()).then(|| {
            view! {
                <Notice tone=Tone::Warn>
                    <p>
                        {t!("transfer-allocations-stayed", sellers)}" "
                        <a href=paths::Allocations(id)>{t!("tab-allocations")}</a>
                    </p>
                </Notice>
            }
        });
        let remaining = listed.map(|listed| {
            let columns = [t!("desk-customer"), t!("seats"), t!("reference"), t!("column-action")];
            let rows = listed.items.iter().map(|booking| row(booking, to.id)).collect_view();
            view! {
                <h2>{t!("transfer-unseated")}</h2>
                <p>{t!("transfer-unseated-hint")}</p>
                <div class="actions">
                    <Action to=paths::TransferAgain(id) label=t!("transfer-try-again") />
                    <a class="button" href=paths::Transfer(id).with_param("elsewhere", "yes")>{t!("transfer-elsewhere")}</a>
                </div>
                <Table label=t!("transfer-unseated") columns>{rows}</Table>
                <Pager next=listed.next.map(|skip| skip.to_string()) />
            }
            .into_any()
        });
        let way_back = back(paths::Dashboard(id), t!("back-to-performance"));
        view! {
            <Heading title=t!("transfer-title") lead=say(&from) back=way_back>
                <a class="button" href=paths::Dashboard(to.id)>{t!("transfer-open-target")}</a>
                <a class="button" href=paths::Announcement(announcement)>{t!("transfer-open-calls")}</a>
            </Heading>
            <div class="form" data-stage=is_done.to_string()>
                <p>{t!("transfer-summary", time = to.starts_at, hall = to.hall.name, until = refund_until)}</p>
                <div class="card" id="news" role="status">
                    <p>{news}</p>
                    <dl class="figures plain roomy">{figures}</dl>
                </div>
                {allocated}
                {remaining}
                {(!is_done).then(|| view! { <QuietRefresh every=None /> })}
            </div>
        }
    });
    Ok(((!is_done).then_some([("refresh", "2")]), page?).into_response())
}

fn row(booking: &Booking, to: PerformanceId) -> AnyView {
    let (id, reference) = (booking.id, &booking.reference);
    let reach = [booking.phone.clone(), booking.email.as_ref().map(ToString::to_string)];
    let link = |href: String, label: String| {
        let about = format!("{label}: {}", t!("my-booking-in-a-label", reference));
        view! { <a class="button" href=href aria-label=about>{label}</a> }.into_any()
    };
    // An order that is being paid online can be moved by hand only once it is paid.
    let reseat = match booking.status == Status::AwaitingPayment && !booking.is_provisional() {
        true => view! { <span>{say(booking.shown_status())}</span> }.into_any(),
        false => link(paths::DeskMove(id).with_param("all", "yes").with_param("date", to), t!("transfer-find-seats")),
    };
    let refund = link(paths::DeskFullRefund(id).into(), super::caller::giving_up(booking));
    view! {
        <tr>
            <td>
                <a href=paths::DeskBooking(id)>{say(booking.shown_name())}</a>
                <small>{reach.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</small>
            </td>
            <td>{say(Place::list(booking.live_tickets().map(|ticket| &ticket.place)))}</td>
            <td><code>{reference.clone()}</code></td>
            <td><div class="actions">{reseat} {refund}</div></td>
        </tr>
    }
    .into_any()
}

/// For when seats have come free on the other date.
pub async fn try_again(paths::TransferAgain(id): paths::TransferAgain, visit: Visit) -> Reply {
    let before = transfer::progress(visit.db(), visit.actor()?, id).await?.ok_or(Error::NotFound("page"))?;
    if before.is_done && before.unseated > 0 && before.refund_until.utc() <= before.to.as_of {
        let anew = paths::Transfer(id).with_param("elsewhere", "yes").with_param("to", before.to.id);
        return Flash::info(t!("transfer-needs-new-deadline", until = before.refund_until)).see(anew);
    }
    let grounds = Grounds::because(&before.reason);
    let started = transfer::start(visit.db(), visit.actor()?, id, before.to.id, grounds).await?;
    let (after, moved_before) = (started.record, if started.replayed { before.moved } else { 0 });
    let flash = match after.moved - moved_before {
        0 if after.is_done => Flash::info(t!("transfer-none-more")),
        0 => Flash::good(t!("transfer-trying-again")),
        count => Flash::good(t!("transfer-some-more", count)),
    };
    flash.see(paths::Transfer(id))
}
