//! Running a request's search within the [`Limits`].

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use sudoku_solve::Stop;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::{Instant, timeout};

use crate::Limits;
use crate::failure::Failure;

/// How long a search may take to notice that it should stop. A request waits this long for the slot
/// of one that was cancelled, and for the partial results of its own.
const GRACE: Duration = Duration::from_secs(1);

/// A route's work, from the request's fields to its reply.
pub(crate) type Job<Fields, Reply> = fn(Fields, &dyn Stop) -> Result<Reply, Failure>;

#[derive(Clone)]
pub(crate) struct Executor {
    limits: Limits,
    slots: Arc<Semaphore>,
}

impl Executor {
    pub fn new(limits: Limits) -> Self {
        Self { limits, slots: Arc::new(Semaphore::new(limits.searches.into())) }
    }

    /// Reads the request, and does the job on another thread. Dropping the future stops the job.
    pub async fn run<Fields, Reply>(
        self,
        job: Job<Fields, Reply>,
        request: Request,
    ) -> Result<Reply, Failure>
    where
        Fields: DeserializeOwned + Send + 'static,
        Reply: Send + 'static,
    {
        let started = Instant::now();
        let time_left = move || self.limits.time.saturating_sub(started.elapsed());
        let fields = in_time(time_left(), self.read(request)).await?;
        let slot = self.take_slot().await?;

        let (sender, receiver) = oneshot::channel();
        tokio::task::spawn_blocking(move || {
            let stop = || sender.is_closed() || time_left().is_zero();
            let reply = job(fields, &stop);
            // The thread holds the slot, not the request, so that it is free only once the work ends.
            drop(slot);
            drop(sender.send(reply));
        });
        let reply = async { receiver.await.unwrap_or(Err(Failure::Internal)) };
        in_time(time_left().saturating_add(GRACE), reply).await
    }

    async fn read<Fields: DeserializeOwned>(&self, request: Request) -> Result<Fields, Failure> {
        let cause = |error: &dyn Error| error.source().unwrap_or(error).to_string();
        // The syntax is checked on its own, since serde also blames it for a list that is too long.
        match Json::<Box<RawValue>>::from_request(request, &()).await {
            Ok(Json(body)) => Json::from_bytes(body.get().as_bytes())
                .map(|Json(fields)| fields)
                .map_err(|error| Failure::Field(cause(error.source().unwrap_or(&error)))),
            Err(JsonRejection::MissingJsonContentType(_)) => Err(Failure::ContentType),
            Err(JsonRejection::JsonSyntaxError(error)) => Err(Failure::Json(cause(&error))),
            Err(other) if other.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                Err(Failure::TooLarge(self.limits.request_bytes))
            }
            Err(other) => Err(Failure::Json(other.body_text())),
        }
    }

    async fn take_slot(&self) -> Result<OwnedSemaphorePermit, Failure> {
        let slot = timeout(GRACE, Arc::clone(&self.slots).acquire_owned()).await;
        slot.ok().and_then(Result::ok).ok_or(Failure::Busy)
    }
}

async fn in_time<T>(
    limit: Duration,
    work: impl Future<Output = Result<T, Failure>>,
) -> Result<T, Failure> {
    timeout(limit, work).await.unwrap_or(Err(Failure::TimedOut))
}
