//! What receipts and the statements of refunds say, and when one is a reissue.

use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::{BookingId, RefundId},
    messages::Language,
    seller,
};
use futures::future::join_all;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use stripe_stand_in::RefundStatus;
use ticketing::{
    box_office::{Move, discounts},
    ledger::{Tender, refund::Status},
    orders::{self, Choices, Order, Which},
    payments::desk::{self, Refunding, Taking},
    pricing::{Discount, Method},
    receipts::{self, Contents, Issued, MAX_COPIES, Papers, Request},
};

use crate::{
    money_scene::Paying,
    scene::{Scene, invalid_field},
};

pub async fn pay(scene: &Scene, booking: BookingId, amount: i64) {
    let taking = Taking { booking, tender: Tender::Cash, amount, due_seen: None };
    desk::take(&scene.db, scene.operator, None, taking).await.unwrap();
}

pub async fn refund(scene: &Scene, booking: BookingId, amount: i64, reason: &str) {
    let refunding = Refunding { booking, amount, reason, by_hand: None, paid_seen: None };
    desk::refund(&scene.db, scene.operator, None, refunding).await.unwrap();
}

async fn papers(scene: &Scene, booking: BookingId) -> Papers {
    receipts::papers(&scene.db, scene.operator, booking).await.unwrap()
}

/// From a page that has just been opened.
pub async fn issue(
    scene: &Scene,
    by: Actor,
    booking: BookingId,
    refund: Option<RefundId>,
    name: &str,
) -> Result<Issued> {
    let before = papers(scene, booking).await;
    let total_seen = before.contents(refund)?.map_or(0, |contents| contents.total.minor);
    let request = Request { booking, refund, name, copies_seen: before.copies(refund).len(), total_seen };
    assert!(receipts::issue(&scene.db, by, request).await?);
    Ok(papers(scene, booking).await.issued.pop().unwrap())
}

fn lines(contents: &Contents) -> Vec<String> {
    contents.lines.iter().map(|line| format!("{} {}", Language::english().say(&line.what), line.amount)).collect()
}

fn rates(contents: &Contents) -> Vec<String> {
    contents.rates.iter().map(|taxed| format!("{}: {} with {}", taxed.rate, taxed.total, taxed.tax)).collect()
}

#[sqlx::test(migrations = "../../migrations")]
async fn tax_is_rounded_once_a_rate_on_what_was_paid_and_on_each_refund(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let terms = "update performance set tax_rate = 800, fee_tax_rate = 1000, ticket_fee = 105, order_fee = 215, cancel_fee = 500";
    scene.sql(terms).await;
    let discount = Discount::Amount(scene.performance.currency.amount(1000));
    let code = discounts::Details { code: "SPRING", discount, ..Default::default() };
    discounts::create(&scene.db, scene.operator, None, &code).await.unwrap();
    let [aki] = scene.customers().await;
    let order = Order { choices: Choices::new(Vec::new(), "SPRING", Method::Door), ..scene.order(&[1, 7]) };
    let booking = orders::book(&scene.db, aki, &order).await.unwrap().booking;
    assert!(matches!(issue(&scene, aki, booking.id, None, "Aki").await, Err(Error::Stale(_))));

    pay(&scene, booking.id, 4000).await;
    let part = issue(&scene, aki, booking.id, None, "Aki").await.unwrap().document.contents;
    assert_eq!(rates(&part), ["10%: ¥202 with ¥18", "8%: ¥3,798 with ¥281"]);
    assert_eq!(lines(&part).last().unwrap(), "Less what has not been paid -¥4,425");

    pay(&scene, booking.id, 4425).await;
    scene.cancel(aki, &booking, Which::One(booking.tickets[1].id)).await.unwrap();
    refund(&scene, booking.id, 2271, "").await;
    let whole = issue(&scene, aki, booking.id, None, "Aki").await.unwrap().document.contents;
    // Rounding each fee would give 9 + 9 + 19.
    assert_eq!(rates(&whole), ["10%: ¥425 with ¥38", "8%: ¥8,000 with ¥592"]);
    assert_eq!(Vec::from_iter(whole.lines.iter().map(|line| line.amount.minor)), [5334, 2666, 425]);
    assert_eq!(Vec::from_iter(whole.handovers.iter().map(|each| each.amount.minor)), [4000, 4425]);

    let id = papers(&scene, booking.id).await.refunds[0].id;
    let statement = issue(&scene, aki, booking.id, Some(id), "Aki").await.unwrap().document;
    assert_eq!(rates(&statement.contents), ["10%: -¥395 with -¥35", "8%: ¥2,666 with ¥197"]);
    assert_eq!(lines(&statement.contents)[1..], ["Fees ¥105", "Cancellation fee -¥500"]);
    assert_eq!((statement.contents.total.minor, statement.repeats.len()), (2271, 0));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_copy_stays_as_it_was_issued_and_each_later_one_names_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    let booking = scene.book(aki, &[1]).await.unwrap().id;
    pay(&scene, booking, 6000).await;
    let request = Request { booking, refund: None, name: "Aki", copies_seen: 0, total_seen: 6000 };
    let send = async |by, request| receipts::issue(&scene.db, by, request).await;
    assert!(matches!(send(ben, request).await, Err(Error::NotFound(_))));
    assert!(matches!(send(aki, Request { total_seen: 5000, ..request }).await, Err(Error::Stale(_))));

    let taps = join_all([aki; 5].map(|by| send(by, request))).await;
    assert_eq!(taps.into_iter().map(Result::unwrap).filter(|&is_new| is_new).count(), 1);
    assert!(matches!(send(aki, Request { name: "Aki Ltd", ..request }).await, Err(Error::Stale(_))));
    let first = papers(&scene, booking).await.issued.pop().unwrap();
    assert_eq!((first.document.repeats.len(), &first.document.issuer.invoice_number), (0, &None));

    let details = seller::Details {
        name: "Studio Ltd",
        address: "Tokyo",
        phone: "03-1234-5678",
        email: "box@example.com",
        responsible: "Sato",
        invoice_number: "T7000012050002",
        bank_account: "",
    };
    seller::change(&scene.db, Actor { role: Role::Admin, ..scene.operator }, details, None).await.unwrap();
    let second = issue(&scene, aki, booking, None, "Aki Ltd").await.unwrap().document;
    assert_eq!((second.issuer.name.as_str(), second.repeats), ("Studio Ltd", vec![first.number]));
    assert_eq!(papers(&scene, booking).await.issued[0].document, first.document);

    for _ in 2..MAX_COPIES {
        issue(&scene, aki, booking, None, "Aki").await.unwrap();
    }
    assert_eq!(invalid_field(issue(&scene, aki, booking, None, "Aki").await), "name");
    issue(&scene, scene.operator, booking, None, "Aki").await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn money_that_moves_or_is_undone_is_not_claimed_twice(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (other, staff) = (scene.another_date().await, scene.operator);
    let booking = scene.sell("Aki", &[1, 2]).await.unwrap();
    pay(&scene, booking.id, 12_000).await;
    let first = issue(&scene, staff, booking.id, None, "Aki").await.unwrap();

    let moved =
        other.reseat(Move { tickets: vec![booking.tickets[0].id], ..other.move_of(&booking, &[3]) }).await.unwrap();
    let stayed = issue(&scene, staff, booking.id, None, "Aki").await.unwrap().document;
    let followed = issue(&scene, staff, moved.id, None, "Aki").await.unwrap().document;
    for document in [stayed, followed] {
        assert_eq!(rates(&document.contents), ["10%: ¥6,000 with ¥545"]);
        assert_eq!((document.contents.lines.len(), document.repeats), (1, vec![first.number.clone()]));
    }

    let payment = desk::holdings(&scene.db, staff, moved.id).await.unwrap()[0].payment;
    desk::undo(&scene.db, staff, moved.id, payment).await.unwrap();
    assert_eq!(papers(&scene, moved.id).await.contents(None).unwrap(), None);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_ticket_that_was_cancelled_unpaid_is_not_listed_as_owed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1, 2]).await.unwrap();
    pay(&scene, booking.id, 6000).await;
    scene.cancel(aki, &booking, Which::One(booking.tickets[1].id)).await.unwrap();

    let contents = issue(&scene, aki, booking.id, None, "Aki").await.unwrap().document.contents;

    assert_eq!(Vec::from_iter(contents.lines.iter().map(|line| line.amount.minor)), [6000]);
    assert_eq!(rates(&contents), ["10%: ¥6,000 with ¥545"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_ticket_that_is_split_off_keeps_its_day_of_sale(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (later, booking) = (scene.another_date().await, scene.sell("Aki", &[1, 2]).await.unwrap());
    pay(&scene, booking.id, 12_000).await;
    scene.sql("update booking set created_at = '2020-03-20 12:00+09'").await;
    let one = Move { tickets: vec![booking.tickets[0].id], ..later.move_of(&booking, &[3]) };
    let moved = later.reseat(one).await.unwrap();

    let receipt = issue(&scene, scene.operator, moved.id, None, "Aki").await.unwrap().document;
    let overview = ticketing::reports::dashboard(&scene.db, scene.operator, later.performance.id).await.unwrap();

    assert_eq!(Language::english().say(&receipt.sold_on), "Fri 20 Mar 2020");
    assert_eq!(overview.by_day[0].0.to_string(), "2020-03-20");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_refund_that_follows_an_undone_payment_has_a_statement(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    let (aki, booking, _) = site.paid_order(&[7]).await;
    site.reseat(Move { reprice: true, ..site.move_of(&booking, &[1]) }).await.unwrap();
    pay(&site, booking.id, 3000).await;
    site.cancel(aki, &booking, Which::All).await.unwrap();
    site.stripe.start_refunds_as(RefundStatus::Failed);
    site.send_refunds().await;
    let holdings = desk::holdings(&site.db, site.operator, booking.id).await.unwrap();
    let mistake = holdings.iter().find(|holding| holding.tender == Tender::Cash).unwrap().payment;

    desk::undo(&site.db, site.operator, booking.id, mistake).await.unwrap();

    let refunds = papers(&site, booking.id).await.refunds;
    let refunds = Vec::from_iter(refunds.iter().map(|refund| (refund.status, refund.contents.total.minor)));
    assert_eq!(refunds, [(Status::Failed, 3000), (Status::Requested, 3000)]);
    site.db.close().await;
}
