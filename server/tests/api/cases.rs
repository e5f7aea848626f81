//! The requests in cases.txt, and the real records that they name.

mod money;
mod run;
mod selling;

use std::collections::BTreeMap;

use reqwest::{
    Method,
    multipart::{Form, Part},
};
use serde_json::{Value, json};
use sqlx::PgPool;
use tokio::sync::OnceCell;
use url::form_urlencoded;
use uuid::Uuid;

pub use self::selling::picture;
use crate::{
    rights::shape,
    season::{Season, evening},
    second_factor,
    site::{PASSWORD, Site},
    visitor::{Answer, Visitor, text},
};

/// Of the authenticator app that `$enrolled` has.
const APP_KEY: &str = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
const UNLIMITED: &[(&str, &str)] = &[("ZASEKI_RATE_SCALE", "1000")];

#[derive(Clone, Debug)]
pub struct Case {
    pub right: &'static str,
    pub method: Method,
    /// The path and the query.
    pub target: String,
    pub body: String,
}

pub fn all() -> Vec<Case> {
    let lines = include_str!("cases.txt").lines();
    let cases = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let words: Vec<_> = line.split_whitespace().collect();
        Case {
            right: words[0],
            method: words[1].parse().unwrap(),
            target: words[2].to_owned(),
            body: words[3..].join(" "),
        }
    });
    cases.collect()
}

impl Case {
    pub fn path(&self) -> &str {
        self.target.split('?').next().unwrap()
    }

    pub fn route(&self) -> String {
        shape(&format!("{} {}", self.method, self.target))
    }

    pub fn may_change_the_season(&self) -> bool {
        self.method != Method::GET && (Stage::is_season_named_in(&self.target) || Stage::is_season_named_in(&self.body))
    }
}

pub fn encoded(words: &str) -> String {
    form_urlencoded::byte_serialize(words.as_bytes()).collect()
}

/// A site where the customer Aki has booked two seats and holds a third. Every name on it is `words`.
pub struct Stage {
    pub site: Site,
    pub season: Season,
    pub booking: Value,
    words: &'static str,
    aki: Visitor,
    owing: OnceCell<money::Owing>,
}

impl Stage {
    pub async fn set(db: PgPool, words: &'static str) -> Self {
        let site = Site::start_with(db, UNLIMITED).await;
        site.fill_in_seller().await;
        Self::on(site, words).await
    }

    pub async fn with_a_provider(db: PgPool) -> Self {
        Self::on(Site::paying_with(db, UNLIMITED).await, "Plain").await
    }

    async fn on(site: Site, words: &'static str) -> Self {
        let aki = site.guest.sign_up(words, "aki@example.com").await;
        let (season, booking) = Self::sell(&site.staff("operator").await, &aki, words).await;
        Self { site, season, booking, words, aki, owing: OnceCell::new() }
    }

    pub fn is_season_named_in(template: &str) -> bool {
        ["$hall", "$show", "$performance", "$tonight", "$awaited", "$booking"]
            .iter()
            .chain(&money::NAMES)
            .any(|name| template.contains(name))
    }

    /// New records, in place of those that a request may have used up.
    pub async fn reset(&mut self) {
        // With an unconfirmed address, Aki may be on only a few lists.
        self.site.sql("delete from waiting_party").await;
        self.owing.take();
        (self.season, self.booking) = Self::sell(&self.season.operator, &self.aki, self.words).await;
    }

    /// A new password ends all of an account's sessions.
    pub async fn sign_in_again(&mut self) {
        if !self.aki.is_signed_in().await || !self.season.operator.is_signed_in().await {
            self.aki = self.site.sign_in("aki").await;
            self.season.operator = self.site.sign_in("operator").await;
        }
    }

    async fn hall(operator: &Visitor, words: &str) -> String {
        operator.post(&format!("/api/v1/halls?time_zone=UTC&name={}", encoded(words)), plan(words)).await.id()
    }

    async fn sell(operator: &Visitor, aki: &Visitor, words: &str) -> (Season, Value) {
        let hall = Self::hall(operator, words).await;
        let show = json!({ "title": words, "description": words });
        let season = Season::of(operator, hall, operator.post("/api/v1/shows", show).await.id()).await;
        let booking = season.book(aki, &[0, 1]).await;
        season.hold(aki, 2).await;
        (season, booking)
    }

    /// Puts a real record in place of each `$name`.
    pub async fn fill(&self, case: &Case) -> Case {
        Case { target: self.fill_in(&case.target).await, body: self.fill_in(&case.body).await, ..case.clone() }
    }

    /// A name that comes twice means the same record.
    pub async fn fill_in(&self, template: &str) -> String {
        let (mut pieces, mut records) = (template.split('$'), BTreeMap::new());
        let mut filled = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let rest = piece.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '_');
            let name = &piece[..piece.len() - rest.len()];
            if !records.contains_key(name) {
                records.insert(name, self.record(name).await);
            }
            filled += &records[name];
            filled += rest;
        }
        filled
    }

    async fn record(&self, name: &str) -> String {
        const PERSON: &str =
            "insert into account (id, email, name, confirmed_at) values ($1::uuid, $1 || '@example.com', 'Dai', now())";
        let link = |purpose: &str| {
            format!(
                "with person as ({PERSON})
                 insert into link_token values (sha256($1::bytea), '{purpose}',
                     case when '{purpose}' <> 'first_admin' then $1::uuid end, now() + interval '1 hour')
                 returning $1"
            )
        };
        let Self { season, booking, .. } = self;
        let insert = match name {
            "hall" => return season.hall.clone(),
            "show" => return season.show.clone(),
            "performance" => return season.performance.clone(),
            "sold" => return season.seats[0].to_string(),
            "free" => return season.seats[3].to_string(),
            "last" => return season.seats[5].to_string(),
            "blocked" => {
                let block = json!({ "seat_ids": [season.seats[4]], "name": "camera" });
                assert!(season.operator.post(&season.path("blocks"), block).await.status < 300);
                return season.seats[4].to_string();
            }
            "admitted" => {
                let ticket = &booking["tickets"][0];
                let scan = json!({ "performance_id": season.performance, "secret": ticket["secret"], "any_day": true });
                assert!(season.operator.post("/api/v1/check-ins", scan).await.status < 300);
                return text(&ticket["id"]).to_owned();
            }
            "tonight" => format!(
                "update performance set starts_at = now() where id = '{}' and $1 <> '' returning id::text",
                season.performance
            ),
            "zone" => return encoded(text(&booking["tickets"][0]["zone"])),
            "booking" => return text(&booking["id"]).to_owned(),
            "ticket" => return text(&booking["tickets"][0]["id"]).to_owned(),
            "secret" => return text(&booking["tickets"][0]["secret"]).to_owned(),
            "category" => return base::secret::digest(self.words.trim()),
            "language" => return "en".to_owned(),
            "password" => return PASSWORD.to_owned(),
            "once" => return Uuid::new_v4().to_string(),
            "day" => return evening(300)[..10].to_owned(),
            "upload" => {
                let page = season.operator.upload("plan.json", plan(self.words).to_string()).await;
                return page.redirect().rsplit('/').next().unwrap().to_owned();
            }
            "channel" => {
                format!("select id::text from channel where performance_id = '{}' and $1 <> ''", season.performance)
            }
            "flyer" => {
                let code = season.operator.shorten(json!({ "url": "https://example.com/" })).await;
                format!(
                    "insert into channel (performance_id, name, code)
                     select '{}', $1, code from link where spelling = '{code}' returning id::text",
                    season.performance
                )
            }
            "spare_hall" => return Self::hall(&season.operator, self.words).await,
            "spare_show" => return season.operator.post("/api/v1/shows", json!({ "title": self.words })).await.id(),
            "spare_date" => return season.schedule(json!({})).await.id(),
            "with_a_room" => {
                let terms = json!({ "sale_opens_at": evening(20), "waiting_room": { "shoppers": 1 } });
                return season.schedule(terms).await.id();
            }
            "full_room" => return self.full_room().await,
            "room_left" => {
                let id = self.full_room().await;
                self.aki.get(&format!("/waiting/{id}")).await.expect(200);
                self.aki.submit("/api/actions/leave-room", &[("performance", &id)]).await.redirect();
                return id;
            }
            "awaited" => format!(
                "insert into waiting_party (id, performance_id, customer_id, size, wheelchair)
                 select $1::uuid, '{}', id, 6, false from account where email = 'aki@example.com'
                 on conflict on constraint one_party_per_customer do update set size = 6
                 returning performance_id::text",
                season.performance
            ),
            "host_draft" => "with drafts as (insert into host_draft select id, $1::uuid, 'elpmaxe.dab.' from account
                                             where role = 'admin' on conflict (account_id) do update set id = excluded.id)
                             select $1"
                .to_owned(),
            "denied_host" => "insert into host_rule values ('deny', reverse($1 || '.example') || '.', true)
                              returning $1 || '.example'"
                .to_owned(),
            "usual_link_policy" => "update link_policy set makers = default returning $1".to_owned(),
            "usual_flags" => "with reset as (delete from feature_flag) select $1".to_owned(),
            "short_link" => return self.reported_link().await,
            "person" => format!("{PERSON} returning $1"),
            "usher" => "insert into account (id, email, name, confirmed_at, role)
                        values ($1::uuid, $1 || '@example.com', 'Eri', now(), 'door') returning $1"
                .to_owned(),
            "enrolled" => format!(
                "with person as (insert into account (id, email, name, confirmed_at, role, password_hash)
                                 select $1::uuid, $1 || '@example.com', 'Fumi', now(), 'door', password_hash
                                 from account where email = 'aki@example.com')
                 insert into second_factor values ($1::uuid, '{APP_KEY}', 0) returning $1"
            ),
            "app_key" => return APP_KEY.to_owned(),
            "app_code" => return second_factor::code(APP_KEY, 0),
            "page" => "insert into legal_page values ('terms', $1, '{}') on conflict (name) do update set text = $1
                       returning name".to_owned(),
            "concern" => format!(
                "insert into concern (kind, subject, booking_id, amount, currency)
                 values ('stray_money', $1, '{}', 500, 'JPY') returning id::text",
                text(&booking["id"])
            ),
            "idle_day" => "select (date '2020-01-01' - count(*)::integer)::text from cash_up where $1 <> ''".to_owned(),
            "api_token" => format!(
                "with person as ({PERSON})
                 insert into api_token values ($1::uuid, $1::uuid, 'Script', sha256($1::bytea)) returning $1"
            ),
            "dead_letter" => {
                "insert into job (key, payload, dead_at) values ($1, '{}', now()) returning id::text".to_owned()
            }
            "link_to_tickets" => return self.link_to(text(&booking["id"])).await,
            "link_to_confirm" => {
                "with person as (insert into account (id, email, name) values ($1::uuid, $1 || '@example.com', 'Eri'))
                 insert into link_token values (sha256($1::bytea), 'confirm_address', $1::uuid, now() + interval '1 hour')
                 returning $1"
                    .to_owned()
            }
            "link_to_reset" => link("reset_password"),
            "link_to_set_up" => link("first_admin"),
            _ => return Box::pin(self.run_record(name)).await,
        };
        self.select(insert).await
    }

    /// `$1` is a new id.
    async fn select(&self, statement: String) -> String {
        let statement = sqlx::query_scalar(sqlx::AssertSqlSafe(statement));
        statement.bind(Uuid::new_v4().to_string()).fetch_one(&self.site.db).await.unwrap()
    }

    /// The token of a link such as its mail has.
    async fn link_to(&self, booking: &str) -> String {
        self.select(format!("insert into ticket_link values (sha256($1::bytea), '{booking}') returning $1")).await
    }

    /// A performance where whoever comes next must queue.
    async fn full_room(&self) -> String {
        let full = self.season.on(json!({ "waiting_room": { "shoppers": 1 } })).await;
        full.operator.post(&full.path("waiting-room"), json!({})).await.expect(200);
        full.performance
    }

    /// Aki's. She could not make it herself, because by default only staff can.
    async fn reported_link(&self) -> String {
        let tag: String = self.words.chars().take(40).collect();
        let new = json!({ "url": "https://example.com/", "title": self.words, "tags": [tag] });
        let code = self.season.operator.shorten(new).await;
        let hand_over = sqlx::query("update link set owner_id = $1 where spelling = $2");
        let hand_over = hand_over.bind(self.site.account_id("aki").await).bind(&code);
        hand_over.execute(&self.site.db).await.unwrap();
        let report = format!("/links/{code}/report");
        self.site.guest.submit(&report, &[("reason", self.words)]).await.expect(303);
        code
    }

    /// None for a request that only reads.
    pub async fn contents_if_writing(&self, case: &Case) -> Option<BTreeMap<String, String>> {
        if case.method == Method::GET { None } else { Some(self.site.contents().await) }
    }

    pub async fn send(&self, filled: &Case, caller: &Visitor) -> Answer {
        let Case { method, target, body, .. } = filled;
        let caller = caller.with("idempotency-key", &Uuid::new_v4().to_string());
        let caller = caller.with("accept", "text/html");
        match body.as_str() {
            "PICTURE" if method == Method::PUT => {
                Answer::to(caller.request(Method::PUT, target).body(picture(""))).await
            }
            "PICTURE" => {
                let form = Form::new().part("file", Part::bytes(picture("")).file_name("file"));
                Answer::to(caller.request(Method::POST, target).multipart(form)).await
            }
            "SHEET" => caller.send(target, "text/csv", "date,name\nsoon,Aki").await,
            json if method == Method::PATCH => caller.patch(target, serde_json::from_str(json).unwrap()).await,
            json if method == Method::PUT => caller.put(target, serde_json::from_str(json).unwrap()).await,
            _ if method != Method::POST => Answer::to(caller.request(method.clone(), target)).await,
            "PLAN" if target.starts_with("/api/") => caller.post(target, plan(self.words)).await,
            "PLAN" => caller.upload("plan.json", plan(self.words).to_string()).await,
            parts if parts.starts_with("PARTS ") => {
                let fields: Vec<_> = form_urlencoded::parse(&parts.as_bytes()[6..]).collect();
                let fields: Vec<_> = fields.iter().map(|(name, text)| (&**name, &**text)).collect();
                caller.submit_parts(target, &fields).await
            }
            json if json.starts_with('{') => caller.send(target, "application/json", json).await,
            form => caller.send(target, "application/x-www-form-urlencoded", form).await,
        }
    }
}

/// One row of six seats, and a stage.
fn plan(words: &str) -> Value {
    let seats = (0..6).map(|seat| {
        let (number, position) = (format!("{seat}{words}"), json!({ "x": 30 * seat, "y": 100 }));
        json!({ "seat_number": number, "position": position, "category": words })
    });
    let stage = json!({
        "shape": "rectangle", "color": words, "rectangle": { "width": 150, "height": 40 },
        "text": { "text": words },
    });
    let row = json!({ "row_number": words, "seats": seats.collect::<Vec<_>>() });
    json!({
        "categories": [{ "name": words, "color": words }],
        "zones": [{ "name": words, "rows": [row], "areas": [stage] }],
    })
}
