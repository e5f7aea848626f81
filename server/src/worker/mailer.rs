//! Handing letters to the mail server.

use anyhow::{Context, Result, ensure};
use base::outbox::{Failure, Lease};
use chrono::{DateTime, Utc};
use clap::Args;
use lettre::{
    Address, Message,
    message::header::{HeaderName, HeaderValue},
};
use site::mail::Letter;
use tokio::sync::Mutex;
use url::{Host, Url};

use super::{
    refusal::Refusal,
    smtp::{Connection, Server},
};

#[derive(Args)]
#[group(id = "mail")]
pub struct Options {
    /// The mail server, as smtps://user:password@host or smtp://host:port
    #[arg(long, env = "SMTP_URL", hide_env_values = true)]
    smtp_url: String,
    /// The sender's address [default: tickets@ and the public URL's host]
    #[arg(long, env = "ZASEKI_MAIL_FROM", value_parser = sender)]
    mail_from: Option<Address>,
}

pub struct Mailer {
    server: Server,
    idle: Mutex<Vec<Connection>>,
    from: Address,
    last_accepted_at: Mutex<Option<DateTime<Utc>>>,
}

impl Mailer {
    pub fn new(options: Options, public_url: &Url) -> Result<Self> {
        let from = match options.mail_from {
            Some(address) => address,
            None => Address::new("tickets", public_url.domain().unwrap_or("zaseki.localhost"))
                .context("set ZASEKI_MAIL_FROM")?,
        };
        // Relays turn away a client that gives no full host name.
        let our_name = public_url.domain().filter(|host| host.contains('.')).unwrap_or(from.domain());
        let server = Server::parse(&options.smtp_url, our_name).context("SMTP_URL is not valid")?;
        Ok(Self { server, idle: Mutex::default(), from, last_accepted_at: Mutex::default() })
    }

    pub async fn send(&self, letter: &Letter, job: &Lease) -> Result<(), Failure> {
        let mut message = letter.message(&self.from, &job.key)?;
        if let Some(id) = job.request_id.clone() {
            message.headers_mut().insert_raw(HeaderValue::new(HeaderName::new_from_ascii_str("X-Request-Id"), id));
        }
        let sent = self.deliver(&message).await;
        let mut last_accepted_at = self.last_accepted_at.lock().await;
        let others_get_through = job.first_failed_at.is_some() && *last_accepted_at > job.first_failed_at;
        sent.map_err(|refusal| refusal.blame(others_get_through))?;
        *last_accepted_at = Some(Utc::now());
        Ok(())
    }

    async fn deliver(&self, message: &Message) -> Result<(), Refusal> {
        let mut connection = self.connection().await?;
        let sent = connection.send(message).await;
        match sent {
            Ok(()) => self.idle.lock().await.push(connection),
            Err(_) => connection.close().await,
        }
        sent
    }

    async fn connection(&self) -> Result<Connection, Refusal> {
        let kept = self.idle.lock().await.pop();
        if let Some(mut connection) = kept
            && connection.is_open().await
        {
            return Ok(connection);
        }
        self.server.connect().await
    }
}

/// In ASCII, which every mail server takes.
fn sender(text: &str) -> Result<Address> {
    let address: Address = text.parse()?;
    ensure!(address.user().is_ascii(), "the part before the @ must be in ASCII");
    if address.domain().is_ascii() {
        return Ok(address);
    }
    Ok(Address::new(address.user(), Host::parse(address.domain())?.to_string())?)
}
