//! The records of the other ways to sell, and of the storefront. Most have a date of their own.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use reqwest::Method;
use serde_json::{Value, json};
use uuid::Uuid;

use super::Stage;
use crate::{
    season::evening,
    visitor::{Answer, Visitor, text},
};

/// A PNG file. Another seed gives another picture.
pub fn picture(seed: &str) -> Vec<u8> {
    let (shades, mut file) = (base::secret::long_digest(seed).into_bytes(), Cursor::new(Vec::new()));
    let stripes = RgbImage::from_fn(60, 40, |x, _| Rgb([shades[x as usize % shades.len()]; 3]));
    stripes.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

async fn put_picture(staff: &Visitor, path: &str) -> Value {
    let request = staff.request(Method::PUT, path).body(picture(&Uuid::new_v4().to_string()));
    Answer::to(request).await.expect(200).json()
}

impl Stage {
    pub(super) async fn selling_record(&self, name: &str) -> String {
        let Self { season, words, .. } = self;
        match name {
            "unproved" => self.unproved().await,
            "presale" => {
                let presale = json!({
                    "name": format!("{words:.40}"), "performance_ids": [self.new_date().await.performance],
                    "opens_at": evening(-1), "code": Uuid::new_v4(),
                });
                season.operator.post(&format!("/api/v1/shows/{}/presales", season.show), presale).await.id()
            }
            "empty_lottery" => self.lottery(0).await,
            "lottery" => self.lottery(1).await,
            "closed_lottery" => self.lottery(2).await,
            "drawn_lottery" => self.lottery(3).await,
            "cast_member" | "other_cast_member" => self.cast_member("id::text").await,
            "cast_token" => self.cast_member("cast_secret").await,
            "sheet" => self.sheet().await,

            "passed_on" => self.passed_on().await.0,
            "friends_token" => self.passed_on().await.1,
            "link_to_hand_on" => self.link_to(text(&self.one_seat().await["id"])).await,
            "link_to_passed_on" => self.link_to(&self.passed_on().await.0).await,
            // Of the booking before it.
            "its_ticket" => {
                let newest = "select ticket.id::text from ticket join booking on booking.id = booking_id
                              where $1 <> '' order by booking.created_at desc limit 1";
                self.select(newest.to_owned()).await
            }

            "picture" => {
                let show = season.operator.post("/api/v1/shows", json!({ "title": words })).await.id();
                let show = put_picture(&season.operator, &format!("/api/v1/shows/{show}/picture")).await;
                text(&show["picture"]["url"]).rsplit('/').nth(1).unwrap().to_owned()
            }
            "picture_size" => "large".to_owned(),
            "own_picture" => {
                put_picture(&season.operator, &format!("/api/v1/shows/{}/picture", season.show)).await;
                String::new()
            }
            "logo" => {
                put_picture(&self.site.sign_in("admin").await, "/api/v1/site/logo").await;
                String::new()
            }
            // The site's only one, with a delivery that was given up. The stage runs no worker, so nothing is sent.
            "webhook" => {
                self.site.sql("delete from webhook").await;
                self.select(format!(
                    "with added as (insert into webhook values ($1::uuid, 'https://crm.invalid/' || $1,
                                                                '{{payment.refund_undone}}', 'whsec_c2VjcmV0'))
                     insert into webhook_delivery
                         (webhook_id, event, booking_id, details, due_at, attempts, last_status)
                     values ($1::uuid, 'payment.refund_undone', '{}', '{{}}', null, 10, 500) returning $1",
                    text(&self.booking["id"])
                ))
                .await
            }
            _ => Box::pin(self.money_record(name)).await,
        }
    }

    async fn one_seat(&self) -> Value {
        self.new_date().await.book(&self.aki, &[0]).await
    }

    /// Aki's booking, made to wait for the code 123456 as a guest's does.
    async fn unproved(&self) -> String {
        let booking = self.one_seat().await;
        self.select(format!(
            "with waiting as (update booking set is_unproved = true, status = 'awaiting_payment',
                                                 pay_by = now() + interval '15 minutes' where id = '{0}'),
                  unsent as (delete from job where key = 'booking-confirmed.{0}'),
                  uncounted as (delete from unconfirmed_mail where kind = 'code')
             insert into address_proof (booking_id, code, times_sent, wants_news)
             select '{0}', '123456', 1, false where $1 <> '' returning booking_id::text",
            text(&booking["id"])
        ))
        .await
    }

    /// After so many of these steps: Aki enters, it is closed, it is drawn.
    async fn lottery(&self, steps: usize) -> String {
        let (operator, terms) = (&self.season.operator, json!({ "closes_at": evening(3), "randomness": self.words }));
        let id = operator.post(&self.new_date().await.path("lottery"), terms).await.id();
        let all = [
            (&self.aki, "entries", json!({ "count": 1 })),
            (operator, "closing", json!({})),
            (operator, "draw", json!({ "seed": "123456" })),
        ];
        for (caller, step, body) in all.into_iter().take(steps) {
            let answer = caller.post(&format!("/api/v1/lotteries/{id}/{step}"), body).await;
            assert!(answer.status < 300, "{}", answer.text);
        }
        id
    }

    /// That column of a new member of the stage's show.
    async fn cast_member(&self, column: &str) -> String {
        let name = format!("{:.40} {}", self.words, self.site.count("channel").await);
        let path = format!("/api/v1/shows/{}/cast", self.season.show);
        self.season.operator.post(&path, json!({ "names": [name] })).await.expect(201);
        self.select(format!("select {column} from channel where $1 <> '' order by channel.id desc limit 1")).await
    }

    /// Of one new booking, on a date that starts when no other does, since a sheet finds it by its start.
    async fn sheet(&self) -> String {
        let start = evening(200 + self.site.count("booking_upload").await).replace("T19:00", "T11:00");
        self.season.schedule(json!({ "starts_at": start })).await.id();
        let name = format!("{:.40} {start}", self.words).replace('"', "\"\"");
        let file = format!("date,count,name\n{},1,\"{name}\"", start.replace('T', " "));
        let page = self.season.operator.submit_parts("/admin/bookings/import", &[("file", &file)]).await.redirect();
        page.rsplit('/').next().unwrap().to_owned()
    }

    /// Aki's booking whose one ticket is with a friend, and the token of the friend's link.
    async fn passed_on(&self) -> (String, String) {
        let booking = self.one_seat().await;
        let (id, ticket) = (text(&booking["id"]), text(&booking["tickets"][0]["id"]));
        let (path, name) = (format!("/api/v1/bookings/{id}/tickets/{ticket}/handover"), format!("{:.40}", self.words));
        let handover = self.aki.post(&path, json!({ "name": name })).await.expect(201).json();
        (id.to_owned(), text(&handover["token"]).to_owned())
    }
}
