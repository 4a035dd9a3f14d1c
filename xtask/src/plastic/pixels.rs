//! What plastic must look like. Each piece is loaded, baked and drawn as a user's model is.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Studio;
use super::board::Shape::{Ball, Hollow, Slab};
use super::board::{Patch, draw};
use super::picture::linear;

const GREY: &str = "#A0A0A0";
const FROM_BEHIND: &str = "sun=1 sun_turn=180 sun_tilt=0";
const FROM_THE_SIDE: &str = "sun=1 sun_turn=40 sun_tilt=25";

/// All in one grey, so that only the finish differs.
const FINISHES: [&str; 9] = [
    GREY,
    "#A0A0A0 ALPHA 128",
    "#A0A0A0 CHROME",
    "#A0A0A0 METAL",
    "#A0A0A0 PEARLESCENT",
    "#A0A0A0 RUBBER",
    "#A0A0A0 ALPHA 128 MATERIAL GLITTER VALUE #FFFFFF FRACTION 0.2 SIZE 1",
    "#A0A0A0 MATERIAL SPECKLE VALUE #202020 FRACTION 0.4 SIZE 2",
    "#A0A0A0 LUMINANCE 51",
];

/// Fails with the condition, and the figures that it was about.
macro_rules! expect {
    ($holds:expr, $figures:expr) => {
        ensure!($holds, "line {}: not {}, with {:?}", line!(), stringify!($holds), $figures)
    };
}

pub fn test(studio: &Studio) -> Result<()> {
    thin_walls_glow_more_than_thick_ones(studio)?;
    what_comes_through_depends_on_the_plastic(studio)?;
    a_lit_face_follows_lamberts_law(studio)?;
    occlusion_darkens_a_hollow(studio)?;
    each_finish_takes_light_its_own_way(studio)?;
    only_glass_shows_the_backdrop_and_only_glow_needs_no_light(studio)?;
    specks_cover_their_share_at_any_scale(studio)?;
    a_real_set_glows_by_its_baked_walls(studio)
}

fn is_near(value: f32, expected: f32, share: f32) -> bool {
    (value - expected).abs() <= share * expected
}

fn means<const N: usize>(patches: &[Patch; N]) -> [f32; N] {
    patches.each_ref().map(Patch::mean)
}

fn thin_walls_glow_more_than_thick_ones(studio: &Studio) -> Result<()> {
    let slabs = [1.0, 2.0, 4.0, 8.0, 12.0].map(|thickness| (Slab(thickness), GREY));
    let glows = means(&draw(studio, slabs, FROM_BEHIND)?);
    println!("Lit from behind, walls of 1, 2, 4, 8 and 12 LDraw units give {glows:.3?}");
    expect!(glows.is_sorted_by(|thin, thick| *thin > 1.1 * thick), glows);
    expect!(glows[0] > 0.2 && glows[0] > 5.0 * glows[4], glows);
    // Beer and Lambert: twice the added depth dims it by the same factor twice.
    expect!(is_near(glows[2] / glows[3], (glows[1] / glows[2]).powi(2), 0.15), glows);

    // The difference comes from the vertices. Without it, each is taken for a wall of 4.
    let unbaked = means(&draw(studio, slabs, &format!("{FROM_BEHIND} bake=0"))?);
    expect!(unbaked.iter().all(|&glow| is_near(glow, glows[2], 0.1)), (unbaked, glows));
    Ok(())
}

fn what_comes_through_depends_on_the_plastic(studio: &Studio) -> Result<()> {
    let colors = [GREY, FINISHES[2], FINISHES[5], "#202020", "#FF8040"];
    let patches = draw(studio, colors.map(|color| (Slab(2.0), color)), FROM_BEHIND)?;
    let glows @ [solid, chrome, rubber, black, _] = means(&patches);
    expect!(chrome < 0.001 && rubber < 0.3 * solid && black < 0.1 * solid, glows);
    let [red, green, _] = patches[4].mean_color();
    expect!(red > 0.3 && green / red < 0.7 * linear(0x80), (red, green));
    Ok(())
}

fn a_lit_face_follows_lamberts_law(studio: &Studio) -> Result<()> {
    for (turn, cosine) in [(30, 0.866), (60, 0.5)] {
        let settings = format!("sun=1 sun_turn={turn} sun_tilt=0");
        let lit = means(&draw(studio, [(Slab(1.0), GREY), (Slab(12.0), GREY)], &settings)?);
        expect!(lit.iter().all(|&it| is_near(it, linear(0xA0) * cosine, 0.16)), (turn, lit));
    }
    Ok(())
}

fn occlusion_darkens_a_hollow(studio: &Studio) -> Result<()> {
    let pieces = [(Hollow, GREY), (Slab(4.0), GREY), (Hollow, "#FF8040")];
    let (baked, open) = (draw(studio, pieces, "sky=1")?, draw(studio, pieces, "sky=1 bake=0")?);
    let [hollow, slab] = [0, 1].map(|i| baked[i].mean() / open[i].mean());
    expect!(hollow < 0.7 && is_near(slab, 1.0, 0.03), (hollow, slab));
    // Light that has bounced in there has taken on the colour.
    let [red, green] = [0, 1].map(|i| baked[2].mean_color()[i] / open[2].mean_color()[i]);
    expect!(red > 1.2 * green, (red, green));
    Ok(())
}

fn each_finish_takes_light_its_own_way(studio: &Studio) -> Result<()> {
    let balls = FINISHES.map(|color| (Ball, color));
    let in_studio = draw(studio, balls, &format!("{FROM_THE_SIDE} sky=1 backdrop=0.1"))?;
    for (i, one) in in_studio.iter().enumerate() {
        for (j, other) in in_studio[..i].iter().enumerate() {
            expect!(one.distance(other) > 0.02, (FINISHES[i], FINISHES[j], one.distance(other)));
        }
    }

    let in_sun = draw(studio, balls, FROM_THE_SIDE)?;
    let [solid, glass, chrome, metal, pearl, rubber, glitter, ..] = &in_sun;
    let peaks = in_sun.each_ref().map(Patch::peak);
    // All that is glossy has a highlight, and rubber has none.
    expect!([solid, glass, chrome, metal, pearl].iter().all(|it| it.peak() > 0.7), peaks);
    expect!(rubber.peak() < 0.45, peaks);
    // A mirror shows nothing but the sun. Paint spreads it wider.
    let lit = [chrome, metal, solid].map(|it| it.share_above(0.1));
    expect!(lit[0] < 0.02 && lit[1] > 4.0 * lit[0] && lit[2] > 1.5 * lit[1], lit);
    // Flakes flash where the surface itself does not.
    let both = glass.levels().zip(glitter.levels());
    let flashes = both.filter(|&(plain, flaked)| plain < 0.15 && flaked > 0.5).count();
    expect!(flashes > glass.0.len() / 200, flashes);
    // A grey pearl is reddish in places and bluish in others.
    let hues = |it: &Patch| {
        let hues = it.0.iter().map(|[red, _, blue]| (red - blue) / (red + blue + 0.05));
        hues.fold([0.0_f32; 2], |[least, most], hue| [least.min(hue), most.max(hue)])
    };
    let [of_pearl, of_solid] = [pearl, solid].map(hues);
    expect!(of_pearl[1] - of_pearl[0] > 0.05 && of_solid == [0.0; 2], (of_pearl, of_solid));
    Ok(())
}

fn only_glass_shows_the_backdrop_and_only_glow_needs_no_light(studio: &Studio) -> Result<()> {
    let slabs = FINISHES.map(|color| (Slab(4.0), color));
    let dark = means(&draw(studio, slabs, "")?);
    expect!(dark[..8] == [0.0; 8] && is_near(dark[8], 0.2 * linear(0xA0), 0.05), dark);

    let shown = means(&draw(studio, slabs, "backdrop=0.5")?);
    let passed: [f32; 9] = std::array::from_fn(|i| (shown[i] - dark[i]) / 0.5);
    expect!([0, 2, 3, 4, 5, 7, 8].iter().all(|&i| passed[i] == 0.0), passed);
    // A wall passes what its alpha leaves, and flakes take some of that.
    expect!(is_near(passed[1], 0.5, 0.1) && (0.35..0.95 * passed[1]).contains(&passed[6]), passed);

    let glass = [1.0, 4.0, 12.0].map(|thickness| (Slab(thickness), FINISHES[1]));
    let shown = means(&draw(studio, glass, "backdrop=0.5")?);
    expect!(shown.is_sorted_by(|thin, thick| *thin > 1.1 * thick), shown);
    Ok(())
}

fn specks_cover_their_share_at_any_scale(studio: &Studio) -> Result<()> {
    let colors = [(0.15, 2.0), (0.6, 2.0), (0.6, 0.05)].map(|(share, size)| {
        format!("#000000 MATERIAL SPECKLE VALUE #FFFFFF FRACTION {share} SIZE {size}")
    });
    let slabs = colors.each_ref().map(|color| (Slab(4.0), color.as_str()));
    let real = draw(studio, slabs, "sky=1")?;
    let [sparse, dense, fine] = &real;
    let covered = [sparse, dense].map(|it| it.share_above(0.1));
    expect!(is_near(covered[0], 0.15, 0.3) && is_near(covered[1], 0.6, 0.1), covered);
    // Those too fine for the pixels are their mean, and no noise.
    let evenness = (fine.mean(), fine.peak(), dense.mean());
    expect!(fine.peak() < 1.25 * fine.mean() && is_near(fine.mean(), dense.mean(), 0.1), evenness);

    let giant = draw(studio, slabs, "sky=1 scale=0.05")?;
    let distance = dense.distance(&giant[1]);
    expect!(distance < 0.002, distance);
    Ok(())
}

fn a_real_set_glows_by_its_baked_walls(studio: &Studio) -> Result<()> {
    let Ok(corpus) = std::env::var("MESHKILN_CORPUS") else { return Ok(()) };
    let model = Path::new(&corpus).join("ldraw/models/30051-1-x-wing-fighter-mini.mpd");
    let library = format!("library={corpus}/ldraw/complete.zip");
    let draw = |settings: &str| {
        let view = "width=256 height=256 samples=1 tilt=0 sky=0 backdrop=0".split(' ');
        studio.draw_file(&model, view.chain(settings.split(' ')).chain([library.as_str()]))
    };
    let (baked, unbaked) = (draw(FROM_BEHIND)?, draw(&format!("{FROM_BEHIND} bake=0"))?);
    // Where walls of 4 would all be alike, its solid parts are dark and its open walls still glow.
    let pixels = (0..256 * 256).map(|i| [&baked, &unbaked].map(|it| it.at(i % 256, i / 256)[0]));
    let ratios: Vec<_> = pixels.filter(|it| it[1] > 0.02).map(|it| it[0] / it[1]).collect();
    let darker = ratios.iter().filter(|&&it| it < 0.5).count();
    let glowing = ratios.iter().filter(|&&it| it > 0.7).count();
    expect!(
        ratios.len() > 2000 && darker.min(glowing) > ratios.len() / 50,
        (ratios.len(), darker, glowing)
    );
    Ok(())
}
