//! A mail server that takes every letter at once, and keeps only its Message-ID. A mail catcher would be the slowest
//! part of the sale.

use std::{
    collections::HashSet,
    io::{self, BufRead, BufReader, Write},
    net::{SocketAddr, TcpListener, TcpStream},
    sync::{Arc, Mutex, PoisonError},
    thread,
};

use anyhow::Result;

type Ids = Arc<Mutex<HashSet<String>>>;

pub struct MailSink {
    pub address: SocketAddr,
    ids: Ids,
}

impl MailSink {
    /// It serves for as long as this process runs.
    pub fn start(listener: TcpListener) -> Result<Self> {
        let (address, ids) = (listener.local_addr()?, Ids::default());
        let kept = ids.clone();
        thread::spawn(move || {
            for (stream, ids) in listener.incoming().flatten().zip(std::iter::repeat(kept)) {
                thread::spawn(move || converse(&stream, &ids));
            }
        });
        Ok(Self { address, ids })
    }

    pub fn count(&self) -> usize {
        self.ids.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    /// What stands before the @ of each, which is its job's key.
    pub fn arrived(&self) -> HashSet<String> {
        self.ids.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

fn converse(mut stream: &TcpStream, ids: &Ids) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let mut lines = BufReader::new(stream).lines();
    stream.write_all(b"220 ready\r\n")?;
    while let Some(command) = lines.next().transpose()? {
        if command == "DATA" {
            stream.write_all(b"354 go on\r\n")?;
            let Some(id) = read_letter(&mut lines)? else { break };
            ids.lock().unwrap_or_else(PoisonError::into_inner).insert(id);
        }
        stream.write_all(b"250 ok\r\n")?;
    }
    Ok(())
}

/// None if it breaks off.
fn read_letter(lines: &mut impl Iterator<Item = io::Result<String>>) -> io::Result<Option<String>> {
    let (mut head, mut is_in_head) = (String::new(), true);
    for line in lines {
        match line?.as_str() {
            "." => {
                let id = head.split_once("Message-ID:").and_then(|(_, rest)| rest.split(['<', '@']).nth(1));
                return Ok(Some(id.unwrap_or_default().to_owned()));
            }
            "" => is_in_head = false,
            line if is_in_head => head += line,
            _ => {}
        }
    }
    Ok(None)
}
