//! Whose fault it is that the mail server did not take a letter. A 5xx alone does not say: services
//! give one for an unverified sender and for a spent quota too, and those letters must wait.

use std::time::Duration;

use base::outbox::Failure;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// From connecting to naming the sender.
    Session,
    Recipient,
    Content,
}

#[derive(Debug)]
pub struct Refusal {
    pub step: Step,
    /// None if the server gave no reply.
    pub code: Option<u16>,
    pub text: String,
}

impl Refusal {
    pub fn silence(limit: Duration) -> Self {
        let text = format!("the mail server did not answer within {} seconds", limit.as_secs());
        Self { step: Step::Session, code: None, text }
    }

    pub fn address_is_not_ascii() -> Self {
        let text = "5.6.7 the address has letters outside ASCII, which the mail server does not take".to_owned();
        Self { step: Step::Recipient, code: Some(553), text }
    }

    /// `others_get_through` if the server has taken another letter since it first refused this one.
    pub fn blame(self, others_get_through: bool) -> Failure {
        let Some(code) = self.code.filter(|_| self.step != Step::Session) else { return Failure::Passing(self.text) };
        let is_too_large = matches!(self.detail(), Some((3, 4)));
        match self.step == Step::Recipient && self.is_about_the_recipient(code) {
            true if code >= 500 => Failure::Lasting(self.text),
            true => Failure::Own(self.text),
            false if code >= 500 && (is_too_large || others_get_through) && !self.is_about_a_quota() => {
                Failure::Own(self.text)
            }
            false => Failure::Passing(self.text),
        }
    }

    /// Many servers keep what they have against the sender until the recipient is named.
    fn is_about_the_recipient(&self, code: u16) -> bool {
        match self.detail() {
            _ if self.mentions(&["sender", "relay", "authenticat"]) => false,
            Some((1, 7 | 8)) => false,
            Some((1, _) | (2, 1 | 2) | (6, 7)) => true,
            // Greylisting, and what Exchange says of an unknown mailbox.
            Some((2, 0) | (4, 1)) => self.mentions(&["recipient"]),
            Some(_) => false,
            None => matches!(code, 450 | 501 | 550 | 551 | 553) && !self.is_about_a_quota(),
        }
    }

    fn is_about_a_quota(&self) -> bool {
        self.detail() == Some((4, 5)) || self.mentions(&["quota", "sending", "per hour", "per day", "too many"])
    }

    /// The subject and the detail of an enhanced status code (RFC 3463), such as 5.1.1.
    fn detail(&self) -> Option<(u16, u16)> {
        self.text.split_whitespace().find_map(|word| {
            let (subject, detail) = word.strip_prefix(['4', '5'])?.strip_prefix('.')?.split_once('.')?;
            subject.parse().ok().zip(detail.parse().ok())
        })
    }

    /// Outside the addresses that the reply quotes.
    fn mentions(&self, phrases: &[&str]) -> bool {
        let words: Vec<_> = self.text.split_whitespace().filter(|word| !word.contains('@')).collect();
        let text = words.join(" ").to_lowercase();
        phrases.iter().any(|phrase| text.contains(phrase))
    }
}

#[cfg(test)]
mod tests {
    use super::{Step::*, *};

    fn outcome(step: Step, reply: &str, others_get_through: bool) -> &'static str {
        let refusal = Refusal { step, code: reply[..3].parse().ok(), text: reply[4..].to_owned() };
        match refusal.blame(others_get_through) {
            Failure::Lasting(_) => "given up",
            Failure::Own(_) => "deferred",
            Failure::Passing(_) | Failure::Unknown(_) => "waits",
        }
    }

    #[test]
    fn a_letter_is_given_up_only_for_its_recipients_fault() {
        for (step, reply, expected) in [
            (Recipient, "550 5.1.1 <sender@relay.example>: no such user", "given up"),
            (Recipient, "552 5.2.2 Mailbox is over its quota", "given up"),
            (Recipient, "550 5.4.1 Recipient address rejected: Access denied", "given up"),
            (Recipient, "550 Unknown user", "given up"),
            (Recipient, "450 4.1.2 Recipient address rejected: Domain not found", "deferred"),
            (Content, "552 5.3.4 Message too big", "deferred"),
            (Recipient, "550 5.4.5 Daily user sending limit exceeded", "waits"),
            (Recipient, "550 5.1.0 Sender address rejected", "waits"),
            (Recipient, "554 5.7.1 Client host rejected", "waits"),
            (Recipient, "550 Relay not permitted", "waits"),
            (Recipient, "550 Too many messages per hour", "waits"),
            (Recipient, "451 4.3.0 Try again later", "waits"),
            (Content, "554 Message rejected: Email address is not verified", "waits"),
            (Content, "550 5.4.5 Daily user sending limit exceeded", "waits"),
            (Session, "550 5.1.1 No such user", "waits"),
            (Session, "535 5.7.8 Wrong password", "waits"),
        ] {
            assert_eq!(outcome(step, reply, false), expected, "{reply}");
        }
    }

    #[test]
    fn a_letter_that_is_refused_while_others_get_through_is_at_fault_unless_a_quota_is() {
        assert_eq!(outcome(Content, "554 5.7.1 Looks like spam", true), "deferred");
        assert_eq!(outcome(Content, "550 5.4.5 Daily user sending limit exceeded", true), "waits");
        assert_eq!(outcome(Content, "454 Throttling failure", true), "waits");
    }
}
