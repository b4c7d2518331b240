//! One table a workload.

use super::terminal::say;
use crate::bench::{Entry, Goal, PLAIN, Peer, Table};
use crate::text::escape_line;
use anyhow::Result;
use console::style;

pub fn table(Table { workload, entries, skipped }: Table) -> Result<()> {
    let heading = format!("{:34}ms    MB/s     MiB  {:24}goal", workload.name(), "ours / this");
    say(style(heading).bold())?;
    entries.iter().try_for_each(|entry| say(row(&entries[0], entry).trim_end()))?;
    let labelled = |label| entries.iter().find(|entry| entry.label == label);
    if let (Some(plain), Some(peer)) = (labelled(PLAIN), labelled(Peer::Unchecked.label())) {
        let ratio = plain.over(peer);
        let (median, low, high) = (ratio.median, ratio.low, ratio.high);
        say(format!("  {:52}{median:.2} ({low:.2} to {high:.2})", "plain read / unchecked C++"))?;
    }
    for (peer, reason) in skipped {
        say(format!("  {:26}skipped: {}", peer.label(), escape_line(reason)))?;
    }
    say("")
}

fn row(ours: &Entry, entry: &Entry) -> String {
    let (seconds, ratio) = (entry.seconds().median, ours.over(entry));
    let bytes = entry.input.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    let speed = bytes.map_or("-".into(), |bytes| format!("{:.0}", bytes as f64 / 1e6 / seconds));
    let peak = entry.usages.iter().filter_map(|usage| usage.peak_kib).max();
    let peak = peak.map_or("-".into(), |kib| format!("{:.1}", kib as f64 / 1024.0));
    let goal = entry.goal.map(|goal| {
        let (claim, is_met) = match goal {
            Goal::Within(most) => (format!("<= {most}"), ratio.median <= most),
            Goal::Faster(least) => (
                format!("{:.1} x faster, >= {least}", ratio.median.recip()),
                ratio.median.recip() >= least,
            ),
            Goal::Costs(most) => (
                format!("{:.2} x ours, <= {most}", ratio.median.recip()),
                ratio.median.recip() <= most,
            ),
        };
        format!("{claim}: {}", if is_met { style("met").green() } else { style("missed").red() })
    });
    let ratio = if std::ptr::eq(ours, entry) {
        String::new()
    } else {
        format!("{:.2} ({:.2} to {:.2})", ratio.median, ratio.low, ratio.high)
    };
    format!(
        "  {:26}{:8.1}{speed:>8}{peak:>8}  {ratio:24}{}",
        entry.label,
        seconds * 1000.0,
        goal.unwrap_or_default()
    )
}
