//! Customers' records: finding, merging, consent to news, and what export and erasure do with them.

use base::{
    Error,
    actor::{Actor, Role},
    ids::{CustomerId, ShowId},
    messages::Language,
};
use serde_json::Value;
use site::privacy;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    box_office::Contact,
    customers,
    customers::{Customer, Details, MailingFile, consent, consent::Source, duplicates, merges},
    orders::{Booking, Which},
};

use crate::{
    receipts,
    scene::{Scene, invalid_field},
    staff_scene::contact,
};

const PLAYED: &str = "update performance set starts_at = now() - interval '1 day'";

fn record_of(booking: &Booking) -> CustomerId {
    booking.record.unwrap()
}

fn caller<'a>(name: &'a str, email: &'a str) -> Details<'a> {
    Details { name, email, ..Details::default() }
}

impl Scene {
    async fn add_caller(&self, details: Details<'_>) -> CustomerId {
        customers::add(&self.db, self.operator, None, details).await.unwrap().record
    }

    async fn person(&self, id: CustomerId) -> Customer {
        customers::get(&self.db, self.operator, id).await.unwrap()
    }

    async fn names_found(&self, query: &str) -> Vec<String> {
        customers::find(&self.db, self.operator, query).await.unwrap().into_iter().map(|found| found.name).collect()
    }

    async fn merge_records(&self, kept: CustomerId, other: CustomerId) {
        assert!(merges::merge(&self.db, self.operator, kept, other).await.unwrap());
    }

    async fn suggested(&self, id: CustomerId) -> Vec<CustomerId> {
        let others = duplicates::of(&self.db, self.operator, &self.person(id).await).await.unwrap();
        others.into_iter().map(|other| other.id).collect()
    }

    async fn says_of_news(&self, id: CustomerId, is_given: bool) -> bool {
        consent::record(&self.db, id, is_given, Source::Desk, Some(self.operator)).await.unwrap()
    }

    /// Its addresses.
    async fn mailing_list(&self, tag: &str, show: Option<ShowId>) -> Vec<String> {
        let mut file = MailingFile::open(&self.db, self.operator, tag, show, Language::english()).await.unwrap();
        let mut lines = String::new();
        while let Some(part) = file.next_part().await.unwrap() {
            lines += std::str::from_utf8(&part).unwrap();
        }
        lines.lines().map(|line| line.split(',').next().unwrap().to_owned()).collect()
    }

    async fn own_data(&self, owner: Actor) -> String {
        privacy::export(&self.db, &self.links, owner).await.unwrap()
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_caller_is_found_by_whatever_they_say_first(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let tanaka = Details {
        reading: "たなか さとみ",
        phone: "０９０ー００００ー０１２３",
        tags: "友の会、press",
        ..caller("田中里美", "s.tanaka@example.jp")
    };
    scene.add_caller(tanaka).await;
    scene.add_caller(Details { reading: "サトウ", ..caller("佐藤", "") }).await;
    scene.sell("Zoë Müller", &[1]).await.unwrap();
    scene.sell("髙橋", &[2]).await.unwrap();

    for query in
        ["田", "田中", "里美", "田中　里美", "ﾀﾅｶ", "0123", "+81 90 0000 0123", "田中 0123", "s.tanaka@ex", "友の会"]
    {
        assert_eq!(scene.names_found(query).await, ["田中里美"], "{query}");
    }
    assert_eq!(scene.names_found("さと").await, ["佐藤", "田中里美"]);
    assert_eq!(scene.names_found("muller").await, ["Zoë Müller"]);
    assert_eq!(scene.names_found("高橋").await, ["髙橋"]);
    for query in ["", "090", "田中 9999", "') | !:* \\", "%", "\0", &"あ".repeat(5_000)] {
        assert_eq!(scene.names_found(query).await, [""; 0], "{query:.20}");
    }

    let (zelda, extras) = (scene.zelda().await, accounts::Extras { phone: "03-0000-4567", ..Default::default() });
    accounts::change_profile(&scene.db, zelda, "Zelda B", extras).await.unwrap();
    assert_eq!(scene.names_found("4567").await, ["Zelda B"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_seller_edits_from_the_present_version_and_only_an_operator_does_more(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let (db, seller) = (&scene.db, Actor { role: Role::Seller, ..scene.operator });
    let (id, account) = (scene.add_caller(caller("Ben", "")).await, CustomerId(scene.zelda().await.id.0));
    let noted = |notes| Details { notes, ..caller("Ben", "") };

    assert!(customers::change(db, seller, id, Some(1), noted("Aisle")).await.unwrap());
    assert!(!customers::change(db, seller, id, Some(1), noted("Aisle")).await.unwrap());
    assert!(matches!(customers::change(db, seller, id, Some(1), noted("Front")).await, Err(Error::Stale(_))));
    assert_eq!(invalid_field(customers::add(db, seller, None, Details::default()).await), "name");
    assert_eq!(invalid_field(customers::change(db, seller, account, None, noted("Donor")).await), "note");
    scene.sql("update account set confirmed_at = now()").await;
    assert!(customers::change(db, seller, account, None, noted("Donor")).await.unwrap());
    let zelda = scene.person(account).await;
    assert_eq!([zelda.name, zelda.notes], ["Zelda", "Donor"]);

    let limited = Actor { shows: Some(vec![scene.performance.show_id.0]).into(), ..scene.operator };
    let refusals = [
        customers::find(db, limited, "Ben").await.err(),
        customers::get(db, limited, id).await.err(),
        merges::merge(db, seller, account, id).await.err(),
        merges::undo(db, seller, id).await.err(),
        privacy::export_customer(db, &scene.links, seller, id).await.err(),
        privacy::erase_customer(db, seller, id, None).await.err(),
        MailingFile::open(db, seller, "", None, Language::english()).await.err(),
    ];
    assert!(refusals.iter().all(|refusal| matches!(refusal, Some(Error::Forbidden))), "{refusals:?}");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn duplicates_are_suggested_merged_and_taken_apart_as_they_came(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, operator) = (&scene.db, scene.operator);
    let first =
        scene.sell_to(Contact { phone: "090-0000-0123", ..contact("Ben", "ben@example.com") }, &[1]).await.unwrap();
    let second = scene.sell_to(contact("B. Ito", "Ben@Example.com"), &[7]).await.unwrap();
    let (ben, ito) = (record_of(&first), record_of(&second));
    let sister = scene.add_caller(Details { phone: "+81 90 0000 0123", ..caller("Cho", "") }).await;
    let namesake = scene.add_caller(Details { tags: "member", ..caller("ＢＥＮ", "") }).await;
    scene.add_caller(Details { reading: "ベン", ..caller("Ben", "") }).await;
    receipts::pay(&scene, first.id, 6000).await;

    assert_eq!(scene.suggested(ben).await, [namesake, sister, ito]);
    assert!(duplicates::tell_apart(db, operator, sister, ben).await.unwrap());
    assert!(!duplicates::tell_apart(db, operator, ben, sister).await.unwrap());
    let listed = duplicates::list(db, operator, None).await.unwrap().items;
    let pairs: Vec<_> = listed.iter().map(|each| (each.customer.id, each.lookalikes[0].id)).collect();
    assert_eq!(pairs, [(namesake, ben), (ito, ben)]);

    scene.merge_records(ito, ben).await;
    scene.merge_records(namesake, ito).await;
    scene.sql(PLAYED).await;

    let all = scene.person(ben).await;
    assert_eq!((all.id, all.bookings, all.phone.as_deref()), (namesake, 2, Some("090-0000-0123")));
    assert_eq!(all.visits, 1);
    assert_eq!(scene.names_found("ito").await, ["ＢＥＮ"]);
    assert!(scene.suggested(namesake).await.is_empty());
    let history = customers::history(db, operator, &all, None).await.unwrap().items;
    assert_eq!(Vec::from_iter(history.iter().map(|purchase| purchase.id)), [second.id, first.id]);
    let spending = customers::spending(db, operator, &all).await.unwrap();
    assert_eq!(Vec::from_iter(spending.iter().map(|sum| (sum.charged.minor, sum.paid.minor))), [(9000, 6000)]);

    assert!(merges::undo(db, operator, ito).await.unwrap());
    assert!(!merges::undo(db, operator, ito).await.unwrap());
    assert_eq!(scene.person(ben).await.record_ids(), [ito, ben]);
    assert_eq!(scene.person(namesake).await.bookings, 0);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn merges_at_once_make_no_cycle_and_no_chain(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let mut ids = Vec::new();
    for _ in 0..4 {
        ids.push(scene.add_caller(caller("Ben", "")).await);
    }

    let pairs = [(0, 1), (1, 0), (1, 2), (2, 3), (3, 0)];
    let merges = pairs.map(|(kept, other)| merges::merge(&scene.db, scene.operator, ids[kept], ids[other]));
    let outcomes = scene.at_once_on("customer", merges).await;

    assert!(outcomes.iter().all(|outcome| matches!(outcome, Ok(_) | Err(Error::Stale(_)))), "{outcomes:?}");
    let merged = outcomes.iter().filter(|outcome| matches!(outcome, Ok(true))).count();
    assert!(merged > 0);
    assert_eq!(scene.count("customer where merged_into is not null").await, merged as i64);
    let chained =
        "customer as one join customer as next on next.id = one.merged_into where next.merged_into is not null";
    assert_eq!(scene.count(chained).await, 0);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_address_at_the_desk_shows_nobody_anothers_history(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, zelda, [aki]) = (&scene.db, scene.zelda().await, scene.customers().await);
    let (hers, akis) = (scene.book(zelda, &[1]).await.unwrap(), scene.book(aki, &[2]).await.unwrap());
    let account = CustomerId(zelda.id.0);
    scene.sql("update account set confirmed_at = now()").await;

    let typed = scene.sell_to(contact("Mallory", "zelda@example.com"), &[3]).await.unwrap();

    assert_eq!(scene.person(record_of(&typed)).await.bookings, 1);
    assert!(!scene.own_data(zelda).await.contains(&typed.reference));
    let theirs = privacy::export_customer(db, &scene.links, scene.operator, record_of(&typed)).await.unwrap();
    let letters = scene.letters(&format!("booking-confirmed.{}", typed.id)).await;
    assert_eq!(letters.len(), 1);
    for told in [&theirs, &letters[0].1] {
        assert!(
            told.contains(&typed.reference) && !told.contains(&hers.reference) && !told.contains("Zelda"),
            "{told}"
        );
    }

    // Only staff's word joins them, never two accounts, and not for an address that may be a stranger's.
    assert_eq!(invalid_field(merges::merge(db, scene.operator, record_of(&typed), account).await), "keep");
    scene.merge_records(account, record_of(&typed)).await;
    scene.merge_records(account, CustomerId(aki.id.0)).await;
    let data = scene.own_data(zelda).await;
    assert!(data.contains(&typed.reference) && !data.contains(&akis.reference));
    assert!(!scene.own_data(aki).await.contains(&hers.reference));
    assert_eq!(ticketing::orders::get(db, zelda, typed.id).await.err().map(|error| error.code()), Some("not_found"));
    let picked = Contact { record: Some(account), ..contact("Zelda", "zelda@example.com") };
    scene.sql("update account set language = 'ja' where name = 'Zelda'").await;
    let by_phone = scene.sell_to(picked, &[4]).await.unwrap();
    assert!(scene.letters(&format!("booking-confirmed.{}", by_phone.id)).await[0].1.contains("予約"));

    scene.sql("update customer set notes = 'Donor'").await;
    scene.sql("update account set confirmed_at = null").await;
    let data = scene.own_data(zelda).await;
    assert!(!data.contains("Mallory") && !data.contains("Donor"), "{data}");
    let (sold, corrected) = (scene.sell_to(picked, &[5]).await.unwrap(), scene.sell("Zed", &[6]).await.unwrap());
    box_office::change_contact(db, scene.operator, corrected.id, None, picked).await.unwrap();
    assert_eq!(invalid_field(merges::merge(db, scene.operator, account, record_of(&sold)).await), "keep");
    scene.sql("update account set confirmed_at = now()").await;
    let data = scene.own_data(zelda).await;
    assert!(
        data.contains(&by_phone.reference) && !data.contains(&sold.reference) && !data.contains(&corrected.reference)
    );
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_record_follows_a_correction_but_not_a_ticket_that_changes_hands(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let correct = async |booking: &Booking, contact| {
        box_office::change_contact(&scene.db, scene.operator, booking.id, None, contact).await.unwrap();
        record_of(&box_office::booking(&scene.db, scene.operator, booking.id).await.unwrap())
    };
    let first = scene.sell("Bne", &[1]).await.unwrap();
    let ben = record_of(&first);
    let picked = Contact { record: Some(ben), ..contact("Ben", "ben@example.com") };

    assert_eq!(correct(&first, picked).await, ben);
    assert_eq!(scene.names_found("ben@example.com").await, ["Ben"]);

    let second = scene.sell("Zelda", &[2]).await.unwrap();
    assert_eq!(correct(&second, picked).await, ben);
    assert_eq!(scene.names_found("zelda").await, [""; 0]);
    assert_eq!(scene.person(ben).await.bookings, 2);

    let limited = Actor { shows: Some(vec![scene.performance.show_id.0]).into(), ..scene.operator };
    box_office::change_contact(&scene.db, limited, second.id, None, contact("Ben", "work@example.com")).await.unwrap();
    let regular = scene.person(ben).await;
    assert_eq!((regular.bookings, regular.email.unwrap().as_str()), (2, "ben@example.com"));
    assert_eq!(correct(&first, Contact { name: "Benn", ..picked }).await, ben);

    scene.sql("update customer set notes = 'Aisle', written_at = now()").await;
    for (booking, name) in [(&second, "Cho"), (&first, "Dai")] {
        let friend = scene.person(correct(booking, Contact { name, email: "", ..picked }).await).await;
        assert_eq!((&*friend.name, &*friend.notes, friend.bookings), (name, "", 1));
    }
    let ben = scene.person(ben).await;
    assert_eq!((&*ben.name, &*ben.notes, ben.bookings), ("Benn", "Aisle", 0));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_mailing_list_holds_each_address_whose_consent_stands(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (db, operator) = (&scene.db, scene.operator);
    let everyone = async || scene.mailing_list("", None).await;
    let sale = scene.sell_to(contact("Ben", "ben@example.com"), &[1]).await.unwrap();
    let twin = scene.add_caller(caller("B. Ito", "ben@example.com")).await;
    let cho = scene.add_caller(Details { tags: "member", ..caller("Cho", "cho@example.com") }).await;
    let zelda = CustomerId(scene.zelda().await.id.0);
    assert_eq!(everyone().await, [""; 0]);

    customers::after_sale(db, operator, &sale, true).await.unwrap();
    customers::after_sale(db, operator, &sale, false).await.unwrap();
    for id in [twin, cho, zelda] {
        assert!(scene.says_of_news(id, true).await && !scene.says_of_news(id, true).await);
    }
    assert_eq!(everyone().await, ["ben@example.com", "cho@example.com"]);
    assert_eq!(scene.mailing_list("member", None).await, ["cho@example.com"]);
    assert_eq!(scene.mailing_list("", Some(scene.performance.show_id)).await, ["ben@example.com"]);

    scene.sql("update account set confirmed_at = now()").await;
    assert!(scene.says_of_news(twin, false).await && !scene.says_of_news(twin, false).await);
    assert_eq!(everyone().await, ["cho@example.com", "zelda@example.com"]);

    scene.sql("update account set email = 'zelda.b@example.com' where name = 'Zelda'").await;
    assert!(!consent::is_given(db, zelda).await.unwrap());
    scene.merge_records(cho, twin).await;
    assert_eq!(everyone().await, [""; 0], "the no came after the yes");
    assert!(scene.says_of_news(cho, true).await);
    assert_eq!(everyone().await, ["cho@example.com"]);

    let elsewhere = Contact { record: Some(cho), ..contact("Cho", "work@example.com") };
    customers::after_sale(db, operator, &scene.sell_to(elsewhere, &[2]).await.unwrap(), true).await.unwrap();
    assert_eq!(everyone().await, ["cho@example.com", "work@example.com"]);
    assert_eq!(scene.count("audit_entry where action = 'exported-mailing-list'").await, 8);

    let unmerged = scene.add_caller(caller("C. Min", "cho@example.com")).await;
    privacy::erase_customer(db, operator, unmerged, None).await.unwrap();
    assert_eq!(everyone().await, [""; 0]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn erasing_on_request_waits_for_tickets_and_money_and_leaves_no_trace(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let (db, operator) = (&scene.db, scene.operator);
    let booking = scene.sell_to(contact("Zelda", "zelda@example.com"), &[1]).await.unwrap();
    let (id, twin) =
        (record_of(&booking), scene.add_caller(Details { notes: "Zelda's dog", ..caller("Zelda B", "") }).await);
    let erase = async |approval| privacy::erase_customer(db, operator, id, approval).await;
    let obstacle = async || erase(None).await.unwrap_err().to_string();
    let before_the_merge = privacy::erasure(db, operator, id).await.unwrap().approval();
    scene.merge_records(twin, id).await;
    scene.says_of_news(id, true).await;
    scene.sql(r#"update booking set answers = '[{"question": "Access", "answer": "Zelda is deaf"}]'"#).await;

    let data: Value =
        serde_json::from_str(&privacy::export_customer(db, &scene.links, operator, id).await.unwrap()).unwrap();
    assert_eq!(data["records"][0]["notes"], "Zelda's dog");
    assert_eq!(data["consent_to_news"][0]["source"], "desk");
    assert_eq!(data["bookings"][0]["answers"][0]["answer"], "Zelda is deaf");

    scene.sql("update performance set status = 'postponed', starts_at = now() - interval '2 years'").await;
    assert!(!privacy::erase_expired(db).await.unwrap());
    assert!(obstacle().await.contains("1 booking still to come"));
    scene.sql("update performance set status = 'published'").await;
    assert!(obstacle().await.contains("Settle that first"));
    receipts::pay(&scene, booking.id, 6000).await;
    assert!(matches!(erase(Some(&before_the_merge)).await, Err(Error::Stale(_))));

    erase(None).await.unwrap();

    assert_eq!(scene.tables_that_say("zelda").await, [""; 0]);
    let account = privacy::erase_customer(db, operator, CustomerId(operator.id.0), None).await;
    assert!(account.unwrap_err().to_string().contains("have an account"));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn closing_an_account_erases_what_was_merged_into_it_but_no_other_account(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let (zelda, [aki]) = (scene.zelda().await, scene.customers().await);
    let (account, other) = (CustomerId(zelda.id.0), CustomerId(aki.id.0));
    scene.book(aki, &[1]).await.unwrap();
    scene.sql("update account set confirmed_at = now()").await;
    scene.merge_records(account, record_of(&scene.sell("Zelda by phone", &[2]).await.unwrap())).await;
    scene.merge_records(account, other).await;
    scene.says_of_news(account, true).await;

    assert!(scene.close(zelda).await.unwrap_err().to_string().contains("1 booking still to come"));
    scene.sql(PLAYED).await;
    scene.close(zelda).await.unwrap();

    assert_eq!(scene.tables_that_say("zelda").await, [""; 0]);
    let left = scene.person(other).await;
    assert_eq!((left.id, left.bookings), (other, 1));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn closing_an_account_waits_for_its_own_cancellation(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let zelda = scene.zelda().await;
    let booking = scene.book(zelda, &[1]).await.unwrap();

    let (cancelled, closed) = scene.in_turn(scene.cancel(zelda, &booking, Which::All), scene.close(zelda)).await;

    cancelled.unwrap();
    closed.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_record_goes_once_nothing_is_left_to_keep_it_for(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (gone, reader) = (scene.sell("Gone", &[1]).await.unwrap(), contact("Reader", "reader@example.com"));
    scene.says_of_news(record_of(&scene.sell_to(reader, &[2]).await.unwrap()), true).await;
    scene.merge_records(scene.add_caller(caller("Gone too", "")).await, record_of(&gone)).await;
    scene.sql("update performance set starts_at = now() - interval '366 days'").await;
    let coming = scene.another_performance().await.sell("Regular", &[1]).await.unwrap();
    scene.merge_records(scene.add_caller(caller("Regular at work", "")).await, record_of(&coming)).await;
    scene.sql("update customer set written_at = written_at - interval '366 days'").await;
    scene.add_caller(caller("Rang today", "")).await;

    while privacy::erase_expired(&scene.db).await.unwrap() {}

    let left = sqlx::query_scalar::<_, String>(r#"select name from customer order by name collate "C""#);
    assert_eq!(left.fetch_all(&scene.db).await.unwrap(), ["Aki", "Rang today", "Reader", "Regular", "Regular at work"]);
    assert_eq!(scene.count("audit_entry where audit_entry::text ~ 'Gone'").await, 0);
    scene.finish().await;
}
