//! A group's booking: its seats, its deadline, its price, its final count and its papers.

use base::{
    Error, Result,
    actor::{Actor, Role},
    error::Refusal,
    ids::BookingId,
    messages::Language,
};
use chrono::{TimeDelta, Utc};
use futures::future::{join, join_all};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    groups::{self, NewGroup, Seats, Terms, count, count::Recount, papers, papers::Kind},
    orders::{Booking, IdempotencyKey, SeatChoice, Status},
    payments::expiry,
    receipts::Line,
    rescheduling::{self, Grounds},
};
use uuid::Uuid;

use crate::{
    receipts,
    scene::{Scene, invalid_field, plan, refusal, taken},
    staff_scene::{contact, ticket_ids},
};

const HALL: &str = "SSSSSS\nwSSSSS\nSSSSSS\nBBBBBB";

/// ¥2,000 a seat, for a week.
fn terms(free_places: usize) -> Terms {
    Terms { price: Some(2000), free_places, deadline: Some((Utc::now() + TimeDelta::days(7)).into()) }
}

fn school<'a>(scene: &Scene, seats: Seats<'a>, terms: Terms) -> NewGroup<'a> {
    let (performance, contact) = (scene.performance.id, contact("Aoba School", "aoba@example.com"));
    NewGroup { performance, seats, contact, terms, even_if_blocked: false, total: None, seen: None }
}

fn together(count: usize) -> Seats<'static> {
    Seats::Together { count, category: None }
}

async fn make(scene: &Scene, seats: Seats<'_>, terms: Terms) -> Result<Booking> {
    Ok(groups::make(&scene.db, scene.operator, None, &school(scene, seats, terms)).await?.booking)
}

async fn rows(scene: &Scene) -> String {
    Vec::from_iter(scene.map().await.as_bytes().chunks(6).map(String::from_utf8_lossy)).join(" ")
}

fn lines(lines: &[Line]) -> Vec<String> {
    lines.iter().map(|line| format!("{} {}", Language::english().say(&line.what), line.amount)).collect()
}

/// From a page that has just been opened.
async fn issue_invoice(scene: &Scene, booking: BookingId) -> Result<bool> {
    let (kind, until) = (Kind::Invoice, (Utc::now() + TimeDelta::days(60)).date_naive());
    let before = papers::of(&scene.db, scene.operator, booking, kind).await?;
    let (issued_seen, total_seen) = (before.issued.len(), before.charges.total.minor);
    let request = papers::Request { booking, kind, name: "Aoba School", until, issued_seen, total_seen };
    papers::issue(&scene.db, scene.operator, request).await
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_school_sits_together_and_pays_for_its_final_count(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan(HALL)).await;
    scene.sql("update performance set ticket_fee = 100, order_fee = 300").await;
    scene.sell("Aki", &[3]).await.unwrap();
    let in_s = |count| Seats::Together { count, category: Some("S") };
    assert_eq!(refusal(make(&scene, in_s(17), terms(0)).await), Refusal::SoldOut);
    assert_eq!(invalid_field(make(&scene, in_s(10), terms(11)).await), "free_places");
    let too_late = Terms { deadline: Some((Utc::now() + TimeDelta::days(31)).into()), ..terms(0) };
    assert_eq!(invalid_field(make(&scene, in_s(10), too_late).await), "provisional_until");

    let booking = make(&scene, in_s(10), terms(2)).await.unwrap();
    assert_eq!(rows(&scene).await, "..B... .BBBBB BBBBB. ......");
    assert_eq!((booking.is_provisional(), booking.total().minor), (true, 16_000));
    let letter = scene.letters("group-reserved").await.remove(0).1;
    assert!(letter.contains("Stalls 2 · 2–6; Stalls 3 · 1–5") && letter.contains("lapses on"), "{letter}");

    let set = async |recount: Recount<'_>| count::set(&scene.db, scene.operator, booking.id, recount).await;
    let to = |count| Recount { count, ..Recount::default() };
    let (akis, teachers) = (scene.seats(&[3]), scene.seats(&[8]));
    assert_eq!(taken(set(Recount { seats: Some(&akis), ..to(11) }).await), akis);
    assert_eq!(invalid_field(set(Recount { seats: Some(&akis), ..to(9) }).await), "seat_ids");
    assert!(matches!(set(Recount { total: Some(16_000), ..to(12) }).await, Err(Error::Stale(_))));
    assert_eq!([set(to(12)).await.unwrap(), set(to(12)).await.unwrap()], [true, false]);
    assert_eq!(rows(&scene).await, "..B..B .BBBBB BBBBBB ......");
    assert_eq!(scene.balance(&booking).await, [20_000, 0, 20_000]);
    let group = groups::get(&scene.db, scene.operator, booking.id).await.unwrap();
    assert_eq!(group.difference(&scene.db, to(2)).await.unwrap().total.minor, 0, "the free places go last");
    set(to(11)).await.unwrap();
    set(Recount { seats: Some(&teachers), ..to(10) }).await.unwrap();
    assert_eq!(rows(&scene).await, "..B..B ..BBBB BBBBB. ......");
    assert_eq!(scene.balance(&booking).await, [18_000, 0, 18_000]);

    assert_eq!(
        [issue_invoice(&scene, booking.id).await.unwrap(), issue_invoice(&scene, booking.id).await.unwrap()],
        [true, false]
    );
    scene.take_cash(booking.id, 5000).await.unwrap();
    let cheaper = Terms { price: Some(1500), ..terms(2) };
    assert!(groups::change_terms(&scene.db, scene.operator, booking.id, cheaper, None).await.unwrap());
    assert!(issue_invoice(&scene, booking.id).await.unwrap());
    let invoices = papers::of(&scene.db, scene.operator, booking.id, Kind::Invoice).await.unwrap().issued;
    let [first, second] = [&invoices[0].document, &invoices[1].document];
    assert_eq!(lines(&first.charges.lines), ["Tickets at ¥2,000 × 9 ¥18,000", "Free places × 1 ¥0"]);
    assert_eq!(lines(&second.charges.lines), ["Tickets at ¥1,500 × 8 ¥12,000", "Free places × 2 ¥0"]);
    // Rounding each ticket would give 8 × 136.
    assert_eq!((second.charges.rates[0].tax.minor, first.paid.minor, second.paid.minor), (1090, 0, 5000));
    assert!(scene.as_it_stands(booking.id).await.is_provisional());

    scene.take_cash(booking.id, 7000).await.unwrap();
    assert_eq!(scene.as_it_stands(booking.id).await.status, Status::Confirmed);
    let seller = Actor { role: Role::Seller, ..scene.operator };
    let receipt = receipts::issue(&scene, seller, booking.id, None, "Aoba School").await.unwrap();
    assert_eq!(lines(&receipt.document.contents.lines), ["Tickets at ¥1,500 × 8 ¥12,000"]);

    scene.sql("update booking set created_at = created_at - interval '1 day'").await;
    let cheaper = Terms { price: Some(1), free_places: 0, deadline: None };
    assert_eq!(refusal(groups::change_terms(&scene.db, seller, booking.id, cheaper, None).await), Refusal::OverRefund);
    let data =
        site::privacy::export_customer(&scene.db, &scene.links, scene.operator, booking.record.unwrap()).await.unwrap();
    assert!(data.contains(r#""kind": "invoice""#), "{data}");

    let usual = Terms { price: None, free_places: 0, deadline: None };
    groups::change_terms(&scene.db, seller, booking.id, usual, None).await.unwrap();
    assert_eq!(scene.balance(&booking).await, [60_000, 12_000, 48_000]);
    let visitor = Actor { shows: Some(vec![Uuid::now_v7()]).into(), ..scene.operator };
    assert!(matches!(groups::get(&scene.db, visitor, booking.id).await, Err(Error::Forbidden)));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_provisional_booking_lapses_unless_it_is_confirmed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan(HALL)).await;
    let kept = make(&scene, together(6), terms(0)).await.unwrap();
    let moved = make(&scene, together(5), terms(0)).await.unwrap();
    let lapsing = make(&scene, together(6), terms(0)).await.unwrap();
    let dropped = make(&scene, together(2), terms(0)).await.unwrap();
    let free = make(&scene, together(1), Terms { price: Some(0), ..terms(0) }).await.unwrap();
    assert_eq!(free.status, Status::Confirmed);
    let tickets = ticket_ids(&dropped);
    box_office::cancel(&scene.db, scene.operator, dropped.id, &tickets, None, false).await.unwrap();

    let confirm = async |id| groups::confirm(&scene.db, scene.operator, id).await;
    assert_eq!([confirm(kept.id).await.unwrap(), confirm(kept.id).await.unwrap()], [true, false]);
    assert_eq!(scene.letters("booking-confirmed").await.len(), 2);
    let later = Terms { deadline: Some((Utc::now() + TimeDelta::days(20)).into()), ..terms(0) };
    assert!(groups::change_terms(&scene.db, scene.operator, moved.id, later, None).await.unwrap());

    scene.sql("update booking set pay_by = pay_by - interval '6 days 1 hour'").await;
    expiry::remind(&scene.db).await.unwrap();
    let reminders = scene.letters("payment-reminder").await;
    assert!(reminders.len() == 1 && reminders[0].1.contains("still provisional"), "{reminders:?}");

    scene.sql("update booking set pay_by = pay_by - interval '1 day'").await;
    assert_eq!(expiry::expire_overdue(&scene.db).await.unwrap().len(), 1);
    assert_eq!(rows(&scene).await, "BBBBBB .BBBBB ...... ..B...");
    let letter = scene.letters("booking-expired").await.remove(0).1;
    assert!(letter.contains("provisional booking") && !letter.contains("/performances/"), "{letter}");
    assert_eq!(refusal(confirm(lapsing.id).await), Refusal::TicketCancelled);
    assert_eq!(scene.balance(&lapsing).await, [0, 0, 0]);

    let postpone = async |to| {
        rescheduling::postpone(&scene.db, scene.operator, scene.performance.id, to, Grounds::because("Flu")).await
    };
    postpone(None).await.unwrap();
    scene.sql("update booking set pay_by = now() - interval '1 day' where pay_by is not null").await;
    assert_eq!(expiry::expire_overdue(&scene.db).await.unwrap(), []);
    postpone(Some(scene.performance.starts_at.utc().into())).await.unwrap();
    let deadline = scene.as_it_stands(moved.id).await.lapses_at().unwrap();
    assert_eq!((deadline.utc() - Utc::now() + TimeDelta::hours(1)).num_days(), 7);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_group_takes_all_that_customers_leave_once_however_often_it_asks(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::with_plan(options, &plan(&vec!["S".repeat(50); 20].join("\n"))).await;
    scene.block(&[1]).await.unwrap();
    let blocked = Seats::These(SeatChoice::for_staff(scene.seats(&[1, 2])).unwrap());
    assert_eq!(refusal(make(&scene, blocked, terms(0)).await), Refusal::SeatBlocked);

    let (key, new) = (IdempotencyKey::generate(), school(&scene, Seats::AllFree { category: None }, terms(0)));
    let proposal = groups::propose(&scene.db, scene.operator, &new).await.unwrap();
    scene.sell("Aki", &[2]).await.unwrap();
    let outdated = NewGroup { seen: Some(&proposal.edition), ..new.clone() };
    assert!(matches!(groups::make(&scene.db, scene.operator, None, &outdated).await, Err(Error::Stale(_))));

    let customers: [_; 8] = scene.customers().await;
    let orders = customers.into_iter().zip(10..).map(async |(customer, seat)| scene.book(customer, &[seat]).await);
    let asks = [(); 3].map(|()| groups::make(&scene.db, scene.operator, Some(&key), &new));
    let (orders, asks) = join(join_all(orders), join_all(asks)).await;
    let asks: Vec<_> = asks.into_iter().map(Result::unwrap).collect();
    assert_eq!(asks.iter().filter(|ask| !ask.replayed).count(), 1);
    assert_eq!(asks[0].booking.tickets.len() + orders.iter().flatten().count(), 998);
    assert_eq!(scene.map().await, format!("x{}", "B".repeat(999)));
    scene.finish().await;
}
