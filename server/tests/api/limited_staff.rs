//! Every route for staff, for those who are limited to some shows.

use std::collections::BTreeMap;

use reqwest::Method;
use serde_json::json;
use sqlx::PgPool;

use crate::{
    cases::{self, Case, Stage},
    rights::{self, Declared, Outcome, STAFF, outcome, shape},
    season::Season,
    site::Site,
    visitor::{Answer, Visitor},
};

/// In the name of everything that belongs to the other company's shows.
const MARK: &str = "Rivalry";
/// What a request can name beside the record in its path.
const NAMES: [&str; 7] = ["$show", "$performance", "$spare_date", "$priced", "$booking", "$owing", "$secret"];

struct Trial {
    stage: Stage,
    routes: BTreeMap<String, Declared>,
    /// In the order of `STAFF`.
    staff: Vec<Visitor>,
    /// The other company's record for each of `NAMES`.
    theirs: Vec<String>,
    /// What would show that one of its records has been seen.
    marks: Vec<String>,
    faults: Vec<String>,
}

#[sqlx::test(migrations = "../migrations")]
async fn limited_staff_work_on_their_own_shows_and_neither_see_nor_touch_another(db: PgPool) {
    let (stage, routes) = (Stage::set(db, "Plain").await, rights::declared());
    let mut cases = Vec::new();
    for case in cases::all() {
        let route = &routes[&case.route()];
        if STAFF.contains(&&*route.right.to_lowercase()) || case.right == "holder" {
            let theirs = stage.fill(&case).await;
            cases.push((route.is_by_show || case.right == "holder", case, theirs));
        }
    }
    let mut trial = Trial::beside_a_rival(stage, routes).await;

    for (is_open, case, theirs) in cases {
        let names_a_record = case.path().contains('$') || case.may_change_the_season();
        if !is_open || names_a_record {
            trial.is_refused(&theirs).await;
        }
        if is_open {
            trial.keeps_to_own_shows(&case).await;
            trial.works(&case).await;
        }
    }
    assert!(trial.faults.is_empty(), "{}", trial.faults.join("\n"));
}

impl Trial {
    /// All that is on the stage so far becomes the other company's.
    async fn beside_a_rival(mut stage: Stage, routes: BTreeMap<String, Declared>) -> Self {
        stage.reset().await;
        let theirs = stage.fill_in(&NAMES.join(" ")).await.split(' ').map(str::to_owned).collect();
        let site = &stage.site;
        site.sql(
            "update show set title = 'Rivalry';
             update booking set name = 'Rivalry';
             update channel set name = 'Rivalry ' || id",
        )
        .await;
        let mut marks: Vec<String> =
            sqlx::query_scalar("select reference from booking").fetch_all(&site.db).await.unwrap();
        marks.push(MARK.to_owned());
        let mut staff = Vec::new();
        for role in STAFF {
            staff.push(site.customer(&format!("visiting-{role}")).await);
        }
        site.sql("update account set role = substr(name, 10)::role where name like 'visiting-%'").await;
        stage.reset().await;
        let trial = Self { stage, routes, staff, theirs, marks, faults: Vec::new() };
        trial.limit().await;
        trial
    }

    /// The stage keeps making new shows.
    async fn limit(&self) {
        let update =
            "update account set shows = array(select id from show where title <> 'Rivalry' order by id desc limit 10)
             where name like 'visiting-%'";
        self.stage.site.sql(update).await;
    }

    async fn fill(&self, case: &Case) -> Case {
        let filled = self.stage.fill(case).await;
        self.limit().await;
        filled
    }

    fn fault(&mut self, case: &Case, role: &str, what: &str) {
        self.faults.push(format!("{} {} {}, {role}: {what}", case.method, case.target, case.body));
    }

    /// Sends it in the name of that one of `STAFF`.
    async fn send(&mut self, filled: &Case, rank: usize) -> Answer {
        let answer = self.stage.send(filled, &self.staff[rank]).await;
        let mut seen = answer.text.clone();
        if answer.status == 303 {
            seen += &self.staff[rank].page_after(&answer).await.text;
        }
        if let Some(mark) = self.marks.iter().find(|mark| seen.contains(mark.as_str())).cloned() {
            self.fault(filled, STAFF[rank], &format!("it shows {mark}"));
        }
        for link in self.closed_links(&seen, rank) {
            self.fault(filled, STAFF[rank], &format!("it links to {link}"));
        }
        answer
    }

    fn closed_links(&self, html: &str, rank: usize) -> Vec<String> {
        let links = html.split(r#"href=""#).skip(1).filter_map(|rest| rest.split(['"', '?', '#']).next());
        let routes = links.map(|link| {
            let is_id = |part: &str| part.parse::<uuid::Uuid>().is_ok() || part.parse::<i64>().is_ok();
            let parts = link.split('/').map(|part| if is_id(part) { "$" } else { part });
            shape(&format!("GET {}", parts.collect::<Vec<_>>().join("/")))
        });
        let is_closed = |route: &Declared| {
            let needed = STAFF.iter().position(|role| route.right.eq_ignore_ascii_case(role));
            needed.is_some_and(|needed| needed > rank || !route.is_by_show)
        };
        routes.filter(|route| self.routes.get(route).is_some_and(is_closed)).collect()
    }

    /// The answers to each of `STAFF`.
    async fn changes_nothing(&mut self, filled: &Case) -> Vec<Outcome> {
        let before = self.stage.contents_if_writing(filled).await;
        let mut outcomes = Vec::new();
        for rank in 0..STAFF.len() {
            outcomes.push(outcome(&self.send(filled, rank).await));
        }
        if before != self.stage.contents_if_writing(filled).await {
            self.fault(filled, "one of them", "the data changed");
        }
        outcomes
    }

    async fn is_refused(&mut self, filled: &Case) {
        for (role, outcome) in STAFF.into_iter().zip(self.changes_nothing(filled).await) {
            if !matches!(outcome, Outcome::Forbidden | Outcome::NotFound) {
                self.fault(filled, role, &format!("{outcome:?}, not a refusal"));
            }
        }
    }

    /// With one of the other company's records among their own. A filter may simply find nothing.
    async fn keeps_to_own_shows(&mut self, case: &Case) {
        let whole = format!("{} {}", case.target, case.body);
        for (name, record) in NAMES.into_iter().zip(self.theirs.clone()) {
            for (at, _) in whole.match_indices(name).filter(|(at, _)| *at > case.path().len()) {
                let mixed = format!("{}{record}{}", &whole[..at], &whole[at + name.len()..]);
                let (target, body) = mixed.split_once(' ').unwrap();
                let mixed = Case { target: target.to_owned(), body: body.to_owned(), ..case.clone() };
                self.changes_nothing(&self.fill(&mixed).await).await;
            }
        }
    }

    /// Of those who may write, only the lowest does, since each write needs new records.
    async fn works(&mut self, case: &Case) {
        let filled = self.fill(case).await;
        for (rank, expected) in rights::expected_of_staff(case.right).into_iter().enumerate() {
            let outcome = outcome(&self.send(&filled, rank).await);
            if outcome != expected {
                self.fault(case, STAFF[rank], &format!("{outcome:?}, not {expected:?}"));
            }
            if case.method != Method::GET && expected == Outcome::Allowed {
                break;
            }
        }
        if case.may_change_the_season() {
            self.stage.reset().await;
        }
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn an_admin_limits_someone_at_once_and_ticking_nothing_never_means_all(db: PgPool) {
    let site = Site::start(db).await;
    let (admin, operator) = (site.staff("admin").await, site.staff("operator").await);
    let (own, other) = (Season::open(&admin, 2).await, Season::open(&admin, 2).await);
    let page = format!("/admin/people/{}/shows", site.account_id("operator").await);
    let form = admin.form(&page, "Limit to these shows").await;

    form.send().await.expect(422).says("Tick at least one show");
    form.clone().add("show", &own.show).send().await.redirect();
    form.add("show", &other.show).send().await.expect(412);

    admin.get("/admin/people").await.says("Only Hamlet");
    for (season, status) in [(&own, 200), (&other, 404)] {
        let draft = season.schedule(json!({ "status": "draft" })).await.id();
        operator.get(&format!("/performances/{draft}")).await.expect(status);
    }
    operator.get(&other.admin("")).await.expect(403);
    operator.get("/account").await.says("/account/second-factor");
    admin.form(&page, "Allow every show").await.send().await.redirect();
    operator.get(&other.admin("")).await.expect(200);

    let invitation = admin.form("/admin/people", "Send the invitation").await;
    let invitation = invitation.set("name", "Cho").set("email", "cho@example.com").set("role", "seller");
    invitation.clone().set("scope", "some").send().await.expect(422);
    invitation.clone().add("show", &own.show).send().await.expect(422);
    assert_eq!(site.count("account where name = 'Cho'").await, 0);
    invitation.set("scope", "some").add("show", &own.show).send().await.redirect();
    assert_eq!(site.count(&format!("account where role = 'seller' and shows = '{{{}}}'", own.show)).await, 1);
}
