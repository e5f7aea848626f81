//! Working out what each payment and refund was for. The ledger gives a rate of tax only to charges, so this goes
//! through a booking's rows and puts the money against the charges as they then stood.

use std::collections::{BTreeMap, HashMap};

use base::{
    Result,
    hall_time::HallTime,
    ids::{PaymentId, RefundId},
    messages::{Message, ToValue},
    msg,
};
use chrono::{DateTime, Utc};
use sqlx::PgConnection;

use super::{Contents, Handover, Line, Taxed};
use crate::{
    halls::Place,
    ledger::{Cause, Kind, Tender, refund::Status},
    orders,
    orders::{Booking, MAX_SEATS_PER_BOOKING},
    pricing::TaxRate,
};

/// This booking's part of a refund.
#[derive(Clone, Debug)]
pub struct Refunded {
    pub id: RefundId,
    pub at: HallTime,
    pub tender: Tender,
    pub status: Status,
    pub contents: Contents,
}

struct Row {
    at: DateTime<Utc>,
    kind: Kind,
    cause: Cause,
    amount: i64,
    tax_rate: Option<TaxRate>,
    tender: Option<Tender>,
    payment_id: Option<PaymentId>,
    paid_at: Option<DateTime<Utc>>,
    refund_id: Option<RefundId>,
    status: Option<Status>,
    zone: Option<String>,
    row_label: Option<String>,
    number: Option<String>,
    entry_number: Option<i32>,
    ticket_type: Option<String>,
    discount: Option<i64>,
}

type ByRate = BTreeMap<TaxRate, i64>;

/// What a charge is for.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Item {
    Ticket { place: Place, ticket_type: Option<String>, is_discounted: bool },
    Fees,
    CancelFee,
    Reduction,
}

/// What some money paid for. All is negative for money that went back.
#[derive(Default)]
struct Covered {
    items: Vec<(Item, TaxRate, i64)>,
    rates: ByRate,
}

#[derive(Default)]
struct Replay {
    charged: ByRate,
    paid: ByRate,
    /// The charges since money last moved.
    fresh: Vec<(Item, TaxRate, i64)>,
}

/// All that has come in, and each refund.
pub(super) async fn of(db: &mut PgConnection, booking: &Booking) -> Result<(Contents, Vec<Refunded>)> {
    let mut rows = sqlx::query_as!(
        Row,
        r#"select at as "at!", kind as "kind!", cause as "cause!", ledger.amount as "amount!", ledger.tax_rate, ledger.tender,
                  ledger.payment_id, payment.created_at as "paid_at?", refund_id, refund.status as "status?",
                  zone as "zone?", row_label as "row_label?", number as "number?", entry_number, ticket_type,
                  ledger.discount as "discount?"
           from ledger
           left join payment on payment.id = ledger.payment_id left join refund on refund.id = refund_id
           left join ticket on ticket.id = ticket_id left join seat on seat.id = ticket.seat_id
           where ledger.booking_id = $1 and not (kind = 'refund' and cause = 'correction' and ledger.amount < 0)
           order by ledger.id"#,
        booking.id.0,
    )
    .fetch_all(db)
    .await?;
    // The money of one transaction is for the charges of that transaction too. Fees are listed after tickets.
    for together in rows.chunk_by_mut(|row, next| row.at == next.at) {
        together.sort_by_key(|row| (row.tender.is_some(), row.kind == Kind::Fee));
    }

    let (currency, zone) = (booking.performance.currency, booking.performance.hall.time_zone);
    let (mut replay, mut received, mut refunds) = (Replay::default(), Covered::default(), Vec::new());
    let mut payments = BTreeMap::new();
    for row in &rows {
        let Some(tender) = row.tender else {
            replay.charge(row.item(), row.tax_rate.unwrap_or(booking.fee_tax_rate), row.amount);
            continue;
        };
        if let Some((id, status)) = row.refund_id.zip(row.status) {
            let covered = if status == Status::Failed { Covered::default() } else { replay.pay(-row.amount) };
            let at = zone.at(row.at);
            let handover = Handover { on: at.date(), tender, amount: currency.amount(row.amount) };
            refunds.push(Refunded {
                id,
                at,
                tender,
                status,
                contents: covered.written_out(booking, -1, vec![handover]),
            });
        } else {
            // A dispute takes a payment back, as undoing it does.
            let amount = if row.kind == Kind::Payment { row.amount } else { -row.amount };
            received.add(replay.pay(amount));
            *payments.entry((row.paid_at.unwrap_or(row.at), row.payment_id, tender)).or_insert(0) += amount;
        }
    }
    // What a part payment left unpaid may have been cancelled since.
    let listed: i64 = received.items.iter().map(|(.., amount)| amount).sum();
    if listed > payments.values().sum() && booking.balance.surplus() == 0 {
        received.add(replay.pay(0));
    }
    let handovers = payments.into_iter().filter(|(_, amount)| *amount != 0).map(|((at, _, tender), amount)| Handover {
        on: zone.at(at).date(),
        tender,
        amount: currency.amount(amount),
    });
    Ok((received.written_out(booking, 1, handovers.collect()), refunds))
}

impl Row {
    fn item(&self) -> Item {
        match (self.kind, self.cause, self.zone.clone(), self.row_label.clone(), self.number.clone()) {
            (Kind::Fee, Cause::CancelFee, ..) => Item::CancelFee,
            (Kind::Fee, ..) => Item::Fees,
            (_, _, Some(zone), Some(row), Some(number)) => Item::Ticket {
                place: Place::new(zone, row, number).entering(self.entry_number),
                ticket_type: self.ticket_type.clone(),
                is_discounted: self.discount.is_some_and(|discount| discount != 0),
            },
            _ => Item::Reduction,
        }
    }
}

impl Item {
    fn is_a_ticket(&self) -> bool {
        matches!(self, Self::Ticket { .. })
    }

    fn label(&self) -> Message {
        match self {
            Self::Ticket { place, ticket_type, is_discounted } => {
                let kind = ticket_type.as_ref().map_or(msg!("standard-ticket").to_value(), String::to_value);
                match is_discounted {
                    true => msg!("receipt-item-discounted-ticket", place, kind),
                    false => msg!("receipt-item-ticket", place, kind),
                }
            }
            Self::Fees => msg!("receipt-item-fees"),
            Self::CancelFee => Cause::CancelFee.label(),
            Self::Reduction => Cause::Goodwill.label(),
        }
    }
}

/// In the order in which they were first charged. A group's tickets, or more than a page holds, are summed by price.
fn lines(items: Vec<(Item, TaxRate, i64)>, booking: &Booking, sign: i64) -> Vec<Line> {
    let mut sums = HashMap::new();
    for (order, (item, rate, amount)) in items.into_iter().enumerate() {
        sums.entry((item, rate)).or_insert((order, 0_i64)).1 += sign * amount;
    }
    let mut sums: Vec<_> = sums.into_iter().filter(|(_, (_, amount))| *amount != 0).collect();
    sums.sort_by_key(|(_, (order, _))| *order);

    let tickets = sums.iter().filter(|((item, _), _)| item.is_a_ticket()).count();
    let is_summed = booking.kind == orders::Kind::Group || tickets > MAX_SEATS_PER_BOOKING;
    let (summed, single): (Vec<_>, Vec<_>) = (sums.into_iter())
        .map(|((item, rate), (_, amount))| (item, rate, booking.performance.currency.amount(amount)))
        .partition(|(item, ..)| is_summed && item.is_a_ticket());
    let mut lines = Line::by_price(summed.into_iter().map(|(_, rate, amount)| (amount, rate)));
    lines.extend(single.into_iter().map(|(item, rate, amount)| Line { what: item.label(), rate: Some(rate), amount }));
    lines
}

impl Replay {
    fn charge(&mut self, what: Item, rate: TaxRate, amount: i64) {
        *self.charged.entry(rate).or_default() += amount;
        self.fresh.push((what, rate, amount));
    }

    /// A part payment covers each rate in proportion. Money beyond the charges stays at the rates that it had.
    fn pay(&mut self, amount: i64) -> Covered {
        let paid = self.paid.values().sum::<i64>() + amount;
        let beyond = paid - self.charged.values().sum::<i64>();
        let before = std::mem::take(&mut self.paid);
        self.paid = if beyond < 0 {
            spread(paid, &self.charged)
        } else {
            plus(self.charged.clone(), 1, &spread(beyond, &plus(before.clone(), -1, &self.charged)))
        };
        Covered { items: std::mem::take(&mut self.fresh), rates: plus(self.paid.clone(), -1, &before) }
    }
}

fn plus(mut sums: ByRate, sign: i64, more: &ByRate) -> ByRate {
    for (&rate, amount) in more {
        *sums.entry(rate).or_default() += sign * amount;
    }
    sums
}

/// In proportion to the weights that are positive. The highest rate takes what rounding leaves, or all if there are none.
fn spread(amount: i64, weights: &ByRate) -> ByRate {
    let whole: i128 = weights.values().map(|&weight| i128::from(weight.max(0))).sum();
    if whole == 0 {
        return weights.keys().next_back().map(|&rate| (rate, amount)).into_iter().collect();
    }
    let share_of_first = |sum: i128| (i128::from(amount) * sum / whole) as i64;
    let shares = weights.iter().scan(0, |before, (&rate, &weight)| {
        let earlier = share_of_first(*before);
        *before += i128::from(weight.max(0));
        Some((rate, share_of_first(*before) - earlier))
    });
    shares.collect()
}

impl Covered {
    fn add(&mut self, more: Self) {
        self.items.extend(more.items);
        self.rates = plus(more.rates, 1, &self.rates);
    }

    /// `sign` is -1 for a refund, whose statement has positive amounts.
    fn written_out(self, booking: &Booking, sign: i64, handovers: Vec<Handover>) -> Contents {
        let currency = booking.performance.currency;
        let total: i64 = handovers.iter().map(|handover| handover.amount.minor).sum();
        let mut lines = lines(self.items, booking, sign);
        let rest = total - lines.iter().map(|line| line.amount.minor).sum::<i64>();
        let what = match (sign > 0, rest > 0) {
            (true, false) => msg!("receipt-item-not-paid"),
            (true, true) => msg!("receipt-item-other-payment"),
            (false, false) => msg!("receipt-item-not-refunded"),
            (false, true) => msg!("receipt-item-other-refund"),
        };
        lines.push(Line { what, rate: None, amount: currency.amount(rest) });
        lines.retain(|line| line.amount.minor != 0);

        let rates = (self.rates.into_iter().rev().filter(|(_, amount)| *amount != 0))
            .map(|(rate, amount)| Taxed::of(rate, currency.amount(sign * amount)));
        Contents { total: currency.amount(total), lines, rates: rates.collect(), handovers }
    }
}
