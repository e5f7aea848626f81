//! Writing for many callers at once. Whatever comes while one write is under way goes into the next.

use std::sync::Arc;

use base::{Error, Result};
use tokio::sync::{mpsc, oneshot};

const MOST_CALLERS: usize = 64;

type Answer = oneshot::Sender<Result<(), Arc<Error>>>;

pub trait Writer: Send + 'static {
    type Item: Send;

    fn write(&mut self, items: Vec<Self::Item>) -> impl Future<Output = Result<()>> + Send;
}

pub struct Gatherer<T>(mpsc::Sender<(Vec<T>, Answer)>);

impl<T: Send + 'static> Gatherer<T> {
    pub fn spawn(mut writer: impl Writer<Item = T>) -> Self {
        let (sender, mut waiting) = mpsc::channel::<(Vec<T>, Answer)>(MOST_CALLERS);
        tokio::spawn(async move {
            let mut callers = Vec::new();
            while waiting.recv_many(&mut callers, MOST_CALLERS).await > 0 {
                let (items, answers): (Vec<_>, Vec<_>) = callers.drain(..).unzip();
                let items = items.into_iter().flatten().collect();
                let outcome = writer.write(items).await.map_err(Arc::new);
                for answer in answers {
                    let _ = answer.send(outcome.clone());
                }
            }
        });
        Self(sender)
    }

    /// Returns once they are written.
    pub async fn add(&self, items: Vec<T>) -> Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        let (answer, answered) = oneshot::channel();
        self.0.send((items, answer)).await.map_err(|_| Error::internal("the writer has stopped"))?;
        answered.await.map_err(Error::internal)?.map_err(Error::shared)
    }
}
