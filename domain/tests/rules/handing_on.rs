//! Handing a ticket on to a friend.

use accounts::Email;
use base::{Error, Result, actor::Actor, error::Refusal, idempotency_key::IdempotencyKey, messages::Language};
use site::privacy;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office::{
        self,
        door::{self, Found, Scan},
        printing::Part,
    },
    handing_on::{self, Friend, Handover, friend},
    orders::{self, Booking, Ticket, Which, ticket_link},
    rescheduling::choice::Chooser,
};

use crate::{
    scene::{Scene, invalid_field, refusal},
    staff_scene::contact,
};

fn ben(email: &str) -> Friend<'_> {
    Friend { name: "Ben Ito", email, language: Language::english() }
}

pub async fn hand_on(scene: &Scene, buyer: Actor, booking: &Booking, ticket: usize, email: &str) -> Result<Handover> {
    let buyer = Chooser::Owner(buyer, booking.id);
    Ok(handing_on::hand_on(&scene.db, buyer, None, booking.tickets[ticket].id, ben(email)).await?.record)
}

async fn take_back(scene: &Scene, buyer: Actor, booking: &Booking, ticket: usize) -> Result<bool> {
    handing_on::take_back(&scene.db, Chooser::Owner(buyer, booking.id), booking.tickets[ticket].id, None).await
}

/// Of the friend's own link.
async fn own_token(scene: &Scene, handover: &Handover) -> String {
    let token = sqlx::query_scalar::<_, String>("select token from handover where id = $1").bind(handover.id);
    token.fetch_one(&scene.db).await.unwrap()
}

async fn friends(scene: &Scene, handover: &Handover) -> Option<Ticket> {
    friend::open(&scene.db, &own_token(scene, handover).await).await.unwrap().ticket
}

async fn scan(scene: &Scene, secret: &str) -> Result<Scan> {
    door::scan(&scene.db, scene.operator, scene.door(), secret).await?.admitted()
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_change_of_hands_voids_the_code_before_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, stranger] = scene.customers().await;
    let booking = scene.book(aki, &[1, 2]).await.unwrap();
    assert!(matches!(hand_on(&scene, stranger, &booking, 0, "").await, Err(Error::NotFound(_))));

    let handover = hand_on(&scene, aki, &booking, 0, "").await.unwrap();

    let (theirs, mine) =
        (friends(&scene, &handover).await.unwrap(), orders::get(&scene.db, aki, booking.id).await.unwrap());
    assert_eq!(hand_on(&scene, aki, &booking, 0, "").await.unwrap().id, handover.id, "a second tap");
    let (offer, key) = (handover.offer_token.as_deref().unwrap(), IdempotencyKey::generate());
    for link in [friend::Link::Offer, friend::Link::SpentOffer] {
        let shown = friend::open(&scene.db, offer).await.unwrap();
        assert_eq!((shown.link, shown.ticket.unwrap().secret), (link, String::new()));
        assert_eq!(friend::accept(&scene.db, offer, &key).await.unwrap(), own_token(&scene, &handover).await);
    }
    assert_eq!(refusal(friend::accept(&scene.db, offer, &IdempotencyKey::generate()).await), Refusal::HandedOn);
    assert_eq!(refusal(hand_on(&scene, aki, &booking, 0, "cho@example.com").await), Refusal::HandedOn);
    assert_eq!((mine.tickets[0].secret.as_str(), Part::of_booking(&mine, None).total), ("", 1));
    let (_, confirmation) = scene.letters("booking-confirmed").await.remove(0);
    assert!(confirmation.contains("handed on to Ben Ito") && !confirmation.contains(&theirs.secret));
    assert!(matches!(door::find(&scene.db, scene.operator, scene.performance.id, "ito").await, Ok(Found::Here(_))));

    assert!(take_back(&scene, aki, &booking, 0).await.unwrap());
    assert!(friends(&scene, &handover).await.is_none());
    assert!(matches!(friend::accept(&scene.db, offer, &key).await, Err(Error::Stale(_))));
    for void in [&booking.tickets[0].secret, &theirs.secret] {
        assert_eq!(refusal(scan(&scene, void).await), Refusal::CodeReplaced);
    }
    scan(&scene, &orders::get(&scene.db, aki, booking.id).await.unwrap().tickets[0].secret).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_ticket_either_changes_hands_or_is_used(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1, 2]).await.unwrap();
    let [first, second] = [0, 1].map(|index| &booking.tickets[index].secret);

    let (_, late) = scene.in_turn(scan(&scene, first), hand_on(&scene, aki, &booking, 0, "")).await;
    assert_eq!(refusal(late), Refusal::AlreadyCheckedIn);
    let (handover, late) = scene.in_turn(hand_on(&scene, aki, &booking, 1, ""), scan(&scene, second)).await;
    assert_eq!(refusal(late), Refusal::CodeReplaced);

    let theirs = friends(&scene, &handover.unwrap()).await.unwrap();
    let (_, late) = scene.in_turn(scan(&scene, &theirs.secret), take_back(&scene, aki, &booking, 1)).await;
    assert_eq!(refusal(late), Refusal::AlreadyCheckedIn);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_friend_follows_a_move_and_a_cancellation_and_an_operator_can_forbid_it(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1, 2]).await.unwrap();
    let handover = hand_on(&scene, aki, &booking, 0, "").await.unwrap();
    let before = friends(&scene, &handover).await.unwrap();

    scene.reseat(scene.move_of(&booking, &[3, 4])).await.unwrap();
    let after = friends(&scene, &handover).await.unwrap();
    assert_eq!((after.seat_id, after.secret), (scene.seat(3), before.secret));

    scene.sql("update performance set allows_handing_on = false").await;
    assert_eq!(refusal(hand_on(&scene, aki, &booking, 1, "").await), Refusal::HandingOnForbidden);
    scene.cancel(aki, &booking, Which::All).await.unwrap();
    assert!(friends(&scene, &handover).await.unwrap().cancelled_at.is_some());
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn mail_to_friends_is_limited_and_they_are_exported_and_erased(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let (booking, address) = (scene.book(aki, &[1, 2]).await.unwrap(), "ben@example.com");
    scene.sql("update account set confirmed_at = null").await;
    assert_eq!(invalid_field(hand_on(&scene, aki, &booking, 0, address).await), "email");
    scene.sql("update account set confirmed_at = now()").await;

    for _ in 0..9 {
        hand_on(&scene, aki, &booking, 0, address).await.unwrap();
        take_back(&scene, aki, &booking, 0).await.unwrap();
    }
    let last = hand_on(&scene, aki, &booking, 0, address).await.unwrap();

    assert_eq!(invalid_field(hand_on(&scene, aki, &booking, 1, address).await), "email");
    assert_eq!(last.offer_token, None);
    let (letters, token) = (scene.letters("handed-on").await, own_token(&scene, &last).await);
    assert!(
        matches!(&letters[..], [(to, text)] if to == address && text.contains(&friend::path(&token)) && !text.contains('¥'))
    );
    let exported = privacy::export(&scene.db, &scene.links, aki).await.unwrap();
    assert!(exported.contains("Ben Ito") && exported.contains(address) && !exported.contains(&token));

    let mut connection = scene.db.acquire().await.unwrap();
    handing_on::erase::of_friend(&mut connection, &Email::parse(address).unwrap()).await.unwrap();
    drop(connection);
    let exported =
        privacy::export(&scene.db, &scene.links, aki).await.unwrap() + &scene.history(booking.id.0).await.join("\n");
    assert!(!exported.contains("Ben Ito") && !exported.contains(address), "{exported}");
    take_back(&scene, aki, &booking, 0).await.unwrap();
    assert_eq!(refusal(hand_on(&scene, aki, &booking, 0, "").await), Refusal::LimitExceeded);

    hand_on(&scene, aki, &booking, 1, "").await.unwrap();
    scene.sql("update performance set starts_at = now() - interval '20 years'").await;
    while privacy::erase_expired(&scene.db).await.unwrap() {}
    assert_eq!(scene.count("handover").await + scene.count("ticket where handed_to is not null").await, 0);
    assert_eq!(scene.count("audit_entry where changes::text like '%Ben Ito%'").await, 0);
}

#[sqlx::test(migrations = "../../migrations")]
async fn correcting_an_address_ends_what_its_reader_handed_on(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let booking = scene.sell_to(contact("Aki", "wrong@example.com"), &[1]).await.unwrap();
    let token = ticket_link::issue(&mut scene.db.acquire().await.unwrap(), booking.id).await.unwrap();
    let handed = handing_on::hand_on(&scene.db, Chooser::Link(&token), None, booking.tickets[0].id, ben("")).await;
    let handover = handed.unwrap().record;
    let theirs = friends(&scene, &handover).await.unwrap();

    let right = contact("Aki", "aki@example.com");
    box_office::change_contact(&scene.db, scene.operator, booking.id, None, right).await.unwrap();

    assert!(friends(&scene, &handover).await.is_none());
    assert_eq!(refusal(scan(&scene, &theirs.secret).await), Refusal::CodeReplaced);
    scene.finish().await;
}
