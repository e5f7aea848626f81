//! Doing many requests' work at once. A round trip, a statement's start and a commit cost far more
//! than one more row, so whatever arrives while one batch is at work goes together in the next.

use std::time::Duration;

use base::Result;
use sqlx::{PgConnection, PgPool, Postgres, pool::PoolConnection};
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, timeout, timeout_at},
};

/// One batch that is stuck must not hold up all that come after it.
const PATIENCE: Duration = Duration::from_secs(2);
/// Questions that follow each other this closely are a rush. No batch waits longer to fill.
const LULL: Duration = Duration::from_millis(5);
/// A rush keeps its connection, which saves the pool's test of it and finds its backend's plans still
/// in the processor's caches. It gives it back this often, so that others get their turn at a small pool.
const SHIFT: Duration = Duration::from_millis(200);

pub(super) trait Question: Sized + Send + Sync + 'static {
    type Answer: Send;

    /// Whether a batch costs so much that, in a rush, it should wait a moment to fill.
    const IS_WORTH_WAITING_FOR: bool;

    /// In order. None passes a question over. `before_long_wait` is called before a slow statement.
    fn answer_all(
        connection: &mut PgConnection,
        questions: &[Self],
        before_long_wait: impl FnMut() + Send,
    ) -> impl Future<Output = Result<Vec<Option<Self::Answer>>>> + Send;
}

type Asker<Q> = oneshot::Sender<Option<<Q as Question>::Answer>>;

pub(super) struct Batcher<Q: Question> {
    /// Admission control bounds it.
    queue: mpsc::UnboundedSender<(Q, Asker<Q>)>,
}

impl<Q: Question> Batcher<Q> {
    pub fn spawn(db: PgPool, size: usize) -> Self {
        let (queue, arrivals) = mpsc::unbounded_channel();
        tokio::spawn(Clerk { db, arrivals, size, kept: None }.serve());
        Self { queue }
    }

    /// None if the batch passed this question over, or failed. The asker then goes alone, and meets
    /// any error for itself.
    pub async fn ask(&self, question: Q) -> Option<Q::Answer> {
        let (asker, answer) = oneshot::channel();
        self.queue.send((question, asker)).ok()?;
        answer.await.ok()?
    }
}

struct Clerk<Q: Question> {
    db: PgPool,
    arrivals: mpsc::UnboundedReceiver<(Q, Asker<Q>)>,
    size: usize,
    kept: Option<(PoolConnection<Postgres>, Instant)>,
}

impl<Q: Question> Clerk<Q> {
    /// Ends when the `Batcher` is dropped.
    async fn serve(mut self) {
        let (mut deadline, mut rush_ends, mut untold) = (Instant::now(), Instant::now(), Vec::new());
        while let Some((questions, askers)) = self.gather(deadline, || tell(&mut untold)).await {
            let (began, is_one_of_many) = (Instant::now(), !untold.is_empty() && questions.len() == self.size);
            let answers = self.answer(&questions, || tell(&mut untold)).await;
            tell(&mut untold);
            untold.extend(askers.into_iter().zip(answers));

            // Answers set off a burst of work in this app, which would delay each short round trip of the
            // next batch. So while full ones follow each other, they go out during its long one.
            if !is_one_of_many && self.arrivals.len() < self.size {
                tell(&mut untold);
            }
            // One caller who sends question after question has nobody to wait for.
            if questions.len() > 1 || !self.arrivals.is_empty() {
                rush_ends = Instant::now() + 10 * LULL;
            }
            if Q::IS_WORTH_WAITING_FOR {
                deadline = rush_ends.min(Instant::now() + began.elapsed().min(LULL));
            }
        }
    }

    async fn gather(&mut self, deadline: Instant, in_a_lull: impl FnOnce()) -> Option<(Vec<Q>, Vec<Asker<Q>>)> {
        let mut batch = Vec::new();
        if timeout(LULL, self.arrivals.recv_many(&mut batch, self.size)).await.is_err() {
            in_a_lull();
            self.kept = None;
            self.arrivals.recv_many(&mut batch, self.size).await;
        }
        while batch.len() < self.size && Instant::now() < deadline {
            let room = self.size - batch.len();
            let Ok(1..) = timeout_at(deadline, self.arrivals.recv_many(&mut batch, room)).await else { break };
        }
        (!batch.is_empty()).then(|| batch.into_iter().unzip())
    }

    /// Empty if the batch failed.
    async fn answer(&mut self, questions: &[Q], before_long_wait: impl FnMut() + Send) -> Vec<Option<Q::Answer>> {
        let work = async {
            let (mut connection, since) = match self.kept.take() {
                Some(kept) => kept,
                None => (self.db.acquire().await?, Instant::now()),
            };
            let answers = Q::answer_all(&mut connection, questions, before_long_wait).await?;
            self.kept = (since.elapsed() < SHIFT).then_some((connection, since));
            Result::Ok(answers)
        };
        let answers: Result<Result<_>, _> = timeout(PATIENCE, work).await;
        let answers = answers.inspect_err(|_| tracing::warn!("a batch took too long, so its requests go one by one"));
        answers.ok().and_then(Result::ok).unwrap_or_default()
    }
}

fn tell<Answer>(untold: &mut Vec<(oneshot::Sender<Answer>, Answer)>) {
    untold.drain(..).for_each(|(asker, answer)| drop(asker.send(answer)));
}
