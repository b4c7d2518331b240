//! Times drawing large trees and graphs, against printing them into a file.
//!
//! `cargo run --release --example draw-speed`

use io_util::{Output, Result};
use jury_kit::Draw;
use std::fs::File;
use std::time::{Duration, Instant};

type Edges = Vec<(usize, usize)>;
type Generator = fn(&mut Draw, usize) -> Edges;

/// Each seed gives a shape of its own, and the figures are the means over these.
const SEEDS: u32 = 16;

const GENERATORS: [(&str, Generator); 3] = [
    ("tree", |draw, m| draw.tree(m + 1)),
    ("sparse graph", |draw, m| draw.connected_graph(m / 2, m..=m)),
    ("dense graph", |draw, m| draw.graph(2 * m.isqrt(), m..=m)),
];

fn main() -> Result<()> {
    println!("{:14}{:>10}{:>12}{:>12}", "", "edges", "draw, ms", "print, ms");
    for (name, generate) in GENERATORS {
        for edge_count in [100_000, 1_000_000, 4_000_000] {
            let mut drawing = Duration::ZERO;
            let mut printing = Duration::ZERO;
            for seed in 0..SEEDS {
                let started = Instant::now();
                let edges = generate(&mut Draw::seeded(seed.into(), 100), edge_count);
                drawing += started.elapsed();
                printing += time_printing(&edges)?;
            }
            let mean_ms = |total: Duration| (total / SEEDS).as_secs_f64() * 1000.0;
            println!("{name:14}{edge_count:10}{:12.1}{:12.1}", mean_ms(drawing), mean_ms(printing));
        }
    }
    Ok(())
}

fn time_printing(edges: &Edges) -> Result<Duration> {
    let path = std::env::temp_dir().join(format!("draw-speed-{}", std::process::id()));
    let started = Instant::now();
    let mut output = Output::new(File::create_new(&path)?);
    for edge in edges {
        output.line(edge)?;
    }
    output.flush()?;
    let time = started.elapsed();
    drop(output);
    std::fs::remove_file(path)?;
    Ok(time)
}
