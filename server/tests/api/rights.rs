//! Every route, for every kind of caller.

use std::collections::{BTreeMap, BTreeSet};

use reqwest::Method;
use serde_json::json;
use sqlx::PgPool;

use crate::{
    cases::{self, Case, Stage},
    process::zaseki,
    season::Season,
    site::Site,
    visitor::Answer,
};

/// Aki owns the records, and Ben is another customer.
const CALLERS: [&str; 7] = ["signed out", "aki", "ben", "door", "seller", "operator", "admin"];
pub const STAFF: [&str; 4] = ["door", "seller", "operator", "admin"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Allowed,
    AskedToSignIn,
    Forbidden,
    NotFound,
    Status(u16),
}

/// In the order of `CALLERS`.
fn expected(right: &str) -> [Outcome; 7] {
    use Outcome::{Allowed, AskedToSignIn, Forbidden, NotFound, Status};
    let wrong = Status(422);
    match right {
        "anyone" => [Allowed; 7],
        "signed-in" => [AskedToSignIn, Allowed, Allowed, Allowed, Allowed, Allowed, Allowed],
        "password" => [AskedToSignIn, wrong, wrong, wrong, wrong, wrong, wrong],
        "staff-password" => [AskedToSignIn, Forbidden, Forbidden, wrong, wrong, wrong, wrong],
        "owner" => [AskedToSignIn, Allowed, NotFound, NotFound, NotFound, NotFound, NotFound],
        "holder" => [AskedToSignIn, Allowed, NotFound, NotFound, Allowed, Allowed, Allowed],
        "manager" => [AskedToSignIn, Allowed, NotFound, NotFound, NotFound, Allowed, Allowed],
        "door" => [AskedToSignIn, Forbidden, Forbidden, Allowed, Allowed, Allowed, Allowed],
        "door-file" => [AskedToSignIn, Forbidden, Forbidden, Allowed, Forbidden, Allowed, Allowed],
        "seller" => [AskedToSignIn, Forbidden, Forbidden, Forbidden, Allowed, Allowed, Allowed],
        "operator" => [AskedToSignIn, Forbidden, Forbidden, Forbidden, Forbidden, Allowed, Allowed],
        "uploader" => [AskedToSignIn, Forbidden, Forbidden, Forbidden, Forbidden, Allowed, NotFound],
        "admin" => [AskedToSignIn, Forbidden, Forbidden, Forbidden, Forbidden, Forbidden, Allowed],
        "nobody" => [wrong; 7],
        "provider" => [NotFound; 7],
        _ => panic!("cases.txt names an unknown right, {right}"),
    }
}

/// In the order of `STAFF`.
pub fn expected_of_staff(right: &str) -> [Outcome; 4] {
    let [_, _, _, staff @ ..] = expected(right);
    staff
}

pub fn outcome(answer: &Answer) -> Outcome {
    let next = answer.header("location");
    match answer.status {
        303 if answer.flash().is_some_and(|(tone, _)| tone == "Good") => Outcome::Allowed,
        303 if next == "/auth/sign-in" || next.starts_with("/auth/sign-in?next=") => Outcome::AskedToSignIn,
        200..=303 => Outcome::Allowed,
        401 => Outcome::AskedToSignIn,
        403 => Outcome::Forbidden,
        404 => Outcome::NotFound,
        status => Outcome::Status(status),
    }
}

/// A route without its query and the names of its parameters.
pub fn shape(route: &str) -> String {
    let segments = route.split('?').next().unwrap().split('/');
    let segments = segments.map(|part| if part.starts_with(['$', '{']) { "*" } else { part });
    segments.collect::<Vec<_>>().join("/")
}

fn policies() -> String {
    String::from_utf8(zaseki("routes").arg("--policies").output().unwrap().stdout).unwrap()
}

pub struct Declared {
    pub right: String,
    pub is_by_show: bool,
}

/// By each route's shape.
pub fn declared() -> BTreeMap<String, Declared> {
    let listing = policies();
    let routes = listing.lines().map(|line| {
        let words: Vec<_> = line.split(' ').collect();
        let right = words.get(3).unwrap_or(&"Anyone").to_string();
        (shape(&words[..2].join(" ")), Declared { right, is_by_show: words.contains(&"by-show") })
    });
    routes.collect()
}

#[test]
fn each_route_declares_the_least_right_that_its_cases_need() {
    const RIGHTS: [&str; 6] = ["Anyone", "SignedIn", "Door", "Seller", "Operator", "Admin"];
    let mut needed = BTreeMap::new();
    for case in cases::all() {
        let is_turned_away = |outcome: &&Outcome| matches!(outcome, Outcome::AskedToSignIn | Outcome::Forbidden);
        // Of `CALLERS`, two are customers.
        let rank = [0, 1, 1, 2, 3, 4, 5][expected(case.right).iter().take_while(is_turned_away).count()];
        let least = needed.entry(case.route()).or_insert(rank);
        *least = rank.min(*least);
    }
    let mut needed: BTreeMap<_, _> = needed.into_iter().map(|(route, rank)| (route, RIGHTS[rank])).collect();
    // These keep a stranger's choice of seats through signing in.
    needed.extend(["hold", "hold-best", "confirm"].map(|action| (format!("POST /api/actions/{action}"), "Anyone")));
    // A guest names themselves in the body.
    needed.insert("POST /api/v1/bookings".to_owned(), "Anyone");
    // A setting says who may make links, and the cases have its default.
    let making = ["GET /links", "POST /links", "POST /api/v1/links", "POST /api/shorten", "POST /shorten"];
    needed.extend(making.map(|route| (route.to_owned(), "Anyone")));
    needed.insert("POST /links/import".to_owned(), "SignedIn");
    // A seller can undo only a payment that they took, and the case's is an operator's.
    needed.insert("POST /admin/bookings/*/payments/*/undo".to_owned(), "Seller");
    // These are for someone who is half signed in. Anyone else who is not signed in is sent to begin.
    needed.extend(["GET", "POST"].map(|method| (format!("{method} /auth/code"), "Anyone")));

    for (route, Declared { right, .. }) in declared() {
        // None of `CALLERS` is a guest, so to them the two are one.
        let right = right.replace("Buyer", "SignedIn");
        assert_eq!(Some(&right.as_str()), needed.get(&route), "{route}");
    }
}

/// Cancelling or moving at the desk, and undoing a payment, ask for it themselves when money would go back.
#[test]
fn refunds_and_settings_are_what_needs_a_second_factor() {
    let listing = policies();
    let guarded = listing.lines().filter(|line| line.ends_with(" guarded"));
    let guarded: BTreeSet<_> = guarded.map(|line| shape(&Vec::from_iter(line.split(' ').take(2)).join(" "))).collect();

    let pages = [
        "bookings/*/refund",
        "bookings/*/full-refund",
        "features",
        "pages/*",
        "people",
        "people/*/shows",
        "seller",
        "settings",
        "settings/logo",
        "tokens",
        "webhooks",
    ];
    let pages = pages.iter().flat_map(|page| ["GET", "POST"].map(|method| format!("{method} /admin/{page}")));
    let others = [
        "GET /links/settings",
        "POST /links/settings",
        "POST /admin/bookings/*/pay-back",
        "POST /admin/people/*",
        "POST /admin/tokens/*/revoke",
        "POST /api/v1/bookings/*/refunds",
        "POST /api/v1/performances/*/cancellation",
        "GET /api/v1/seller",
        "PUT /api/v1/seller",
        "POST /admin/settings/logo/remove",
        "PATCH /api/v1/site",
        "PUT /api/v1/site/logo",
        "DELETE /api/v1/site/logo",
        "GET /admin/webhooks/*",
        "POST /admin/webhooks/*/retry",
        "POST /admin/webhooks/*/remove",
        "GET /api/v1/webhooks",
        "POST /api/v1/webhooks",
        "DELETE /api/v1/webhooks/*",
        "GET /api/v1/webhooks/*/deliveries",
    ];
    assert_eq!(guarded, BTreeSet::from_iter(pages.chain(others.map(str::to_owned))));
}

#[test]
fn every_route_has_a_case_and_every_case_a_route() {
    let routes: BTreeSet<_> = declared().into_keys().collect();
    let cases: BTreeSet<_> = cases::all().iter().map(Case::route).collect();

    assert_eq!(&routes - &cases, BTreeSet::new(), "add these routes to cases.txt");
    assert_eq!(&cases - &routes, BTreeSet::new(), "these cases have no route");
}

#[sqlx::test(migrations = "../migrations")]
async fn each_route_admits_only_those_with_the_right_and_a_refusal_changes_nothing(db: PgPool) {
    let mut stage = Stage::set(db, "Plain").await;
    let site = &stage.site;
    let mut visitors = [
        site.guest.clone(),
        site.sign_in("aki").await,
        site.customer("ben").await,
        site.staff("door").await,
        site.staff("seller").await,
        site.sign_in("operator").await,
        site.staff("admin").await,
    ];

    let mut faults = Vec::new();
    for case in cases::all() {
        let mut fault = |caller, what| faults.push(format!("{} {}, {caller}: {what}", case.method, case.target));
        let callers = CALLERS.into_iter().zip(&mut visitors).zip(expected(case.right));
        let (allowed, refused): (Vec<_>, Vec<_>) = callers.partition(|(_, expected)| *expected == Outcome::Allowed);

        // A refusal uses nothing up, so one set of records serves them all, and the first who is allowed.
        let mut filled = Some(stage.fill(&case).await);
        if let Some(filled) = filled.as_ref().filter(|_| !refused.is_empty()) {
            let before = stage.contents_if_writing(filled).await;
            for ((caller, visitor), expected) in refused {
                let outcome = outcome(&stage.send(filled, visitor).await);
                if outcome != expected {
                    fault(caller, format!("{outcome:?}, not {expected:?}"));
                }
            }
            if before != stage.contents_if_writing(filled).await {
                fault("one who is refused", "the data changed".to_owned());
            }
        }
        for ((caller, visitor), _) in allowed {
            let filled = match filled.take() {
                Some(filled) => filled,
                None => stage.fill(&case).await,
            };
            let answer = stage.send(&filled, visitor).await;
            if outcome(&answer) != Outcome::Allowed {
                fault(caller, format!("{:?}, not allowed", outcome(&answer)));
            }
            if case.may_change_the_season() {
                stage.reset().await;
            }
            if answer.cookie("zaseki").is_some() && caller != "signed out" {
                *visitor = stage.site.sign_in(caller).await;
                stage.sign_in_again().await;
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[sqlx::test(migrations = "../migrations")]
async fn the_right_is_checked_before_the_request_is_read(db: PgPool) {
    let site = Site::start(db).await;
    let aki = site.customer("aki").await;

    aki.post("/api/v1/shows", json!({ "title": 7 })).await.problem(403, "forbidden");
    aki.get("/admin/halls/build").await.expect(403);
    Answer::to(aki.request(Method::HEAD, "/admin/halls/build")).await.expect(403);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_draft_exists_only_for_operators(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 2).await;
    let draft = season.schedule(json!({ "status": "draft" })).await.id();
    let aki = site.customer("aki").await;

    for path in [format!("/performances/{draft}"), format!("/api/v1/performances/{draft}/seats")] {
        site.guest.get(&path).await.expect(404);
        aki.get(&path).await.expect(404);
        season.operator.get(&path).await.expect(200);
    }
    aki.get(&format!("/checkout/{draft}")).await.expect(404);
    let show = aki.get(&format!("/shows/{}", season.show)).await;
    assert!(show.text.contains(&season.performance) && !show.text.contains(&draft));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_ticket_cannot_be_cancelled_through_ones_own_booking(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 2).await;
    let (aki, ben) = (site.customer("aki").await, site.customer("ben").await);
    let (hers, his) = (season.book(&aki, &[0]).await, season.book(&ben, &[1]).await);

    let (booking, ticket) = (his["id"].as_str().unwrap(), hers["tickets"][0]["id"].as_str().unwrap());
    let answer = ben.delete(&format!("/api/v1/bookings/{booking}/tickets/{ticket}")).await;

    answer.problem(404, "not_found");
    assert_eq!(season.seats("status").await, ["booked", "booked"]);
}
