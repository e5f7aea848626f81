//! Handing letters to the mail server.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use domain::{
    notifications::Letter,
    outbox::{Failure, Lease},
};
use lettre::{
    Address, AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor,
    message::header::{HeaderName, HeaderValue},
    transport::smtp::{self, AsyncSmtpTransportBuilder},
};
use tokio::sync::Mutex;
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
    server: AsyncSmtpTransportBuilder,
    /// Each keeps the connection of its last letter.
    idle: Mutex<Vec<AsyncSmtpTransport<Tokio1Executor>>>,
    from: Address,
}

impl Mailer {
    pub fn new(options: Options, public_url: &Url) -> Result<Self> {
        let server =
            AsyncSmtpTransport::<Tokio1Executor>::from_url(&options.smtp_url).context("SMTP_URL is not valid")?;
        let from = match options.mail_from {
            Some(address) => address,
            None => Address::new("tickets", public_url.domain().unwrap_or("zaseki.localhost"))
                .context("set ZASEKI_MAIL_FROM")?,
        };
        // This is for connecting alone. Only the job's time limit ends a wait for a reply.
        Ok(Self { server: server.timeout(Some(Duration::from_secs(15))), idle: Mutex::default(), from })
    }

    pub async fn send(&self, letter: &Letter, job: &Lease) -> Result<(), Failure> {
        let mut message = letter.message(&self.from, &job.key)?;
        if let Some(id) = job.request_id.clone() {
            message.headers_mut().insert_raw(HeaderValue::new(HeaderName::new_from_ascii_str("X-Request-Id"), id));
        }
        self.deliver(message).await
    }

    /// A send that is given up takes its transport with it. lettre would use the connection again,
    /// and take each reply for that of the command after, so a refused letter could pass for sent.
    async fn deliver(&self, message: Message) -> Result<(), Failure> {
        let transport = self.idle.lock().await.pop().unwrap_or_else(|| self.server.clone().build());
        let sent = transport.send(message).await;
        let outcome = match sent {
            Ok(_) => Ok(()),
            // lettre does not say which command was refused, and a server may refuse us in its greeting.
            Err(error) if is_lasting(&error) && matches!(transport.test_connection().await, Ok(true)) => {
                Err(Failure::Lasting(error.to_string()))
            }
            Err(error) => Err(Failure::Passing(error.to_string())),
        };
        self.idle.lock().await.push(transport);
        outcome
    }
}

/// A 53x refuses our sign-in, and these detailed codes (RFC 3463) our sender or our right to send. That is
/// no fault of the letter, and mending the settings should be enough to get it sent.
fn is_lasting(error: &smtp::Error) -> bool {
    let is_about_us = [" 5.7.", " 5.1.7", " 5.1.8"].iter().any(|code| error.to_string().contains(code));
    error.is_permanent() && !is_about_us && error.status().is_none_or(|code| u16::from(code) / 10 != 53)
}

#[cfg(test)]
mod tests {
    use std::{
        io::{self, BufRead, BufReader, Write},
        net::{TcpListener, TcpStream},
        sync::Arc,
        thread,
    };

    use tokio::sync::Notify;

    use super::*;

    const READY: &str = "220 ready";

    /// Its server gives each connection the next of `replies` to MAIL FROM. In place of one that is
    /// None, it says nothing and notifies.
    fn mailer(greeting: &'static str, replies: Vec<Option<&'static str>>) -> (Mailer, Arc<Notify>) {
        let (listener, stall) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Notify::new()));
        let options = Options { smtp_url: format!("smtp://{}", listener.local_addr().unwrap()), mail_from: None };
        let stalled = stall.clone();
        thread::spawn(move || {
            for (reply, stream) in replies.into_iter().zip(listener.incoming()) {
                let stall = stall.clone();
                thread::spawn(move || converse(&stream?, greeting, reply, &stall));
            }
        });
        (Mailer::new(options, &"http://tickets.example".parse().unwrap()).unwrap(), stalled)
    }

    fn converse(mut stream: &TcpStream, greeting: &str, to_mail_from: Option<&str>, stall: &Notify) -> io::Result<()> {
        stream.write_all(format!("{greeting}\r\n").as_bytes())?;
        for line in BufReader::new(stream).lines() {
            let reply = if line?.starts_with("MAIL FROM") { to_mail_from } else { Some("250 ok") };
            match reply {
                Some(reply) => stream.write_all(format!("{reply}\r\n").as_bytes())?,
                None => stall.notify_one(),
            }
        }
        Ok(())
    }

    fn message() -> Message {
        let (from, to) = ("tickets@tickets.example".parse().unwrap(), "aki@example.com".parse().unwrap());
        Message::builder().from(from).to(to).body("Hello".to_owned()).unwrap()
    }

    #[tokio::test]
    async fn a_letter_is_given_up_only_if_the_fault_is_its_own() {
        for (reply, is_given_up) in [
            ("552 5.3.4 Message too big", true),
            ("451 4.3.0 Try again later", false),
            ("550 5.1.7 Bad sender", false),
            ("553 5.1.8 No such sender domain", false),
            ("554 5.7.1 Sender not verified", false),
        ] {
            let failure = mailer(READY, vec![Some(reply); 2]).0.deliver(message()).await.unwrap_err();

            assert!(failure.to_string().ends_with(&reply[4..]), "{failure}");
            assert_eq!(matches!(failure, Failure::Lasting(_)), is_given_up, "{reply}");
        }
    }

    #[tokio::test]
    async fn a_server_that_turns_everyone_away_costs_no_letter() {
        let failure = mailer("554 No service here", vec![None; 2]).0.deliver(message()).await.unwrap_err();

        assert!(matches!(&failure, Failure::Passing(why) if why.ends_with("No service here")), "{failure:?}");
    }

    #[tokio::test]
    async fn the_connection_of_an_abandoned_letter_is_not_used_again() {
        let (mailer, stalled) = mailer(READY, vec![None, Some("451 second connection")]);
        tokio::select! {
            sent = mailer.deliver(message()) => panic!("{sent:?}"),
            () = stalled.notified() => {}
        }
        // lettre pools the connection in a task of its own.
        tokio::task::yield_now().await;

        let sent = tokio::time::timeout(Duration::from_secs(60), mailer.deliver(message())).await.unwrap();

        assert!(sent.unwrap_err().to_string().ends_with("second connection"));
    }
}
