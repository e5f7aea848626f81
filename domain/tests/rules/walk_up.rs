//! A sale that is paid on the spot, and the tickets that the desk prints.

use base::{
    Error,
    actor::{Actor, Role},
    error::Refusal,
    ids::TicketId,
};
use futures::future::join_all;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    box_office::{Contact, DeskSale, printing::Part},
    ledger::Tender,
    payments::{desk, desk::Refunding},
    reports::{DoorOrder, cash_up, cash_up::Till},
};

use crate::{
    scene::{Scene, invalid_field, plan, refusal},
    staff_scene::{contact, ticket_ids},
};

fn seller(scene: &Scene) -> Actor {
    Actor::new(scene.operator.id, Role::Seller)
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_walk_up_is_sold_and_paid_once_or_not_at_all(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::at_noon(options).await;
    let (db, seller) = (&scene.db, seller(&scene));
    let sale = DeskSale { total: Some(12_000), ..scene.sale(Contact::default(), &[1, 2]) };

    assert_eq!(invalid_field(box_office::sell(db, seller, &sale).await), "name");
    assert_eq!(invalid_field(box_office::sell_paid(db, seller, &sale, Tender::Card).await), "method");
    let cheaper = DeskSale { total: Some(6_000), ..sale.clone() };
    assert!(matches!(box_office::sell_paid(db, seller, &cheaper, Tender::Cash).await, Err(Error::PriceChanged { .. })));
    assert_eq!((scene.map().await.as_str(), scene.count("ledger").await), ("........", 0));

    let taps = join_all((0..4).map(|_| box_office::sell_paid(db, seller, &sale, Tender::Cash))).await;
    let taps: Vec<_> = taps.into_iter().map(Result::unwrap).collect();
    assert_eq!(taps.iter().filter(|tap| !tap.replayed).count(), 1);
    assert!(taps.iter().all(|tap| (tap.booking.paid().minor, tap.booking.record) == (12_000, None)));
    assert!(matches!(box_office::sell_paid(db, seller, &sale, Tender::Terminal).await, Err(Error::KeyReused)));

    let till = Till::parse(db, seller, "", None).await.unwrap();
    let entries = cash_up::of(db, seller, till).await.unwrap().open.unwrap().entries;
    assert_eq!(
        Vec::from_iter(entries.iter().map(|entry| (entry.tender, entry.amount.minor))),
        [(Tender::Cash, 12_000)]
    );
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_seller_names_a_walk_up_later_and_hands_back_only_what_is_owed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::at_noon(options).await;
    let (db, seller) = (&scene.db, seller(&scene));
    let sale = scene.sale(Contact::default(), &[1, 2]);
    let booking = box_office::sell_paid(db, seller, &sale, Tender::Cash).await.unwrap().booking;

    box_office::change_contact(db, seller, booking.id, None, contact("Aki", "")).await.unwrap();
    let record = scene.as_it_stands(booking.id).await.record;
    assert!(record.is_some());
    assert_eq!(invalid_field(box_office::change_contact(db, seller, booking.id, None, contact("", "")).await), "name");
    let limited = Actor { shows: Some(vec![scene.performance.show_id.0]).into(), ..seller };
    let to_the_record = scene.sale(Contact { record, ..contact("Aki", "") }, &[3]);
    assert!(matches!(box_office::sell(db, limited, &to_the_record).await, Err(Error::Forbidden)));

    box_office::cancel(db, seller, booking.id, &ticket_ids(&booking)[..1], None, false).await.unwrap();
    let back =
        |amount| Refunding { booking: booking.id, amount, reason: "", by_hand: Some(Tender::Cash), paid_seen: None };
    assert!(matches!(desk::refund(db, seller, None, back(6_001)).await, Err(Error::Forbidden)));
    assert_eq!(refusal(desk::pay_back(db, seller, None, back(6_001)).await), Refusal::OverRefund);
    desk::pay_back(db, seller, None, back(6_000)).await.unwrap();
    assert_eq!(scene.balance(&booking).await, [6_000, 6_000, 0]);

    let cancel =
        async |by_terms| box_office::cancel(db, seller, booking.id, &ticket_ids(&booking), None, by_terms).await;
    scene.sql("update booking set created_at = created_at - interval '1 day', cancel_until = now()").await;
    assert_eq!(refusal(cancel(true).await), Refusal::OverRefund);
    scene.sql("update booking set cancel_until = now() + interval '1 day', cancel_fee = 500").await;
    assert!(cancel(false).await.unwrap_err().to_string().contains("Ask an operator"));
    assert_eq!(cancel(true).await.unwrap().money.refund.minor, 5_500);
    scene.finish().await;
}

/// The name on each ticket of the part, and the way to the next.
async fn printed(
    scene: &Scene,
    order: DoorOrder,
    desk: bool,
    after: Option<TicketId>,
) -> (Vec<String>, Option<TicketId>) {
    let part = Part::of_date(&scene.db, seller(scene), scene.performance.id, order, desk, after);
    let (part, bookings) = part.await.unwrap();
    (part.among(&bookings).iter().map(|(booking, _)| booking.name.clone()).collect(), part.next())
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_date_is_printed_in_parts_that_a_cancellation_does_not_shift(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan(&format!("{}\n", "S".repeat(50)).repeat(5))).await;
    let [online] = scene.customers().await;
    let mut sold = Vec::new();
    for (row, (name, reading)) in [("D", "え"), ("C", "う"), ("B", "い"), ("E", "あ")].into_iter().enumerate() {
        let seats = Vec::from_iter(row * 50 + 1..=row * 50 + 50);
        sold.push(scene.sell_to(Contact { reading, ..contact(name, "") }, &seats).await.unwrap());
    }
    scene.sell_to(Contact { reading: "お", ..contact("Last", "") }, &[201, 202]).await.unwrap();
    scene.book(online, &[203]).await.unwrap();

    let (mut by_reading, _) = printed(&scene, DoorOrder::Name, true, None).await;
    by_reading.dedup();
    assert_eq!(by_reading, ["E", "B", "C", "D"]);

    let (by_seat, next) = printed(&scene, DoorOrder::Seat, false, None).await;
    assert_eq!((by_seat.len(), by_seat[0].as_str()), (200, "D"));
    box_office::cancel(&scene.db, scene.operator, sold[3].id, &ticket_ids(&sold[3]), None, false).await.unwrap();
    assert_eq!(printed(&scene, DoorOrder::Seat, false, next).await.0, ["Last", "Last", "Aki"]);
    assert_eq!(printed(&scene, DoorOrder::Seat, true, next).await, (vec!["Last".to_owned(); 2], None));
    scene.finish().await;
}
