//! The site under load, and its customers.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::{
    body::{Body, BodyDataStream},
    http::{HeaderName, HeaderValue, Method, Request, Response, StatusCode, header, request::Builder},
};
use futures::TryStreamExt;
use hyper_util::{
    client::legacy::{Client, connect::HttpConnector},
    rt::TokioExecutor,
};
use tokio::time::timeout;

use crate::tally::Tally;

const BROWSER: &str = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Site {
    pub tally: Tally,
    origin: String,
    customers: Vec<(HeaderName, HeaderValue)>,
    client: Client<HttpConnector, String>,
}

impl Site {
    pub fn new(origin: String, customers: &str) -> Result<Self> {
        let customers = customers.lines().map(|line| {
            let (name, value) = line.split_once(": ").context("a customer's line is no header")?;
            Ok((name.parse()?, value.parse()?))
        });
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        let client = Client::builder(TokioExecutor::new()).build(connector);
        Ok(Self { tally: Tally::default(), origin, customers: customers.collect::<Result<_>>()?, client })
    }

    pub fn customers(&self) -> usize {
        self.customers.len()
    }

    /// From the customer with that number, who are used in turn, or from a stranger.
    pub fn request(&self, method: Method, path: &str, customer: Option<usize>) -> Builder {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.origin));
        let credentials = customer.map(|number| &self.customers[number % self.customers.len()]);
        credentials
            .into_iter()
            .fold(request.header(header::USER_AGENT, BROWSER), |request, (name, value)| request.header(name, value))
    }

    /// Reads the body, and throws it away.
    pub async fn send(&self, request: Builder, body: String) -> Result<Response<()>> {
        let exchange = async {
            let (head, mut body) = self.open(request, body).await?.into_parts();
            while body.try_next().await?.is_some() {}
            Ok(Response::from_parts(head, ()))
        };
        timeout(PATIENCE, exchange).await?
    }

    pub async fn expect(&self, status: StatusCode, request: Builder, body: String) -> Result<Response<()>> {
        let answer = self.send(request, body).await?;
        ensure!(answer.status() == status, "{} in place of {status}", answer.status());
        Ok(answer)
    }

    pub async fn open(&self, request: Builder, body: String) -> Result<Response<BodyDataStream>> {
        Ok(self.client.request(request.body(body)?).await?.map(|body| Body::new(body).into_data_stream()))
    }
}
