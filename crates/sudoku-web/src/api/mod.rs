//! Version 1 of the routes, as `docs/page.md` describes them. Fields may be added, but none may
//! change its meaning.

mod explain;
mod generate;
mod marks;
mod print;
mod puzzle;
mod rate;
mod solve;
mod text;

use axum::Router;
use axum::extract::{Request, State};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, post};
use serde::de::DeserializeOwned;

use crate::executor::{Executor, Job};

type Reply<T> = Result<axum::Json<T>, crate::failure::Failure>;

pub(crate) fn routes() -> Router<Executor> {
    Router::new()
        .route("/api/v1/read", job(text::read))
        .route("/api/v1/write", job(text::write))
        .route("/api/v1/marks", job(marks::marks))
        .route("/api/v1/solve", job(solve::solve))
        .route("/api/v1/prospects", job(solve::prospects))
        .route("/api/v1/rate", job(rate::rate))
        .route("/api/v1/redundant", job(rate::redundant))
        .route("/api/v1/explain", job(explain::explain))
        .route("/api/v1/generate", job(generate::generate))
        .route("/api/v1/pdf", job(print::pdf))
}

fn job<Fields, Reply>(job: Job<Fields, Reply>) -> MethodRouter<Executor>
where
    Fields: DeserializeOwned + Send + 'static,
    Reply: IntoResponse + Send + 'static,
{
    post(move |State(executor): State<Executor>, request: Request| executor.run(job, request))
}
