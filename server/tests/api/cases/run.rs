//! The records of running a season. Each has a date of its own, so that a request can use it up.

use serde_json::json;
use uuid::Uuid;

use super::Stage;
use crate::{
    season::{Season, evening},
    visitor::text,
};

impl Stage {
    pub(super) async fn run_record(&self, name: &str) -> String {
        let (Self { season, words, .. }, short) = (self, format!("{:.40}", self.words));
        match name {
            "postponed" => self.postponed().await,
            "link_to_postponed" => self.link_to(&self.postponed().await).await,
            "transferred" => {
                let (from, to) = (self.new_date().await, self.new_date().await);
                from.book(&self.aki, &[0]).await;
                let transfer = json!({ "to": to.performance, "reason": words });
                season.operator.post(&from.path("transfer"), transfer).await.expect(200);
                from.performance
            }
            "allocation" => {
                let allocation = json!({ "seller": short, "seat_ids": [season.seats[0]] });
                season.operator.post(&self.new_date().await.path("allocations"), allocation).await.id()
            }
            "message" => {
                let (date, seat) = (self.new_date().await, season.seats[0].to_string());
                self.create(&date.admin("/sell"), &[("seat[]", &seat), ("name", words), ("phone", "03-1234-5678")])
                    .await;
                let message = json!({ "performance_ids": [date.performance], "subject": short, "text": words });
                season.operator.post("/api/v1/messages", message).await.id()
            }
            // On the list of the message before it.
            "to_ring" => {
                let newest =
                    "select id::text from booking where email is null and $1 <> '' order by created_at desc limit 1";
                self.select(newest.to_owned()).await
            }
            "run_link" => {
                let name = Uuid::new_v4().to_string();
                self.create(&format!("/admin/shows/{}/links", season.show), &[("name", &name)]).await;
                self.select(format!("select id::text from channel where name = '{name}' and $1 <> ''")).await
            }
            "group" => {
                let group = json!({ "name": words, "count": 2, "price": 1000, "provisional_until": evening(10) });
                season.operator.post(&self.new_date().await.path("groups"), group).await.id()
            }
            "soon" => evening(11),
            "guest_list" => self.guest_list().await,
            // On the list before it.
            "guest" => self.select(format!("select id::text {}", self.latest_guest())).await,
            "link_to_reply" => {
                self.guest_list().await;
                let guest = self.latest_guest();
                self.select(format!("insert into invitation_link select sha256($1::bytea), id {guest} returning $1"))
                    .await
            }
            "block" => {
                let block = json!({ "seat_ids": [season.seats[4]], "name": "press" });
                assert!(season.operator.post(&season.path("blocks"), block).await.status < 300);
                "press".to_owned()
            }
            "customer" | "namesake" => self.customer().await,
            // The same one in a path and in its body. Only a confirmed account can be merged.
            "own_record" => {
                let regular = "insert into account (id, email, name, confirmed_at)
                               values ($1::uuid, 'regular@example.com', 'Dai', now())
                               on conflict (email) do update set name = 'Dai' returning id::text";
                self.select(regular.to_owned()).await
            }
            "merged" => {
                let (kept, merged) = (self.customer().await, self.customer().await);
                self.create(&format!("/admin/customers/{kept}/merge/{merged}"), &[("keep", &kept)]).await;
                merged
            }
            "question" => {
                self.site.sql("delete from question").await;
                let insert = sqlx::query_scalar(
                    "insert into question values (gen_random_uuid(), $1::uuid, translated($2, '{}'), 'text', false)
                     returning id::text",
                );
                insert.bind(&season.show).bind(words.replace('\0', "")).fetch_one(&self.site.db).await.unwrap()
            }
            _ => Box::pin(self.selling_record(name)).await,
        }
    }

    pub(super) async fn new_date(&self) -> Season {
        self.season.on(json!({})).await
    }

    /// Sends a form as the operator, and returns the last part of the path that it leads to.
    async fn create(&self, path: &str, fields: &[(&str, &str)]) -> String {
        let once = Uuid::new_v4().to_string();
        let page = self.season.operator.submit(path, &[fields, &[("once", &once)]].concat()).await.redirect();
        page.split(['?', '#']).next().unwrap().rsplit('/').next().unwrap().to_owned()
    }

    /// Aki's booking, whose new date is to be announced.
    async fn postponed(&self) -> String {
        let date = self.new_date().await;
        let booking = date.book(&self.aki, &[0]).await;
        date.operator.post(&date.path("postponement"), json!({ "reason": self.words })).await.expect(200);
        text(&booking["id"]).to_owned()
    }

    /// A date with one guest.
    async fn guest_list(&self) -> String {
        let date = self.new_date().await.performance;
        let insert = sqlx::query(
            "insert into invitation (id, performance_id, name, email, allowance)
             values (gen_random_uuid(), $1::uuid, $2, 'guest@example.com', 2)",
        );
        insert.bind(&date).bind(self.words.replace('\0', "")).execute(&self.site.db).await.unwrap();
        date
    }

    fn latest_guest(&self) -> String {
        format!(
            "from invitation where $1 <> '' and performance_id =
                 (select id from performance where show_id = '{}' order by id desc limit 1)",
            self.season.show
        )
    }

    async fn customer(&self) -> String {
        let email = format!("{}@example.com", Uuid::new_v4());
        self.create("/admin/customers/new", &[("name", self.words), ("email", &email), ("note", self.words)]).await
    }
}
