//! The triangles around one point, and the seams and borders that pass through it.

use glam::Vec3;

use super::shell::Shell;

/// A point with more triangles stays until it has lost some. It bounds the time of each step.
pub const MAX_VALENCE: u32 = 64;

/// One triangle, as seen from the fan's centre.
#[derive(Clone, Copy)]
pub struct Blade {
    pub face: u32,
    /// Which of its corners the centre is.
    pub corner: usize,
    /// The other two points, in the triangle's order.
    pub rim: [u32; 2],
}

impl Blade {
    #[inline(always)]
    pub fn new(face: u32, [a, b, c]: [u32; 3], center: u32) -> Self {
        let corner = usize::from(b == center) + 2 * usize::from(c == center);
        let order = [b, c, a, b];
        Self { face, corner, rim: [order[corner], order[corner + 1]] }
    }

    #[inline(always)]
    pub fn touches(&self, point: u32) -> bool {
        (self.rim[0] == point) | (self.rim[1] == point)
    }

    /// Which of the triangle's corners `rim[side]` is.
    #[inline(always)]
    pub fn rim_corner(&self, side: usize) -> usize {
        [1, 2, 0, 1][self.corner + side]
    }
}

#[derive(Default)]
pub struct Fan {
    pub center: u32,
    pub position: Vec3,
    pub blades: Vec<Blade>,
    /// The neighbours to which a seam or a border leads.
    pub seams: Vec<u32>,
    /// Whether any of those is a border.
    pub is_open: bool,
}

impl Fan {
    /// Becomes the fan of `center`, whose valence is at most [`MAX_VALENCE`].
    #[inline]
    pub fn gather(&mut self, shell: &mut Shell, center: u32) {
        shell.tidy(center);
        (self.center, self.position, self.is_open) = (center, shell.position(center), false);
        self.blades.clear();
        self.seams.clear();
        let blade = |&face: &u32| Blade::new(face, shell.corners[face as usize], center);
        self.blades.extend(shell.faces_at(center).iter().map(blade));
        if shell.points[center as usize].may_have_seams {
            self.find_seams(shell);
        }
    }

    /// A quick test that most points pass: the fan closes, in one submesh, with one skin at each
    /// point, and is not the two sides of a sheet.
    pub fn is_plain(&self, shell: &Shell) -> bool {
        let look = |blade: &Blade| {
            let face = &shell.faces[blade.face as usize];
            (face.submesh, face.skins[blade.corner])
        };
        let (mut balance, mut normal) = (0u64, Vec3::ZERO);
        for blade in &self.blades {
            let face = &shell.faces[blade.face as usize];
            let [leaving, arriving] = [0, 1].map(|side| {
                let skin = face.skins[blade.rim_corner(side)];
                let key = u64::from(blade.rim[side]) << 32 | u64::from(skin);
                let mixed = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
                (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9).rotate_left(31)
            });
            balance = balance.wrapping_add(leaving).wrapping_sub(arriving);
            normal += face.normal;
            if look(blade) != look(&self.blades[0]) {
                return false;
            }
        }
        balance == 0 && normal.length_squared() > 1e-4
    }

    /// An edge is no seam if a triangle of the same look goes on beyond it. The triangle's own back
    /// does not count.
    fn find_seams(&mut self, shell: &Shell) {
        let look = |blade: &Blade, side| {
            let face = &shell.faces[blade.face as usize];
            (face.submesh, face.skins[blade.corner], face.skins[blade.rim_corner(side)])
        };
        for blade in &self.blades {
            for (side, end) in blade.rim.into_iter().enumerate() {
                let (mut is_open, mut is_seam) = (true, true);
                for other in &self.blades {
                    if other.rim[1 - side] == end && other.rim[side] != blade.rim[1 - side] {
                        is_open = false;
                        is_seam &= look(blade, side) != look(other, 1 - side);
                    }
                }
                self.is_open |= is_open;
                if is_seam && !self.seams.contains(&end) {
                    self.seams.push(end);
                }
            }
        }
    }
}
