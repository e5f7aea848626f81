//! Handing letters to the mail server.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use domain::{
    notifications::Letter,
    outbox::{Failure, Lease},
};
use lettre::{
    Address, AsyncSmtpTransport, AsyncTransport, Tokio1Executor,
    message::header::{HeaderName, HeaderValue},
    transport::smtp,
};
use url::Url;

#[derive(Args)]
#[group(id = "mail")]
pub struct Options {
    /// The mail server, as smtps://user:password@host or smtp://host:port
    #[arg(long, env = "SMTP_URL", hide_env_values = true)]
    smtp_url: String,
    /// The sender's address [default: tickets@ and the public URL's host]
    #[arg(long, env = "ZASEKI_MAIL_FROM")]
    mail_from: Option<Address>,
}

pub struct Mailer {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Address,
}

impl Mailer {
    pub fn new(options: Options, public_url: &Url) -> Result<Self> {
        let transport =
            AsyncSmtpTransport::<Tokio1Executor>::from_url(&options.smtp_url).context("SMTP_URL is not valid")?;
        let from = match options.mail_from {
            Some(address) => address,
            None => Address::new("tickets", public_url.domain().unwrap_or("zaseki.localhost"))
                .context("set ZASEKI_MAIL_FROM")?,
        };
        Ok(Self { transport: transport.timeout(Some(Duration::from_secs(15))).build(), from })
    }

    pub async fn send(&self, letter: &Letter, job: &Lease) -> Result<(), Failure> {
        let mut message = letter.message(&self.from, &job.key)?;
        if let Some(id) = job.request_id.clone() {
            message.headers_mut().insert_raw(HeaderValue::new(HeaderName::new_from_ascii_str("X-Request-Id"), id));
        }
        let sent = self.transport.send(message).await;
        sent.map(drop).map_err(|error| match is_lasting(&error) {
            true => Failure::Lasting(error.to_string()),
            false => Failure::Passing(error.to_string()),
        })
    }
}

/// A 53x refuses our sign-in, and these detailed codes (RFC 3463) our sender or our right to send. That is
/// no fault of the letter, and mending the settings should be enough to get it sent.
fn is_lasting(error: &smtp::Error) -> bool {
    let is_about_us = [" 5.7.", " 5.1.7", " 5.1.8"].iter().any(|code| error.to_string().contains(code));
    error.is_permanent() && !is_about_us && error.status().is_none_or(|code| u16::from(code) / 10 != 53)
}
