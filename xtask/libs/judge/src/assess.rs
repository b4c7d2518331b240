//! Rules on an output, whether a solver, an interactor or a jury has written it.

use crate::prepare::Files;
use crate::{Judgement, PreparedCase, Reason, Rules, compare, referee};
use anyhow::Result;
use camino::Utf8Path;
use sandbox::Sandbox;

/// Holds an output to a case's answer, by the checkers or else by the comparison.
///
/// A case with no answer counts as having an empty one, which only a checker can make sense of.
pub fn assess_output(
    sandbox: &mut Sandbox,
    case: &PreparedCase,
    output: &Utf8Path,
    rules: &Rules,
) -> Result<Judgement> {
    if rules.checkers.is_empty() {
        // The very bytes of the answer are right under any comparison, whatever cleaning would do
        // to them. They are also the commonest output, and the quickest to recognise.
        if bytewise::are_identical(output, &case.answer_as_saved)? {
            return Ok(Judgement::accepted());
        }
        let answer = case.answer_for(output, sandbox)?;
        let files = Files { input: &case.input, output, answer: &answer };
        if let Some(mismatch) = compare::find_mismatch(files, rules)? {
            return Ok(Judgement::new(Reason::Mismatch(Box::new(mismatch))));
        }
        let mut judgement = Judgement::accepted();
        judgement.evidence.other_layout_line = compare::find_other_layout(files, rules.comparison)?;
        return Ok(judgement);
    }
    let mut ruling = Judgement::accepted();
    for checker in &rules.checkers {
        ruling = referee::check(sandbox, checker, case, output, rules)?;
        if !ruling.is_accepted() || ruling.next_input.is_some() {
            break;
        }
    }
    Ok(ruling)
}
