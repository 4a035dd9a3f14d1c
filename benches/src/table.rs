//! The tables of ratios, in Markdown, printed a workload at a time.

use std::cell::RefCell;
use std::time::Duration;

/// Our times beside the peers'.
pub struct Table {
    ratios: RefCell<Vec<Ratio>>,
}

struct Ratio {
    workload: String,
    peer: String,
    times_as_fast: f64,
}

impl Table {
    pub fn start() -> Self {
        println!("| Workload | meshkiln | Times the floor | Peer | Its time | Times as fast |");
        println!("|---|--:|--:|---|--:|--:|");
        Self { ratios: RefCell::default() }
    }

    /// One line for each peer.
    pub fn add(
        &self,
        workload: &str,
        ours: Duration,
        floor: Option<Duration>,
        peers: &[(&str, Duration)],
    ) {
        let floor = floor.map(|floor| format!("{:.1}", ours.div_duration_f64(floor)));
        let mut lead = format!("| {workload} | {} | {} ", show(ours), floor.unwrap_or_default());
        if peers.is_empty() {
            println!("{lead}| | | |");
        }
        for &(peer, time) in peers {
            let times_as_fast = time.div_duration_f64(ours);
            let decimals = if times_as_fast < 2.0 { 2 } else { 1 };
            println!("{lead}| {peer} | {} | {times_as_fast:.decimals$} |", show(time));
            lead = "| | | ".into();
            let ratio = Ratio { workload: workload.into(), peer: peer.into(), times_as_fast };
            self.ratios.borrow_mut().push(ratio);
        }
    }

    /// The least ratio so far, and its peer, among the rows whose names start in this way.
    pub fn least_ratio(&self, workload: &str, peer: &str) -> Option<(f64, String)> {
        let ratios = self.ratios.borrow();
        let rows = ratios.iter().filter(|it| it.workload.starts_with(workload));
        rows.filter(|it| it.peer.starts_with(peer))
            .min_by(|a, b| a.times_as_fast.total_cmp(&b.times_as_fast))
            .map(|it| (it.times_as_fast, it.peer.clone()))
    }
}

/// What ten times the work costs.
pub struct GrowthTable(());

impl GrowthTable {
    pub fn start() -> Self {
        println!("\n| Work, and ten times as much | Time | Ten times | Growth | The floor's |");
        println!("|---|--:|--:|--:|--:|");
        Self(())
    }

    /// Each pair is the small job's time and the large one's.
    pub fn add(&self, work: &str, ours: [Duration; 2], floor: Option<[Duration; 2]>) {
        let growth =
            |[small, large]: [Duration; 2]| format!("{:.1}", large.div_duration_f64(small));
        let ([small, large], floor) = (ours.map(show), floor.map(growth).unwrap_or_default());
        println!("| {work} | {small} | {large} | {} | {floor} |", growth(ours));
    }
}

fn show(time: Duration) -> String {
    let (value, unit) = match time.as_secs_f64() * 1e6 {
        micro if micro < 1000.0 => (micro, "µs"),
        micro => (micro / 1000.0, "ms"),
    };
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}
