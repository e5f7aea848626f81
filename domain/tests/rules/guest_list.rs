//! A press night's guests: adding, inviting, replying and seating, and what a transfer and an erasure do to them.

use base::{Error, Result, actor::Actor, messages::Language};
use futures::future::join_all;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    announcements, box_office,
    guest_list::{self, Added, Guest, MAX_GUESTS, Mailing, Seated, State, Whose, reply},
    orders::Kind,
    rescheduling::{Grounds, transfer},
};

use crate::{
    scene::{Scene, invalid_field, plan},
    staff_scene::{contact, ticket_ids},
};

async fn add(scene: &Scene, pasted: &str) -> Result<Added> {
    guest_list::add(&scene.db, scene.operator, scene.performance.id, pasted).await
}

async fn invite(scene: &Scene) -> usize {
    let mailing = Mailing { words: "Do come.", language: Language::english(), count_seen: None };
    guest_list::invite(&scene.db, scene.operator, scene.performance.id, mailing).await.unwrap()
}

async fn seat(scene: &Scene) -> Result<Seated> {
    guest_list::seat(&scene.db, scene.operator, scene.performance.id, "house").await
}

async fn guests(scene: &Scene) -> Vec<Guest> {
    guest_list::list(&scene.db, scene.operator, scene.performance.id).await.unwrap()
}

async fn states(scene: &Scene) -> Vec<State> {
    guests(scene).await.iter().map(Guest::state).collect()
}

async fn enter(scene: &Scene, guest: &Guest, seats: i32) {
    assert!(reply::enter(&scene.db, scene.operator, scene.performance.id, guest.id, seats).await.unwrap());
}

/// By address.
async fn tokens(scene: &Scene) -> Vec<String> {
    let token = |(_, text): (_, String)| text.split_once("token=").unwrap().1.lines().next().unwrap().to_owned();
    scene.letters("guest-invited").await.into_iter().map(token).collect()
}

#[sqlx::test(migrations = "../../migrations")]
async fn those_who_accept_are_seated_from_the_block_as_far_as_it_goes(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SSSS\nSSSw\nSSSS")).await;
    let (date, staff) = (scene.performance.id, scene.operator);
    scene.block(&[1, 2, 5, 6, 7, 8]).await.unwrap();
    let known = scene.sell_to(contact("Ann Lee", "ann@example.com"), &[12]).await.unwrap().record;

    assert_eq!(invalid_field(add(&scene, "Ann Lee\nBen, ben@example").await), "guests");
    let crowd: String = (0..=MAX_GUESTS).map(|number| format!("Guest {number}\n")).collect();
    assert_eq!(invalid_field(add(&scene, &crowd).await), "guests");
    let added =
        add(&scene, "ANN LEE, ann@example.com, The Times, 2\nBen <ben@example.com>, 3\nAnn, Ann@example.com\nCho")
            .await;
    assert_eq!(added.unwrap(), Added { count: 3, repeats: vec!["Ann".into()] });
    assert_eq!([invite(&scene).await, invite(&scene).await], [2, 0]);
    assert_eq!(add(&scene, "Cho\nDai, dai@example.com").await.unwrap().count, 1);
    assert_eq!(invite(&scene).await, 1);

    let (tokens, listed) = (tokens(&scene).await, guests(&scene).await);
    let answer = async |guest: usize, seats| reply::by_link(&scene.db, &tokens[guest], seats).await;
    assert!(matches!(reply::by_link(&scene.db, "guess", 1).await, Err(Error::NotFound(_))));
    assert_eq!(invalid_field(answer(0, 3).await), "seats");
    for (guest, seats, is_changed) in [(0, 1, true), (0, 2, true), (0, 2, false), (1, 3, true), (2, 0, true)] {
        assert_eq!(answer(guest, seats).await.unwrap(), is_changed);
    }
    enter(&scene, &listed[2], 1).await;

    let steps = join_all([seat(&scene), seat(&scene)]).await;
    let done: Vec<_> = steps.into_iter().flatten().collect();
    assert_eq!(done, [Seated { count: 2, left: vec!["Cho".into()], linked: 1, ..Seated::default() }]);
    assert_eq!(scene.map().await, "BB..BBBx...B");
    assert_eq!(states(&scene).await, [State::Seated(2), State::Seated(3), State::Accepted(1), State::Declined]);
    let anns = scene.as_it_stands(guests(&scene).await[0].booking.unwrap()).await;
    assert_eq!((anns.kind, anns.total().minor, anns.record), (Kind::Invitation, 0, known));
    assert_eq!(scene.letters("booking-confirmed").await.len(), 3);
    assert!(matches!(answer(0, 0).await, Err(Error::Stale(_))));
    assert!(matches!(guest_list::remove(&scene.db, staff, date, listed[0].id).await, Err(Error::Stale(_))));

    box_office::cancel(&scene.db, staff, anns.id, &ticket_ids(&anns), None, false).await.unwrap();
    assert!(guest_list::unseat(&scene.db, staff, date, listed[1].id, true).await.unwrap());
    assert_eq!(scene.map().await, "xx..xxxx...B");
    enter(&scene, &listed[1], 4).await;
    assert_eq!(
        seat(&scene).await.unwrap(),
        Seated { count: 2, apart: vec!["Ben".into()], linked: 1, ..Seated::default() }
    );
    assert_eq!(states(&scene).await, [State::Cancelled, State::Seated(4), State::Seated(1), State::Declined]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_list_follows_a_transfer_and_is_erased_with_its_date(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let other = scene.another_date().await;
    scene.block(&[1]).await.unwrap();
    add(&scene, "Ann, ann@example.com\nBen, ben@example.com\nCho, cho@example.com").await.unwrap();
    add(&other, "Cho, cho@example.com").await.unwrap();
    invite(&scene).await;
    let tokens = tokens(&scene).await;
    reply::by_link(&scene.db, &tokens[0], 1).await.unwrap();
    scene.sell_to(contact("Ann", "ann@example.com"), &[8]).await.unwrap();
    let limited = Actor { shows: Some(vec![scene.performance.show_id.0]).into(), ..scene.operator };
    let seated = guest_list::seat(&scene.db, limited, scene.performance.id, "house").await.unwrap();
    assert_eq!((seated.count, seated.linked, scene.count("customer where name = 'Ann'").await), (1, 0, 2));
    reply::by_link(&scene.db, &tokens[1], 1).await.unwrap();

    let (from, to) = (scene.performance.id, other.performance.id);
    transfer::start(&scene.db, scene.operator, from, to, Grounds::because("A typhoon.")).await.unwrap();
    assert_eq!(states(&other).await, [State::Seated(1), State::Accepted(1), State::Invited]);
    let news = announcements::list(&scene.db, scene.operator, None).await.unwrap().items[0].id;
    let to_tell = announcements::unseated_guests(&scene.db, scene.operator, news).await.unwrap();
    assert_eq!(
        Vec::from_iter(to_tell.iter().map(|guest| (&*guest.name, guest.performance))),
        [("Ben", to), ("Cho", to)]
    );
    other.block(&[2]).await.unwrap();
    assert_eq!(seat(&other).await.unwrap(), Seated { outdated: vec!["Ben".into()], ..Seated::default() });
    let (ben, date) = reply::open(&scene.db, &tokens[1]).await.unwrap();
    assert_eq!((date.id, invite(&other).await), (to, 2));
    assert_eq!(states(&other).await[1], State::Invited);

    let address = ben.email.unwrap();
    scene.sql("update job set last_error = 'No such guest' where key like 'guest-invited%'").await;
    guest_list::erase(&mut scene.db.acquire().await.unwrap(), Whose::Address(&address)).await.unwrap();
    assert!(matches!(reply::open(&scene.db, &tokens[1]).await, Err(Error::NotFound(_))));
    assert_eq!(scene.count("job where last_error = 'Erased'").await, 2);

    scene.sql("update performance set starts_at = starts_at - interval '20 years'").await;
    while site::privacy::erase_expired(&scene.db).await.unwrap() {}
    assert_eq!(scene.count("invitation").await, 0);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_guest_follows_what_the_desk_does_to_their_booking(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, staff, later) = (&scene.db, scene.operator, scene.another_date().await);
    scene.block(&[1]).await.unwrap();
    add(&scene, "Ann, typo@example.com").await.unwrap();
    invite(&scene).await;
    let astray = tokens(&scene).await.remove(0);
    enter(&scene, &guests(&scene).await[0], 1).await;
    seat(&scene).await.unwrap();
    let booking = guests(&scene).await[0].booking.unwrap();
    box_office::change_contact(db, staff, booking, None, contact("Anne", "anne@example.com")).await.unwrap();
    later.reseat(later.move_of(&scene.as_it_stands(booking).await, &[2])).await.unwrap();
    let guest = guests(&scene).await.remove(0);
    assert_eq!(guest.moved_to, Some(later.performance.starts_at.utc()));

    guest_list::unseat(db, staff, scene.performance.id, guest.id, true).await.unwrap();
    seat(&scene).await.unwrap();

    let again = scene.as_it_stands(guests(&scene).await[0].booking.unwrap()).await;
    assert_eq!((&*again.name, again.email.unwrap().as_str()), ("Anne", "anne@example.com"));
    assert!(matches!(reply::open(db, &astray).await, Err(Error::NotFound(_))));
    scene.finish().await;
}
