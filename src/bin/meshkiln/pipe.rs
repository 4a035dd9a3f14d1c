//! `meshkiln pipe`

use clap::{Args, ValueEnum};
use meshkiln::export::Model;
use meshkiln::glam::{Mat3, Vec2, Vec3};
use meshkiln::pipe::{self, HeightGround, Obstacle, PipeDesc, Site};
use meshkiln::{Error, ErrorKind, Formula, Ground, Mesh, Result};

use crate::edits::Edits;
use crate::given::{Checked, Given};
use crate::limits::Limits;
use crate::output::Output;
use crate::report::Report;
use crate::scenery;
use crate::values::{List, Numbers, numbers};

pub const ORANGE: [u8; 4] = [236, 108, 40, 255];

/// A pipe between two ports, which can lie on the ground and go around things
#[derive(Args)]
pub struct Pipe {
    /// Where it begins
    #[arg(help_heading = "Path", long, value_name = "X,Y,Z")]
    from: List<f32, 3>,
    /// The way in which it leaves the start
    #[arg(help_heading = "Path", long, value_name = "X,Y,Z")]
    from_dir: List<f32, 3>,
    /// Where it ends
    #[arg(help_heading = "Path", long, value_name = "X,Y,Z", required_unless_present = "closed")]
    to: Option<List<f32, 3>>,
    /// The way in which it travels as it enters the end
    #[arg(help_heading = "Path", long, value_name = "X,Y,Z", required_unless_present = "closed")]
    to_dir: Option<List<f32, 3>>,
    /// A point on the way. Give it once for each, in order
    #[arg(help_heading = "Path", long, value_name = "X,Y,Z")]
    via: Vec<List<f32, 3>>,
    /// Make a loop, from the start through the --via points and back
    #[arg(help_heading = "Path", long, conflicts_with_all = ["to", "to_dir"])]
    closed: bool,
    /// How it turns
    #[arg(help_heading = "Path", long, value_enum, default_value_t = Style::Hose)]
    style: Style,
    /// The length of the straight segment at each end
    #[arg(help_heading = "Path", long, value_name = "METRES", default_value_t = PipeDesc::default().start_lead)]
    lead: f32,
    /// The radius of elbows and U-turns [default: three times the pipe's]
    #[arg(help_heading = "Path", long, value_name = "METRES")]
    bend_radius: Option<f32>,
    /// Pieces along a hose
    #[arg(help_heading = "Path", long, value_name = "N", default_value_t = PipeDesc::default().segments)]
    segments: i32,
    /// Passes that round a hose's bends
    #[arg(help_heading = "Path", long, value_name = "N", default_value_t = PipeDesc::default().smoothing_steps)]
    smooth: i32,
    /// Place rings by curvature, within this distance of the true curve
    #[arg(help_heading = "Path", long, value_name = "METRES", conflicts_with = "segments")]
    tolerance: Option<f32>,
    /// From the centre line to the wall
    #[arg(help_heading = "Tube", long, value_name = "METRES", default_value_t = PipeDesc::default().radius)]
    radius: f32,
    /// Faces around it
    #[arg(help_heading = "Tube", long, value_name = "N", default_value_t = PipeDesc::default().sides)]
    sides: i32,
    /// Factors of the radius at evenly spaced places along it
    #[arg(help_heading = "Tube", long, value_name = "A,B,...")]
    radii: Option<Numbers<f32>>,
    /// An outline in place of the circle, in radii, with X to the right and Y up
    #[arg(help_heading = "Tube", long, value_name = "X,Y,X,Y,...")]
    profile: Option<Numbers<f32>>,
    /// Close the ends
    #[arg(help_heading = "Tube", long)]
    caps: bool,
    /// Add flanges at the ends and at each elbow
    #[arg(help_heading = "Tube", long)]
    flanges: bool,
    /// Add flanges at the ends, at each elbow, and this far apart
    #[arg(help_heading = "Tube", long, value_name = "METRES")]
    flange_spacing: Option<f32>,
    /// The ground's height in terms of x and z. Without it, the pipe hangs free
    #[arg(help_heading = "Ground", long, value_name = "FORMULA")]
    ground: Option<String>,
    /// Passes that lift it out of the ground's dips
    #[arg(help_heading = "Ground", long, value_name = "N", default_value_t = PipeDesc::default().height_smoothing_steps)]
    height_smooth: i32,
    /// It climbs ground up to this far above the higher port [default: the distance between the ports]
    #[arg(help_heading = "Ground", long, value_name = "METRES")]
    max_climb: Option<f32>,
    /// The gap kept between it and the ground
    #[arg(help_heading = "Ground", long, value_name = "METRES")]
    elevation: Option<f32>,
    /// Add posts down to the ground, this far apart
    #[arg(help_heading = "Ground", long, value_name = "METRES")]
    support_spacing: Option<f32>,
    /// The distance between the ground's soundings [default: its greatest radius]
    #[arg(help_heading = "Ground", long, value_name = "METRES")]
    ray_spacing: Option<f32>,
    /// A box to go around: its centre and its size. Any number of times
    #[arg(help_heading = "Obstacles", long = "box", value_name = "X,Y,Z,SX,SY,SZ")]
    boxes: Vec<List<f32, 6>>,
    /// A sphere to go around: its centre and its radius. Any number of times
    #[arg(help_heading = "Obstacles", long = "sphere", value_name = "X,Y,Z,R")]
    spheres: Vec<List<f32, 4>>,
    /// The gap kept to boxes and spheres
    #[arg(help_heading = "Obstacles", long, value_name = "METRES", default_value_t = PipeDesc::default().clearance)]
    clearance: f32,
    #[command(flatten)]
    edits: Edits,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, ValueEnum)]
enum Style {
    /// It bends softly, through the --via points
    Hose,
    /// Straight runs and elbows, with corners at the --via points
    Rigid,
}

impl Pipe {
    pub fn check(&self, given: &Given) -> Checked {
        given
            .only_with("height-smooth max-climb elevation support-spacing ray-spacing", "ground")?;
        given.only_if("clearance", !self.obstacles().is_empty(), "--box or --sphere")?;
        given.only_if("segments smooth", matches!(self.style, Style::Hose), "--style hose")?;
        let is_plain = self.via.is_empty() && !self.closed && self.tolerance.is_none();
        given.only_if("smooth", is_plain, "a plain hose: no --via, --closed or --tolerance")?;
        let is_round = self.profile.is_none() || self.support_spacing.is_some();
        given.only_if("sides", is_round, "a round tube or posts: --profile gives the outline")?;
        given.only_if("caps", !self.closed, "ends, and a --closed pipe has none")?;
        self.edits.check(given)?;
        self.output.check(given)
    }

    pub fn run(self) -> Result<()> {
        let waypoints: Vec<Vec3> = self.via.iter().map(|point| point.0.into()).collect();
        let (profile, obstacles) = (self.outline()?, self.obstacles());
        let desc = PipeDesc {
            start: self.from.0.into(),
            start_direction: self.from_dir.0.into(),
            end: self.to.unwrap_or(self.from).0.into(),
            end_direction: self.to_dir.unwrap_or(self.from_dir).0.into(),
            start_lead: self.lead,
            end_lead: self.lead,
            segments: self.segments,
            sides: self.sides,
            radius: self.radius,
            smoothing_steps: self.smooth,
            height_smoothing_steps: self.height_smooth,
            max_climb: self.max_climb,
            caps: self.caps,
            style: match self.style {
                Style::Hose => pipe::Style::Hose,
                Style::Rigid => pipe::Style::Rigid,
            },
            waypoints: &waypoints,
            closed: self.closed,
            bend_radius: self.bend_radius.unwrap_or_default(),
            tolerance: self.tolerance.unwrap_or_default(),
            radii: numbers(&self.radii),
            profile: &profile,
            flanges: self.flanges || self.flange_spacing.is_some(),
            flange_spacing: self.flange_spacing.unwrap_or_default(),
            support_spacing: self.support_spacing.unwrap_or_default(),
            elevation: self.elevation.unwrap_or_default(),
            ray_spacing: self.ray_spacing.unwrap_or_default(),
            routed: !obstacles.is_empty(),
            clearance: self.clearance,
            tee: None,
            ..Default::default()
        };
        let ground = (self.ground.as_deref().map(Formula::parse).transpose())
            .map_err(|error| Error::new(error.kind(), format!("--ground: {error}")))?;
        let mut mesh = build(self.limits.mesh()?, &[desc], ground.as_ref(), &obstacles)?;
        let edited = self.edits.apply(&mut mesh)?;

        let mut model = Model::default().with_mesh("pipe", &mesh, ORANGE);
        if self.output.is_picture() {
            model = scenery::add(model, mesh.bounds(), ground.as_ref(), &obstacles)?;
        }
        self.output.deliver(&model, &Report::of_mesh(&mesh).with(edited))
    }

    fn outline(&self) -> Result<Vec<Vec2>> {
        let (pairs, []) = numbers(&self.profile).as_chunks() else {
            let count = numbers(&self.profile).len();
            let message =
                format!("--profile takes an X and a Y for each corner, not {count} numbers");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        };
        Ok(pairs.iter().copied().map(Vec2::from_array).collect())
    }

    fn obstacles(&self) -> Vec<Obstacle> {
        let boxes = self.boxes.iter().map(|List(numbers)| {
            let (center, size) = (Vec3::from_slice(numbers), Vec3::from_slice(&numbers[3..]));
            Obstacle::cuboid(center, Mat3::IDENTITY, size)
        });
        let spheres = self
            .spheres
            .iter()
            .map(|&List([x, y, z, radius])| Obstacle::sphere(Vec3::new(x, y, z), radius));
        boxes.chain(spheres).collect()
    }
}

/// Fills `mesh` with pipes that lie on the formula `ground`, if there is one.
pub fn build(
    mut mesh: Mesh,
    pipes: &[PipeDesc],
    ground: Option<&Formula>,
    obstacles: &[Obstacle],
) -> Result<Mesh> {
    let mut ground = ground.map(|formula| HeightGround(|x, z| formula.height(x, z)));
    let ground = ground.as_mut().map(|ground| ground as &mut dyn Ground);
    pipe::build(&mut mesh, pipes, Site { ground, obstacles, ..Default::default() })?;
    Ok(mesh)
}
