//! `meshkiln pipe`

use clap::Args;
use meshkiln::Ground;
use meshkiln::pipe::{self, HeightGround, PipeDesc, Site};
use meshkiln::{Formula, Mesh, Result};

use crate::output::Output;
use crate::values::List;

pub const ORANGE: [u8; 4] = [236, 108, 40, 255];

/// A pipe between two ports, which bends softly and can lie on the ground
#[derive(Args)]
pub struct Pipe {
    /// Where it begins
    #[arg(long, value_name = "X,Y,Z")]
    from: List<f32, 3>,
    /// The way in which it leaves the start
    #[arg(long, value_name = "X,Y,Z")]
    from_dir: List<f32, 3>,
    /// Where it ends
    #[arg(long, value_name = "X,Y,Z")]
    to: List<f32, 3>,
    /// The way in which it travels as it enters the end
    #[arg(long, value_name = "X,Y,Z")]
    to_dir: List<f32, 3>,
    /// Pieces along it
    #[arg(long, value_name = "N", default_value_t = PipeDesc::default().segments)]
    segments: i32,
    /// Faces around it
    #[arg(long, value_name = "N", default_value_t = PipeDesc::default().sides)]
    sides: i32,
    /// From the centre line to the wall
    #[arg(long, value_name = "R", default_value_t = PipeDesc::default().radius)]
    radius: f32,
    /// The length of the straight segment at each end
    #[arg(long, value_name = "L", default_value_t = PipeDesc::default().start_lead)]
    lead: f32,
    /// Passes that round its bends
    #[arg(long, value_name = "N", default_value_t = PipeDesc::default().smoothing_steps)]
    smooth: i32,
    /// The ground's height in terms of x and z. Without it, the pipe hangs free
    #[arg(long, value_name = "FORMULA")]
    ground: Option<String>,
    /// Passes that lift it out of the ground's dips
    #[arg(long, value_name = "N", default_value_t = PipeDesc::default().height_smoothing_steps)]
    height_smooth: i32,
    /// It climbs ground up to this far above the higher port [default: the distance between the ports]
    #[arg(long, value_name = "H")]
    max_climb: Option<f32>,
    /// Close the ends
    #[arg(long)]
    caps: bool,
    #[command(flatten)]
    output: Output,
}

impl Pipe {
    pub fn run(self) -> Result<()> {
        let desc = PipeDesc {
            start: self.from.0.into(),
            start_direction: self.from_dir.0.into(),
            end: self.to.0.into(),
            end_direction: self.to_dir.0.into(),
            start_lead: self.lead,
            end_lead: self.lead,
            segments: self.segments,
            sides: self.sides,
            radius: self.radius,
            smoothing_steps: self.smooth,
            height_smoothing_steps: self.height_smooth,
            max_climb: self.max_climb,
            caps: self.caps,
            ..PipeDesc::default()
        };
        self.output.deliver_mesh("pipe", &build(&desc, self.ground.as_deref())?, ORANGE)
    }
}

/// A pipe that lies on the formula `ground`, if there is one.
pub fn build(desc: &PipeDesc, ground: Option<&str>) -> Result<Mesh> {
    let formula = ground.map(Formula::parse).transpose()?;
    let mut ground = formula.map(|formula| HeightGround(move |x, z| formula.height(x, z)));
    let mut mesh = Mesh::new();
    let ground = ground.as_mut().map(|ground| ground as &mut dyn Ground);
    pipe::build(&mut mesh, std::slice::from_ref(desc), Site { ground, ..Site::default() })?;
    Ok(mesh)
}
