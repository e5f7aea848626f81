//! A mail as a few blocks, from which both its text and its HTML are written.

use base::{
    Error, Result,
    messages::{Language, ToValue},
    msg,
    qr::QrImage,
    site_settings::Site,
};
use html_escape::{encode_double_quoted_attribute as attribute, encode_text as escaped};
use lettre::{
    Address, Message,
    message::{Attachment, Mailbox, MultiPart, SinglePart, header::ContentType},
};
use ticketing::orders::Booking;
use url::Url;

use super::reader::Reader;

pub(super) struct Stationery {
    pub site: Site,
    pub public_url: Url,
}

pub struct Letter {
    stationery: Stationery,
    to: Reader,
    language: Language,
    subject: String,
    blocks: Vec<Block>,
    calendars: Vec<String>,
}

enum Block {
    Paragraph(String),
    Facts(Vec<(String, String)>),
    Link {
        label: String,
        url: String,
    },
    /// What admits at the door.
    Ticket {
        seat: String,
        secret: String,
    },
}

impl Stationery {
    /// All that is added to it is worded in the reader's language.
    pub fn letter(self, reader: Reader, subject: impl ToValue) -> Letter {
        let language = reader.language.unwrap_or(self.site.language);
        let greeting = if reader.name.is_empty() {
            msg!("mail-greeting-nameless")
        } else {
            msg!("mail-greeting", name = reader.name)
        };
        let subject = language.say(subject);
        Letter { stationery: self, to: reader, language, subject, blocks: Vec::new(), calendars: Vec::new() }
            .say(greeting)
    }
}

impl Letter {
    pub(super) fn say(mut self, text: impl ToValue) -> Self {
        self.blocks.push(Block::Paragraph(self.language.say(text).trim().to_owned()));
        self
    }

    pub(super) fn facts<L: ToValue, V: ToValue>(mut self, rows: impl IntoIterator<Item = (L, V)>) -> Self {
        let rows = rows.into_iter().map(|(label, value)| (self.language.say(label), self.language.say(value)));
        self.blocks.push(Block::Facts(rows.collect()));
        self
    }

    pub(super) fn link(self, label: impl ToValue, path: &str) -> Self {
        let url = format!("{}{path}", self.stationery.public_url.origin().ascii_serialization());
        self.link_elsewhere(label, url)
    }

    pub(super) fn link_elsewhere(mut self, label: impl ToValue, url: String) -> Self {
        self.blocks.push(Block::Link { label: self.language.say(label), url });
        self
    }

    pub(super) fn ticket(mut self, seat: impl ToValue, secret: &str) -> Self {
        self.blocks.push(Block::Ticket { seat: self.language.say(seat), secret: secret.to_owned() });
        self
    }

    pub(super) fn reader(&self) -> &Reader {
        &self.to
    }

    pub(super) fn calendar(mut self, booking: &Booking) -> Self {
        self.calendars.push(booking.calendar(self.language));
        self
    }

    /// The Message-ID comes from the job's key, so a repeat can be recognised as one.
    pub fn message(&self, from: &Address, job_key: &str) -> Result<Message> {
        let mut body = self.body()?;
        if !self.calendars.is_empty() {
            let kind = ContentType::parse("text/calendar; charset=utf-8").map_err(Error::internal)?;
            let name = self.language.say(msg!("mail-calendar-file"));
            let attachments =
                self.calendars.iter().map(|file| Attachment::new(name.clone()).body(file.clone(), kind.clone()));
            body = attachments.fold(MultiPart::mixed().multipart(body), MultiPart::singlepart);
        }
        Message::builder()
            .message_id(Some(format!("<{job_key}@{}>", from.domain())))
            .from(Mailbox::new(Some(self.stationery.site.name.clone()), from.clone()))
            .to(Mailbox::new(None, self.to.email.for_sending()?))
            .subject(&self.subject)
            .multipart(body)
            .map_err(Error::internal)
    }

    /// Each QR code travels inside the mail, so that it shows with no network and no sign-in.
    fn body(&self) -> Result<MultiPart> {
        let secrets = self.blocks.iter().enumerate().filter_map(|(index, block)| match block {
            Block::Ticket { secret, .. } => Some((index, secret)),
            _ => None,
        });
        let png = ContentType::parse("image/png").map_err(Error::internal)?;
        let images = secrets.map(|(index, secret)| {
            let name = self.language.say(msg!("mail-ticket-file", number = index.to_string()));
            let image = Attachment::new_inline_with_name(format!("ticket-{index}"), name);
            Ok(image.body(QrImage::of(secret)?.png_at(1)?, png.clone()))
        });
        let images = images.collect::<Result<Vec<_>>>()?;
        if images.is_empty() {
            return Ok(MultiPart::alternative_plain_html(self.text(), self.html()));
        }
        let page = MultiPart::related().singlepart(SinglePart::html(self.html()));
        let page = images.into_iter().fold(page, MultiPart::singlepart);
        Ok(MultiPart::alternative().singlepart(SinglePart::plain(self.text())).multipart(page))
    }

    pub fn text(&self) -> String {
        let say = |message| self.language.format(&message);
        let blocks = self.blocks.iter().map(|block| match block {
            Block::Paragraph(text) => format!("{text}\n\n"),
            Block::Facts(rows) => {
                let rows = rows.iter().map(|(label, value)| format!("  {}\n", say(msg!("mail-fact", label, value))));
                rows.collect::<String>() + "\n"
            }
            Block::Link { label, url } => format!("{}\n{url}\n\n", say(msg!("mail-link", label))),
            Block::Ticket { seat, secret } => format!("{}\n{secret}\n\n", say(msg!("mail-ticket", seat))),
        });
        let Site { name, contact, .. } = &self.stationery.site;
        format!("{}-- \n{name}\n{contact}", blocks.collect::<String>())
    }

    /// Styles are inline, because many mail programs drop any others.
    fn html(&self) -> String {
        let colour = self.stationery.site.colour.on_light();
        let cell = "padding:8px 0;border-bottom:1px solid #e4dccf;vertical-align:top";
        let blocks = self.blocks.iter().enumerate().map(|(index, block)| match block {
            Block::Ticket { seat, secret } => format!(
                r#"<p style="margin:28px 0;text-align:center"><b>{}</b><br><img src="cid:ticket-{index}" alt="{}" width="232" height="232"><br><code style="font-size:13px">{secret}</code></p>"#,
                escaped(seat),
                attribute(&self.language.say(msg!("mail-qr-code"))),
            ),
            Block::Paragraph(text) => format!(r#"<p style="white-space:pre-line">{}</p>"#, escaped(text)),
            Block::Facts(rows) => {
                let rows = rows.iter().map(|(label, value)| {
                    let (label, value) = (escaped(label), escaped(value));
                    format!(r#"<tr><td style="{cell}">{label}</td><td align="right" style="{cell};font-weight:600">{value}</td></tr>"#)
                });
                format!(r#"<table width="100%" style="border-collapse:collapse;margin:20px 0">{}</table>"#, rows.collect::<String>())
            }
            Block::Link { label, url } => format!(
                r#"<p style="margin:28px 0"><a href="{}" style="background:{colour};color:#fff;padding:12px 22px;border-radius:8px;text-decoration:none;font-weight:600">{}</a></p>"#,
                attribute(url),
                escaped(label),
            ),
        });
        format!(
            include_str!("letter.html"),
            language = self.language.code(),
            colour = colour,
            site = escaped(&self.stationery.site.name),
            contact = escaped(&self.stationery.site.contact),
            subject = escaped(&self.subject),
            body = blocks.collect::<String>(),
        )
    }
}
