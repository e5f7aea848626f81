//! Postponing a date, transferring its house, and each customer's choice afterwards.

use base::{
    Error, Result,
    actor::{Actor, Role},
    error::Refusal,
    hall_time::GivenTime,
    messages::Language,
};
use chrono::TimeDelta;
use site::{mail, publishing};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office::{self, Contact, DeskSale, Move, door},
    halls::{PlanEdit, hall},
    orders,
    orders::{Booking, Which, ticket_link},
    pricing::{Method, RefundTerms, Tariff},
    programme::{Status, Terms, listing},
    rescheduling,
    rescheduling::{
        Change, ChangeStatus, Destination, Grounds,
        choice::{self, Chooser},
        transfer,
    },
    scheduling::NewPerformance,
    waiting_list,
};

use crate::{
    money_scene::Paying,
    scene::{Scene, invalid_field, plan, refusal},
    staff_scene::contact,
};

const TYPHOON: Grounds = Grounds { reason: "A typhoon.", refund_until: None };

impl Scene {
    fn days_later(&self, days: i64) -> GivenTime {
        (self.performance.starts_at.utc() + TimeDelta::days(days)).into()
    }

    /// To so many days after the scene's start, or until further notice. False if nothing changed.
    pub async fn put_off(&self, days: Option<i64>) -> Result<bool> {
        let starts_at = days.map(|days| self.days_later(days));
        Ok(rescheduling::postpone(&self.db, self.operator, self.performance.id, starts_at, TYPHOON).await?.is_some())
    }

    /// Moved, unseated and left.
    pub async fn move_house_to(&self, to: &Self) -> Result<[i64; 3]> {
        let progress =
            transfer::start(&self.db, self.operator, self.performance.id, to.performance.id, TYPHOON).await?.record;
        Ok([progress.moved, progress.unseated, progress.left])
    }

    async fn change_of(&self, booking: &Booking) -> Change {
        rescheduling::of_booking(&self.db, booking.id).await.unwrap().unwrap()
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_date_gets_a_new_time_in_a_free_hall_and_each_address_gets_the_letter_that_staff_saw(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    scene.another_performance().await;
    scene.sql("update performance set cancel_until = starts_at - interval '2 days'").await;
    let ben = scene.sell_to(contact("Ben", "ben@example.com"), &[1]).await.unwrap();
    scene.sell_to(Contact { language: "ja", ..contact("東", "azuma@example.com") }, &[2]).await.unwrap();
    scene.sell("Cho", &[3]).await.unwrap();
    let id = scene.performance.id;

    assert_eq!(refusal(scene.put_off(Some(1)).await), Refusal::HallBusy);
    assert_eq!(invalid_field(scene.put_off(Some(-31)).await), "starts_at");
    for (grounds, field) in [
        (Grounds::because(" "), "reason"),
        (Grounds { refund_until: Some(scene.days_later(-31)), ..TYPHOON }, "refund_until"),
        (Grounds { refund_until: Some(scene.days_later(98)), ..TYPHOON }, "refund_until"),
    ] {
        let refused = rescheduling::postpone(&scene.db, scene.operator, id, Some(scene.days_later(7)), grounds).await;
        assert_eq!(invalid_field(refused), field);
    }
    let preview = rescheduling::preview(&scene.db, scene.operator, id, Destination::Time(scene.days_later(7)), TYPHOON);
    let preview = preview.await.unwrap().unwrap();
    let url = "https://tickets.example.com".parse().unwrap();
    let proofs = mail::rescheduling_proofs(&scene.db, &url, &preview).await.unwrap();
    assert_eq!([preview.audience.bookings, preview.audience.addresses, preview.audience.without_address], [3, 2, 1]);
    assert_eq!(scene.count("ticket_link").await, 0);

    assert_eq!([scene.put_off(Some(7)).await.unwrap(), scene.put_off(Some(7)).await.unwrap()], [true, false]);

    let without_links = |text: &str| Vec::from_iter(text.lines().filter(|line| !line.contains("token="))).join("\n");
    let sent = Vec::from_iter(scene.letters("rescheduled").await.iter().rev().map(|(_, text)| without_links(text)));
    assert_eq!(sent, Vec::from_iter(proofs.iter().map(|proof| without_links(&proof.text))));
    assert!(!sent[0].contains("To change or cancel"), "{sent:?}");
    assert!(sent.len() == 2 && sent[0].contains("A typhoon.") && sent[0].contains("cancel at no cost"), "{sent:?}");
    let now = scene.as_it_stands(ben.id).await;
    assert_eq!(now.cancel_until.utc(), ben.cancel_until.utc() + TimeDelta::days(7));
    assert_eq!(now.performance.cancel_deadline(), now.cancel_until);
    assert_eq!(scene.change_of(&ben).await.refund_until, Some(now.performance.starts_at));
    assert_eq!(scene.count("phone_call").await, 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_abandoned_evening_waits_for_its_date_and_its_tickets_admit_again(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1]).await.unwrap();
    let scan = async || door::scan(&scene.db, scene.operator, scene.door(), &booking.tickets[0].secret).await.unwrap();
    scan().await;
    scene.sql("update performance set starts_at = now() - interval '1 day'").await;
    scene.replan(PlanEdit::AddRow { zone: "Balcony".into(), label: "Z".into() }).await.unwrap();
    scene.remove(&[6]).await.unwrap();

    assert_eq!([scene.put_off(None).await.unwrap(), scene.put_off(None).await.unwrap()], [true, false]);

    let dates = listing::listing(&scene.db, None, scene.performance.show_id).await.unwrap().dates;
    assert_eq!(dates[0].performance.status, Status::Postponed);
    assert!(scene.as_it_stands(booking.id).await.calendar(Language::english()).contains("STATUS:CANCELLED"));
    assert_eq!(refusal(scene.book(aki, &[2]).await), Refusal::NotOnSale);
    assert_eq!(refusal(scene.remove(&[1]).await), Refusal::SeatsSold);
    scene.remove(&[5]).await.unwrap();
    let change = scene.change_of(&booking).await;
    assert_eq!((change.status, change.refund_until, change.is_open), (ChangeStatus::ToBeAnnounced, None, true));

    scene.sql("update rescheduled_booking set was = was - interval '1 hour'").await;
    let change = scene.change_of(&booking).await;
    scene.put_off(Some(0)).await.unwrap();

    assert_eq!(scene.reloaded().await.map().await, "B.......");
    assert_eq!(scene.letters("rescheduled").await.len(), 1, "the first letter had not gone, and is out of date");
    assert_eq!(scene.change_of(&booking).await.was, change.was);
    assert_eq!(scan().await.obstacle, None);
    let refund = choice::refund(&scene.db, Chooser::Owner(aki, booking.id), None).await;
    assert_eq!(refusal(refund), Refusal::AlreadyCheckedIn);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_date_without_a_time_frees_its_hall_ends_its_holds_and_can_be_cancelled(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::with_plan(options, &plan("SS")).await;
    let other = scene.another_performance().await;
    let [holder, waiter] = scene.customers().await;
    scene.sell("Ben", &[1]).await.unwrap();
    scene.hold(holder, &[2]).await.unwrap();
    waiting_list::join(&scene.db, waiter, scene.performance.id, &orders::party(1, "", false).unwrap()).await.unwrap();
    other.sql("update performance set status = 'paused', paused_at = now()").await;

    scene.put_off(None).await.unwrap();
    other.put_off(None).await.unwrap();
    other.put_off(Some(-1)).await.unwrap();

    assert_eq!(other.reloaded().await.performance.status, Status::Paused);
    assert_eq!(scene.map().await, "B.");
    assert!(scene.letters("waiting-ended").await[0].1.contains("is postponed"));
    assert_eq!(refusal(scene.put_off(Some(0)).await), Refusal::HallBusy);
    scene.cancel_performance().await.unwrap();
    assert_eq!(refusal(scene.put_off(Some(7)).await), Refusal::PerformanceCancelled);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn until_the_deadline_a_customer_gets_everything_back_whatever_their_terms(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let tariff = Tariff { ticket_fee: 100, order_fee: 200, refunds: RefundTerms::Nothing, ..Tariff::default() };
    let paying = Paying::new(options).await;
    let scene = paying.with_tariff(tariff).await;
    let (aki, by_card, _) = paying.paid_order(&[1]).await;
    let (emi, cancelled, _) = paying.paid_order(&[2]).await;
    let (fumi, late, _) = paying.paid_order(&[3]).await;
    let in_cash = scene.sell("Ben", &[4]).await.unwrap();
    scene.take_cash(in_cash.id, in_cash.total().minor).await.unwrap();
    let token = ticket_link::issue(&mut scene.db.acquire().await.unwrap(), in_cash.id).await.unwrap();
    let own = Chooser::Owner(aki, by_card.id);
    assert_eq!(refusal(choice::refund(&scene.db, own, None).await), Refusal::DeadlinePassed);

    scene.put_off(Some(7)).await.unwrap();

    assert!(matches!(choice::keep(&scene.db, Chooser::Owner(emi, by_card.id)).await, Err(Error::NotFound(_))));
    assert_eq!(
        [choice::keep(&scene.db, own).await.unwrap(), choice::keep(&scene.db, own).await.unwrap()],
        [true, false]
    );
    assert!(matches!(choice::refund(&scene.db, own, Some(6000)).await, Err(Error::Stale(_))));
    assert_eq!(choice::refund(&scene.db, own, Some(6300)).await.unwrap().money.refund.minor, 6300);
    assert!(choice::refund(&scene.db, own, Some(6300)).await.unwrap().tickets.is_empty());
    scene.cancel(emi, &cancelled, Which::All).await.unwrap();
    choice::refund(&scene.db, Chooser::Link(&token), None).await.unwrap();
    assert_eq!([scene.balance(&by_card).await, scene.balance(&cancelled).await], [[0; 3]; 2]);
    assert_eq!(scene.open_concerns().await, [("pay_by_hand", in_cash.total().minor)]);

    scene.sql("update rescheduling set refund_until = now()").await;
    let seller = Actor::new(scene.operator.id, Role::Seller);
    assert_eq!(refusal(choice::refund(&scene.db, Chooser::Desk(seller, late.id), None).await), Refusal::DeadlinePassed);
    scene.cancel(fumi, &late, Which::All).await.unwrap();
    assert_eq!(scene.balance(&late).await, [6300, 6300, 0]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_order_that_awaits_payment_keeps_its_seats_and_does_not_outlive_its_new_date(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let paying = Paying::new(options).await;
    let later = paying.another_date().await;
    let ((_, paid), (aki, given_up)) = (paying.card_order(&[1], "").await, paying.card_order(&[2], "").await);
    let (_, unpaid) = paying.card_order(&[3], "").await;
    let session = paying.start_paying(&paid, Method::Card).await.unwrap().unwrap();
    paying.start_paying(&given_up, Method::Card).await.unwrap();
    paying.sql("update performance set starts_at = starts_at - interval '30 days 23 hours 50 minutes'").await;
    paying.put_off(None).await.unwrap();

    paying.stripe.pay(&session).unwrap();
    paying.return_from_paying(&paid).await.unwrap();
    paying.storefront.take_refund(Chooser::Owner(aki, given_up.id), Some(0)).await.unwrap();
    assert_eq!(paying.move_house_to(&later).await.unwrap(), [2, 0, 0]);

    assert_eq!(paying.as_it_stands(paid.id).await.status, orders::Status::Confirmed);
    let unpaid = paying.as_it_stands(unpaid.id).await;
    assert_eq!((unpaid.status, unpaid.pay_by), (orders::Status::AwaitingPayment, Some(unpaid.performance.starts_at)));
    assert_eq!(later.map().await, "B.B.....");
    paying.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_house_moves_to_the_same_seats_and_those_who_cannot_stay_until_staff_see_to_them(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let (later, stranger) = (scene.another_date().await, scene.another_performance().await);
    let [aki, emi] = scene.customers().await;
    let (pair, parted) = (scene.book(aki, &[1, 2]).await.unwrap(), scene.book(emi, &[3, 4]).await.unwrap());
    let blocked_out = scene.sell_to(contact("Ben", "ben@example.com"), &[5]).await.unwrap();
    scene.block(&[6]).await.unwrap();
    let from_the_block = DeskSale { even_if_blocked: true, ..scene.sale(contact("Cho", ""), &[6]) };
    box_office::sell(&scene.db, scene.operator, &from_the_block).await.unwrap();
    later.block(&[5, 6]).await.unwrap();
    later.sell("Dai", &[4]).await.unwrap();
    later.sql("update performance set max_seats_per_customer = 1 where starts_at > now() + interval '30 days'").await;
    later.sql("update price set amount = 9000").await;

    assert_eq!(invalid_field(scene.move_house_to(&stranger).await), "to");
    assert_eq!(invalid_field(scene.move_house_to(&scene).await), "to");
    let destination = Destination::Date(later.performance.id);
    let preview = rescheduling::preview(&scene.db, scene.operator, scene.performance.id, destination, TYPHOON);
    assert_eq!(preview.await.unwrap().unwrap().unseated, 2);
    for _ in 0..2 {
        assert_eq!(scene.move_house_to(&later).await.unwrap(), [2, 2, 0]);
    }

    assert_eq!([scene.map().await, later.map().await], ["..BBBx..", "BB.BxB.."]);
    let moved = scene.as_it_stands(pair.id).await;
    assert_eq!((moved.performance.id, moved.total()), (later.performance.id, pair.total()));
    assert_eq!(moved.tickets[0].secret, pair.tickets[0].secret);
    assert_eq!(scene.change_of(&parted).await.status, ChangeStatus::Unseated);
    let letters = scene.letters("rescheduled").await;
    assert_eq!((letters.len(), letters.iter().filter(|(_, text)| text.contains("you lose nothing")).count()), (3, 2));

    scene.reseat(later.move_of(&parted, &[7, 8])).await.unwrap();
    let listed = transfer::unseated(&scene.db, scene.operator, scene.performance.id, 0).await.unwrap().items;
    assert_eq!(Vec::from_iter(listed.iter().map(|booking| booking.id)), [blocked_out.id]);
    later.sql("update stock set state = 'free', block_name = null where state = 'blocked'").await;
    scene.sql("update announcement_booking set told_at = now(), told_by = made_by from announcement").await;
    assert_eq!(scene.move_house_to(&later).await.unwrap(), [3, 0, 0]);
    let untold =
        sqlx::query_scalar::<_, uuid::Uuid>("select booking_id from announcement_booking where told_at is null");
    assert_eq!(untold.fetch_all(&scene.db).await.unwrap(), [blocked_out.id.0]);
    assert_eq!(scene.count("job where key like 'rescheduled.%'").await, 4);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn whoever_moves_late_or_in_part_can_still_have_a_full_refund(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let [aki] = scene.customers().await;
    let (party, late) = (scene.book(aki, &[1, 2]).await.unwrap(), scene.sell("Ben", &[3]).await.unwrap());
    later.block(&[1, 3]).await.unwrap();
    assert_eq!(scene.move_house_to(&later).await.unwrap(), [0, 2, 0]);

    let part = Move { tickets: vec![party.tickets[0].id], ..later.move_of(&party, &[8]) };
    let part = scene.reseat(part).await.unwrap();
    assert!(part.id != party.id && scene.change_of(&part).await.is_open);
    let letter = scene.letters("booking-moved").await.remove(0).1;
    assert!(letter.contains("cancel it at no cost") && !letter.contains("can be cancelled until"), "{letter}");

    later.sql("update stock set state = 'free', block_name = null where state = 'blocked'").await;
    scene.sql("update performance set starts_at = starts_at - interval '40 days' where status = 'published'").await;
    scene.move_house_to(&later).await.unwrap_err();
    scene.sql("update performance set starts_at = starts_at + interval '40 days' where status = 'published'").await;
    scene.sql("update rescheduling set refund_until = now()").await;
    assert_eq!(scene.move_house_to(&later).await.unwrap(), [2, 0, 0]);

    let change = scene.change_of(&late).await;
    assert_eq!((change.is_open, change.refund_until), (true, Some(later.performance.starts_at)));
    scene.sql("update rescheduled_booking set own_refund_until = now()").await;
    assert!(!scene.change_of(&part).await.is_open);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn whoever_is_seated_by_hand_after_the_deadline_has_a_week_to_choose(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1]).await.unwrap();
    later.block(&[1]).await.unwrap();
    assert_eq!(scene.move_house_to(&later).await.unwrap(), [0, 1, 0]);
    scene.sql("update rescheduling set refund_until = now()").await;

    let moved = scene.reseat(later.move_of(&booking, &[8])).await.unwrap();

    let change = scene.change_of(&moved).await;
    let hours_left = (change.refund_until.unwrap().utc() - chrono::Utc::now()).num_hours();
    assert_eq!((change.is_open, hours_left), (true, 7 * 24 - 1));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn in_another_hall_a_seat_is_the_one_with_the_same_label_and_kind(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SwSS")).await;
    let hall = hall::create(&scene.db, scene.operator, "Annex", "Asia/Tokyo", &plan("SSS")).await.unwrap();
    let new = NewPerformance {
        currency: None,
        show: scene.performance.show_id,
        hall: hall.id,
        starts_at: scene.days_later(1),
        published: true,
        terms: Terms::default(),
    };
    let performance = publishing::schedule(&scene.db, &scene.links, scene.operator, &new).await.unwrap();
    let annex = Scene { performance, ..scene.clone() }.reloaded().await;
    for seat in 1..=4 {
        scene.sell("Ben", &[seat]).await.unwrap();
    }

    assert_eq!(scene.move_house_to(&annex).await.unwrap(), [2, 2, 0]);

    assert_eq!([scene.map().await, annex.map().await], [".B.B", "B.B"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_transfer_that_stops_between_batches_is_resumed_by_any_number_of_workers(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let (customers, mut bookings) = (scene.customers::<6>().await, Vec::new());
    for (customer, seat) in customers.into_iter().zip(1..) {
        bookings.push(scene.book(customer, &[seat]).await.unwrap());
    }
    let progress = async || {
        let progress = transfer::progress(&scene.db, scene.operator, scene.performance.id).await.unwrap().unwrap();
        [progress.moved, progress.unseated, progress.left]
    };
    transfer::begin(&scene.db, scene.operator, scene.performance.id, later.performance.id, TYPHOON).await.unwrap();
    scene.sql("update rescheduled_booking set batch = seat_id from ticket where ticket.booking_id = rescheduled_booking.booking_id").await;

    transfer::step(&scene.db).await.unwrap();
    assert_eq!(progress().await, [1, 0, 5]);
    assert_eq!(scene.change_of(&bookings[1]).await.status, ChangeStatus::Moving);
    // The next batch gets as far as its last statement.
    scene.sql("alter table rescheduling add constraint killed check (moved < 2)").await;
    transfer::step(&scene.db).await.unwrap_err();
    scene.sql("alter table rescheduling drop constraint killed").await;
    assert_eq!((progress().await, later.map().await.as_str()), ([1, 0, 5], "B......."));

    choice::refund(&scene.db, Chooser::Owner(customers[2], bookings[2].id), None).await.unwrap();
    later.sell("Dai", &[4]).await.unwrap();
    let work = async || while !transfer::step(&scene.db).await.unwrap().is_empty() {};
    futures::join!(work(), work(), work());

    assert_eq!(progress().await, [4, 1, 0]);
    assert_eq!([scene.map().await, later.map().await], ["...B....", "BB.BBB.."]);
    assert_eq!(scene.count("job where key like 'rescheduled.%'").await, 5);
    assert_eq!(scene.count("ledger where cause = 'exchange'").await, 8);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_provisional_group_of_sixty_moves_by_hand_only_as_a_whole(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan(&"S".repeat(61))).await;
    let later = scene.another_date().await;
    let choose = |first: usize| orders::SeatChoice::for_staff(scene.seats(&Vec::from_iter(first..first + 60))).unwrap();
    let sale = DeskSale { seats: choose(1), ..scene.sale(contact("A school", ""), &[1]) };
    let school = box_office::sell(&scene.db, scene.operator, &sale).await.unwrap().booking;
    scene
        .sql("update booking set sold_as = 'group', status = 'awaiting_payment', pay_by = now() + interval '1 week'")
        .await;
    let whole = later.move_of(&school, &[1]);

    let part = Move { tickets: whole.tickets[..1].into(), ..whole.clone() };
    assert_eq!(refusal(scene.reseat(part).await), Refusal::NotPaid);
    let moved = scene.reseat(Move { seats: choose(2), ..whole }).await.unwrap();

    assert!(moved.is_provisional());
    assert_eq!(later.map().await, format!(".{}", "B".repeat(60)));
    scene.finish().await;
}
