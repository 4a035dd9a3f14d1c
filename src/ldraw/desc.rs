//! How a model is loaded.

use crate::Result;
use crate::check::Check;
use crate::non_exhaustive::NonExhaustive;
use crate::optimize::OptimizeDesc;

/// How a model is loaded. The defaults keep the source's own triangles.
#[derive(Clone, Debug, PartialEq)]
pub struct LdrawDesc {
    /// Metres to an LDraw unit, of which a brick is 20 a stud and 24 high. Above 0.
    /// Default 0.0004, the real size. At 0.018 a minifigure is 1.8 m tall.
    pub scale: f32,
    /// How much smaller each part is made along each of its axes, in LDraw units, so that seams
    /// show. From 0 to 10; real bricks have 0.5. Default 0.
    pub gap: f32,
    /// How round the library's primitives are. Default [`Resolution::Standard`].
    pub resolution: Resolution,
    /// Whether studs carry the library's logo. Default `false`.
    pub stud_logos: bool,
    /// Whether each mesh gets its edge lines, as submeshes of lines. Default `false`.
    pub edge_lines: bool,
    /// Whether `!TEXMAP` images are used, in place of their fallback geometry. Default `true`.
    pub textures: bool,
    /// Whether UV2 gets the plastic's thickness, in LDraw units, and ambient occlusion. Each part
    /// shades itself, or the whole model does if it is optimised. Default `false`.
    pub bake: bool,
    /// How the model is made ready for a game, if it is. Default `None`.
    pub optimize: Option<OptimizeDesc>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// The sides to a primitive's circle, where the library has the choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resolution {
    /// As each part names them: mostly 16.
    #[default]
    Standard,
    /// 8.
    Low,
    /// 48.
    High,
}

impl Default for LdrawDesc {
    fn default() -> Self {
        Self {
            scale: 0.0004,
            gap: 0.0,
            resolution: Resolution::Standard,
            stud_logos: false,
            edge_lines: false,
            textures: true,
            bake: false,
            optimize: None,
            _non_exhaustive: NonExhaustive(()),
        }
    }
}

impl LdrawDesc {
    pub(super) fn validate(&self) -> Result<()> {
        Check("ldraw").positive("scale", self.scale)?;
        Check("ldraw").within("gap", self.gap, 0.0..=10.0)?;
        self.optimize.as_ref().map_or(Ok(()), OptimizeDesc::validate)
    }

    /// The primitives that are to stand in for the file at `path`, the best first.
    pub(super) fn stand_ins(&self, path: &str) -> Vec<String> {
        let has_logo = self.stud_logos && matches!(path, "stud.dat" | "stud2.dat");
        let logo = has_logo.then(|| path.replace(".dat", "-logo3.dat"));
        let folder = match self.resolution {
            Resolution::Standard => None,
            Resolution::Low => Some("8"),
            Resolution::High => Some("48"),
        };
        let resolved =
            folder.filter(|_| !path.contains('/')).map(|folder| format!("{folder}/{path}"));
        logo.into_iter().chain(resolved).collect()
    }
}
