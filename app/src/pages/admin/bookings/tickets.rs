//! A booking's tickets, to tick and then move or cancel.

use leptos::prelude::*;
use ticketing::orders::{Booking, Status, Ticket};

use crate::{
    components::{Badge, Table, Tone},
    request::{WithParam, paths, say, t},
};

/// The ticks of so many fit in an address.
pub const PER_PAGE: usize = 100;

/// Those after the first `skip`. Where they are not all, none is ticked, lest a page be taken for the whole.
pub fn form(booking: &Booking, skip: usize) -> AnyView {
    let (id, total) = (booking.id, booking.tickets.len());
    let (skip, is_paged) = (if skip < total { skip } else { 0 }, total > PER_PAGE);
    let shown = booking.tickets.iter().skip(skip).take(PER_PAGE);
    let rows = shown.map(|ticket| row(booking, ticket, !is_paged)).collect_view();
    let columns = [t!("desk-seat"), t!("desk-category"), t!("desk-price"), t!("status")];
    let can_move = booking.status == Status::Confirmed || booking.is_provisional();
    let for_all = is_paged.then(|| {
        let count = booking.live_tickets().count();
        let link = |href: String, label: String| view! { <a href=href>{label}</a> };
        let move_all = can_move.then(|| link(paths::DeskMove(id).with_param("all", "yes"), t!("desk-move-all", count)));
        (move_all, link(paths::DeskCancel(id).with_param("all", "yes"), t!("desk-cancel-all", count)))
    });
    let actions = (!booking.has_ended()).then(|| {
        view! {
            <div class="actions">
                <button class="button" disabled=!can_move>{t!("desk-move-tickets")}</button>
                <button class="button" formaction=paths::DeskCancel(id)>{t!("desk-cancel-tickets")}</button>
                <span class="hint">{t!("desk-ticked-hint")}</span>
                {for_all}
            </div>
        }
    });
    let pager = is_paged.then(|| pager(booking, skip));
    view! {
        <form class="form" action=paths::DeskMove(id) autocomplete="off">
            {pager}
            <Table label=t!("desk-tickets") columns>{rows}</Table>
            {actions}
        </form>
    }
    .into_any()
}

fn pager(booking: &Booking, skip: usize) -> AnyView {
    let total = booking.tickets.len();
    let last = total.min(skip + PER_PAGE);
    let link = |after: usize, label: String| {
        let href = paths::DeskBooking(booking.id).with_param("after", after);
        view! { <a class="button" href=href>{label}</a> }
    };
    let earlier = (skip > 0).then(|| link(skip.saturating_sub(PER_PAGE), t!("desk-previous-page")));
    let later = (last < total).then(|| link(last, t!("next-page")));
    let range = t!("desk-tickets-range", first = skip + 1, last, total);
    view! { <div class="actions"><strong>{range}</strong>{earlier}{later}</div> }.into_any()
}

fn row(booking: &Booking, ticket: &Ticket, is_ticked: bool) -> AnyView {
    let (tone, text) = match (booking.status, ticket.cancelled_at, ticket.checked_in_at) {
        (Status::Expired, ..) => (Tone::Bad, say(booking.shown_status())),
        (_, Some(_), _) => (Tone::Bad, t!("desk-cancelled")),
        (Status::AwaitingPayment, ..) => (Tone::Warn, say(booking.shown_status())),
        (.., Some(_)) => (Tone::Info, t!("desk-checked-in")),
        _ => (Tone::Good, t!("desk-confirmed")),
    };
    let (is_live, value) = (ticket.cancelled_at.is_none(), ticket.id.to_string());
    view! {
        <tr>
            <td>
                <label class="check">
                    <input type="checkbox" name="ticket" value=value checked=is_live && is_ticked disabled=!is_live />
                    <span class="nowrap">{say(&ticket.place)}</span>
                </label>
                {ticket.handed_to.as_ref().map(|name| view! { <small>{t!("ticket-handed-to", name)}</small> })}
            </td>
            <td>{ticket.category.clone()}{ticket.ticket_type.clone().map(|name| view! { <small>{name}</small> })}</td>
            <td>{say(ticket.charge())}</td>
            <td><Badge tone text /></td>
        </tr>
    }
    .into_any()
}
