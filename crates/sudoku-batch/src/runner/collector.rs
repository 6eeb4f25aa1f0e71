//! The runner's last stage, which takes chunks in input order: the header, the summary, the progress
//! and the checkpoints.

use std::sync::Arc;

use crate::dataset::Listener;
use crate::input::InputInfo;
use crate::output::{Output, Writer};
use crate::summary::Tally;
use crate::{Error, Progress, Summary};

pub(super) struct Collector<'a, 'o, 'p> {
    pub output: &'a mut Output<'o>,
    progress: &'a mut Listener<'p>,
    pub summary: Summary,
    /// The records of the run that this one carries on from.
    resumed: u64,
    /// The stored bytes that are done, and how many there are in all if that is known.
    bytes: (u64, Option<u64>),
    /// The input that the header is for.
    first: Option<Arc<InputInfo>>,
}

impl<'a, 'o, 'p> Collector<'a, 'o, 'p> {
    pub fn new(
        tally: Tally,
        bytes: Option<u64>,
        output: &'a mut Output<'o>,
        progress: &'a mut Listener<'p>,
    ) -> Self {
        let (summary, bytes) = (Summary(tally), (0, bytes));
        Self { output, progress, resumed: summary.total(), summary, bytes, first: None }
    }

    /// Comes before each chunk. It writes the header for the first records, and sees that it serves
    /// the later ones.
    pub fn start(
        &mut self,
        input: &Arc<InputInfo>,
        writer: &dyn Writer,
        has_records: bool,
    ) -> Result<(), Error> {
        input.warnings.iter().for_each(|warning| self.summary.0.warn_about(&input.name, warning));
        if has_records && self.summary.total() == 0 {
            self.output.write(writer.header(Some(input)))?;
        }
        let is_written = has_records || self.summary.0.records_of(input.index) > 0;
        if is_written
            && !writer.can_join(self.first.get_or_insert_with(|| Arc::clone(input)), input)
        {
            return Err(Error::Headers(input.name.clone()));
        }
        Ok(())
    }

    /// Counts a chunk whose records have been written.
    pub fn add(
        &mut self,
        input: &InputInfo,
        bytes: u64,
        tally: Tally,
        notes: &[u8],
    ) -> Result<(), Error> {
        self.summary.0.absorb(input.index, tally);
        self.bytes.0 += bytes;
        let fraction = self.bytes.1.map(|all| (self.bytes.0 as f64 / all.max(1) as f64).min(1.0));
        (self.progress)(Progress { summary: &self.summary, resumed: self.resumed, fraction });
        self.output.commit(&self.summary.0, notes)
    }

    /// Adds the warnings that only an input's end can show. An empty one among `others` gets one.
    pub fn end_input(&mut self, input: &InputInfo, bytes: u64, others: bool) -> Result<(), Error> {
        let (records, mut tally) = (self.summary.0.records_of(input.index), Tally::default());
        if let Some(count) = input.announced_count.filter(|&count| count != records) {
            let warning = format!("its count line says {count} puzzles, but it holds {records}");
            tally.warn_about(&input.name, &warning);
        } else if records == 0 && others {
            tally.warn_about(&input.name, "it holds no puzzle");
        }
        self.add(input, bytes, tally, &[])
    }
}
