//! Compiles the Unity package's shaders with glslang.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::tools;

const SOURCE: &str = "tests/shader/surface.hlsl";
const SHADERS: &str = "unity-package/Shaders";
const STAND_IN: &str = "tests/shader/unity";

/// Between them, they take every branch of the passes' preprocessor conditions.
const VARIANTS: [&str; 4] = [
    "",
    "LIGHTMAP_ON _ADDITIONAL_LIGHTS _FORWARD_PLUS REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR _ALPHATEST_ON",
    "VERTEXLIGHT_ON _ADDITIONAL_LIGHTS _CLUSTER_LIGHT_LOOP MAIN_LIGHT_CALCULATE_SHADOWS _LIGHT_LAYERS",
    "UNITY_SPECCUBE_BOX_PROJECTION _CASTING_PUNCTUAL_LIGHT_SHADOW _GBUFFER_NORMALS_OCT UNITY_REVERSED_Z \
     UNITY_COLORSPACE_GAMMA _ADDITIONAL_LIGHTS",
];

/// Compiles every pass, and the surface logic in both colour spaces, whose known values it checks.
pub fn test(sh: &Shell) -> Result<()> {
    let glslang = tools::require(sh, "glslangValidator", "glslang-tools")?;
    let output = sh.create_dir("target/shader")?.join("surface.spv");
    for space in ["-DUNITY_COLORSPACE_GAMMA", "-UUNITY_COLORSPACE_GAMMA"] {
        for entry in ["Everything", "KnownValues"] {
            let flags = ["-D", "-V", "-Os", "-S", "frag", space, "-e", entry];
            cmd!(sh, "{glslang} {flags...} -o {output} {SOURCE}").run()?;
            let listing =
                cmd!(sh, "{glslang} {flags...} -H -o {output} {SOURCE}").quiet().read()?;
            ensure!(!listing.contains("Kill"), "{SOURCE}: a value in {entry} is wrong ({space})");
        }
    }
    for name in ["Lit", "Plastic"] {
        let shader = sh.read_file(format!("{SHADERS}/{name}.shader"))?;
        let programs = shader.split("PROGRAM\n").skip(1).filter_map(|it| it.split(" END").next());
        // Only Unity can make passes of a surface shader.
        for program in programs.filter(|it| !it.contains("#pragma surface")) {
            compile_pass(sh, &glslang, program)
                .with_context(|| format!("{name}.shader:\n{program}"))?;
        }
    }
    Ok(())
}

/// Compiles both stages against a stand-in for Unity's libraries.
fn compile_pass(sh: &Shell, glslang: &Path, program: &str) -> Result<()> {
    let (source, output) = ("target/shader/pass.hlsl", "target/shader/pass.spv");
    let (pragmas, code): (Vec<_>, Vec<_>) =
        program.lines().map(str::trim).partition(|line| line.starts_with("#pragma"));
    let is_plastic = program.contains("MESHKILN_PLASTIC");
    sh.write_file(source, code.join("\n") + "\n")?;
    for (pragma, stage) in [("#pragma vertex ", "vert"), ("#pragma fragment ", "frag")] {
        let entry = pragmas.iter().find_map(|line| line.strip_prefix(pragma)).context(pragma)?;
        for variant in VARIANTS {
            let keywords = variant.split_whitespace();
            let keywords = keywords.filter(|&it| !(is_plastic && it == "_ALPHATEST_ON"));
            let defines = keywords.map(|it| format!("-D{it}=1"));
            let said = cmd!(sh, "{glslang} -D -V -Od --auto-map-bindings -S {stage} -e {entry} {defines...} -I{SHADERS} -I{STAND_IN} -o {output} {source}")
                .quiet()
                .ignore_status()
                .read()?;
            // A missing entry point is only a warning.
            ensure!(said.trim() == source, "{entry}, with [{variant}]: {said}");
        }
    }
    Ok(())
}
