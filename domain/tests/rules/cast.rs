//! Cast members' links: each sees their own guests and nothing else, and staff get the tally.

use base::{
    Error,
    actor::{Actor, Role, Shows},
    ids::ChannelId,
    messages::Language,
};
use site::{
    cast::{self, Tally},
    channels::{self, Channel, Owner},
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    cast::{credit, who_will_see},
    orders::{self, Booking, Order, Which},
};

use crate::scene::{Scene, invalid_field};

async fn add(scene: &Scene, typed: &str) -> base::Result<usize> {
    let (show, names) = (scene.performance.show_id, cast::pasted(typed));
    Ok(cast::add(&scene.db, &scene.links, scene.operator, None, show, &names).await?.record)
}

async fn tally(scene: &Scene) -> Tally {
    Tally::of(&scene.db, &scene.links, scene.operator, scene.performance.show_id).await.unwrap()
}

async fn book_by(scene: &Scene, customer: Actor, channel: ChannelId, seats: &[usize]) -> Booking {
    orders::book(&scene.db, customer, &Order { channel: Some(channel), ..scene.order(seats) }).await.unwrap().booking
}

/// "Name tickets due", for each guest on their private page.
async fn guests(scene: &Scene, member: &Channel) -> base::Result<Vec<String>> {
    let page = cast::open(&scene.db, &scene.links, member.cast_secret.as_deref().unwrap()).await?;
    let guests = page.guests.by_date.into_iter().flat_map(|(_, guests)| guests);
    Ok(guests.map(|guest| format!("{} {} {}", Language::english().say(guest.name), guest.tickets, guest.due)).collect())
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_member_sees_only_their_own_guests_for_their_own_show(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, show, other_show) = (&scene.db, scene.performance.show_id, scene.another_performance().await);
    assert_eq!(add(&scene, "山田 花子\r\n\r\n=Ito、山田花子").await.unwrap(), 2);
    assert_eq!(add(&scene, "山田　花子").await.unwrap(), 0);
    let [yamada, ito]: [Channel; 2] = tally(&scene).await.members.try_into().unwrap();
    let [aki, ben] = scene.customers().await;

    book_by(&scene, aki, yamada.id, &[1, 2]).await;
    book_by(&other_show, aki, yamada.id, &[1]).await;
    scene.cancel(ben, &book_by(&scene, ben, yamada.id, &[3]).await, Which::All).await.unwrap();
    let by_phone = scene.sell("Cho", &[7]).await.unwrap();
    assert!(credit(db, scene.operator, by_phone.id, Some(yamada.id)).await.unwrap());
    assert_eq!(guests(&scene, &yamada).await.unwrap(), ["Aki 2 ¥12,000", "Cho 1 ¥3,000"]);
    assert!(credit(db, scene.operator, by_phone.id, Some(ito.id)).await.unwrap());
    assert!(!credit(db, scene.operator, by_phone.id, Some(ito.id)).await.unwrap());
    assert_eq!(guests(&scene, &yamada).await.unwrap(), ["Aki 2 ¥12,000"]);
    assert_eq!(guests(&scene, &ito).await.unwrap(), ["Cho 1 ¥3,000"]);
    assert!(scene.history(by_phone.id.0).await.iter().any(|entry| entry.ends_with("Guest of: 山田 花子 > =Ito")));

    assert_eq!(who_will_see(db, Some(ito.id), show).await.unwrap().as_deref(), Some("=Ito"));
    assert_eq!(who_will_see(db, Some(ito.id), other_show.performance.show_id).await.unwrap(), None);
    let file = String::from_utf8(tally(&scene).await.csv(Language::english()).unwrap()).unwrap();
    let lines: Vec<_> = file.lines().skip(1).collect();
    assert!(lines.len() == 2 && lines[0].ends_with(",1,2,0,JPY,12000") && lines[1].starts_with("'=Ito,"), "{file}");

    cast::renew(db, scene.operator, None, show, ito.id).await.unwrap();
    assert!(matches!(guests(&scene, &ito).await, Err(Error::NotFound(_))));
    let renewed = cast::get(db, &scene.links, scene.operator, show, ito.id).await.unwrap();
    assert_eq!(renewed.link.code.key(), ito.link.code.key());
    assert_eq!(guests(&scene, &renewed).await.unwrap(), ["Cho 1 ¥3,000"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_flyer_or_another_shows_member_is_never_taken_for_one(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, show, other_show) = (&scene.db, scene.performance.show_id, scene.another_performance().await);
    channels::add(db, &scene.links, scene.operator, Owner::Show(show), "flyer", "").await.unwrap();
    let crowd = String::from_iter((0..=cast::MAX_MEMBERS).map(|number| format!("Actor {number}\n")));
    for typed in ["Aoki\nflyer", " \n", &"長".repeat(61), &crowd] {
        assert_eq!(invalid_field(add(&scene, typed).await), "names");
    }
    assert!(tally(&scene).await.members.is_empty());

    add(&other_show, "Aoki").await.unwrap();
    let (aoki, [aki]) = (tally(&other_show).await.members[0].id, scene.customers().await);
    let flyer = channels::list(db, &scene.links, scene.operator, Owner::Show(show)).await.unwrap()[0].id;
    let booking = book_by(&scene, aki, flyer, &[1]).await;
    for channel in [aoki, flyer] {
        assert_eq!(invalid_field(credit(db, scene.operator, booking.id, Some(channel)).await), "cast_id");
        assert!(matches!(cast::renew(db, scene.operator, None, show, channel).await, Err(Error::NotFound(_))));
    }
    assert!(!credit(db, scene.operator, booking.id, None).await.unwrap());
    assert_eq!(scene.count("booking where channel_id is not null").await, 1);

    let shows = Shows::from(Some(vec![other_show.performance.show_id.0]));
    let outsider = Actor { role: Role::Operator, shows, ..scene.operator };
    assert!(matches!(Tally::of(db, &scene.links, outsider, show).await, Err(Error::Forbidden)));
    assert!(matches!(credit(db, outsider, booking.id, None).await, Err(Error::Forbidden)));
    scene.finish().await;
}
