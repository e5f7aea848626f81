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
mod picture;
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
    request::{Audience, Erased, Right::*, Route, paths},
};
use axum::{Json, http::Method};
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

/// What a handler's annotation says, and the handler.
macro_rules! endpoint {
    ($handler:path) => {{
        #[derive(OpenApi)]
        #[openapi(paths($handler))]
        struct Annotation;
        (Annotation::openapi(), Erased::new($handler))
    }};
}

pub fn routes() -> impl Iterator<Item = Route> {
    declare().0.into_iter().map(|route| route.serving(Audience::Programs))
}

fn declare() -> (Vec<Route>, openapi::OpenApi) {
    let mut outline = Outline::openapi();
    let mut documented = |(mut annotation, handler): (openapi::OpenApi, Erased), lane, right| {
        let (method, path, operation) = operations(&mut annotation.paths).next().expect("one handler is annotated");
        // utoipa tags it with the handler's module, and generated clients would be named after that.
        operation.tags = None;
        let route = Route::new(method, path, handler, lane, right);
        outline.merge(annotation);
        route
    };
    let routes = vec![
        documented(endpoint!(accounts::sign_up), Passwords, Anyone),
        documented(endpoint!(accounts::sign_in), Passwords, Anyone),
        documented(endpoint!(accounts::sign_out), Passwords, Anyone),
        documented(endpoint!(halls::create), Staff, Operator),
        documented(endpoint!(shows::create), Staff, Operator),
        documented(endpoint!(shows::get), Browsing, Anyone),
        documented(endpoint!(shows::change), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(pictures::set_for_show), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(pictures::remove_from_show), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(brand::get), Browsing, Anyone),
        documented(endpoint!(brand::change), Staff, Admin).guarded().wiping_caches(),
        documented(endpoint!(pictures::set_logo), Staff, Admin).guarded().wiping_caches(),
        documented(endpoint!(pictures::remove_logo), Staff, Admin).guarded().wiping_caches(),
        documented(endpoint!(shows::set_categories), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(performances::create), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(programme::list), Browsing, Anyone),
        documented(endpoint!(performances::get), Browsing, Anyone),
        documented(endpoint!(performances::change::one), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(performances::change::many), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(performances::cancel), Staff, Operator).wiping_caches().guarded().by_show(),
        documented(endpoint!(messages::send), Staff, Operator).by_show(),
        documented(endpoint!(rescheduling::postpone), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(rescheduling::start_transfer), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(rescheduling::get_transfer), Staff, Operator).by_show(),
        documented(endpoint!(discounts::create), Staff, Operator),
        documented(endpoint!(presales::create), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(presales::list), Staff, Operator).by_show(),
        documented(endpoint!(presales::change), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(presales::codes), Staff, Operator).by_show(),
        documented(endpoint!(seats::list), Browsing, Anyone),
        documented(endpoint!(seats::block), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(allocations::create), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(allocations::settle), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(lotteries::open), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(lotteries::get), Browsing, Anyone),
        documented(endpoint!(lotteries::change), Staff, Operator).by_show(),
        documented(endpoint!(lotteries::close), Staff, Operator).by_show(),
        documented(endpoint!(lotteries::draw), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(lotteries::end), Staff, Operator).wiping_caches().by_show(),
        documented(endpoint!(lotteries::entries::create), Holding, SignedIn),
        documented(endpoint!(lotteries::entries::get), Browsing, SignedIn),
        documented(endpoint!(lotteries::entries::change), Holding, SignedIn),
        documented(endpoint!(lotteries::entries::withdraw), Holding, SignedIn),
        documented(endpoint!(waiting::enter_room), Browsing, SignedIn),
        documented(endpoint!(waiting::leave_room), Browsing, SignedIn),
        documented(endpoint!(waiting::join_list), Holding, SignedIn),
        documented(endpoint!(waiting::entry), Browsing, SignedIn),
        documented(endpoint!(waiting::leave_list), Holding, SignedIn),
        documented(endpoint!(groups::create), Staff, Seller).by_show().wiping_caches(),
        documented(endpoint!(bookings::create), Confirming, Anyone),
        documented(endpoint!(bookings::code::enter), Confirming, Buyer),
        documented(endpoint!(bookings::code::send_again), Holding, Buyer),
        documented(endpoint!(bookings::start_checkout), Holding, Buyer),
        documented(endpoint!(bookings::list), Browsing, SignedIn),
        documented(endpoint!(bookings::get), Browsing, Buyer),
        documented(endpoint!(bookings::cancel), Holding, Buyer),
        documented(endpoint!(bookings::cancel_ticket), Holding, Buyer),
        documented(endpoint!(booking_list::file), Staff, Operator).by_show(),
        documented(endpoint!(imports::create), Staff, Operator).wiping_caches(),
        documented(endpoint!(cast::add), Staff, Operator).by_show(),
        documented(endpoint!(cast::list), Staff, Operator).by_show(),
        documented(endpoint!(cast::file), Staff, Operator).by_show(),
        documented(endpoint!(cast::renew), Staff, Operator).by_show(),
        documented(endpoint!(cast::credit), Staff, Seller).by_show(),
        documented(endpoint!(cast::guests), Browsing, Anyone),
        documented(endpoint!(payments::take), Staff, Door).by_show(),
        documented(endpoint!(payments::refund), Staff, Operator).guarded().by_show(),
        documented(endpoint!(check_ins::create), Staff, Door).by_show(),
        documented(endpoint!(check_ins::door_list), Staff, Door).by_show(),
        documented(endpoint!(late_scans::kept_list), Staff, Door).by_show(),
        documented(endpoint!(late_scans::send), Staff, Door).by_show(),
        documented(endpoint!(late_scans::list), Staff, Door).by_show(),
        documented(endpoint!(handovers::create), Holding, Buyer),
        documented(endpoint!(handovers::get), Browsing, Buyer),
        documented(endpoint!(handovers::take_back), Holding, Buyer),
        documented(endpoint!(handovers::open), Browsing, Anyone),
        documented(endpoint!(handovers::accept), Holding, Anyone),
        documented(endpoint!(ledger::file), Staff, Operator),
        documented(endpoint!(seller::get), Staff, Admin).guarded(),
        documented(endpoint!(seller::set), Staff, Admin).guarded().wiping_caches(),
        documented(endpoint!(webhooks::create), Staff, Admin).guarded(),
        documented(endpoint!(webhooks::list), Staff, Admin).guarded(),
        documented(endpoint!(webhooks::remove), Staff, Admin).guarded(),
        documented(endpoint!(webhooks::deliveries), Staff, Admin).guarded(),
        documented(endpoint!(links::get), Browsing, SignedIn),
        documented(endpoint!(links::change), Shortening, SignedIn),
        documented(endpoint!(links::create), Shortening, Anyone),
        Route::new(Method::POST, "/shorten", Erased::new(links::create), Shortening, Anyone),
        Route::new(Method::POST, "/api/shorten", Erased::new(links::create), Shortening, Anyone),
        Route::get(document, Browsing, Anyone),
    ];
    (routes, outline)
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
