//! `prove`.

use sudoku_solve::{Certificate, Strategy};

use crate::context::same_side;
use crate::{Answer, Context, Field, Outcome, Row, Task, Text};

/// Decides each puzzle by clause learning, and keeps the evidence.
#[derive(Clone, Copy)]
pub struct Prove<'a> {
    /// Gives the [claim](Certificate::claim) that an earlier run stored under a name, if any. A claim
    /// about the row's puzzle and rules is taken on trust, in place of a new proof.
    pub earlier_claim: &'a (dyn Fn(&str) -> Option<Vec<u8>> + Sync),
}

/// The evidence for a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The name to store the claim under, such as `000001.json` for the first row.
    pub name: String,
    /// `None` if an earlier run has stored it.
    pub certificate: Option<Certificate>,
}

impl Task for Prove<'_> {
    type Output = Proof;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<Proof> {
        let (name, rules) = (format!("{:06}.json", row.number), &**context.rules());
        let (board, claim) = (&row.puzzle.board, (self.earlier_claim)(&name));
        let earlier = claim.and_then(|claim| Certificate::verdict_in(&claim, rules, board));
        let is_stored = earlier.is_some();
        let (verdict, certificate) = match earlier {
            Some(verdict) => (verdict, None),
            None => same_side(Certificate::prove(rules, board, context.deadline().budget())),
        };
        let mut answer = Answer::of_verdict(verdict, row.puzzle);
        if is_stored || certificate.is_some() {
            answer.output = Some(Proof { name, certificate });
        } else if answer.outcome != Outcome::Unknown {
            let warning = row.locate("no certificate, since its formula would be too large");
            answer.warn("no certificate", warning);
        }
        answer
    }

    fn fields(&self) -> Vec<Field<Proof>> {
        let name =
            Field::<Proof>::Text("certificate", |a| Some(a.output.as_ref()?.name.as_str().into()));
        vec![Field::VERDICT, Field::SOLUTION, Field::OTHER_SOLUTION, name, Field::ERROR]
    }

    /// A line leaves out the solutions, which are in the certificate.
    fn describe(&self, answer: &Answer<Proof>, text: &mut dyn Text) {
        if text.draws_grids() { answer.describe(text) } else { answer.describe_verdict(text) }
    }

    fn batch_size(&self, _: usize, _: Strategy) -> usize {
        1
    }
}
