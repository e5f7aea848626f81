//! The reminder on the day before.

use futures::future::join_all;
use site::reminders;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::{scene::Scene, staff_scene::contact};

impl Scene {
    /// Moves the hall to where it is that hour, and the performance to so many hours from now.
    pub async fn at_local_hour(&self, hour: i32, hours_to_go: i32) {
        let update = sqlx::query(
            "with hall as (update hall set time_zone = (
                 select 'Etc/GMT' || to_char(-shift, 'SGFM99') from generate_series(-12, 12) as shift
                 where extract(hour from now() at time zone 'UTC' + shift * interval '1 hour') = $1 limit 1))
             update performance set starts_at = now() + make_interval(hours => $2)",
        );
        update.bind(hour).bind(hours_to_go).execute(&self.db).await.unwrap();
    }

    /// To whom they go, after several workers have looked at once.
    pub async fn reminded(&self) -> Vec<String> {
        join_all((0..4).map(|_| reminders::queue_due(&self.db))).await.into_iter().for_each(Result::unwrap);
        self.letters("reminder.").await.into_iter().map(|(to, _)| to).collect()
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_reminder_goes_once_for_each_start_to_those_who_are_coming(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    for (name, seat) in ["aki", "late", "unproved", "unpaid"].into_iter().zip(1..) {
        scene.sell_to(contact(name, &format!("{name}@example.com")), &[seat]).await.unwrap();
    }
    scene.sell("No address", &[5]).await.unwrap();
    scene
        .sql(
            r#"update booking set created_at = now() - interval '3 days' where name <> 'late';
               update booking set language = 'ja' where name = 'aki';
               update booking set is_unproved = true where name = 'unproved';
               update booking set status = 'awaiting_payment', pay_by = now() + interval '1 hour' where name = 'unpaid';
               update performance set doors_minutes = 30, notice = '{"text": "No latecomers.", "translations": {}}'"#,
        )
        .await;

    for (hour, hours_to_go) in [(7, 30), (21, 20), (12, 6), (12, 47)] {
        scene.at_local_hour(hour, hours_to_go).await;
        assert!(scene.reminded().await.is_empty(), "{hour} {hours_to_go}");
    }
    scene.at_local_hour(12, 30).await;
    for obstacle in [
        "update site set sends_reminders = false",
        "update site set sends_reminders = true; update performance set status = 'postponed'",
    ] {
        scene.sql(obstacle).await;
        scene.reminded().await;
        assert_eq!(scene.count("job where starts_with(key, 'reminder.')").await, 0, "{obstacle}");
    }

    scene.sql("update performance set status = 'published'").await;
    assert_eq!(scene.reminded().await, ["aki@example.com"]);
    let (_, letter) = scene.letters("reminder.").await.remove(0);
    for words in ["開場", "No latecomers.", "当日のお支払い金額", "6,000", "/tickets?token="] {
        assert!(letter.contains(words), "{words} in {letter}");
    }

    // The first letter is about a start that is no more.
    scene.at_local_hour(12, 25).await;
    assert_eq!(scene.reminded().await, ["aki@example.com"]);
    assert_eq!(scene.count("job where bulk and starts_with(key, 'reminder.')").await, 2);
    scene.cancel_performance().await.unwrap();
    assert!(scene.reminded().await.is_empty());
    scene.db.close().await;
}
