//! Booking without an account: what a stranger can and cannot do before showing that an address is theirs.

use accounts::SignUp;
use base::{Error, Result, actor::Actor, error::Refusal};
use futures::future::join_all;
use site::privacy;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    box_office::Move,
    guests,
    guests::{Details, Keys, Network, code, keys},
    orders,
    orders::{Booking, Choices, Order, Shopper, Status, Which, hold},
    payments::expiry,
    pricing::Method,
};

use crate::{
    money_scene::Paying,
    scene::{Scene, invalid_field, plan, refusal},
    staff_scene::contact,
};

const AKI: &str = "aki@example.com";

fn network(name: &str) -> Network {
    Network { name: name.to_owned(), scale: 1.0 }
}

fn owner(booking: &Booking) -> Actor {
    Actor::new(booking.customer.unwrap(), base::actor::Role::Guest)
}

impl Scene {
    async fn guest_order(&self, email: &str, seats: &[usize]) -> Result<Booking> {
        self.guest_order_by(Method::Door, email, seats).await
    }

    /// From a new browser, and with a yes to news.
    async fn guest_order_by(&self, method: Method, email: &str, seats: &[usize]) -> Result<Booking> {
        let guest = Shopper { can_pay_online: true, ..Keys::generate().guest().into() };
        let order = Order { choices: Choices::new([], "", method), ..self.order(seats) };
        let details = Details { name: "Typed Name", email, wants_news: true, ..Details::default() };
        Ok(Box::pin(guests::book(&self.db, guest, &network("home"), &order, details)).await?.booking)
    }

    async fn code_of(&self, booking: &Booking) -> String {
        code::of(&mut self.db.acquire().await.unwrap(), booking.id).await.unwrap().unwrap()
    }

    async fn type_code(&self, booking: &Booking, typed: &str) -> Result<Booking> {
        Box::pin(code::enter(&self.db, owner(booking), booking.id, typed)).await
    }

    async fn prove(&self, booking: &Booking) -> Result<Booking> {
        self.type_code(booking, &self.code_of(booking).await).await
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn only_the_mailed_code_confirms_and_guessing_ends_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let booking = scene.guest_order("typo@example.com", &[1, 2]).await.unwrap();
    let (astray, letter) = (scene.code_of(&booking).await, scene.last_letter().await.unwrap().text());
    assert!(booking.awaits_code() && letter.contains(&astray) && !letter.contains("Typed Name"), "{letter}");
    let link = scene.mailed_token().await;

    assert!(code::send_again(&scene.db, owner(&booking), booking.id, Some(AKI)).await.unwrap());
    assert!(keys::Access::by_link(&scene.db, &link).await.unwrap().is_none());
    scene.sql("update address_proof set code = '123456'").await;
    let guesses = join_all(
        ["000001", "000002", "000003", "000004", "000005", "000006"].map(|guess| scene.type_code(&booking, guess)),
    );
    assert!(guesses.await.into_iter().all(|guess| invalid_field(guess) == "code"));
    assert_eq!(scene.count("address_proof where wrong_tries = 5").await, 1);
    assert_eq!(invalid_field(scene.type_code(&booking, "123456").await), "code");

    let again = || code::send_again(&scene.db, owner(&booking), booking.id, None);
    assert!(again().await.unwrap());
    assert_eq!(refusal(again().await), Refusal::LimitExceeded);
    assert_eq!(scene.count("customer where name = 'Typed Name'").await + scene.count("consent").await, 0);
    scene.sql("update address_proof set code = '654321'").await;
    for typed in ["６５４ ３２１", "654321"] {
        assert_eq!(scene.type_code(&booking, typed).await.unwrap().status, Status::Confirmed);
    }
    let letters = scene.letters("booking-confirmed").await;
    assert!(letters.len() == 1 && letters[0].0 == AKI && letters[0].1.contains("/tickets?token="), "{letters:?}");

    scene.prove(&scene.guest_order(AKI, &[3]).await.unwrap()).await.unwrap();
    assert_eq!(scene.count("customer where name = 'Typed Name'").await, 1, "one address is one record");
    assert_eq!(scene.count("standing_consent where email = 'aki@example.com'").await, 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_order_that_is_never_proved_ends_in_silence_and_is_forgotten(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.sql("update price set amount = 0").await;
    let (lapsing, given_up) =
        (scene.guest_order(AKI, &[1, 2]).await.unwrap(), scene.guest_order(AKI, &[3]).await.unwrap());
    let rest = scene.cancel(owner(&lapsing), &lapsing, Which::One(lapsing.tickets[0].id)).await.unwrap();
    assert!(rest.awaits_code(), "having nothing to pay confirms nothing");
    scene.cancel(owner(&given_up), &given_up, Which::All).await.unwrap();

    scene.sql("update booking set pay_by = now() where pay_by is not null").await;
    assert_eq!(refusal(scene.prove(&lapsing).await), Refusal::DeadlinePassed);
    expiry::expire_overdue(&scene.db).await.unwrap();
    assert_eq!(scene.map().await, "........");
    assert_eq!(scene.letters("").await, []);

    scene.sql("update booking set created_at = now() - interval '8 days'").await;
    scene.sql("update recent_guest set seen_at = now() - interval '8 days'").await;
    while privacy::erase_expired(&scene.db).await.unwrap() {}
    assert_eq!(scene.count("booking where email is not null").await, 0);
    assert_eq!(scene.count("account where role = 'guest'").await, 0);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn one_network_keeps_only_its_share_even_in_a_race(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = &Scene::with_plan(options, &plan(&"S".repeat(32))).await;
    let hold = async |from: &str, seats: &[usize]| {
        let (guest, wanted) = (Keys::generate().guest().into(), scene.order(seats).seats);
        Box::pin(guests::hold(&scene.db, guest, &network(from), scene.performance.id, &wanted, "")).await
    };
    hold("home", &[31, 32]).await.unwrap();

    let order = async |n: usize| scene.guest_order(&format!("{n}@example.com"), &[2 * n - 1, 2 * n]).await;
    let (made, refused): (Vec<_>, Vec<_>) = join_all((1..=12).map(order)).await.into_iter().partition(Result::is_ok);

    assert_eq!(made.len(), 4);
    assert!(refused.into_iter().all(|outcome| refusal(outcome) == Refusal::LimitExceeded));
    assert_eq!(refusal(hold("home", &[30]).await), Refusal::LimitExceeded);
    hold("elsewhere", &[29]).await.unwrap();
    scene.prove(made[0].as_ref().unwrap()).await.unwrap();
    hold("home", &[30]).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_inbox_gets_a_few_codes_however_it_is_spelt(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = &Scene::new(options).await;
    let order = async |seat: usize| scene.guest_order(&format!("a.ki+{seat}@gmail.com"), &[seat]).await;
    let (made, refused): (Vec<_>, Vec<_>) = join_all((1..=7).map(order)).await.into_iter().partition(Result::is_ok);

    assert_eq!((made.len(), scene.letters("").await.len()), (5, 5));
    assert!(refused.into_iter().all(|outcome| invalid_field(outcome) == "email"));
    assert_eq!(invalid_field(scene.guest_order("aki@googlemail.com", &[8]).await), "email");
    scene.prove(made[0].as_ref().unwrap()).await.unwrap();
    scene.guest_order("aki@googlemail.com", &[8]).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_limit_counts_an_addresss_proved_seats_and_no_strangers(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.with_limit(2).await;
    scene.guest_order(AKI, &[7, 8]).await.unwrap();
    scene.prove(&scene.guest_order(AKI, &[1]).await.unwrap()).await.unwrap();
    let (one, other) =
        (scene.guest_order(AKI, &[2]).await.unwrap(), scene.guest_order("aki+2@example.com", &[3]).await);

    let outcomes = join_all([&one, &other.unwrap()].map(|booking| scene.prove(booking))).await;

    let refused = Vec::from_iter(outcomes.into_iter().filter(Result::is_err).map(refusal));
    assert_eq!(refused, [Refusal::LimitExceeded]);
    assert!(scene.guest_order(AKI, &[4]).await.unwrap().awaits_code(), "ordering tells nothing of the address");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_account_takes_over_proved_bookings_once_it_is_confirmed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let earlier = scene.prove(&scene.guest_order(AKI, &[1]).await.unwrap()).await.unwrap();
    let link = scene.mailed_token().await;
    let later = scene.guest_order(AKI, &[2]).await.unwrap();
    let details = SignUp { name: "Aki", email: AKI, password: "a long enough password" };
    let aki = accounts::sign_up(&scene.db, details).await.unwrap().actor();
    let theirs =
        async || Vec::from_iter(orders::list(&scene.db, aki, None).await.unwrap().items.iter().map(|it| it.id));
    assert_eq!(theirs().await, []);

    accounts::confirm_address(&scene.db, &scene.mailed_token().await).await.unwrap();
    assert_eq!(theirs().await, [earlier.id]);
    scene.prove(&later).await.unwrap();
    assert_eq!(theirs().await, [later.id, earlier.id]);

    let access = keys::Access::by_link(&scene.db, &link).await.unwrap().unwrap();
    assert!(access.owner_of(earlier.id).is_some() && access.owner_of(later.id).is_none());
    let export = privacy::export(&scene.db, &scene.links, aki).await.unwrap();
    assert!(export.contains(&earlier.reference) && export.contains("checkout"), "{export}");
    while privacy::erase_expired(&scene.db).await.unwrap() {}
    assert_eq!(scene.count("customer where email = 'aki@example.com'").await, 1);

    // What the account takes over still counts towards the limits of the browser that booked it.
    let (scene, browser) = (scene.with_limit(4).await, Keys::generate().guest());
    scene.add_code("ONCE", 100).await;
    scene.sql("update discount_code set max_uses_per_customer = 1").await;
    let order = async |email: &str, seats: &[usize], code: &str| {
        let order = Order { choices: Choices::new([], code, Method::Door), ..scene.order(seats) };
        let details = Details { name: "Typed Name", email, ..Details::default() };
        Box::pin(guests::book(&scene.db, browser.into(), &network("home"), &order, details)).await
    };
    let taken_over = scene.prove(&order(AKI, &[3, 4], "ONCE").await.unwrap().booking).await.unwrap();
    assert_eq!(taken_over.account(), Some(aki.id));
    assert_eq!(refusal(order("ben@example.com", &[5, 6, 7], "").await), Refusal::LimitExceeded);
    assert_eq!(invalid_field(order("ben@example.com", &[5], "ONCE").await), "code");
    scene.amend(0, Some(2)).await.expect("the account has four seats, but no buyer has had more than two");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_card_needs_no_code_and_every_slower_way_does(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Paying::new(options).await;
    let by_card = scene.guest_order_by(Method::Card, AKI, &[1]).await.unwrap();
    assert_eq!(invalid_field(scene.type_code(&by_card, "000000").await), "code");
    scene.pay_by_card(&by_card).await;
    let paid = scene.as_it_stands(by_card.id).await;
    assert!(paid.status == Status::Confirmed && paid.is_unproved && paid.record.is_some());
    assert_eq!(scene.letters("guest-code").await, []);
    guests::prove_by_link(&scene.db, &keys::issue_token(&scene.db, paid.id).await.unwrap()).await.unwrap();
    assert!(scene.as_it_stands(paid.id).await.is_unproved);
    guests::prove_by_link(&scene.db, &scene.mailed_token().await).await.unwrap();
    assert!(!scene.as_it_stands(paid.id).await.is_unproved);

    for (seat, slower, then) in [(2, Method::Door, Status::Confirmed), (3, Method::Konbini, Status::AwaitingPayment)] {
        let booking = scene.guest_order_by(Method::Card, AKI, &[seat]).await.unwrap();
        assert!(scene.start_paying(&booking, Method::Card).await.unwrap().is_some());
        assert_eq!(scene.start_paying(&booking, slower).await.unwrap(), None);
        assert!(scene.as_it_stands(booking.id).await.awaits_code());
        assert_eq!(scene.prove(&booking).await.unwrap().status, then);
    }

    scene.sql("update performance set needs_confirmed_email = true").await;
    let strict = scene.guest_order_by(Method::Card, AKI, &[4]).await.unwrap();
    assert_eq!(scene.start_paying(&strict, Method::Card).await.unwrap(), None);
    scene.prove(&strict).await.unwrap();
    assert!(scene.start_paying(&strict, Method::Card).await.unwrap().is_some());
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn signing_in_keeps_the_seats_but_not_beyond_the_limit(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.with_limit(2).await;
    let ([aki, ben], id) = (scene.customers().await, scene.performance.id);
    scene.hold(aki, &[8]).await.unwrap();
    scene.book(ben, &[7]).await.unwrap();

    for (account, seats) in [(aki, [1, 2]), (ben, [3, 4])] {
        let guest = Keys::generate().guest();
        guests::hold(&scene.db, guest.into(), &network("home"), id, &scene.order(&seats).seats, "").await.unwrap();
        guests::hand_over_holds(&scene.db, guest, account).await.unwrap();
        assert_eq!(hold::current(&scene.db, account, id).await.unwrap().unwrap().seats, scene.seats(&seats));
    }
    assert_eq!(scene.map().await, "hh....B.");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn correcting_a_mistyped_address_takes_the_booking_from_its_account(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Paying::new(options).await;
    let [stranger, buyer] = scene.customers().await;
    scene.sql("update account set confirmed_at = now()").await;
    let address =
        async |who: Actor| accounts::load(&scene.db, who.id).await.unwrap().email.unwrap().as_str().to_owned();
    let open_the_mail = async || guests::prove_by_link(&scene.db, &scene.mailed_token().await).await.unwrap();
    let booking = scene.guest_order_by(Method::Card, &address(stranger).await, &[1]).await.unwrap();
    scene.pay_by_card(&booking).await;
    open_the_mail().await;
    orders::get(&scene.db, stranger, booking.id).await.unwrap();

    let right = address(buyer).await;
    box_office::change_contact(&scene.db, scene.operator, booking.id, None, contact("Typed Name", &right))
        .await
        .unwrap();

    assert!(matches!(orders::get(&scene.db, stranger, booking.id).await, Err(Error::NotFound(_))));
    assert_ne!(scene.as_it_stands(booking.id).await.record.unwrap().0, stranger.id.0);
    open_the_mail().await;
    orders::get(&scene.db, buyer, booking.id).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_unpaid_booking_that_leaves_an_account_is_mailed_to_its_new_address(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.sql("update account set confirmed_at = now()").await;
    let old = accounts::load(&scene.db, aki.id).await.unwrap().email.unwrap();
    let booking = scene.prove(&scene.guest_order(old.as_str(), &[1]).await.unwrap()).await.unwrap();
    assert_eq!(booking.customer, Some(aki.id));
    scene.sql("delete from job").await;

    let new = contact("Typed Name", "new@example.com");
    box_office::change_contact(&scene.db, scene.operator, booking.id, None, new).await.unwrap();

    assert_eq!(Vec::from_iter(scene.letters("").await.into_iter().map(|(to, _)| to)), ["new@example.com"]);
    scene.db.close().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_paid_ticket_that_was_moved_and_cancelled_is_not_erased_as_unpaid(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Paying::new(options).await;
    let later = scene.another_date().await;
    let booking = scene.guest_order_by(Method::Card, AKI, &[1, 2]).await.unwrap();
    scene.pay_by_card(&booking).await;
    let booking = scene.as_it_stands(booking.id).await;
    let part =
        later.reseat(Move { tickets: vec![booking.tickets[0].id], ..later.move_of(&booking, &[3]) }).await.unwrap();
    box_office::cancel(&scene.db, scene.operator, part.id, &[part.tickets[0].id], None, false).await.unwrap();
    scene.sql("update refund set check_at = null; update booking set created_at = now() - interval '8 days'").await;

    while privacy::erase_expired(&scene.db).await.unwrap() {}

    assert_eq!(scene.count("booking where is_unproved and erased_at is null").await, 2);
    scene.db.close().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_card_guests_yes_to_news_comes_into_their_new_account(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Paying::new(options).await;
    scene.pay_by_card(&scene.guest_order_by(Method::Card, AKI, &[1]).await.unwrap()).await;
    let details = SignUp { name: "Aki", email: AKI, password: "a long enough password" };
    accounts::sign_up(&scene.db, details).await.unwrap();
    assert_eq!(scene.count("standing_consent").await, 0);

    accounts::confirm_address(&scene.db, &scene.mailed_token().await).await.unwrap();

    assert_eq!(
        scene.count("standing_consent join account on account.id = customer_id where role = 'customer'").await,
        1
    );
    scene.finish().await;
}
