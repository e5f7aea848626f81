//! A booking's rows of the ledger, and how its refunds stand.

use leptos::prelude::*;
use ticketing::{
    ledger::{Cause, Holding, Kind, refund::Status},
    orders::Booking,
    payments::history::{History, Refund, Row},
};

use crate::{
    components::{Action, Badge, Table, Tone},
    request::{paths, say, t},
};

/// Beyond so many rows, those that were written together are added up.
const MOST_IN_DETAIL: usize = 250;

/// The viewer may undo the payments of `holdings`.
pub fn tables(booking: &Booking, History { rows, refunds }: &History, holdings: &[Holding]) -> AnyView {
    let rows = if rows.len() > MOST_IN_DETAIL { added_up(rows) } else { rows.clone() };
    let ledger = rows.iter().any(|row| row.amount.minor != 0).then(|| {
        let rows = rows.iter().map(|each| row(booking, each, holdings)).collect_view();
        let columns = [t!("till-entry"), t!("till-recorded"), t!("till-sum")];
        view! {
            <h2>{t!("till-ledger")}</h2>
            <Table label=t!("till-ledger") columns>{rows}</Table>
        }
    });
    let refunds = (!refunds.is_empty()).then(|| {
        let rows = refunds.iter().map(|each| refund(booking, each)).collect_view();
        let columns = [t!("till-method"), t!("till-recorded"), t!("till-sum"), t!("status")];
        view! {
            <h2>{t!("till-refunds")}</h2>
            <Table label=t!("till-refunds") columns>{rows}</Table>
        }
    });
    (ledger, refunds).into_any()
}

fn added_up(rows: &[Row]) -> Vec<Row> {
    let sum = |together: &[Row]| {
        let mut sums: Vec<Row> = Vec::new();
        for row in together {
            let is_alike = |sum: &&mut Row| (sum.kind, sum.cause, sum.payment) == (row.kind, row.cause, row.payment);
            match sums.iter_mut().find(is_alike) {
                Some(sum) => (sum.amount.minor, sum.ticket) = (sum.amount.minor + row.amount.minor, None),
                None => sums.push(row.clone()),
            }
        }
        sums
    };
    rows.chunk_by(|a, b| a.at == b.at).flat_map(sum).collect()
}

fn row(booking: &Booking, row: &Row, holdings: &[Holding]) -> AnyView {
    let about = [
        (row.cause != Cause::Order).then(|| say(row.cause.label())),
        row.tender.map(|tender| say(tender.label())),
        row.ticket.and_then(|id| booking.ticket(id).ok()).map(|ticket| say(ticket.place.short())),
    ];
    let is_undoable = |holding: &&Holding| Some(holding.payment) == row.payment && !holding.tender.is_online();
    let undo = holdings.iter().find(is_undoable).filter(|_| row.kind == Kind::Payment && row.amount.minor > 0);
    let undo = undo.map(|holding| {
        view! { <Action to=paths::UndoPayment(booking.id, holding.payment) label=t!("till-undo") /> }
    });
    view! {
        <tr>
            <td>
                <strong>{say(row.kind.label())}</strong>
                <small>{Vec::from_iter(about.into_iter().flatten()).join(" · ")}</small>
            </td>
            <td>
                {row.staff.clone()}
                <small class="nowrap">{say(booking.performance.hall.time_zone.at(row.at))}</small>
            </td>
            <td>
                <div class="actions"><span class="nowrap">{say(row.amount)}</span>{undo}</div>
            </td>
        </tr>
    }
    .into_any()
}

fn refund(booking: &Booking, refund: &Refund) -> AnyView {
    let tone = match refund.status {
        Status::Requested | Status::Pending => Tone::Info,
        Status::RequiresAction => Tone::Warn,
        Status::Succeeded => Tone::Good,
        Status::Failed => Tone::Bad,
    };
    let text = say(refund.status.label());
    view! {
        <tr>
            <td>
                <strong>{say(refund.tender.label())}</strong>
                <small>{refund.reason.clone()}</small>
            </td>
            <td class="nowrap">{say(booking.performance.hall.time_zone.at(refund.at))}</td>
            <td class="nowrap">{say(refund.amount)}</td>
            <td><Badge tone text /></td>
        </tr>
    }
    .into_any()
}
