//! Has a jury, or a separate generator, make an input.

use super::ask::{Jury, MAX_ADVICE_BYTES, MissingRole, run};
use super::failure::{Juror, JuryFailure};
use super::order::{Choices, Delivery, Order};
use anyhow::Result;
use camino::Utf8Path;
use judge::Place;
use sandbox::{Executable, Job, Resident, Sandbox, Stdin};
use std::io::{self, BufRead, BufReader};

/// How large a generator is to make its inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sizes {
    /// They grow from tiny to full.
    Growing,
    /// Every size is at its top.
    Largest,
}

impl Jury<'_> {
    /// Has a fresh process make an input. If it fails, the delivery is what it had made by then.
    pub fn generate(
        &self,
        sandbox: &mut Sandbox,
        order: Order,
    ) -> Result<(Delivery, Option<JuryFailure>)> {
        let mut delivery = Delivery::default();
        if let Some(generator) = self.generator {
            let job = self.generators_job(sandbox, generator, order.choices);
            let (printed, failure) = run(sandbox, &job, Juror::Generator)?.into_parts()?;
            delivery.input = fs_err::read(printed)?;
            return Ok((delivery, failure));
        }

        let mut job = self.serving_job(sandbox, "generator")?;
        job.stdin = Stdin::File(sandbox.write_file("order.txt", order.to_line().as_bytes())?);
        let (printed, mut failure) = run(sandbox, &job, Juror::Jury)?.into_parts()?;
        let mut reply = BufReader::new(fs_err::File::open(printed)?);
        let is_whole = delivery.read_from(&mut reply).is_ok() && reply.fill_buf()?.is_empty();
        if failure.is_none() && !is_whole {
            failure = Some(JuryFailure::PrintedToStdout);
        }
        if failure.is_some()
            && delivery.input.is_empty()
            && let Some(place) = place_of_todo(&job.output_files.stderr)?
        {
            return Err(MissingRole::NotWritten(place).into());
        }
        Ok((delivery, failure))
    }

    /// Has a jury that stays alive in `live_jury` make an input, and starts one if there is none.
    ///
    /// Returns `None` if it fails, which may only mean that it has used up the limits of its whole
    /// life. A fresh jury must then show what is wrong, if anything is.
    pub fn generate_live(
        &self,
        sandbox: &Sandbox,
        live_jury: &mut Option<Resident>,
        order: Order,
    ) -> Result<Option<Delivery>> {
        let mut jury = match live_jury.take() {
            Some(jury) => jury,
            None => sandbox.start_resident(&self.serving_job(sandbox, "live-jury")?)?,
        };
        let mut delivery = Delivery::default();
        let request = order.to_line();
        if jury.ask(request.as_bytes()).and_then(|reply| delivery.read_from(reply)).is_err() {
            return Ok(None);
        }
        *live_jury = Some(jury);
        Ok(Some(delivery))
    }

    fn serving_job(&self, sandbox: &Sandbox, name: &str) -> Result<Job, MissingRole> {
        let program = self.program.ok_or_else(|| self.no_jury())?;
        Ok(sandbox.job(name, program.arg("serve"), self.rules.referee_limits()))
    }

    /// A separate generator gets only a seed for its argument, and learns of the sizes from its environment.
    fn generators_job(&self, sandbox: &Sandbox, generator: &Executable, choices: Choices) -> Job {
        let (Choices::Growing { seed, .. } | Choices::Largest { seed }) = choices else {
            unreachable!("it records no draws to replay");
        };
        let command = generator.arg(short_seed(seed).to_string());
        let mut job = sandbox.job("generator", command, self.rules.referee_limits());
        if let Choices::Largest { .. } = choices {
            job.variables.push(("STRESS_LARGEST".to_owned(), "1".to_owned()));
        }
        job
    }
}

fn place_of_todo(stderr: &Utf8Path) -> io::Result<Option<Place>> {
    let stderr = files::read_start(stderr, MAX_ADVICE_BYTES)?;
    let panic = judge::find_panic(&String::from_utf8_lossy(&stderr), None);
    Ok(panic.filter(|panic| panic.message.starts_with("not yet implemented")).map(|it| it.place))
}

/// Folds a seed into 31 bits, since most generators read it into an `int`. Stored commands repeat a
/// failure by its seed, so this formula must never change.
fn short_seed(seed: u64) -> u64 {
    let high = seed >> 32;
    let low = seed & 0xFFFF_FFFF;
    (high * 1_000_003 + low) % (1 << 31)
}
