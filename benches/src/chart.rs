//! The headline ratios of a run, as a bar chart.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::table::Table;

/// A bar's label, how its workload's name starts, and how its peer's name starts.
const BARS: [(&str, &str, &str); 12] = [
    ("Terrain, 256 x 256", "Terrain, 256 x 256", "`quick-noise` and"),
    ("Surface, bowl", "Surface, bowl", "`fidget`"),
    ("Surface, ripple", "Surface, ripple", "`fidget`"),
    ("Surface, gyroid ball", "Surface, gyroid", "compiled Rust"),
    ("Pipe, called from C#", "Pipe, 100 x 16, called", "managed"),
    ("Voxels, culled quads", "Voxels, the four in turn, to culled", "`block-mesh`"),
    ("Voxels, greedy quads", "Voxels, the four in turn, to greedy", "`fast_mesh`"),
    ("LDraw, Falcon loaded", "LDraw, Millennium Falcon, folder", "`ldr_tools`"),
    ("LDraw, Falcon to .glb", "LDraw, Millennium Falcon, to .glb", "`ldraw2mesh`"),
    ("Lightmap UVs, X-wing", "Lightmap UVs, X-wing", "xatlas"),
    ("Simplify", "Simplify", "`meshopt`"),
    ("Weld", "Weld", "`meshopt`"),
];

const WIDTH: u32 = 860;
const ROW: u32 = 30;
const FASTER: RGBColor = RGBColor(0xc8, 0x55, 0x2b);
const SLOWER: RGBColor = RGBColor(0x99, 0x99, 0x99);

/// Writes an SVG file. Where several rows match a bar, it shows the least of their ratios.
pub fn draw(table: &Table, level: &str, path: &Path) -> Result<()> {
    let bars = BARS.iter().filter_map(|&(label, workload, peer)| {
        table.least_ratio(workload, peer).map(|(ratio, peer)| (label, ratio, peer))
    });
    let bars: Vec<_> = bars.collect();
    let (rows, longest) = (bars.len() as f64, bars.iter().map(|bar| bar.1).fold(1.0, f64::max));

    let page = SVGBackend::new(path, (WIDTH, ROW * bars.len() as u32 + 60)).into_drawing_area();
    page.fill(&WHITE)?;
    let title = format!("Times as fast as the peer ({level}). The line is the peer");
    let mut chart = ChartBuilder::on(&page)
        .caption(title, ("sans-serif", 20))
        .margin(12)
        .margin_left(170)
        .build_cartesian_2d(0.0..longest * 1.35, 0.0..rows)?;
    let text = |side| TextStyle::from(("sans-serif", 16)).pos(Pos::new(side, VPos::Center));
    for (row, (label, ratio, peer)) in bars.iter().rev().enumerate() {
        let (middle, color) = (row as f64 + 0.5, if *ratio < 1.0 { SLOWER } else { FASTER });
        let corners = [(0.0, middle - 0.35), (*ratio, middle + 0.35)];
        chart.draw_series([Rectangle::new(corners, color.filled())])?;
        let note = format!("{ratio:.1}x {}", short_name(peer));
        let (left, y) = chart.backend_coord(&(0.0, middle));
        let (right, _) = chart.backend_coord(&(ratio.max(1.0), middle));
        page.draw_text(label, &text(HPos::Right), (left - 8, y))?;
        page.draw_text(&note, &text(HPos::Left), (right + 6, y))?;
    }
    chart.draw_series([PathElement::new([(1.0, 0.0), (1.0, rows)], BLACK)])?;
    Ok(page.present()?)
}

/// A peer without its remarks and its Markdown.
fn short_name(peer: &str) -> String {
    peer.split([',', '(']).next().unwrap_or(peer).replace('`', "")
}
