//! The JSON API. Each handler parses, calls one domain operation, and shows its result. The routes
//! and the OpenAPI document come from the same annotations.

mod accounts;
mod allocations;
mod booking_list;
mod bookings;
mod brand;
mod buyer;
mod caller;
mod cast;
mod check_ins;
mod discounts;
mod groups;
mod halls;
mod handovers;
mod idempotency;
mod imports;
mod late_scans;
mod ledger;
mod links;
mod lotteries;
mod messages;
mod patch;
mod payments;
mod performances;
mod pictures;
mod presales;
mod programme;
mod rescheduling;
mod seats;
mod seller;
mod shows;
mod tariff;
mod waiting;
mod webhooks;

use app::{
    problem::Problem,
    request::{AppState, Audience, Right::*, Route, paths},
};
use axum::{Json, http::Method, routing::post};
use base::limits::Lane::*;
pub use buyer::Owner;
pub use caller::{Caller, require_second_factor};
use utoipa::{
    OpenApi,
    openapi::{
        self, Content, HeaderBuilder, Paths, Ref, ResponseBuilder,
        path::Operation,
        security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme},
    },
};
use utoipa_axum::{
    router::{OpenApiRouter, UtoipaMethodRouter},
    routes,
};

/// Those that need no PostgreSQL when links are in Cassandra.
pub const LINK_PATHS: [&str; 4] = ["/api/v1/links", "/api/v1/links/{code}", "/shorten", "/api/shorten"];

type Answer<T> = Result<T, Problem>;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Zaseki",
        description = "Reserved-seat booking. Ids are opaque, and any list of statuses may grow. \
            An answer's `X-Request-Id` finds it in the logs.",
    ),
    components(schemas(Problem)),
    security(("token" = []), ("session" = []), ("booking_token" = [])),
)]
struct Outline;

pub fn routes() -> impl Iterator<Item = Route> {
    declare().0.into_iter().map(|route| route.serving(Audience::Programs))
}

fn declare() -> (Vec<Route>, openapi::OpenApi) {
    let mut outline = OpenApiRouter::with_openapi(Outline::openapi());
    let mut documented = |endpoint: UtoipaMethodRouter<AppState>, lane, right| {
        outline = std::mem::take(&mut outline).routes(endpoint.clone());
        let (_, mut paths, handler) = endpoint;
        let (method, path, _) = operations(&mut paths).next().expect("an annotation names a method and a path");
        Route::new(method, path, handler, lane, right)
    };
    let routes = vec![
        documented(routes!(accounts::sign_up), Passwords, Anyone),
        documented(routes!(accounts::sign_in), Passwords, Anyone),
        documented(routes!(accounts::sign_out), Passwords, Anyone),
        documented(routes!(halls::create), Staff, Operator),
        documented(routes!(shows::create), Staff, Operator),
        documented(routes!(shows::get), Browsing, Anyone),
        documented(routes!(shows::change), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(pictures::set_for_show), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(pictures::remove_from_show), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(brand::get), Browsing, Anyone),
        documented(routes!(brand::change), Staff, Admin).guarded().wiping_caches(),
        documented(routes!(pictures::set_logo), Staff, Admin).guarded().wiping_caches(),
        documented(routes!(pictures::remove_logo), Staff, Admin).guarded().wiping_caches(),
        documented(routes!(shows::set_categories), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(performances::create), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(programme::list), Browsing, Anyone),
        documented(routes!(performances::get), Browsing, Anyone),
        documented(routes!(performances::change::one), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(performances::change::many), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(performances::cancel), Staff, Operator).wiping_caches().guarded().by_show(),
        documented(routes!(messages::send), Staff, Operator).by_show(),
        documented(routes!(rescheduling::postpone), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(rescheduling::start_transfer), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(rescheduling::get_transfer), Staff, Operator).by_show(),
        documented(routes!(discounts::create), Staff, Operator),
        documented(routes!(presales::create), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(presales::list), Staff, Operator).by_show(),
        documented(routes!(presales::change), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(presales::codes), Staff, Operator).by_show(),
        documented(routes!(seats::list), Browsing, Anyone),
        documented(routes!(seats::block), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(allocations::create), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(allocations::settle), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(lotteries::open), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(lotteries::get), Browsing, Anyone),
        documented(routes!(lotteries::change), Staff, Operator).by_show(),
        documented(routes!(lotteries::close), Staff, Operator).by_show(),
        documented(routes!(lotteries::draw), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(lotteries::end), Staff, Operator).wiping_caches().by_show(),
        documented(routes!(lotteries::entries::create), Holding, SignedIn),
        documented(routes!(lotteries::entries::get), Browsing, SignedIn),
        documented(routes!(lotteries::entries::change), Holding, SignedIn),
        documented(routes!(lotteries::entries::withdraw), Holding, SignedIn),
        documented(routes!(waiting::enter_room), Browsing, SignedIn),
        documented(routes!(waiting::leave_room), Browsing, SignedIn),
        documented(routes!(waiting::join_list), Holding, SignedIn),
        documented(routes!(waiting::entry), Browsing, SignedIn),
        documented(routes!(waiting::leave_list), Holding, SignedIn),
        documented(routes!(groups::create), Staff, Seller).by_show().wiping_caches(),
        documented(routes!(bookings::create), Confirming, Anyone),
        documented(routes!(bookings::code::enter), Confirming, Buyer),
        documented(routes!(bookings::code::send_again), Holding, Buyer),
        documented(routes!(bookings::start_checkout), Holding, Buyer),
        documented(routes!(bookings::list), Browsing, SignedIn),
        documented(routes!(bookings::get), Browsing, Buyer),
        documented(routes!(bookings::cancel), Holding, Buyer),
        documented(routes!(bookings::cancel_ticket), Holding, Buyer),
        documented(routes!(booking_list::file), Staff, Operator).by_show(),
        documented(routes!(imports::create), Staff, Operator).wiping_caches(),
        documented(routes!(cast::add), Staff, Operator).by_show(),
        documented(routes!(cast::list), Staff, Operator).by_show(),
        documented(routes!(cast::file), Staff, Operator).by_show(),
        documented(routes!(cast::renew), Staff, Operator).by_show(),
        documented(routes!(cast::credit), Staff, Seller).by_show(),
        documented(routes!(cast::guests), Browsing, Anyone),
        documented(routes!(payments::take), Staff, Door).by_show(),
        documented(routes!(payments::refund), Staff, Operator).guarded().by_show(),
        documented(routes!(check_ins::create), Staff, Door).by_show(),
        documented(routes!(check_ins::door_list), Staff, Door).by_show(),
        documented(routes!(late_scans::kept_list), Staff, Door).by_show(),
        documented(routes!(late_scans::send), Staff, Door).by_show(),
        documented(routes!(late_scans::list), Staff, Door).by_show(),
        documented(routes!(handovers::create), Holding, Buyer),
        documented(routes!(handovers::get), Browsing, Buyer),
        documented(routes!(handovers::take_back), Holding, Buyer),
        documented(routes!(handovers::open), Browsing, Anyone),
        documented(routes!(handovers::accept), Holding, Anyone),
        documented(routes!(ledger::file), Staff, Operator),
        documented(routes!(seller::get), Staff, Admin).guarded(),
        documented(routes!(seller::set), Staff, Admin).guarded().wiping_caches(),
        documented(routes!(webhooks::create), Staff, Admin).guarded(),
        documented(routes!(webhooks::list), Staff, Admin).guarded(),
        documented(routes!(webhooks::remove), Staff, Admin).guarded(),
        documented(routes!(webhooks::deliveries), Staff, Admin).guarded(),
        documented(routes!(links::get), Browsing, SignedIn),
        documented(routes!(links::change), Shortening, SignedIn),
        documented(routes!(links::create), Shortening, Anyone),
        Route::new(Method::POST, "/shorten", post(links::create), Shortening, Anyone),
        Route::new(Method::POST, "/api/shorten", post(links::create), Shortening, Anyone),
        Route::get(document, Browsing, Anyone),
    ];
    (routes, outline.into_openapi())
}

async fn document(_: paths::OpenApi) -> Json<openapi::OpenApi> {
    let (_, mut document) = declare();
    let components = document.components.get_or_insert_default();
    components.add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    let booking_token = ApiKey::Header(ApiKeyValue::new(buyer::TOKEN_HEADER));
    components.add_security_scheme("booking_token", SecurityScheme::ApiKey(booking_token));
    components.add_security_scheme("session", SecurityScheme::ApiKey(ApiKey::Cookie(ApiKeyValue::new("zaseki"))));

    let header = |meaning| HeaderBuilder::new().description(Some(meaning)).build();
    let problem = ResponseBuilder::new()
        .description("A problem, named by its `code`.")
        .content("application/problem+json", Content::new(Some(Ref::from_schema_name("Problem"))))
        .header("Retry-After", header("With 429 and 503: the seconds to wait before sending the same request again"))
        .header("WWW-Authenticate", header("With 401: `Bearer`"))
        .header("Allow", header("With 405: the methods that this path has"));
    components.responses.insert("Problem".to_owned(), problem.into());
    for (_, _, operation) in operations(&mut document.paths) {
        let problems = ["4XX", "5XX"].map(|range| (range.to_owned(), Ref::from_response_name("Problem").into()));
        operation.responses.responses.extend(problems);
    }
    Json(document)
}

fn operations(paths: &mut Paths) -> impl Iterator<Item = (Method, &str, &mut Operation)> {
    paths.paths.iter_mut().flat_map(|(path, item)| {
        let methods = [
            (Method::GET, &mut item.get),
            (Method::POST, &mut item.post),
            (Method::PUT, &mut item.put),
            (Method::PATCH, &mut item.patch),
            (Method::DELETE, &mut item.delete),
        ];
        methods.into_iter().filter_map(move |(method, operation)| Some((method, path.as_str(), operation.as_mut()?)))
    })
}
