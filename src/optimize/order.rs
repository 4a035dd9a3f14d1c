//! Orders triangles for the vertex cache, by Tipsify (Sander, Nehab and Barczak, "Fast Triangle
//! Reordering for Vertex Locality and Reduced Overdraw", 2007).

use crate::lists::Lists;
use crate::{Result, memory};

/// The vertices that the cache is taken to hold. An order for a small cache suits larger ones too.
const CACHE: u32 = 16;

/// `triangles`, whose vertices are below `vertex_count`, in fans round vertices that are likely to
/// be in the cache. `pause` is called for each fan.
pub(super) fn for_cache(
    triangles: &[[u32; 3]],
    vertex_count: usize,
    mut pause: impl FnMut() -> Result<()>,
) -> Result<Vec<[u32; 3]>> {
    let around = Lists::around(vertex_count, triangles)?;
    let (mut ordered, mut recent, mut left) = (Vec::new(), Vec::<u32>::new(), Vec::new());
    memory::reserve(&mut ordered, triangles.len())?;
    memory::reserve(&mut recent, triangles.len() * 3)?;
    memory::refill(&mut left, (0..vertex_count).map(|vertex| around.of(vertex).len() as u32))?;
    let mut is_done = memory::filled(triangles.len(), false)?;
    // The number of misses when each vertex was last loaded.
    let mut loaded = memory::filled(vertex_count, 0)?;
    let mut misses = CACHE + 1;
    let mut unvisited = 0..vertex_count as u32;

    let mut hub = unvisited.next();
    while let Some(vertex) = hub {
        pause()?;
        let fan = recent.len();
        for &triangle in around.of(vertex as usize) {
            if std::mem::replace(&mut is_done[triangle as usize], true) {
                continue;
            }
            ordered.push(triangles[triangle as usize]);
            for corner in triangles[triangle as usize] {
                recent.push(corner);
                left[corner as usize] -= 1;
                if misses - loaded[corner as usize] > CACHE {
                    loaded[corner as usize] = misses;
                    misses += 1;
                }
            }
        }
        let has_more = |vertex: &u32| left[*vertex as usize] > 0;
        // The oldest vertex that will outlast its own fan.
        let worth = |vertex: &u32| {
            let age = misses - loaded[*vertex as usize];
            if age.saturating_add(2 * left[*vertex as usize]) <= CACHE { age } else { 0 }
        };
        hub = (recent[fan..].iter().copied().filter(has_more).max_by_key(worth))
            .or_else(|| std::iter::from_fn(|| recent.pop()).find(has_more))
            .or_else(|| unvisited.find(has_more));
    }
    Ok(ordered)
}
