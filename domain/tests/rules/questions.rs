//! Questions at checkout, the wheelchair place, and what a date announces.

use base::{Result, actor::Actor, ids::QuestionId, messages::Language};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office::{questions, questions::Details},
    orders::{Booking, Choices, Replies},
    programme::question::Kind,
    reports::{DoorList, DoorOrder},
};

use crate::scene::{Scene, invalid_field, plan};

fn question(text: &str, kind: Kind, is_required: bool) -> Details {
    Details { show: None, text: text.into(), kind, is_required }
}

impl Scene {
    async fn ask(&self, question: Details) -> Result<QuestionId> {
        Ok(questions::add(&self.db, self.operator, None, &question).await?.record)
    }

    async fn book_saying(&self, customer: Actor, seat: usize, replies: Replies) -> Result<Booking> {
        let mut choices = Choices::default();
        choices.replies = replies;
        self.book_with(customer, &[seat], choices).await
    }
}

fn answering(answers: &[(QuestionId, &str)]) -> Replies {
    Replies { to_questions: answers.iter().map(|&(id, text)| (id, text.to_owned())).collect(), ..Replies::default() }
}

fn worded(booking: &Booking) -> Vec<[String; 2]> {
    let say = |value| Language::english().say(value);
    booking.answers.iter().map(|each| [say(&each.question), say(&each.answer)]).collect()
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_booking_keeps_its_answers_and_the_door_list_has_them(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let ([aki], other) = (scene.customers().await, scene.another_performance().await);
    let needs = scene.ask(question("Access needs", Kind::Text, false)).await.unwrap();
    let adult = Details { show: Some(scene.performance.show_id), ..question("I am 18", Kind::Tick, true) };
    let adult = scene.ask(adult).await.unwrap();

    assert_eq!(invalid_field(scene.book_saying(aki, 1, answering(&[(needs, "A ramp")])).await), "answers");
    assert_eq!(invalid_field(other.book_saying(aki, 1, answering(&[(adult, "yes")])).await), "answers");
    let endless = answering(&[(needs, &"x".repeat(201)), (adult, "yes")]);
    assert_eq!(invalid_field(scene.book_saying(aki, 1, endless).await), "answers");
    assert_eq!(scene.map().await, "........");
    other.book(aki, &[1]).await.unwrap();
    scene.sell("Ben", &[2]).await.unwrap();

    let booking = scene.book_saying(aki, 1, answering(&[(needs, " A\nramp "), (adult, "on")])).await.unwrap();
    assert!(questions::remove(&scene.db, scene.operator, needs).await.unwrap());
    let yes = Language::english().say(true);
    assert_eq!(worded(&scene.as_it_stands(booking.id).await), [["Access needs", "A ramp"], ["I am 18", &yes]]);
    let list = DoorList::of(&scene.db, scene.operator, scene.performance.id, DoorOrder::Seat).await.unwrap();
    let csv = String::from_utf8(list.csv(Language::english()).unwrap()).unwrap();
    assert!(csv.contains(&format!(",Access needs: A ramp / I am 18: {yes}\r\n")), "{csv}");

    for number in 2..=10 {
        scene.ask(question(&format!("Question {number}"), Kind::Text, false)).await.unwrap();
    }
    assert_eq!(invalid_field(scene.ask(question("One too many", Kind::Text, false)).await), "question");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_wheelchair_place_is_refused_to_a_buyer_who_says_no(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("wSw")).await;
    let [aki] = scene.customers().await;
    let saying = |needs| Replies { needs_wheelchair_place: Some(needs), ..Replies::default() };

    assert_eq!(invalid_field(scene.book_saying(aki, 1, saying(false)).await), "needs_wheelchair_place");
    assert_eq!(worded(&scene.book_saying(aki, 1, saying(true)).await.unwrap())[0][0], "Needs a wheelchair place");
    assert!(scene.book_saying(aki, 2, saying(false)).await.unwrap().answers.is_empty());
    assert!(scene.book(aki, &[3]).await.unwrap().answers.is_empty());

    let later = scene.another_date().await;
    let mut by_phone = later.sale(crate::staff_scene::contact("Ben", ""), &[2]);
    by_phone.choices.replies = saying(true);
    let sold = ticketing::box_office::sell(&scene.db, scene.operator, &by_phone).await.unwrap().booking;
    assert_eq!(worded(&sold)[0][0], "Needs a wheelchair place");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_mail_has_the_doors_the_labels_and_the_notice(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene
        .sql(
            r#"update performance set doors_minutes = 30, labels = '{after-talk,Cast A}',
                                      notice = '{"text": "Strobe lights.", "translations": {}}'"#,
        )
        .await;
    let booking = scene.sell_to(crate::staff_scene::contact("Aki", "aki@example.com"), &[1]).await.unwrap();

    let (doors, letters) = (booking.performance.doors_open_at().unwrap(), scene.letters("booking-confirmed").await);
    assert_eq!((booking.performance.starts_at.utc() - doors.utc()).num_minutes(), 30);
    for words in [&format!("Doors open: {}", doors.clock()), "After-talk", "Cast A", "Strobe lights."] {
        assert!(letters[0].1.contains(words), "{words} is not in {}", letters[0].1);
    }
    scene.finish().await;
}
