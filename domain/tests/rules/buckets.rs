//! The token bucket: its arithmetic, its twin in kv, and what stands in while kv is down.

use base::{
    Error,
    limits::{Bucket, Rate},
};
use fred::prelude::LuaInterface;
use proptest::{
    collection::vec,
    prelude::*,
    strategy::ValueTree,
    test_runner::{RngSeed, TestRunner},
};
use site::storefront::Storefront;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use uuid::Uuid;

use crate::{scene::Scene, valkey::Valkey};

fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Everything is in eighths, which floating point adds exactly.
fn rate() -> impl Strategy<Value = Rate> {
    (8..80, 1..32).prop_map(|(burst, per_second)| Rate {
        name: "test",
        burst: f64::from(burst) / 8.0,
        per_second: f64::from(per_second) / 8.0,
    })
}

/// When requests come: in bunches, with a lull now and then.
fn times() -> impl Strategy<Value = Vec<f64>> {
    vec(prop_oneof![5 => Just(0), 5 => 0..8, 1 => 0..200], 1..80).prop_map(|gaps| {
        let times = gaps.into_iter().scan(1_800_000_000.0, |now, gap| {
            *now += f64::from(gap) / 8.0;
            Some(*now)
        });
        times.collect()
    })
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_request_passes_exactly_if_no_stretch_of_time_would_exceed_burst_and_rate(rate in rate(), times in times()) {
        let (mut bucket, mut passed) = (Bucket::default(), Vec::<f64>::new());
        for now in times {
            let mut stretches = passed.iter().rev().zip(2..);
            let fits = stretches.all(|(since, count)| f64::from(count) <= rate.burst + (now - since) * rate.per_second);
            prop_assert_eq!(bucket.take(rate, now) == 0.0, fits);
            passed.extend(fits.then_some(now));
        }
    }

    #[test]
    fn a_refusal_says_when_the_next_token_comes(rate in rate(), times in times()) {
        let mut bucket = Bucket::default();
        for now in times {
            let wait = bucket.take(rate, now);
            let passes_after = |seconds: f64| { bucket }.take(rate, now + seconds) == 0.0;
            prop_assert!(wait == 0.0 || passes_after(wait + 0.001) && !passes_after(wait - 0.001));
        }
    }
}

#[tokio::test]
async fn the_script_in_kv_gives_the_same_answers() {
    let take = include_str!("../../base/src/limits/bucket.lua")
        .replace(r#"redis.call("TIME")"#, "{ at - at % 1, at % 1 * 1e6 }");
    let script = format!(
        "local function take(at) {take} end
         local waits = {{}}
         for index = 3, #ARGV do waits[index - 2] = take(tonumber(ARGV[index])) end
         return {{ 'waits', waits }}"
    );
    let (valkey, mut runner) = (Valkey::start().await, TestRunner::new(config()));
    for case in 0..100 {
        let (rate, times) = (rate(), times()).new_tree(&mut runner).unwrap().current();
        let arguments = [&[rate.burst, rate.per_second], &times[..]].concat();
        let (_, waits): (String, Vec<f64>) = valkey.client.eval(&script, case.to_string(), arguments).await.unwrap();

        assert_eq!(waits.len(), times.len());
        let mut bucket = Bucket::default();
        for (&now, wait) in times.iter().zip(waits) {
            assert!((bucket.take(rate, now) - wait).abs() < 1e-9, "{rate:?} at {now} of {times:?}");
        }
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn apps_share_an_accounts_bucket_and_keep_their_own_without_kv(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, mut valkey) = (Scene::new(options).await, Valkey::start().await);
    let [aki, ben] = scene.customers().await;
    // One token, and the next in a quarter of an hour.
    let [one, two] = [(); 2].map(|()| Storefront::new(scene.db.clone(), &valkey.client, Uuid::nil(), 0.001));
    let is_limited = async |app: &Storefront, customer, seat| {
        matches!(app.book(customer, None, &scene.order(&[seat])).await, Err(Error::RateLimited { seconds: 1..=1000 }))
    };

    assert!(!is_limited(&one, aki, 1).await);
    assert!(is_limited(&two, aki, 2).await);
    assert!(!is_limited(&two, ben, 3).await);
    valkey.kill();
    assert!(!is_limited(&two, aki, 4).await);
    assert!(is_limited(&two, aki, 5).await);

    assert_eq!(scene.map().await, "B.BB....");
    scene.finish().await;
}
