//! The shortener's load. Only the redirects are timed.

use axum::http::{Method, StatusCode, header};
use clap::Args;
use serde_json::json;

use crate::{pace::Pace, site::Site};

#[derive(Args)]
pub struct Links {
    #[command(flatten)]
    following: Pace,
    /// How many links there are
    #[arg(long)]
    among: f64,
    /// New links a second
    #[arg(long)]
    making: f64,
}

impl Links {
    pub async fn run(&self, site: &Site) {
        let follow = async |_, due| {
            // A link is followed about as often as one over its rank.
            let path = format!("/link-{:08}", self.among.powf(rand::random()) as usize);
            match site.expect(StatusCode::FOUND, site.request(Method::GET, &path, None), String::new()).await {
                Ok(_) => site.tally.succeed(due),
                Err(cause) => site.tally.fail(cause),
            }
        };
        let make = async |number, _| {
            let request = site.request(Method::POST, "/api/v1/links", Some(number));
            let (request, link) = (
                request.header(header::CONTENT_TYPE, "application/json"),
                json!({ "url": format!("https://example.com/{number}") }),
            );
            if let Err(cause) = site.expect(StatusCode::CREATED, request, link.to_string()).await {
                site.tally.fail(cause);
            }
        };
        let making = Pace { rate: self.making, ..self.following };
        futures::join!(self.following.keep(&site.tally, &follow), making.keep(&site.tally, &make));
    }
}
