//! Generated codes, and the aliases that people choose.

use std::collections::HashSet;

use links::{Code, Permutation, Snowflake};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use sha2::{Digest, Sha256};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::scene::{E, Scene, addresses};

/// The Feistel rounds, backwards.
fn invert(key: &[u8], number: u64) -> u64 {
    let halves = ((number >> 32) as u32, number as u32);
    let (left, right) = (0..8_u8).rev().fold(halves, |(left, right), round| {
        let hash = Sha256::new_with_prefix(key).chain_update([round]).chain_update(right.to_be_bytes()).finalize();
        (right, left ^ u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]))
    });
    u64::from(right) << 32 | u64::from(left)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_permutation_is_one_to_one(key: [u8; 32], number: u64) {
        let permutation = Permutation::new(&key);
        for number in [0, number, u64::MAX] {
            prop_assert_eq!(invert(&key, permutation.apply(number)), number);
            prop_assert_eq!(permutation.apply(invert(&key, number)), number);
        }
    }

    #[test]
    fn another_key_or_the_next_id_gives_an_unrelated_number(key: [u8; 32], id: u64) {
        let number = Permutation::new(&key).apply(id);
        let others = [Permutation::new(&key[1..]).apply(id), Permutation::new(&key).apply(id ^ 1)];
        for other in others {
            prop_assert!((number ^ other).count_ones() > 12);
        }
    }

    #[test]
    fn ids_stay_unique_across_workers_whatever_the_clock_does(
        workers in proptest::collection::hash_set(0..1024_u16, 2..5),
        start in 0..1_u64 << 41,
        clock in vec(0..6_u64, 1..200),
    ) {
        let mut ids = HashSet::new();
        for worker in workers {
            let mut snowflake = Snowflake::new(worker);
            for offset in &clock {
                prop_assert!(ids.insert(snowflake.next(start + offset)));
            }
        }
    }
}

#[test]
fn a_sequence_that_overflows_meets_neither_the_next_worker_nor_the_next_millisecond() {
    let mut ids = HashSet::new();
    for worker in [0, 1, 1023] {
        let mut snowflake = Snowflake::new(worker);
        for now in [7, 8, 3] {
            ids.extend((0..5_000).map(|_| snowflake.next(now)));
        }
    }
    assert_eq!(ids.len(), 45_000);
}

#[sqlx::test(migrations = "../../migrations")]
async fn codes_are_eleven_characters_without_look_alikes_under_a_key_that_the_site_keeps(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let mut scene = Scene::on(options, None).await;
    let read_key = || sqlx::query_scalar::<_, Vec<u8>>("select code_key from link_policy");
    let key = read_key().fetch_one(&scene.db).await.unwrap();
    let digits: Vec<_> = ('2'..='9').chain('a'..='z').filter(|letter| !"ilou".contains(*letter)).collect();

    for worker in 0..8 {
        let code = scene.shorten("", E).await.unwrap().code.to_string();
        assert_eq!(code.len(), 11);
        let low = code
            .chars()
            .fold(0, |number, letter| number * 30 + digits.iter().position(|digit| *digit == letter).unwrap() as u64);
        // The code has only the number's last eleven digits. One number that ends in them is this worker's, of now.
        let now = (chrono::Utc::now().timestamp_millis() - 1_767_225_600_000).max(0).cast_unsigned();
        let mut ids = (low..=u64::MAX).step_by(30_usize.pow(11)).map(|number| invert(&key, number));
        assert!(ids.any(|id| id >> 12 & 0x3ff == worker && (id >> 22).abs_diff(now) < 86_400_000));
        scene.links.generator = scene.links.stores.generator(addresses()).await.unwrap();
    }
    assert_eq!(read_key().fetch_all(&scene.db).await.unwrap(), [key]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_generated_code_that_is_taken_is_drawn_again(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::on(options, None).await;
    scene
        .sql(
            "create sequence draws;
             create function get_there_first() returns trigger language plpgsql as $$
             declare rival link = new;
             begin
                 rival.target = 'https://rival.example/';
                 insert into link select rival.* where nextval('draws') = 1;
                 return new;
             end $$;
             create trigger rival before insert on link for each row
             when (pg_trigger_depth() = 0) execute function get_there_first()",
        )
        .await;

    let link = scene.shorten("", E).await.unwrap();

    assert_eq!(scene.get(link.code.key()).await.target.as_str(), "https://example.com/");
    assert_eq!(scene.count("draws where last_value = 2").await, 1);
}

#[test]
fn a_reserved_or_ill_formed_alias_is_refused_with_the_reason() {
    for (alias, reason) in [
        ("api", "reserved"),
        ("Admin", "reserved"),
        ("ａｐｉ", "reserved"),
        ("ja", "reserved"),
        ("_next", "reserved"),
        ("\u{3164}", "does not show"),
        ("tour\u{fe0f}", "does not show"),
        ("\u{301}", "does not show"),
        ("a?b", "not “?”"),
        ("a/b", "not “/”"),
        ("a b", "not “ ”"),
        ("tour+", "not “+”"),
        ("robots.txt", "not “.”"),
        (&"a".repeat(65), "1 to 64"),
    ] {
        let message = Code::alias(alias).unwrap_err().to_string();
        assert!(message.contains(reason), "{alias}: {message}");
    }
}

#[test]
fn an_alias_keeps_its_spelling_and_is_found_in_any_case_or_width() {
    for typed in ["tour", "Tour", " ＴＯＵＲ\u{3000}"] {
        assert_eq!(Code::alias(typed).unwrap().key(), "tour");
    }
    assert_eq!(Code::alias("ｶﾞｲﾄﾞ").unwrap().key(), "ガイド");
    assert_eq!(addresses().short_url(&Code::alias("Tour").unwrap()), "https://go.example.org/Tour");
}
