//! A sale as people use it. One visit is ten requests: eight pages, a hold and its confirmation, with a cancellation in
//! place of the last page one time in five.

use anyhow::{Context, Result, ensure};
use axum::http::{Method, StatusCode, header, request::Builder};
use clap::Args;
use tokio::time::Instant;

use crate::{pace::Pace, site::Site};

const REQUESTS_IN_A_VISIT: f64 = 10.0;

#[derive(Args)]
pub struct Mix {
    #[command(flatten)]
    pace: Pace,
    #[arg(long)]
    show: String,
    #[arg(long)]
    first_seat: usize,
    performances: Vec<String>,
}

struct Visit<'a> {
    site: &'a Site,
    /// When the next request is due: at first by the timetable, and then as soon as the last has been answered.
    due: Instant,
}

impl Mix {
    pub async fn run(&self, site: &Site) {
        let visit = async |number, due| {
            if let Err(cause) = self.buy_a_seat(Visit { site, due }, number).await {
                site.tally.fail(cause);
            }
        };
        Pace { rate: self.pace.rate / REQUESTS_IN_A_VISIT, ..self.pace }.keep(&site.tally, &visit).await;
    }

    async fn buy_a_seat(&self, mut visit: Visit<'_>, number: usize) -> Result<()> {
        let performance = &self.performances[number % self.performances.len()];
        let (seat, map) = (self.first_seat + number / self.performances.len(), format!("/performances/{performance}"));
        for path in ["/", &format!("/shows/{}", self.show), &map, "/auth/sign-in"] {
            visit.see(path, None).await?;
        }
        visit.see(&map, Some(number)).await?;
        let order = format!("performance={performance}&seat[]={seat}");
        let review = visit.act("hold", number, order.clone(), "/checkout/").await?;
        visit.see(&review, Some(number)).await?;
        let booking = visit.act("confirm", number, format!("{order}&key={performance}.{number}"), "/bookings/").await?;
        visit.see(&booking, Some(number)).await?;
        if number.is_multiple_of(5) {
            let id = booking.split(['/', '?']).nth(2).unwrap_or_default();
            visit.act("cancel", number, format!("booking={id}"), "/bookings/").await.map(drop)
        } else {
            visit.see("/bookings", Some(number)).await
        }
    }
}

impl Visit<'_> {
    async fn see(&mut self, path: &str, customer: Option<usize>) -> Result<()> {
        self.site.expect(StatusCode::OK, self.request(Method::GET, path, customer), String::new()).await?;
        self.go_on();
        Ok(())
    }

    /// Returns the page that it leads to.
    async fn act(&mut self, action: &str, customer: usize, form: String, leads_to: &str) -> Result<String> {
        let request = self.request(Method::POST, &format!("/api/actions/{action}"), Some(customer));
        let request = request.header(header::CONTENT_TYPE, "application/x-www-form-urlencoded");
        let answer = self.site.expect(StatusCode::SEE_OTHER, request, form).await?;
        let next = answer.headers().get(header::LOCATION).context("no location")?.to_str()?;
        ensure!(next.starts_with(leads_to), "{action} did not lead to {leads_to}");
        self.go_on();
        Ok(next.to_owned())
    }

    fn request(&self, method: Method, path: &str, customer: Option<usize>) -> Builder {
        self.site
            .request(method, path, customer)
            .header(header::ACCEPT, "text/html")
            .header(header::ACCEPT_ENCODING, "gzip")
    }

    fn go_on(&mut self) {
        self.site.tally.succeed(self.due);
        self.due = Instant::now();
    }
}
