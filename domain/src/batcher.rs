//! Doing many requests' work at once. A round trip, a statement's start and a commit cost far more
//! than one more row, so whatever arrives while one batch is at work goes together in the next.
//! Nothing ever waits for a batch to fill.

use std::time::Duration;

use sqlx::PgPool;
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};

use crate::Result;

/// One batch that is stuck must not hold up all that come after it.
const PATIENCE: Duration = Duration::from_secs(2);

pub(crate) struct Batcher<Question, Answer> {
    /// Admission control bounds it.
    queue: mpsc::UnboundedSender<(Question, oneshot::Sender<Option<Answer>>)>,
}

impl<Question: Send + 'static, Answer: Send + 'static> Batcher<Question, Answer> {
    /// `work` answers its questions in order.
    pub fn spawn<Work>(db: PgPool, work: impl Fn(PgPool, Vec<Question>) -> Work + Send + 'static) -> Self
    where
        Work: Future<Output = Result<Vec<Option<Answer>>>> + Send,
    {
        let (queue, mut arrivals) = mpsc::unbounded_channel::<(Question, oneshot::Sender<_>)>();
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while arrivals.recv_many(&mut batch, usize::MAX).await > 0 {
                let (questions, askers): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
                match timeout(PATIENCE, work(db.clone(), questions)).await {
                    Ok(Ok(answers)) => {
                        askers.into_iter().zip(answers).for_each(|(asker, answer)| drop(asker.send(answer)))
                    }
                    Ok(Err(_met_again_by_each_asker)) => {}
                    Err(_) => tracing::warn!("a batch took too long, so its requests go one by one"),
                }
            }
        });
        Self { queue }
    }

    /// None if the batch passed this question over, or failed. The asker then goes alone, and meets
    /// any error for itself.
    pub async fn ask(&self, question: Question) -> Option<Answer> {
        let (asker, answer) = oneshot::channel();
        self.queue.send((question, asker)).ok()?;
        answer.await.ok()?
    }
}
