//! One letter's exchange with the mail server. lettre's own transport neither limits the wait for a
//! reply nor says which command was refused, so this gives the commands itself.

use std::{net::IpAddr, time::Duration};

use anyhow::{Context, Result, bail};
use lettre::{
    Message,
    transport::smtp::{
        self,
        authentication::{Credentials, DEFAULT_MECHANISMS},
        client::{AsyncSmtpConnection, TlsParameters},
        commands::{Data, Mail, Rcpt},
        extension::{ClientId, Extension, MailBodyParameter, MailParameter},
    },
};
use percent_encoding::percent_decode_str;
use tokio::time::timeout;
use url::Url;

use super::refusal::{Refusal, Step};

/// Until the letter is handed over, giving up and starting again costs nothing.
const FOR_A_REPLY: Duration = Duration::from_secs(60);
/// The server may be delivering it already, so giving up makes a copy (RFC 5321, 4.5.3.2.6).
const AFTER_THE_FINAL_DOT: Duration = Duration::from_secs(600);
const FOR_A_COURTESY: Duration = Duration::from_secs(3);

pub struct Server {
    host: String,
    port: u16,
    tls: Tls,
    credentials: Option<Credentials>,
    our_name: ClientId,
}

enum Tls {
    None,
    FromTheStart(TlsParameters),
    Required(TlsParameters),
    IfOffered(TlsParameters),
}

impl Server {
    /// A path in the URL takes the place of `our_name`.
    pub fn parse(url: &str, our_name: &str) -> Result<Self> {
        let url = Url::parse(url)?;
        let host = url.host_str().context("it has no host")?.trim_matches(['[', ']']).to_owned();
        let parameters = || TlsParameters::new(host.clone());
        let asked = url.query_pairs().find(|(name, _)| name == "tls").map(|(_, value)| value);
        let (tls, usual_port) = match (url.scheme(), asked.as_deref()) {
            ("smtps", _) => (Tls::FromTheStart(parameters()?), smtp::SUBMISSIONS_PORT),
            ("smtp", None) if url.password().is_some() && !is_loopback(&host) => {
                (Tls::Required(parameters()?), smtp::SMTP_PORT)
            }
            ("smtp", None | Some("none")) => (Tls::None, smtp::SMTP_PORT),
            ("smtp", Some("required")) => (Tls::Required(parameters()?), smtp::SUBMISSION_PORT),
            ("smtp", Some("opportunistic")) => (Tls::IfOffered(parameters()?), smtp::SUBMISSION_PORT),
            ("smtp", Some(other)) => bail!("tls={other} is not tls=required, tls=opportunistic or tls=none"),
            _ => bail!("it must start with smtps:// or smtp://"),
        };
        let decoded = |text| percent_decode_str(text).decode_utf8().map(String::from);
        let credentials = match url.password() {
            Some(password) => Some(Credentials::new(decoded(url.username())?, decoded(password)?)),
            None => None,
        };
        let our_name = Some(url.path().trim_matches('/')).filter(|name| !name.is_empty()).unwrap_or(our_name);
        let (port, our_name) = (url.port().unwrap_or(usual_port), ClientId::Domain(our_name.to_owned()));
        Ok(Self { host, port, tls, credentials, our_name })
    }

    pub async fn connect(&self) -> Result<Connection, Refusal> {
        let opening = async {
            let wrapper = if let Tls::FromTheStart(parameters) = &self.tls { Some(parameters.clone()) } else { None };
            let (address, patience) = ((&*self.host, self.port), Some(Duration::from_secs(15)));
            let mut smtp =
                AsyncSmtpConnection::connect_tokio1(address, patience, &self.our_name, wrapper, None).await?;
            match &self.tls {
                Tls::IfOffered(_) if !smtp.can_starttls() => {}
                Tls::Required(tls) | Tls::IfOffered(tls) => smtp.starttls(tls.clone(), &self.our_name).await?,
                Tls::None | Tls::FromTheStart(_) => {}
            }
            if let Some(credentials) = &self.credentials {
                smtp.auth(DEFAULT_MECHANISMS, credentials).await?;
            }
            Ok(Connection(smtp))
        };
        take(Step::Session, FOR_A_REPLY, opening).await
    }
}

fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost") || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

pub struct Connection(AsyncSmtpConnection);

impl Connection {
    pub async fn is_open(&mut self) -> bool {
        timeout(FOR_A_COURTESY, self.0.test_connected()).await == Ok(true)
    }

    /// After a refusal the connection may be out of step with the server, and must be closed.
    pub async fn send(&mut self, message: &Message) -> Result<(), Refusal> {
        let (smtp, envelope, content) =
            (&mut self.0, message.envelope(), String::from_utf8_lossy(&message.formatted()).into_owned());
        let mut parameters = Vec::new();
        if envelope.to().iter().chain(envelope.from()).any(|address| !address.to_string().is_ascii()) {
            if !smtp.server_info().supports_feature(Extension::SmtpUtfEight) {
                return Err(Refusal::address_is_not_ascii());
            }
            parameters.push(MailParameter::SmtpUtfEight);
        }
        if !content.is_ascii() && smtp.server_info().supports_feature(Extension::EightBitMime) {
            parameters.push(MailParameter::Body(MailBodyParameter::EightBitMime));
        }

        take(Step::Session, FOR_A_REPLY, smtp.command(Mail::new(envelope.from().cloned(), parameters))).await?;
        for recipient in envelope.to() {
            take(Step::Recipient, FOR_A_REPLY, smtp.command(Rcpt::new(recipient.clone(), Vec::new()))).await?;
        }
        take(Step::Content, FOR_A_REPLY, smtp.command(Data)).await?;
        // In one write. lettre sends the final dot by itself, and TCP then holds it back for 40 ms.
        let data = content.replace("\n.", "\n..") + "\r\n.\r\n";
        take(Step::Content, AFTER_THE_FINAL_DOT, smtp.command(data)).await.map(drop)
    }

    pub async fn close(mut self) {
        let _ = timeout(FOR_A_COURTESY, self.0.abort()).await;
    }
}

async fn take<T>(
    step: Step,
    limit: Duration,
    reply: impl Future<Output = Result<T, smtp::Error>>,
) -> Result<T, Refusal> {
    let reply = timeout(limit, reply).await.map_err(|_| Refusal::silence(limit))?;
    reply.map_err(|error| Refusal { step, code: error.status().map(u16::from), text: error.to_string() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_leaves_the_machine_in_clear_only_when_the_url_says_so() {
        let tls = |url| Server::parse(url, "tickets.example").unwrap().tls;
        for url in ["smtp://aki:secret@mail.example", "smtp://aki:secret@192.0.2.1:587"] {
            assert!(matches!(tls(url), Tls::Required(_)), "{url}");
        }
        for url in [
            "smtp://aki:secret@mail.example?tls=none",
            "smtp://aki:secret@localhost",
            "smtp://aki:secret@127.0.0.1:1025",
            "smtp://aki:secret@[::1]",
            "smtp://mail.example",
        ] {
            assert!(matches!(tls(url), Tls::None), "{url}");
        }
    }
}
