//! A mail server that answers as a test tells it to, for what hosted services say and Mailpit cannot.

use std::{
    io::{self, BufRead, BufReader, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

use crate::{
    process::{Process, until},
    site::Site,
};

/// Given a command, or `.` and the recipient for the end of a letter. None gives the usual yes. It may block.
type Script = dyn Fn(&str) -> Option<&'static str> + Send + Sync;

pub struct ScriptedSmtp {
    url: String,
    heard: Arc<Mutex<Vec<String>>>,
}

impl ScriptedSmtp {
    pub fn start(script: impl Fn(&str) -> Option<&'static str> + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let server = Self { url: format!("smtp://{}", listener.local_addr().unwrap()), heard: Arc::default() };
        let (script, heard) = (Arc::new(script), server.heard.clone());
        thread::spawn(move || {
            for stream in listener.incoming() {
                let (script, heard) = (script.clone(), heard.clone());
                thread::spawn(move || converse(&stream?, &*script, &heard));
            }
        });
        server
    }

    pub fn worker(&self, site: &Site) -> Process {
        Process(site.command("worker").env("SMTP_URL", &self.url).spawn().unwrap())
    }

    /// How many commands so far have started so.
    pub fn heard(&self, opening: &str) -> usize {
        self.heard.lock().unwrap().iter().filter(|command| command.starts_with(opening)).count()
    }

    pub async fn until_it_hears(&self, opening: &str, times: usize) {
        until(&format!("the mail server hears {opening}"), async || (self.heard(opening) >= times).then_some(())).await;
    }
}

fn converse(mut stream: &TcpStream, script: &Script, heard: &Mutex<Vec<String>>) -> io::Result<()> {
    stream.write_all(b"220 ready\r\n")?;
    let (mut lines, mut recipient) = (BufReader::new(stream).lines(), String::new());
    while let Some(mut command) = lines.next().transpose()? {
        if let Some(address) = command.strip_prefix("RCPT TO:") {
            recipient = address.trim_matches(['<', '>']).to_owned();
        } else if command == "DATA" {
            stream.write_all(b"354 go on\r\n")?;
            while lines.next().transpose()?.ok_or(io::ErrorKind::UnexpectedEof)? != "." {}
            command = format!(".{recipient}");
        }
        heard.lock().unwrap().push(command.clone());
        stream.write_all(format!("{}\r\n", script(&command).unwrap_or("250 ok")).as_bytes())?;
    }
    Ok(())
}
