//! The audit entry for a change of a performance's terms.

use std::collections::BTreeSet;

use base::{
    audit::{Action, Entry, Field},
    messages::{Message, ToValue, Value},
    msg,
};
use ticketing::{
    pricing::Prices,
    programme::{Performance, Room},
    scheduling::with_billing,
};

pub(super) fn describe(old: &Performance, new: &Performance) -> Entry {
    let room = |room: Option<Room>| {
        room.map_or(msg!("none"), |Room { shoppers, minutes }| msg!("room-terms", shoppers, minutes))
    };
    let (before, after) = (&old.terms, &new.terms);
    let entry = Entry::new(Action::ChangedPerformance, new.id.0, new)
        .change(Field::Start, old.starts_at, new.starts_at)
        .change(Field::Minutes, before.minutes, after.minutes)
        .change(Field::SaleOpens, before.sale_opens_at, after.sale_opens_at)
        .change(Field::SaleCloses, before.sale_closes_at, after.sale_closes_at)
        .change(Field::CancellingUntil, before.cancel_until, after.cancel_until)
        .change(Field::Limit, or_none(before.max_seats_per_customer), or_none(after.max_seats_per_customer))
        .change(Field::NeedsAConfirmedAddress, before.needs_confirmed_email, after.needs_confirmed_email)
        .change(Field::RefusesSingleGaps, before.no_single_gaps, after.no_single_gaps)
        .change(Field::TakesGuests, before.guests, after.guests)
        .change(Field::AllowsHandingOn, before.allows_handing_on, after.allows_handing_on)
        .change(Field::WaitingRoom, room(before.waiting_room), room(after.waiting_room));
    with_billing(with_tariff(with_prices(entry, old, new), old, new), &before.billing, &after.billing)
}

fn with_prices(entry: Entry, old: &Performance, new: &Performance) -> Entry {
    let entry = new.terms.prices.keys().fold(entry, |entry, name| {
        let in_advance = |of: &Performance| {
            of.terms.prices.get(name).copied().or(of.is_free.then_some(0)).map(|minor| of.currency.amount(minor))
        };
        let on_the_day =
            |of: &Performance| of.terms.tariff.on_the_day.get(name).map(|&minor| of.currency.amount(minor));
        entry.change_of(Field::Price, name, in_advance(old), in_advance(new)).change_of(
            Field::OnTheDay,
            name,
            on_the_day(old),
            on_the_day(new),
        )
    });
    let types = [old, new].into_iter().flat_map(|of| &of.terms.tariff.ticket_types).map(|each| &each.name);
    BTreeSet::from_iter(types).into_iter().fold(entry, |entry, name| {
        entry.change_of(Field::TicketType, name, ticket_type(old, name), ticket_type(new, name))
    })
}

fn with_tariff(entry: Entry, old: &Performance, new: &Performance) -> Entry {
    let (before, after, amount) = (&old.terms.tariff, &new.terms.tariff, |minor| new.currency.amount(minor));
    let methods =
        |of: &Performance| Vec::from_iter(of.terms.tariff.payment_methods.iter().map(|method| method.label()));
    entry
        .change(Field::PaymentMethods, methods(old), methods(new))
        .change_of(Field::Fee, msg!("terms-ticket-fee"), amount(before.ticket_fee), amount(after.ticket_fee))
        .change_of(Field::Fee, msg!("terms-order-fee"), amount(before.order_fee), amount(after.order_fee))
        .change(Field::TaxRate, old.tax_rate().to_string(), new.tax_rate().to_string())
        .change_of(Field::TaxRate, Field::Fee.label(), old.fee_tax_rate().to_string(), new.fee_tax_rate().to_string())
        .change(Field::Refunds, before.refunds.label(old.currency), after.refunds.label(new.currency))
}

fn ticket_type(of: &Performance, name: &str) -> Option<Message> {
    let list = |prices: &Prices| {
        let each = prices
            .iter()
            .map(|(category, &minor)| msg!("audit-category-price", category, price = of.currency.amount(minor)));
        or_none(Some(Vec::from_iter(each)).filter(|list| !list.is_empty()))
    };
    let each = of.terms.tariff.ticket_type(name)?;
    Some(msg!(
        "audit-type-terms",
        prices = list(&each.prices),
        on_the_day = list(&each.on_the_day),
        limit = or_none(each.max_tickets),
        desk_only = each.desk_only,
        note = or_none(Some(&each.door_note).filter(|note| !note.is_empty())),
    ))
}

fn or_none(value: Option<impl ToValue>) -> Value {
    value.map_or(msg!("none").to_value(), |value| value.to_value())
}
