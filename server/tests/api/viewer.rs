//! An open seat map, following the live feed.

use reqwest::{Method, Response};

use crate::{season::Season, visitor::Visitor};

pub struct Viewer {
    feed: Response,
    unread: String,
    pub stage: String,
    /// One for each seat.
    pub letters: String,
}

impl Viewer {
    /// It has had its first event, which must be a snapshot.
    pub async fn of(season: &Season, visitor: &Visitor) -> Self {
        let path = format!("/performances/{}/live", season.performance);
        let feed = visitor.request(Method::GET, &path).send().await.unwrap().error_for_status().unwrap();
        let mut viewer = Self { feed, unread: String::new(), stage: String::new(), letters: String::new() };
        assert_eq!(viewer.next().await.unwrap(), "snapshot");
        viewer
    }

    /// Applies an event and returns its kind. None once the feed has ended.
    pub async fn next(&mut self) -> Option<String> {
        loop {
            while !self.unread.contains("\n\n") {
                self.unread += str::from_utf8(&self.feed.chunk().await.unwrap()?).unwrap();
            }
            let event: String = self.unread.drain(..self.unread.find("\n\n").unwrap() + 2).collect();
            let field = |name| event.lines().find_map(|line| line.strip_prefix(name));
            let Some((kind, data)) = field("event: ").zip(field("data: ")) else { continue };
            if kind == "snapshot" {
                let (stage, letters) = data.split_once(' ').unwrap();
                (self.stage, self.letters) = (stage.to_owned(), letters.to_owned());
            } else {
                for (letter, position) in data.split(' ').map(|seat| seat.split_at(1)) {
                    let position: usize = position.parse().unwrap();
                    self.letters.replace_range(position..=position, letter);
                }
            }
            return Some(kind.to_owned());
        }
    }

    pub async fn until_it_shows(&mut self, letters: &str) {
        while self.letters != letters {
            self.next().await.unwrap();
        }
    }
}
