//! A page for creating, playing and explaining Sudoku puzzles, and the local [`Server`] behind it.
//!
//! ```
//! use std::io::{Read, Write};
//! use std::net::TcpStream;
//!
//! use sudoku_web::{Limits, Server};
//!
//! let server = Server::bind(0, Limits::default())?;
//! let address = server.address();
//! std::thread::spawn(|| server.run());
//!
//! let mut stream = TcpStream::connect(address)?;
//! write!(stream, "GET / HTTP/1.0\r\nHost: {address}\r\n\r\n")?;
//! let mut reply = String::new();
//! stream.read_to_string(&mut reply)?;
//! assert!(reply.contains("<title>xdoku</title>"));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! The page's files are compiled in, and it solves nothing itself: it asks the routes under
//! `/api/v1/`, each of which is a plain function over the libraries. The server keeps nothing
//! between requests. A search runs on a thread of its own, and stops when its time is up or its
//! client hangs up, which is how the page cancels one.

mod api;
mod executor;
mod failure;
mod guard;
mod limits;
mod page;
mod server;

pub use limits::Limits;
pub use server::Server;
