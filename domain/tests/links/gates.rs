//! Caps on visits.

use base::Error;
use futures::future::join_all;
use links::{
    Changes, Links, NewLink,
    gate::{Approach, Passage},
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::scene::{E, Scene, caller, code};

#[sqlx::test(migrations = "../../migrations")]
async fn a_cap_is_never_passed_and_taking_it_away_forgets_the_visits(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (tour, other_app) = (code("tour"), scene.valkey.app(&scene.db, scene.keyspace.as_ref()).await);
    scene
        .make(Some(scene.owner), NewLink { url: E, alias: "tour", max_visits: Some(5), ..NewLink::default() })
        .await
        .unwrap();
    // On a slow machine a visit may wait too long for its turn. It is not counted, and comes again.
    let opens = async |app: &Links| loop {
        match app.approach(&scene.limiter, caller(None), &tour, None, Approach::Following).await {
            Err(Error::Overloaded) => {}
            passage => break matches!(passage.unwrap(), Passage::Open(_)),
        }
    };
    let let_through = async || {
        let apps = [&scene.links, &other_app].into_iter().cycle().take(8);
        join_all(apps.map(&opens)).await.into_iter().filter(|&opened| opened).count()
    };
    let set_cap = async |most| {
        let changes = Changes { max_visits: Some(most), ..Changes::default() };
        scene.links.edit(scene.owner, &tour, &changes).await.unwrap().link.visits_used
    };

    assert_eq!(let_through().await, 5);
    assert_eq!((set_cap(Some(7)).await, let_through().await), (5, 2));
    assert_eq!((set_cap(None).await, let_through().await), (0, 8));
    assert_eq!((set_cap(Some(3)).await, let_through().await), (0, 3));
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_crowd_uses_up_only_the_visits_of_those_who_get_through(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, tour) = (Scene::new(options).await, code("tour"));
    let new = NewLink { url: E, alias: "tour", max_visits: Some(1000), ..NewLink::default() };
    scene.make(Some(scene.owner), new).await.unwrap();

    let visit = || scene.links.approach(&scene.limiter, caller(None), &tour, None, Approach::Following);
    let passages = join_all((0..400).map(|_| visit())).await;

    let opened = passages.iter().filter(|passage| matches!(passage, Ok(Passage::Open(_)))).count();
    assert!(opened > 0);
    assert_eq!(scene.get("tour").await.visits_used, opened as i64);
}
