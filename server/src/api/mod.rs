//! The JSON API. Each handler parses, calls one domain operation, and shows its result. The routes
//! and the OpenAPI document come from the same annotations.

mod accounts;
mod bookings;
mod caller;
mod check_ins;
mod halls;
mod idempotency;
pub mod links;
mod patch;
mod performances;
mod programme;
mod seats;
mod shows;
mod waiting;

use app::{problem::Problem, web::AppState};
use axum::Json;
use utoipa::{
    OpenApi,
    openapi::{
        self, Content, HeaderBuilder, Ref, ResponseBuilder,
        path::Operation,
        security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme},
    },
};
use utoipa_axum::{router::OpenApiRouter, routes};

type Answer<T> = Result<T, Problem>;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Zaseki",
        description = "Reserved-seat booking. Ids are opaque, and any list of statuses may grow. \
            An answer's `X-Request-Id` finds it in the logs.",
    ),
    components(schemas(Problem)),
    security(("token" = []), ("session" = [])),
)]
struct Outline;

pub fn router() -> OpenApiRouter<AppState> {
    OpenApiRouter::with_openapi(Outline::openapi())
        .routes(routes!(accounts::sign_up))
        .routes(routes!(accounts::sign_in, accounts::sign_out))
        .routes(routes!(halls::create))
        .routes(routes!(shows::create))
        .routes(routes!(performances::create, programme::list))
        .routes(routes!(performances::get, performances::change))
        .routes(routes!(performances::cancel))
        .routes(routes!(seats::list))
        .routes(routes!(seats::block))
        .routes(routes!(waiting::enter_room, waiting::leave_room))
        .routes(routes!(waiting::join_list, waiting::entry, waiting::leave_list))
        .routes(routes!(bookings::create, bookings::list))
        .routes(routes!(bookings::get, bookings::cancel))
        .routes(routes!(bookings::cancel_ticket))
        .routes(routes!(check_ins::create))
        .routes(routes!(check_ins::door_list))
        .routes(routes!(links::create))
        .routes(routes!(links::get, links::change))
}

pub async fn document() -> Json<openapi::OpenApi> {
    let mut document = router().into_openapi();
    let components = document.components.get_or_insert_default();
    components.add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    components.add_security_scheme("session", SecurityScheme::ApiKey(ApiKey::Cookie(ApiKeyValue::new("zaseki"))));

    let header = |meaning| HeaderBuilder::new().description(Some(meaning)).build();
    let problem = ResponseBuilder::new()
        .description("A problem, named by its `code`.")
        .content("application/problem+json", Content::new(Some(Ref::from_schema_name("Problem"))))
        .header("Retry-After", header("With 429 and 503: the seconds to wait before sending the same request again"))
        .header("WWW-Authenticate", header("With 401: `Bearer`"))
        .header("Allow", header("With 405: the methods that this path has"));
    components.responses.insert("Problem".to_owned(), problem.into());
    for (_, operation) in operations(&mut document) {
        let problems = ["4XX", "5XX"].map(|range| (range.to_owned(), Ref::from_response_name("Problem").into()));
        operation.responses.responses.extend(problems);
    }
    Json(document)
}

pub fn table() -> Vec<String> {
    operations(&mut router().into_openapi()).map(|(route, _)| route).collect()
}

fn operations(document: &mut openapi::OpenApi) -> impl Iterator<Item = (String, &mut Operation)> {
    document.paths.paths.iter_mut().flat_map(|(path, item)| {
        let methods = [
            ("GET", &mut item.get),
            ("POST", &mut item.post),
            ("PUT", &mut item.put),
            ("PATCH", &mut item.patch),
            ("DELETE", &mut item.delete),
        ];
        methods
            .into_iter()
            .filter_map(move |(method, operation)| Some((format!("{method} {path}"), operation.as_mut()?)))
    })
}
